"""Graph pieces that several test files use."""

import uuid

import numpy as np
import torch
from comfy_server import node
from skimage import data

from gtl_core import save_shot

PHOTO = np.ascontiguousarray(data.astronaut()[:256:8, :384:8])  # 48x32


def shot_node(comfy, shot):
    name = f"{uuid.uuid4().hex}.json"
    save_shot(shot, comfy.input / name)
    return node("GTLLoadCamera", file=name, width=shot.width, height=shot.height, frames=shot.frames)


def as_uint8(images):
    return (images * 255).round().to(torch.uint8).numpy()


def gap(one, other):
    """The largest difference between two LATENTs or tensors."""
    one, other = (value["samples"] if isinstance(value, dict) else value for value in (one, other))
    return (one - other).abs().max().item()
