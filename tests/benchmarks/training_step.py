"""The trainer's step against a bare one, and its memory at real size."""

import tempfile
import weakref
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import torch
from accelerate import Accelerator
from gtl_command import reset_accelerate
from measuring import DEVICE, ON_GPU, in_turns, row
from torch._subclasses.fake_tensor import FakeTensorMode
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_map_only

from gtl_core.wan.backbone import PUBLISHED
from gtl_core.wan.context import CHANNELS
from gtl_training.cache.batches import Draw, Tensors
from gtl_training.cache.store import Cache, Entry
from gtl_training.model.transformer import Architecture, wan_weights
from gtl_training.trainer.config import load_config
from gtl_training.trainer.dry_run import GB, RUNTIME, estimate_memory
from gtl_training.trainer.learner import Learner
from gtl_training.trainer.loop import StageRun
from gtl_training.trainer.preparation import Data

WAN = Architecture(PUBLISHED["Wan 1.3B"], 4096, PUBLISHED["Wan 1.3B"].adapter_layers)
SLOTS = "video", "inactive", "reactive", "camera", "objects", "depth_of_field"


def learner_of(config, architecture, accelerator):
    weights = wan_weights(architecture.blank(CHANNELS))
    return Learner(accelerator, config, config.stages[0], architecture, weights, SLOTS)


def random_data(folder, config):
    """One example, read from the cache as any other is."""
    (width, height), cache = config.buckets[0], Cache(folder, "codec", "text", config.conditions)
    for slot in SLOTS:
        cache.write(slot, torch.randn(16, (config.frames + 3) // 4, height // 8, width // 8))
    cache.write(cache.text_key(""), torch.randn(100, 4096))
    entry = Entry(
        clip="", size=(width, height, config.frames), caption="", latents=dict(zip(SLOTS, SLOTS, strict=True))
    )
    return Data({"clips": [entry]}, {}, Tensors(cache, 512))


def step_time(name, folder):
    """On a CPU, two of the 30 layers and a small video."""
    small = ("buckets=[[256,144]]", "frames=9", "precision=fp32", "offload_activations=false")
    config = load_config(name, ("batch_size=1", "workers=1", f"output={folder}", *(() if ON_GPU else small)))
    short = replace(WAN, backbone=WAN.backbone.model_copy(update={"layers": 2}), adapter_layers=(0,))
    accelerator = Accelerator(mixed_precision="bf16" if ON_GPU else "no", cpu=not ON_GPU)
    learner, data = learner_of(config, WAN if ON_GPU else short, accelerator), random_data(folder, config)
    steps = StageRun(config, config.stages[0], learner, None, data)._steps_from(0)
    example = data.tensors[Draw(data.training["clips"][0], 0, 0.5)]
    latent, context, text = (example[key][None].to(DEVICE) for key in ("latent", "context", "text"))

    def bare():
        with accelerator.autocast():
            velocity = learner.model(latent, latent.new_full((1,), 500), text, control_hidden_states=context).sample
        torch.nn.functional.mse_loss(velocity.float(), latent).backward()
        learner.optimizers[0].step()
        learner.optimizers[0].zero_grad()

    def ours():
        learner.update(next(steps), 5e-5)

    if ON_GPU:
        torch.cuda.reset_peak_memory_stats()
        in_turns(ours, rounds=1)
        row(name, "peak on the GPU", f"{torch.cuda.max_memory_allocated() / GB:.1f} GB")
    if not ON_GPU or torch.cuda.mem_get_info()[1] > 30 * GB:  # the bare step offloads nothing
        times = in_turns(ours, bare, rounds=3 if ON_GPU else 9)
        row(name, *times, f"{times[0] / times[1] - 1:+.1%}")
    accelerator.free_memory()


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

    def _forget(self, key):
        self.live -= self.sizes.pop(key)

    def __torch_dispatch__(self, operation, types, args=(), kwargs=None):
        result = operation(*args, **kwargs or {})
        tree_map_only(torch.Tensor, self.count, result)
        return result


def traced_memory(name):
    """The bytes of live tensors through two real-size steps, run on tensors that have shapes but no values."""
    config = load_config(name)
    forget = torch.autograd.graph.saved_tensors_hooks(
        lambda tensor: (tensor.shape, tensor.dtype), lambda kept: torch.empty(kept[0], dtype=kept[1])
    )
    with (
        FakeTensorMode(allow_non_fake_inputs=True),
        patch.object(torch.nn.Module, "to", lambda module, *_, **__: module),  # it cannot move such tensors
        patch("gtl_training.trainer.learner.save_on_cpu", lambda **_: forget),
    ):
        learner = learner_of(config, WAN, Accelerator(mixed_precision="bf16", cpu=True))
        latent = torch.empty(1, 16, 21, 60, 104)
        batch = {"latent": latent, "noise": latent, "sigma": torch.empty(1), "text": torch.empty(1, 512, 4096)}
        batch["context"] = torch.empty(1, CHANNELS, 21, 60, 104)
        moments = sum(8 * value.numel() for value in learner.parameters.values())
        with LiveBytes() as tracker:
            tree_map_only(torch.Tensor, tracker.count, [*learner.model.parameters(), batch])
            for _ in range(2):  # the second finds the first one's gradients there
                learner.losses(batch).sum().backward()
    peak = tracker.peak + moments
    row(name, f"{peak / GB:.1f} GB", f"{(estimate_memory(config, WAN, 1).total - RUNTIME) / GB:.1f} GB")


def run():
    names = "wan-1.3b", "wan-1.3b-low-memory"
    row("a training step", "ours (s)", "bare (s)", "")
    for name in names:
        with tempfile.TemporaryDirectory() as folder:
            step_time(name, Path(folder))
    if not ON_GPU:
        reset_accelerate()
        row("tensors at 832x480x81", "traced", "the dry run's estimate")
        for name in names:
            traced_memory(name)
