"""How much memory a run needs, from its sizes alone."""

import math
from dataclasses import dataclass

from gtl_core.devices import GB
from gtl_core.profiles import WAN
from gtl_core.wan.backbone import PATCH, adapter_shapes, block_shapes
from gtl_core.wan.context import CHANNELS

from ..model.transformer import Architecture
from .base_model import DTYPES
from .config import Config

MASTER_BYTES = 16  # a trained weight: fp32 value, gradient and two AdamW moments
# Bytes that a block keeps for its backward pass, a token: so many times its width, and so many times its FFN's.
# Mostly fp32, since diffusers normalises and modulates in it.
KEPT_PER_WIDTH, KEPT_PER_FFN = 84, 8
RUNTIME = 1.5 * GB  # the CUDA context, workspaces and fragmentation


@dataclass(frozen=True)
class MemoryEstimate:
    """Bytes for each GPU."""

    frozen: float
    trained: float
    activations: float
    offloaded: float  # to main memory

    @property
    def total(self) -> float:
        return self.frozen + self.trained + self.activations + RUNTIME


@dataclass(frozen=True)
class WeightCounts:
    backbone_blocks: int
    embeddings: int  # the rest of the backbone
    adapter: int
    trained: int


def count_weights(config: Config, architecture: Architecture) -> WeightCounts:
    backbone, dim = architecture.backbone, architecture.backbone.dim
    shapes = adapter_shapes(backbone, len(architecture.adapter_layers), CHANNELS)
    trained = adapter = sum(map(math.prod, shapes.values()))
    if config.lora_rank:
        pairs = sum(config.lora_rank * sum(shape) for shape in shapes.values() if len(shape) == 2)
        trained = pairs + math.prod(shapes["vace_patch_embedding.weight"])
    blocks = backbone.layers * sum(map(math.prod, block_shapes(backbone).values()))
    return WeightCounts(blocks, dim * (8 * dim + architecture.text_dim + architecture.time_dim), adapter, trained)


def latent_shape(config: Config) -> tuple[int, int, int, int]:
    """Of the largest bucket."""
    return WAN.latent.shape(*max(config.buckets, key=math.prod), config.frames)


def estimate_memory(config: Config, architecture: Architecture, gpus: int) -> MemoryEstimate:
    backbone, hints = architecture.backbone, len(architecture.adapter_layers)
    counts, value_bytes = count_weights(config, architecture), DTYPES[config.precision].itemsize
    shards = gpus if config.shard else 1

    frozen_blocks = counts.backbone_blocks * (1 if config.fp8_backbone else value_bytes)
    frozen_blocks += counts.adapter * value_bytes if config.lora_rank else 0
    one_block = counts.backbone_blocks // backbone.layers * value_bytes
    blocks_on_gpu = one_block if config.offload_blocks else frozen_blocks
    frozen = (blocks_on_gpu + counts.embeddings * value_bytes) / shards

    gradient_buckets = 4 * counts.trained if gpus > 1 and not config.shard else 0  # DDP's copy
    trained = counts.trained * MASTER_BYTES / shards + gradient_buckets

    tokens = config.micro_batch_size * math.prod(latent_shape(config)[1:]) // math.prod(PATCH)
    hidden_state = tokens * backbone.dim * value_bytes
    unfolded_block = tokens * (KEPT_PER_WIDTH * backbone.dim + KEPT_PER_FFN * backbone.ffn_dim)
    blocks = backbone.layers + hints
    # Checkpointed, each block keeps its input and each hint waits its turn; only one block is unfolded at a time.
    inputs = blocks * hidden_state
    checkpointed = hints * hidden_state + unfolded_block + (0 if config.offload_activations else inputs)
    activations = checkpointed if config.gradient_checkpointing else blocks * unfolded_block

    offloaded = (frozen_blocks if config.offload_blocks else 0) + (inputs if config.offload_activations else 0)
    return MemoryEstimate(frozen, trained, activations, offloaded)
