"""The bundled miniature, on ComfyUI's ordinary sockets."""

from typing import Any

import comfy.latent_formats
import comfy.sd
import torch
from comfy_api.latest import io

from ..gtl_core.wan import miniature
from ..gtl_core.wan.adapter import load_adapter
from ..gtl_core.wan.backbone import LATENT_CHANNELS
from ..gtl_core.wan.context import SPACE_STRIDE, TIME_STRIDE
from ..gtl_core.wan.weights import read_weights
from .attachment import LoadedAdapter
from .sockets import CATEGORY, AdapterSocket


class MiniatureVae:
    """What stock nodes ask of a VAE. Latents are in the range of Wan's, since ComfyUI normalises them as such."""

    latent_channels, latent_dim = LATENT_CHANNELS, 3

    def __init__(self) -> None:
        self._codec, self._range = miniature.load_codec(), comfy.latent_formats.Wan21()

    def encode(self, pixels: torch.Tensor, **tiling: Any) -> torch.Tensor:
        frames, height, width = pixels.shape[:3]
        whole = pixels[
            : frames - (frames - 1) % TIME_STRIDE, : height - height % SPACE_STRIDE, : width - width % SPACE_STRIDE
        ]
        return self._range.process_out(
            self._codec.encode(whole[..., :3].float().cpu().permute(3, 0, 1, 2)[None] * 2 - 1)
        )

    def decode(self, latent: torch.Tensor, **tiling: Any) -> torch.Tensor:
        video = self._codec.decode(self._range.process_in(latent.float().cpu()))
        return ((video + 1) / 2).clamp(0, 1).movedim(1, -1)

    encode_tiled, decode_tiled = encode, decode

    def spacial_compression_encode(self) -> int:
        return SPACE_STRIDE

    spacial_compression_decode = spacial_compression_encode

    def temporal_compression_decode(self) -> int:
        return TIME_STRIDE


class LoadMiniature(io.ComfyNode):
    @classmethod
    def define_schema(cls) -> io.Schema:
        return io.Schema(
            node_id="GTLLoadMiniature",
            display_name="GTL Load Miniature",
            category=CATEGORY,
            description="A tiny Wan and its adapter, for 9 frames of 64x64. It shows the method, not Wan's quality.",
            outputs=[
                io.Model.Output(display_name="model"),
                AdapterSocket.Output(display_name="adapter"),
                io.Vae.Output(display_name="vae"),
                io.Conditioning.Output(display_name="conditioning", tooltip="For both prompts: it knows no words."),
            ],
        )

    @classmethod
    def execute(cls) -> io.NodeOutput:
        weights, metadata = read_weights(miniature.BUNDLED / miniature.BACKBONE_FILE)
        model = comfy.sd.load_diffusion_model_state_dict(
            {name: value.float() for name, value in weights.items()}, {"dtype": torch.float32}, metadata
        )
        adapter = LoadedAdapter.of(load_adapter(miniature.BUNDLED / miniature.ADAPTER_FILE))
        return io.NodeOutput(model, adapter, MiniatureVae(), [[miniature.text_embedding()[None], {}]])


NODES = [LoadMiniature]
