"""Wan 1.3B and its VAE at their real sizes, with random weights: through the trainer, `gtl generate` and ComfyUI.

It needs 8 GB of disk, and on a CPU 20 GB of memory. There the video is a few small frames.
"""

import json
import os
import subprocess
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import torch
from comfy_server import find_comfyui, node, running
from directing import gap, shot_node
from filmed import motorcycle
from gtl_command import MODULE, write_config
from measuring import DEVICE, ON_GPU, resident_memory, row, seconds
from one_model import sample
from PIL import Image
from shots import busy_shot
from tiny_models import TEXT, Models

from gtl_core import save_shot
from gtl_core.devices import best_device
from gtl_core.formats.video import read_video
from gtl_core.wan.adapter import load_adapter, save_adapter
from gtl_core.wan.context import build_context
from gtl_training.model.sampling import Sampling, noise_for
from gtl_training.model.sources import SingleFiles
from gtl_training.model.transformer import build

WAN = {"dim": 1536, "ffn_dim": 8960, "layers": 30, "vace_layers": 15, "dtype": "bfloat16", "vae_dim": 96}
WAN["text"] = TEXT | {"d_model": 4096, "d_ff": 64, "num_layers": 1}  # the real one is 11 GB
WIDTH, HEIGHT, FRAMES = (832, 480, 81) if ON_GPU else (160, 96, 9)
SHOT, PHOTO = busy_shot(width=WIDTH, height=HEIGHT, frames=FRAMES), motorcycle((WIDTH, HEIGHT))[0]
PROMPT = torch.randn(1, 512, 4096, generator=torch.Generator().manual_seed(0))
SETTINGS = {"steps": 4, "cfg": 1, "sampler_name": "euler", "scheduler": "simple"}


def gtl(*arguments):
    subprocess.run(
        [*MODULE, *map(str, arguments)],
        check=True,
        stdout=subprocess.DEVNULL,
        env=os.environ | {"ACCELERATE_USE_CPU": "true"},
    )


def train_and_generate(files, base):
    """Returns the adapter, after two steps in the low-memory mode."""
    gtl("synth", "--out", base / "clips", "--clips", 1, "--width", 32, "--height", 32, "--frames", 5, "--subjects", 1)
    stage = {"name": "all", "steps": 2, "controls": ["camera", "objects", "zoom", "bokeh"], "data": {"lens": 1}}
    settings = {"stages": [stage], "batch_size": 1, "lora_rank": 8, "export_dtype": "bfloat16"}
    model = {part: str(path) for part, path in files.items()}
    gtl("train", write_config(base / "models" / "gtl_adapters", model, base / "clips", **settings))
    adapter = base / "models" / "gtl_adapters" / "adapter.safetensors"
    Image.fromarray(PHOTO).save(base / "photo.png")
    save_shot(SHOT, base / "shot.json")
    options = {"model": files["transformer"], "vae": files["vae"], "text-encoder": files["text_encoder"]}
    options |= {"device": best_device()}
    options |= {"adapter": adapter, "image": base / "photo.png", "shot": base / "shot.json", "out": base / "out.mp4"}
    time = seconds(lambda: gtl("generate", "--steps=2", "--cfg=1", *(f"--{key}={v}" for key, v in options.items())))
    row("gtl generate, 2 steps", f"{time:.0f} s", read_video(base / "out.mp4").shape)
    return adapter


def sampler(comfy, name, kind, adapter_name=None):
    """A KSampler that lacks only a seed and logs its steps under `name`. With no adapter it is stock VACE's."""
    prompt, image = comfy.given([[PROMPT, {}]]), comfy.image(PHOTO)
    inputs = {"positive": prompt, "negative": prompt, "vae": node("VAELoader", vae_name="vae.safetensors")}
    model = node("UNETLoader", unet_name=f"{kind}.safetensors")
    if adapter_name:
        model = node("GTLApplyAdapter", model=model, adapter=node("GTLLoadAdapter", adapter_name=adapter_name))
        control = node("GTLConditioning", **inputs, image=image, shot=shot_node(comfy, SHOT))
    else:
        control = node("WanVaceToVideo", **inputs, width=WIDTH, height=HEIGHT, length=FRAMES, control_video=image)
    model = node("ProbeTimed", model=node("ModelSamplingSD3", model=model, shift=5), name=name)
    links = {"model": model, "positive": control, "negative": control[1], "latent_image": control[2]}
    return partial(node, "KSampler", **links, **SETTINGS)


