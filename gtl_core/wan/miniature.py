"""The miniature: Wan's architecture at a size that trains on a CPU. Only its codec and text embedding are its own."""

import json
from pathlib import Path

import torch

from .patch_codec import PatchCodec
from .weights import Weights, read_weights, write_weights

BUNDLED = Path(__file__).with_name("miniature_weights")
BACKBONE_FILE, CODEC_FILE, ADAPTER_FILE = "backbone.safetensors", "codec.safetensors", "adapter.safetensors"
TEXT_DIM = 32


def text_embedding() -> torch.Tensor:
    """(1, 32), the same for every prompt: the miniature knows no words."""
    return torch.zeros(1, TEXT_DIM)


def save_backbone(weights: Weights, heads: int, folder: Path) -> None:
    """With what its shapes do not tell, where ComfyUI looks for that."""
    config = {"transformer": {"num_heads": heads, "text_dim": TEXT_DIM}}
    write_weights(weights, folder / BACKBONE_FILE, {"config": json.dumps(config)})


def load_codec(folder: Path = BUNDLED) -> PatchCodec:
    codec = PatchCodec()
    codec.load_state_dict(read_weights(folder / CODEC_FILE)[0])
    return codec
