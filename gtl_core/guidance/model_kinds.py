"""The kinds of video model, told apart by the configuration that ComfyUI reads from their weights.

A stock conditioning node never sees the model, and a model ignores a control that it has no layers for. So a wrong
file gives a plausible video that does not follow the shot, unless something compares the two.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class VaeKind:
    name: str
    channels: int  # of its latents
    package: str  # where ComfyUI keeps its class; Flux's and Hunyuan Video's latents have 16 channels too


@dataclass(frozen=True)
class ModelKind:
    name: str
    family: str  # a key of `profiles.PROFILES`
    config: Mapping[str, object]  # the entries of ComfyUI's `unet_config` that mark it
    vae: VaeKind


WAN_VAE = VaeKind("wan_2.1_vae", 16, "comfy.ldm.wan")
WAN_5B_VAE = VaeKind("wan2.2_vae", 48, "comfy.ldm.wan")
LTX_VAE = VaeKind("the video VAE of the LTX checkpoint", 128, "comfy.ldm.lightricks")
H3_VAE = VaeKind("minimax_h3_video_vae", 24, "comfy.ldm.minimax")


def _wan(name: str, family: str, vae: VaeKind = WAN_VAE, **config: object) -> ModelKind:
    return ModelKind(name, family, {"image_model": "wan2.1", **config}, vae)


WAN_5B = _wan("Wan 2.2 5B", "wan2.2-5b", WAN_5B_VAE, out_dim=48)
# Wan 2.2's text-to-video and Fun-VACE experts have the same layers as Wan 2.1's models.
WAN_T2V = _wan("Wan text-to-video", "wan2.1", model_type="t2v", in_dim=16)
WAN_VACE = _wan("Wan VACE", "wan2.1", model_type="vace")
WAN21_I2V = _wan("Wan 2.1 image-to-video", "wan2.1", model_type="i2v", in_dim=36)
WAN21_CONTROL = _wan("Wan 2.1 Fun-Control", "wan2.1", model_type="i2v", in_dim=48)
WAN21_CAMERA = _wan("Wan 2.1 Fun-Camera", "wan2.1", model_type="camera")
WAN22_I2V = _wan("Wan 2.2 image-to-video", "wan2.2", model_type="t2v", in_dim=36)
WAN22_CONTROL = _wan("Wan 2.2 Fun-Control", "wan2.2", model_type="t2v", in_dim=52)
WAN22_CAMERA = _wan("Wan 2.2 Fun-Camera", "wan2.2", model_type="camera_2.2")
OTHER_WAN = _wan("another variant of Wan", "wan2.1")
LTX = ModelKind("LTX-2", "ltx-2.3", {"image_model": "ltxav"}, LTX_VAE)
H3 = ModelKind("MiniMax H3", "minimax-h3", {"image_model": "minimax_h3"}, H3_VAE)

# The first that matches is taken.
MODEL_KINDS = (
    WAN_5B,
    WAN_T2V,
    WAN_VACE,
    WAN21_I2V,
    WAN21_CONTROL,
    WAN21_CAMERA,
    WAN22_I2V,
    WAN22_CONTROL,
    WAN22_CAMERA,
    OTHER_WAN,
    LTX,
    H3,
)


def identify(config: Mapping[str, Any]) -> ModelKind | None:
    for kind in MODEL_KINDS:
        if all(config.get(key) == value for key, value in kind.config.items()):
            return kind
    return None


@dataclass(frozen=True)
class ModelNeed:
    """What must be on a model's wire for it to follow a control."""

    kind: ModelKind | None = None
    lora: str = ""  # the LoRA that it needs, as its published file is named
    add_on: str = ""  # the ControlNet that it needs, in words
    file_word: str = ""  # in the published file's name, where the layers alone do not tell it from its relatives
    relatives: tuple[str, ...] = ()  # the words in theirs
