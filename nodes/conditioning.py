"""A photo and a shot, encoded into conditionings that any sampler takes."""

from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

import comfy.conds
import comfy.model_management
import numpy as np
import torch
from comfy_api.latest import io

from ..gtl_core import InputError, Shot
from ..gtl_core.bridges.vace import inpainting_guide
from ..gtl_core.profiles import WAN
from ..gtl_core.render.conditions.streams import STREAMS
from ..gtl_core.render.spec import SPEC
from ..gtl_core.shot.fitting import snap_to_model, snap_video_to_model
from ..gtl_core.wan.context import VACE_CHANNELS, ContextEncoder, Guide, build_context, check_alike, slot_channels
from .attachment import CONTEXT
from .feedback import with_progress
from .sockets import CATEGORY, latent_format, masks_of, photo_of, shot_input, video_of

_encoders: WeakKeyDictionary[Any, ContextEncoder] = WeakKeyDictionary()  # by VAE


def prompt_inputs() -> list[io.Input]:
    return [
        io.Conditioning.Input("positive", tooltip="Describe the scene and what happens; leave the camera to the shot."),
        io.Conditioning.Input("negative", tooltip="Leave out words such as static and blurry, which fight the shot."),
        io.Vae.Input("vae", tooltip="The Wan 2.1 VAE."),
        io.Image.Input("image", tooltip="The first frame. It is scaled and cropped to the shot's size."),
    ]


def direction_inputs() -> list[io.Input]:
    return [
        io.Int.Input("batch_size", default=1, min=1, max=64, tooltip="How many takes to sample at once."),
        shot_input("Its three conditions are drawn, but for any that is connected below.", optional=True),
        io.Image.Input("camera", optional=True, tooltip="From GTL Camera Grid."),
        io.Image.Input("objects", optional=True, tooltip="From GTL Object Boxes."),
        io.Image.Input("depth_of_field", optional=True, tooltip="From GTL Depth of Field."),
        io.Image.Input(
            "guide", optional=True, tooltip="From GTL Reproject. Stock VACE can follow this with no adapter."
        ),
        io.Mask.Input(
            "guide_holes",
            optional=True,
            tooltip="With these, the guide is kept and only its holes generated. Without, it is a loose hint.",
        ),
    ]


@dataclass(frozen=True)
class Direction:
    """The values of `direction_inputs`."""

    batch_size: int
    shot: Shot | None = None
    camera: torch.Tensor | None = None
    objects: torch.Tensor | None = None
    depth_of_field: torch.Tensor | None = None
    guide: torch.Tensor | None = None
    guide_holes: torch.Tensor | None = None

    def __post_init__(self) -> None:
        if self.guide is None and self.guide_holes is not None:
            raise InputError("guide_holes is connected, but guide is not. Connect both outputs of GTL Reproject.")
        if self.shot is None and not self._videos:
            raise InputError("There is nothing to follow. Connect a shot, its condition videos or a guide.")

    @property
    def _videos(self) -> dict[str, torch.Tensor]:
        return {name: video for name in (*STREAMS, "guide") if (video := getattr(self, name)) is not None}

    def _inputs(self) -> tuple[dict[str, np.ndarray], Guide | None]:
        """Sizes are compared as given, before any is fitted to Wan."""
        holes = None if self.guide_holes is None else masks_of(self.guide_holes)
        shapes: dict[str, tuple[int, ...]] = {name: video.shape for name, video in self._videos.items()}
        shapes |= {} if holes is None else {"guide_holes": holes.shape}
        shapes |= {} if self.shot is None else {"the shot": (self.shot.frames, self.shot.height, self.shot.width)}
        check_alike(shapes)

        videos = {name: snap_video_to_model(video_of(video), WAN) for name, video in self._videos.items()}
        guide = videos.pop("guide", None)
        if guide is None or holes is None:
            return videos, None if guide is None else Guide(guide)
        return videos, inpainting_guide(guide, snap_video_to_model(holes, WAN))

    def encode(self, vae: Any, image: torch.Tensor, conditions: bool = True) -> torch.Tensor:
        """The (1, 144, t, h, w) context, or its first 96 channels without `conditions`."""
        if (vae.latent_channels, vae.latent_dim) != (WAN.latent.channels, 3):
            raise InputError("This VAE is not Wan 2.1's. Load wan_2.1_vae.safetensors.")

        def encode(video: torch.Tensor) -> torch.Tensor:
            comfy.model_management.throw_exception_if_processing_interrupted()
            return latent_format(WAN).process_in(vae.encode(video).float())[0]

        encoder = _encoders.setdefault(vae, ContextEncoder())
        streams, guide = self._inputs()
        shot = None if self.shot is None else snap_to_model(self.shot, WAN)
        spec = SPEC if conditions else None
        return build_context(
            encode, photo_of(image), shot, spec, guide, streams=streams, encoder=encoder, progress=with_progress
        )[None]

    def empty_latent(self, context: torch.Tensor) -> dict[str, torch.Tensor]:
        shape = (self.batch_size, WAN.latent.channels, *context.shape[2:])
        return {"samples": torch.zeros(shape, device=comfy.model_management.intermediate_device())}


def with_context(conditioning: list[Any], context: torch.Tensor) -> list[Any]:
    """For an adapter, and also as WanVaceToVideo leaves it, for stock VACE. Core normalises `vace_frames` itself."""
    frames = [latent_format(WAN).process_out(context[:, slot_channels(slot)]) for slot in ("inactive", "reactive")]
    vace = {
        "vace_frames": [torch.cat(frames, dim=1)],
        "vace_mask": [context[:, slot_channels("mask")]],
        "vace_strength": [1.0],
    }
    ours = {CONTEXT: comfy.conds.CONDRegular(context)} if context.shape[1] > VACE_CHANNELS else {}
    return [
        [text, {**values, **vace, "model_conds": values.get("model_conds", {}) | ours}] for text, values in conditioning
    ]


class Conditioning(io.ComfyNode):
    @classmethod
    def define_schema(cls) -> io.Schema:
        return io.Schema(
            node_id="GTLConditioning",
            display_name="GTL Conditioning",
            category=CATEGORY,
            description="Put a photo and a shot into conditionings, for a stock sampler on a model with a GTL adapter.",
            inputs=[*prompt_inputs(), *direction_inputs()],
            outputs=[
                io.Conditioning.Output(display_name="positive"),
                io.Conditioning.Output(display_name="negative"),
                io.Latent.Output(display_name="latent", tooltip="Empty, and of the shot's size."),
            ],
        )

    @classmethod
    def execute(
        cls, positive: list[Any], negative: list[Any], vae: Any, image: torch.Tensor, **inputs: Any
    ) -> io.NodeOutput:
        direction = Direction(**inputs)
        context = direction.encode(vae, image)
        return io.NodeOutput(
            with_context(positive, context), with_context(negative, context), direction.empty_latent(context)
        )


NODES = [Conditioning]
