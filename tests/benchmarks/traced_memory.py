"""The bytes of live tensors at real size, with no GPU: the real code runs on tensors that have shapes but no values.

Offloaded weights are left out, and one block's worth is added for them. CUDA's context and workspaces are not counted.
"""

import math
import weakref
from contextlib import contextmanager
from unittest.mock import patch

import torch
from accelerate import Accelerator
from diffusers import AutoencoderKLWan
from gtl_command import reset_accelerate
from measuring import row
from torch._subclasses.fake_tensor import FakeTensorMode
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_map_only

from gtl_core.devices import GB
from gtl_core.render.conditions.streams import STREAMS
from gtl_core.wan.backbone import PUBLISHED, block_shapes
from gtl_core.wan.context import CHANNELS
from gtl_training.model.low_memory import frozen_linears
from gtl_training.model.sampling import Sampling, guided_velocity
from gtl_training.model.transformer import Architecture, build, wan_weights
from gtl_training.trainer.config import load_config
from gtl_training.trainer.learner import Learner
from gtl_training.trainer.memory import RUNTIME, estimate_memory

WANS = {name: Architecture(backbone, 4096, backbone.adapter_layers) for name, backbone in PUBLISHED.items()}
LATENT = 21, 60, 104


class LiveBytes(TorchDispatchMode):
    """Torch's own MemTracker refuses frozen weights."""

    def __init__(self):
        super().__init__()
        self.sizes, self.live, self.peak = {}, 0, 0

    def count(self, tensor):
        storage = tensor.untyped_storage()
        if id(storage) not in self.sizes:
            self.sizes[id(storage)] = storage.nbytes()
            self.live += storage.nbytes()
            self.peak = max(self.peak, self.live)
            weakref.finalize(storage, self._forget, id(storage))

    def leave_out_blocks(self, model, backbone):
        for linear in frozen_linears(model.blocks) + frozen_linears(model.vace_blocks):
            self.sizes |= {id(value.untyped_storage()): 0 for value in linear.parameters()}
        self.live += 2 * sum(map(math.prod, block_shapes(backbone).values()))

    def _forget(self, key):
        self.live -= self.sizes.pop(key)

    def __torch_dispatch__(self, operation, types, args=(), kwargs=None):
        result = operation(*args, **kwargs or {})
        tree_map_only(torch.Tensor, self.count, result)
        return result


@contextmanager
def without_values():
    forget = torch.autograd.graph.saved_tensors_hooks(
        lambda tensor: (tensor.shape, tensor.dtype), lambda kept: torch.empty(kept[0], dtype=kept[1])
    )
    with (
        FakeTensorMode(allow_non_fake_inputs=True),
        patch.object(torch.nn.Module, "to", lambda module, *_, **__: module),  # it cannot move such tensors
        patch("gtl_training.trainer.learner.save_on_cpu", lambda **_: forget),
    ):
        yield


def training(name, wan):
    config = load_config(name)
    resident = config.model_copy(update={"offload_blocks": False, "fp8_backbone": False})
    reset_accelerate()
    with without_values():
        accelerator = Accelerator(mixed_precision="bf16", cpu=True)
        learner = Learner(accelerator, resident, config.stages[0], wan, wan_weights(wan.blank(CHANNELS)), STREAMS)
        latent = torch.empty(1, 16, *LATENT)
        batch = {"latent": latent, "noise": latent, "sigma": torch.empty(1), "text": torch.empty(1, 512, 4096)}
        batch["context"] = torch.empty(1, CHANNELS, *LATENT)
        moments = sum(8 * value.numel() for value in learner.parameters.values())
        with LiveBytes() as tracker:
            if config.offload_blocks:
                tracker.leave_out_blocks(learner.model, wan.backbone)
            tree_map_only(torch.Tensor, tracker.count, [*learner.model.parameters(), batch])
            for _ in range(2):  # the second finds the first one's gradients there
                learner.losses(batch).sum().backward()
    estimate = estimate_memory(config, wan, 1).total - RUNTIME
    row(f"training {name}", f"{(tracker.peak + moments) / GB:.1f} GB", f"{estimate / GB:.1f} GB")


def sampling(wan, offloaded):
    with without_values(), torch.no_grad():
        model = build(wan, wan_weights(wan.blank(CHANNELS)), torch.bfloat16)
        with LiveBytes() as tracker:
            if offloaded:
                tracker.leave_out_blocks(model, wan.backbone)
            tree_map_only(torch.Tensor, tracker.count, list(model.parameters()))
            text = torch.empty(1, 512, 4096)
            velocity = guided_velocity(model, torch.empty(1, CHANNELS, *LATENT), text, text, Sampling(cfg=1))
            velocity(torch.empty(1, 16, *LATENT), torch.empty(1))
    row(f"sampling {wan.backbone.name}{', offloaded' * offloaded}", f"{tracker.peak / GB:.1f} GB", "")


def vae(dtype, tiled):
    """It works four frames at a time, so nine frames reach its peak, but for the whole video, which is added."""
    with without_values(), torch.no_grad():
        model = AutoencoderKLWan().requires_grad_(False)
        for value in model.parameters():
            value.data = value.data.to(dtype)
        peaks = []
        for work, shape in ((model.encode, (1, 3, 9, 480, 832)), (model.decode, (1, 16, 3, *LATENT[1:]))):
            model.use_tiling = tiled and work == model.decode
            with LiveBytes() as tracker:
                tree_map_only(torch.Tensor, tracker.count, list(model.parameters()))
                work(torch.empty(shape, dtype=dtype))
            peaks.append(f"{(tracker.peak + 2 * 81 * 480 * 832 * 3 * 4) / GB:.1f} GB")
    row(f"VAE in {dtype}: encode, decode{' in tiles' * tiled}", ", ".join(peaks), "")


def run():
    row("tensors at 832x480x81", "traced", "the dry run's estimate")
    training("wan-14b-low-memory", WANS["Wan 14B"])
    for name in ("wan-1.3b", "wan-1.3b-low-memory"):
        training(name, WANS["Wan 1.3B"])
    for offloaded in (False, True):
        sampling(WANS["Wan 1.3B"], offloaded)
    vae(torch.float32, tiled=False)
    vae(torch.bfloat16, tiled=True)
