"""The trainer's step against a bare one."""

import tempfile
from dataclasses import replace
from pathlib import Path

import torch
from accelerate import Accelerator
from measuring import DEVICE, ON_GPU, in_turns, row

from gtl_core.devices import GB
from gtl_core.wan.backbone import PUBLISHED
from gtl_core.wan.context import CHANNELS
from gtl_training.cache.batches import Draw, Tensors, TrainingData
from gtl_training.cache.store import Cache, CachedExample
from gtl_training.model.transformer import Architecture, wan_weights
from gtl_training.trainer.config import load_config
from gtl_training.trainer.learner import Learner
from gtl_training.trainer.loop import micro_batches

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
    entry = CachedExample(
        clip="", size=(width, height, config.frames), caption="", latents=dict(zip(SLOTS, SLOTS, strict=True))
    )
    return TrainingData({"clips": [entry]}, {}, Tensors(cache, 512))


def step_time(name, folder):
    """On a CPU, two of the 30 layers and a small video."""
    small = ("buckets=[[256,144]]", "frames=9", "precision=fp32", "offload_activations=false")
    config = load_config(name, ("batch_size=1", "workers=1", f"output={folder}", *(() if ON_GPU else small)))
    short = replace(WAN, backbone=WAN.backbone.model_copy(update={"layers": 2}), adapter_layers=(0,))
    accelerator = Accelerator(mixed_precision="bf16" if ON_GPU else "no", cpu=not ON_GPU)
    learner, data = learner_of(config, WAN if ON_GPU else short, accelerator), random_data(folder, config)
    steps = micro_batches(config, config.stages[0], learner, data, (0, 1), 0)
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


def run():
    row("a training step", "ours (s)", "bare (s)", "")
    for name in ("wan-1.3b", "wan-1.3b-low-memory"):
        with tempfile.TemporaryDirectory() as folder:
            step_time(name, Path(folder))
