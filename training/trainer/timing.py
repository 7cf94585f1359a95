"""How long a run's parts take on this machine, from small timed pieces with random weights."""

import math
import time
from collections.abc import Callable
from dataclasses import replace

import torch
from accelerate import Accelerator

from gtl_core.render.conditions.streams import STREAMS
from gtl_core.wan.backbone import PATCH, Backbone
from gtl_core.wan.context import CHANNELS

from ..model.transformer import Architecture, wan_weights
from .base_model import DTYPES, Base
from .config import Config
from .learner import Learner
from .memory import latent_shape

TIMED_LAYERS, TIMED_FRAMES = 3, 9
# What a CPU gets through in seconds, even where it emulates half precision. There the pieces are shrunk to these, and
# their times scaled by the work.
CPU_WIDTH, CPU_TOKENS, CPU_PIXELS = 256, 64, (32, 32, 5)


def seconds_of(job: Callable[[], object], device: torch.device) -> float:
    """Of the second call, since the first also allocates and chooses kernels."""
    for _ in range(2):
        started = time.perf_counter()
        job()
        if device.type != "cpu":
            torch.accelerator.synchronize(device)
    return time.perf_counter() - started


def _block_work(architecture: Architecture, tokens: int, text_tokens: int) -> tuple[float, float]:
    """Floating-point operations of one block going forward: in its linear layers, and in attention."""
    dim, ffn = architecture.backbone.dim, architecture.backbone.ffn_dim
    linear = 2 * tokens * dim * (6 * dim + 2 * ffn) + 4 * text_tokens * dim**2
    return linear, 4 * tokens * (tokens + text_tokens) * dim


def forward_share(config: Config, base: Base) -> float:
    """The work of one pass forward, over that of training on one example."""
    architecture, tokens = base.architecture, (_tokens(latent_shape(config)), base.source.text_length)
    blocks = architecture.backbone.layers + len(architecture.adapter_layers)
    return blocks * sum(_block_work(architecture, *tokens)) / step_work(config, architecture, *tokens)


def step_work(config: Config, architecture: Architecture, tokens: int, text_tokens: int) -> float:
    """Floating-point operations to train on one example."""
    linear, attention = _block_work(architecture, tokens, text_tokens)
    forward = linear + attention
    # Going back, a frozen linear layer costs as much as going forward, and a trained one twice; attention, 2.5 times.
    frozen = forward * (1 + config.gradient_checkpointing) + linear + 2.5 * attention
    trained = frozen + (0 if config.lora_rank else linear)
    # No gradient passes through the first block, which comes before the first hint.
    return forward + (architecture.backbone.layers - 1) * frozen + len(architecture.adapter_layers) * trained


def seconds_per_example(config: Config, base: Base, device: torch.device) -> float:
    """Of training. On a GPU, a few real-size blocks are timed on a real-size latent."""
    real = base.architecture
    text_tokens = real_text_tokens = base.source.text_length
    shape = real_shape = latent_shape(config)
    backbone = real.backbone.model_copy(update={"layers": min(TIMED_LAYERS, real.backbone.layers)})
    if device.type == "cpu":
        backbone, shape, text_tokens = _narrowed(backbone), _shortened(shape), min(text_tokens, CPU_TOKENS)
    timed = replace(real, backbone=backbone, adapter_layers=(0,))
    with torch.device(device):
        weights = {name: value.cpu() for name, value in wan_weights(timed.blank(CHANNELS)).items()}
    accelerator = Accelerator(mixed_precision="bf16" if config.precision == "bf16" else "no", cpu=device.type == "cpu")
    stage = config.stages[-1].model_copy(update={"trains": "adapter"})
    learner = Learner(accelerator, config, stage, timed, weights, STREAMS)

    count = config.micro_batch_size
    batch = {
        "latent": torch.randn(count, *shape),
        "noise": torch.randn(count, *shape),
        "sigma": torch.rand(count),
        "text": torch.randn(count, text_tokens, real.text_dim),
        "context": torch.randn(count, CHANNELS, *shape[1:]),
    }
    seconds = seconds_of(lambda: learner.losses(batch).sum().backward(), device) / count
    real_work = step_work(config, real, _tokens(real_shape), real_text_tokens)
    return seconds * real_work / step_work(config, timed, _tokens(shape), text_tokens)


def _tokens(shape: tuple[int, ...]) -> int:
    return math.prod(shape[1:]) // math.prod(PATCH)


def _narrowed(backbone: Backbone) -> Backbone:
    heads = min(backbone.heads, max(1, backbone.heads * CPU_WIDTH // backbone.dim))
    dim, ffn_dim = (size * heads // backbone.heads for size in (backbone.dim, backbone.ffn_dim))
    return Backbone(dim=dim, ffn_dim=ffn_dim, heads=heads, layers=backbone.layers)


def _shortened(shape: tuple[int, int, int, int]) -> tuple[int, int, int, int]:
    side = math.isqrt(CPU_TOKENS * math.prod(PATCH)) // 2 * 2
    return shape if _tokens(shape) <= CPU_TOKENS else (shape[0], 1, side, side)


def seconds_per_latent(config: Config, base: Base, device: torch.device) -> float:
    """For the VAE to encode one video of the largest bucket."""
    real = (*max(config.buckets, key=math.prod), config.frames)
    most = CPU_PIXELS if device.type == "cpu" else (*real[:2], TIMED_FRAMES)
    width, height, frames = map(min, real, most)
    codec = base.source.codec_for_timing(device, DTYPES[config.vae_precision])
    video = torch.rand(frames, height, width, 3)
    return seconds_of(lambda: codec.encode(video), device) * math.prod(real) / (width * height * frames)
