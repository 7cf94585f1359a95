"""Random weights for ComfyUI's own classes, and so under its own names."""

from pathlib import Path

import folder_paths
import torch
from safetensors.torch import save_file


def _is_gain(key):
    return "gamma" in key or "std" in key or ("norm" in key and key.endswith("weight"))


def _noise(shape, key, seed):
    generator = torch.Generator().manual_seed(int.from_bytes(key.encode(), "big") % 999983 + seed)
    return torch.randn(shape, generator=generator)


def random_weights(module, prefix="", dtype=torch.float32, seed=0):
    """A weight's values depend on its name and the seed alone, so that models share those they have in common."""
    weights = {}
    for key, value in module.state_dict().items():
        noise = _noise(value.shape, key, seed)
        if key == "conv1.weight":
            noise *= 10  # or the latents of Wan's VAE would hardly depend on the picture
        fan_in = max(value.shape[1:].numel(), 16)
        weights[prefix + key] = (1 + 0.1 * noise if _is_gain(key) else noise * fan_in**-0.5).to(dtype)
    return weights


def save(weights, folder, name, metadata=None):
    path = Path(folder_paths.models_dir) / folder / name
    path.parent.mkdir(exist_ok=True)
    save_file(weights, path, metadata)


def lora(name, layer, width, seed, metadata):
    """Changes one square layer of a transformer."""
    shapes = {"lora_A": (2, width), "lora_B": (width, 2)}
    weights = {
        f"diffusion_model.{layer}.{half}.weight": 0.1 * _noise(shape, half, seed) for half, shape in shapes.items()
    }
    save(weights, "loras", name, metadata)