def logged(comfy, name):
    return [json.loads(line) for line in (comfy.output / name).read_text().splitlines()]


def step_memory(base, name, *model):
    """In a server of its own, so that its memory is its own. Returns the latent."""
    with running(find_comfyui(), base, gpu=ON_GPU) as comfy:
        sampled = sampler(comfy, name, *model)
        latent = comfy.value(sampled(seed=7))
        with resident_memory(comfy.pid) as sizes:
            comfy.value(sampled(seed=8, steps=1))
        last = logged(comfy, name)[-1]
    row(name, round(last["gpu_mb"] if ON_GPU else max(sizes)), round(last["weights_mb"]))
    return latent


def step_times(base, adapter_path, rounds=12):
    """In turns, in one server. On a CPU, ComfyUI holds Wan in fp32 and casts a bf16 adapter at every step."""
    adapter = load_adapter(adapter_path)
    save_adapter(
        replace(adapter, weights={k: v.float() for k, v in adapter.weights.items()}), adapter_path.with_stem("fp32")
    )
    adapters = {"stock": None, "bf16 adapter": adapter_path.name, "fp32 adapter": "fp32.safetensors"}
    with running(find_comfyui(), base, gpu=ON_GPU) as comfy:
        samplers = [sampler(comfy, name, "vace", file) for name, file in adapters.items()]
        for seed in range(rounds + 1):
            comfy.values(*(sampled(seed=seed, steps=1) for sampled in samplers))
        times = {name: np.array([step["seconds"] for step in logged(comfy, name)[1:]]) for name in adapters}
    for name, own in times.items():
        low, middle, high = np.percentile(own / times["stock"] - 1, (25, 50, 75))
        row(name, float(np.median(own)), f"{middle:+.1%}", f"{low:+.1%} to {high:+.1%}")


def with_diffusers(files, adapter_path):
    source, adapter = SingleFiles(**files), load_adapter(adapter_path)
    dtype, codec = torch.bfloat16 if ON_GPU else torch.float32, source.codec(DEVICE)
    context, text = build_context(codec.encode, PHOTO, SHOT, adapter.info.spec)[None].to(DEVICE), PROMPT.to(DEVICE)
    model = build(source.architecture, source.weights(dtype) | adapter.weights, dtype).to(DEVICE)
    latent = sample(model, noise_for(context, 7).to(DEVICE), context, text, text, Sampling(steps=4, sampler="euler"))
    mean, std = (torch.tensor(codec.module.config[key]).view(-1, 1, 1, 1) for key in ("latents_mean", "latents_std"))
    return latent.cpu() * std + mean


def run():
    with tempfile.TemporaryDirectory() as folder:
        with running(find_comfyui(), base := Path(folder)) as comfy:
            models = Models(comfy, **WAN)
            files, _ = models.files("vace"), models.file("t2v")
        adapter = train_and_generate(files, base)
        row(f"a step in ComfyUI at {WIDTH}x{HEIGHT}x{FRAMES}", "s", "against stock VACE", "quartiles")
        step_times(base, adapter)
        row("its memory", "peak MB", "of which weights")
        step_memory(base, "stock VACE", "vace")
        step_memory(base, "T2V with the adapter", "t2v", adapter.name)
        latent = step_memory(base, "VACE with the adapter", "vace", adapter.name)
        row("largest gap between ComfyUI's latent and diffusers'", gap(latent, with_diffusers(files, adapter)))
