"""What a run will need, and what is wrong with its data, before a model is loaded or a clip encoded."""

import math
import shutil
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from tqdm import tqdm

from gtl_core import InputError
from gtl_core.profiles import WAN
from gtl_core.wan.backbone import PATCH, adapter_shapes, block_shapes
from gtl_core.wan.context import CHANNELS

from ..model.transformer import Architecture
from .config import Config
from .curriculum import check_processes, starting_point
from .preparation import all_examples

GB = 2**30
MASTER_BYTES = 16  # a trained weight: fp32 value, gradient and two AdamW moments
# Bytes that a block keeps for its backward pass, a token: so many times its width, and so many times its FFN's.
# Mostly fp32, since diffusers normalises and modulates in it.
KEPT_PER_WIDTH, KEPT_PER_FFN = 84, 8
RUNTIME = 1.5 * GB  # the CUDA context, workspaces and fragmentation
LATENTS_PER_EXAMPLE = 4  # video, photo, camera and one more; constant streams are shared


@dataclass(frozen=True)
class Memory:
    """Bytes on each GPU."""

    frozen: float
    trained: float
    activations: float

    @property
    def total(self) -> float:
        return self.frozen + self.trained + self.activations + RUNTIME


def _weight_counts(config: Config, architecture: Architecture) -> tuple[int, int, int]:
    """Of the backbone, of the adapter, and of what is trained."""
    backbone, dim = architecture.backbone, architecture.backbone.dim
    blocks = backbone.layers * sum(map(math.prod, block_shapes(backbone).values()))
    shapes = adapter_shapes(backbone, len(architecture.adapter_layers), CHANNELS)
    trained = adapter = sum(map(math.prod, shapes.values()))
    if config.lora_rank:
        pairs = sum(config.lora_rank * sum(shape) for shape in shapes.values() if len(shape) == 2)
        trained = pairs + math.prod(shapes["vace_patch_embedding.weight"])
    return blocks + dim * (8 * dim + architecture.text_dim + architecture.time_dim), adapter, trained


def _latent_pixels(config: Config) -> int:
    return (
        max(map(math.prod, config.buckets))
        // WAN.latent.space_stride**2
        * ((config.frames - 1) // WAN.latent.time_stride + 1)
    )


def estimate_memory(config: Config, architecture: Architecture, gpus: int) -> Memory:
    backbone, hints = architecture.backbone, len(architecture.adapter_layers)
    base, adapter, trained = _weight_counts(config, architecture)
    value = 2 if config.precision == "bf16" else 4
    shards = gpus if config.shard else 1
    tokens = config.micro_batch_size * _latent_pixels(config) // math.prod(PATCH)
    block = KEPT_PER_WIDTH * backbone.dim + KEPT_PER_FFN * backbone.ffn_dim
    blocks = backbone.layers + hints
    # Checkpointed, each block keeps its input and each hint waits its turn; only one block is unfolded at a time.
    waiting = hints + (0 if config.offload_activations else blocks)
    kept = waiting * backbone.dim * value + block if config.gradient_checkpointing else blocks * block
    gradient_buckets = 4 * trained if gpus > 1 and not config.shard else 0  # DDP's copy
    return Memory(
        (base + (adapter if config.lora_rank else 0)) * value / shards,
        trained * MASTER_BYTES / shards + gradient_buckets,
        tokens * kept,
    )


def _free_space(folder: Path) -> int:
    return shutil.disk_usage(next(path for path in (folder.resolve(), *folder.resolve().parents) if path.exists())).free


def _check_data(config: Config) -> tuple[list[str], list[str], int]:
    report, problems, usable = [], [], 0
    for name, examples in all_examples(config).items():
        sizes: Counter[str] = Counter()
        uncaptioned = 0
        for example in tqdm(examples, f"Reading {name}", disable=None):
            try:
                shot = example.plain()[1]
                uncaptioned += not example.clip.caption()
                sizes[f"{shot.width}x{shot.height}"] += 1
            except InputError as error:
                problems.append(f"{example.clip.folder}: {error}")
        buckets = ", ".join(f"{count} at {size}" for size, count in sizes.most_common())
        report.append(
            f"Data {name!r}: {sizes.total()} of {len(examples)} clips usable ({buckets}); {uncaptioned} lack a caption."
        )
        usable += sizes.total()
    return report, list(dict.fromkeys(problems)), usable


def dry_run(config: Config, gpus: int) -> tuple[list[str], list[str]]:
    """The lines of a report, and the problems found."""
    check_processes(config, gpus)
    architecture = starting_point(config)[0]
    _, adapter, trained = _weight_counts(config, architecture)
    memory = estimate_memory(config, architecture, gpus)
    steps = sum(stage.steps for stage in config.stages)
    data, problems, examples = _check_data(config)

    cache = examples * LATENTS_PER_EXAMPLE * _latent_pixels(config) * WAN.latent.channels * 2
    # Each stage's fp32 result and its export, and two checkpoints while one replaces the other.
    output = len(config.stages) * adapter * 6 + adapter * 2 + 2 * trained * 12
    needs = {config.output: output + cache} if config.cache is None else {config.output: output, config.cache: cache}
    for folder, need in needs.items():
        if need > (free := _free_space(folder)):
            problems.append(f"{folder} needs about {need / GB:.1f} GB, and its disk has {free / GB:.1f} GB free.")
    return [
        f"Model: {architecture.backbone.name}. {trained:,} weights train, for {steps:,} steps.",
        f"Memory on each of {gpus} GPUs, estimated and not measured: {memory.total / GB:.1f} GB "
        f"({memory.frozen / GB:.1f} frozen, {memory.trained / GB:.1f} trained and optimiser, "
        f"{memory.activations / GB:.1f} activations, {RUNTIME / GB:.1f} runtime).",
        f"Disk, estimated: {cache / GB:.1f} GB of latents, {output / GB:.1f} GB of checkpoints and adapters.",
        *data,
    ], problems
