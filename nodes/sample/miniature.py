"""The bundled miniature, on ComfyUI's ordinary sockets."""

from pathlib import Path
from typing import Any

import comfy.sd
import torch
from comfy_api.latest import io

from ...gtl_core.profiles import WAN
from ...gtl_core.wan import miniature
from ...gtl_core.wan.adapter import load_adapter
from ...gtl_core.wan.weights import read_weights
from ..runtime.folders import ADAPTERS, adapter_path
from ..runtime.node import Node, explained
from ..runtime.sockets import AdapterSocket, latent_format
from .attachment import LoadedAdapter

MINIATURE = "gtl_miniature"  # an attachment that marks its MODEL


class MiniatureVae:
    """What stock nodes ask of a VAE. Latents are in the range of Wan's, since ComfyUI normalises them as such."""

    latent_channels, latent_dim = WAN.latent.channels, 3

    def __init__(self, folder: Path = miniature.BUNDLED) -> None:
        self._codec, self._range = miniature.load_codec(folder), latent_format(WAN)

    def encode(self, pixels: torch.Tensor, **tiling: Any) -> torch.Tensor:
        frames, height, width = pixels.shape[:3]
        whole = pixels[
            : frames - (frames - 1) % WAN.latent.time_stride,
            : height - height % WAN.latent.space_stride,
            : width - width % WAN.latent.space_stride,
        ]
        return self._range.process_out(
            self._codec.encode(whole[..., :3].float().cpu().permute(3, 0, 1, 2)[None] * 2 - 1)
        )

    def decode(self, latent: torch.Tensor, **tiling: Any) -> torch.Tensor:
        video = self._codec.decode(self._range.process_in(latent.float().cpu()))
        return ((video + 1) / 2).clamp(0, 1).movedim(1, -1)

    encode_tiled, decode_tiled = encode, decode

    def spacial_compression_encode(self) -> int:
        return WAN.latent.space_stride

    spacial_compression_decode = spacial_compression_encode

    def temporal_compression_decode(self) -> int:
        return WAN.latent.time_stride


def _load_backbone(path: Path, disable_dynamic: bool = False) -> Any:
    weights, metadata = read_weights(path)
    model = comfy.sd.load_diffusion_model_state_dict(
        {name: value.float() for name, value in weights.items()},
        {"dtype": torch.float32},
        metadata,
        disable_dynamic=disable_dynamic,
    )
    model.cached_patcher_init = (_load_backbone, (path,))  # how ComfyUI makes a copy for another GPU
    model.set_attachments(MINIATURE, True)
    return model


class LoadMiniature(Node):
    """A tiny Wan and its adapter, for 9 frames of 64x64. It shows the method, not Wan's quality."""

    title = "Load Miniature"
    aliases = ("demo model", "tiny model", "test model")
    inputs = (
        explained(
            io.String.Input("folder", default="", optional=True),
            f"Of a miniature that you trained, in models/{ADAPTERS}. Empty is the bundled one.",
        ),
    )
    outputs = (
        io.Model.Output(display_name="model"),
        AdapterSocket.Output(display_name="adapter"),
        io.Vae.Output(display_name="vae"),
        io.Conditioning.Output(display_name="conditioning", tooltip="For both prompts: it knows no words."),
    )

    @classmethod
    def execute(cls, folder: str = "") -> io.NodeOutput:
        backbone, adapter, codec = (
            adapter_path(f"{folder}/{name}") if folder else miniature.BUNDLED / name
            for name in (miniature.BACKBONE_FILE, miniature.ADAPTER_FILE, miniature.CODEC_FILE)
        )
        loaded = _load_backbone(backbone), LoadedAdapter.of(load_adapter(adapter)), MiniatureVae(codec.parent)
        return io.NodeOutput(*loaded, [[miniature.text_embedding()[None], {}]])
