"""A photo and a shot, encoded into conditionings that any sampler takes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any
from weakref import WeakKeyDictionary

import comfy.conds
import comfy.model_management
import numpy as np
import torch
from comfy_api.latest import io

from ...gtl_core import InputError, Scene, Shot
from ...gtl_core.geometry.pictures import fit_image
from ...gtl_core.guidance.drawing import invention_notes
from ...gtl_core.guidance.encode import vace
from ...gtl_core.guidance.encode.encoder import MASK_MARGIN, shares
from ...gtl_core.guidance.fitting import fit, fit_video
from ...gtl_core.guidance.guide import Guide
from ...gtl_core.guidance.model_kinds import WAN_VAE
from ...gtl_core.guidance.targets import sampled
from ...gtl_core.notes import Note
from ...gtl_core.profiles import WAN, ModelProfile
from ...gtl_core.render.conditions.streams import STREAMS
from ...gtl_core.render.spec import SPEC
from ...gtl_core.scene.framing import crop_notes
from ...gtl_core.wan.context import ContextEncoder, VaceControl, build_context, check_alike
from ...gtl_core.wan.controls import Control, controls_of
from ...gtl_core.wan.person_boxes import person_box_of, with_person_boxes
from ..guide.guide import added_afterwards, margin_input
from ..runtime.feedback import output, unused, with_progress
from ..runtime.models import is_of_kind
from ..runtime.node import Node, explained
from ..runtime.sockets import ShotSocket, latent_format, masks_of, photo_of, shot_input, video_of
from .attachment import adapter_of
from .following import REQUEST, Request, reference_frames, with_context
from .miniature import MiniatureVae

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
        explained(
            io.Mask.Input("guide_holes", optional=True),
            "With these, the guide is kept and only its holes generated. Without, it is a loose hint.",
        ),
        margin_input(),
    ]


def filmed_outputs() -> list[io.Output]:
    return [
        io.Float.Output(display_name="fps", tooltip="For Create Video, so that the move keeps its seconds."),
        ShotSocket.Output(display_name="shot", tooltip="The shot as it is filmed, at Wan's size, rate and length."),
    ]


@dataclass(frozen=True)
class Prompts:
    """Both conditionings, with a shot in them."""

    positive: list[Any]
    negative: list[Any]
    references: int  # latent frames that WanVaceToVideo's reference image puts before the video
    shape: tuple[int, ...]  # (t, h, w) of the video's latent

    def empty_latent(self, batch_size: int) -> torch.Tensor:
        frames, height, width = self.shape
        shape = (batch_size, WAN.latent.channels, self.references + frames, height, width)
        return torch.zeros(shape, device=comfy.model_management.intermediate_device())


@dataclass(frozen=True)
class Encoded:
    context: torch.Tensor  # (1, 144, t, h, w), or its first 96 channels for a model with no adapter
    request: Request
    shot: Shot  # as it is filmed
    notes: list[Note]

    def prompts(self, positive: list[Any], negative: list[Any]) -> Prompts:
        if any(REQUEST in values for _, values in (*positive, *negative)):
            raise InputError("These prompts already have a shot, from GTL Conditioning. Remove one of the two nodes.")
        positive, negative = (with_context(prompt, self.context, self.request) for prompt in (positive, negative))
        references = reference_frames([*positive, *negative], self.context)
        return Prompts(positive, negative, references, tuple(self.context.shape[2:]))


@dataclass(frozen=True)
class ConditionSettings:
    """The values of `direction_inputs`."""

    batch_size: int
    shot: Shot | None = None
    camera: torch.Tensor | None = None
    objects: torch.Tensor | None = None
    depth_of_field: torch.Tensor | None = None
    guide: torch.Tensor | None = None
    guide_holes: torch.Tensor | None = None
    mask_margin: float = MASK_MARGIN
    added_afterwards: tuple[Control, ...] = ()  # by other nodes
    control: VaceControl | None = None  # a long shot's window, which has had its notes

    def __post_init__(self) -> None:
        if self.guide is None and self.guide_holes is not None:
            raise InputError("guide_holes is connected, but guide is not. Connect both outputs of GTL Reproject.")
        if self.shot is None and not self._videos:
            raise InputError("There is nothing to follow. Connect a shot, its condition videos or a guide.")

    @property
    def _videos(self) -> dict[str, torch.Tensor]:
        return {name: video for name in (*STREAMS, "guide") if (video := getattr(self, name)) is not None}

    def _asked(self, photo: np.ndarray) -> tuple[Shot, list[Note]]:
        """A shot of no chosen size takes the photo's shape, unless the videos were drawn before it could.

        Videos that come with no shot stand for a still one of their size, at Wan's rate.
        """
        shapes: dict[str, Sequence[int]] = {name: video.shape for name, video in self._videos.items()}
        if self.guide_holes is not None:
            shapes["guide_holes"] = self.guide_holes.reshape(-1, *self.guide_holes.shape[-2:]).shape
        if self.shot is None:
            frames, height, width = check_alike(shapes)
            return Shot.still(width, height, frames), []
        fits_videos = any(tuple(shape[1:3]) == self.shot.size[::-1] for shape in shapes.values())
        shot, notes = (self.shot, []) if fits_videos or self.control else Scene.of(photo, 1).matched(self.shot)
        check_alike(shapes | {"the shot": (shot.frames, shot.height, shot.width)})
        return shot, notes

    def _wired_control(self, photo: np.ndarray, asked: Shot, filmed: Shot, profile: ModelProfile) -> VaceControl | None:
        """The photo is the first frame, unless that has holes, as it does where a video is shot from a new place."""
        if self.guide is None:
            return self.control
        guide = Guide.blank(filmed, fit_image(photo, *filmed.size))
        guide = replace(guide, pictures=fit_video(video_of(self.guide), asked, profile))
        if self.guide_holes is None:
            return vace.hinted(guide)
        holes = fit_video(masks_of(self.guide_holes), asked, profile)
        return vace.kept(replace(guide, unknown=holes, known={} if holes[0].any() else guide.known), self.mask_margin)

    def request(self, vae: Any, checked: bool) -> Request:
        asked: set[Control] = set() if self.shot is None else controls_of(self.shot)
        videos: dict[Control, object] = {"camera": self.camera, "objects": self.objects, "bokeh": self.depth_of_field}
        asked |= {control for control, video in videos.items() if video is not None}
        people = [] if self.shot is None else [person_box_of(box) for box in self.shot.objects]
        return Request(
            controls=frozenset(asked - {*self.added_afterwards}),
            guided=self.guide is not None or self.control is not None,
            person_boxes=frozenset(kind for kind in people if kind is not None),
            miniature_vae=isinstance(vae, MiniatureVae),
            checked=checked,
        )

    def encode(self, vae: Any, image: torch.Tensor, model: Any = None) -> Encoded:
        """With a model, it is checked before any time is spent, and gets just what it takes."""
        if not is_of_kind(vae, WAN_VAE):
            raise InputError("This VAE is not Wan 2.1's. Load wan_2.1_vae.safetensors.")
        adapter, photo = None if model is None else adapter_of(model), photo_of(image)
        if model is not None and adapter is None and (unread := [name for name in self._videos if name in STREAMS]):
            raise InputError(f"Only an adapter reads {' and '.join(unread)}. Add GTL Apply Adapter, or disconnect it.")
        request = self.request(vae, checked=model is not None)
        if model is not None:
            request.check(model)

        profile = sampled(adapter, is_miniature=isinstance(vae, MiniatureVae)).profile
        asked, notes = self._asked(photo)
        filmed, fitting_notes = (asked, []) if self.control else fit(asked, profile)
        notes += fitting_notes + crop_notes((photo.shape[1], photo.shape[0]), filmed.size)
        if len(image) > 1:
            notes.append(Note(f"The first of the {len(image)} images is the photo.", "image"))
        drawn = filmed
        if adapter is not None and self.objects is None:
            drawn, box_notes = with_person_boxes(filmed, adapter.person_box)
            notes += box_notes
        control = self._wired_control(photo, asked, filmed, profile)
        if self.guide_holes is not None and control is not None:
            notes += invention_notes(shares(control.mask))
        else:
            notes += unused(Conditioning, "as there is no mask", "Connect guide_holes.", mask_margin=self.mask_margin)

        def encode(video: torch.Tensor) -> torch.Tensor:
            comfy.model_management.throw_exception_if_processing_interrupted()
            return latent_format(WAN).process_in(vae.encode(video).float())[0]

        streams = {name: video for name, video in self._videos.items() if name in STREAMS}
        context = build_context(
            encode,
            photo,
            None if self.shot is None else drawn,
            SPEC if model is None or adapter is not None else None,
            control,
            streams={name: fit_video(video_of(video), asked, profile) for name, video in streams.items()},
            encoder=_encoders.setdefault(vae, ContextEncoder()),
            progress=with_progress,
        )[None]
        if model is not None:
            notes += request.warnings(model, context.shape)
        return Encoded(context, request, filmed, notes)


class Conditioning(Node):
    """Put a photo and a shot into conditionings, for a stock sampler on a model with a GTL adapter."""

    title = "Conditioning"
    aliases = ("camera conditioning", "image to video")
    inputs = (
        *prompt_inputs(),
        *direction_inputs(),
        explained(
            io.Model.Input("model", optional=True),
            "The sampler's model. It is then checked before encoding, and gets the boxes it learned.",
        ),
    )
    outputs = (
        io.Conditioning.Output(display_name="positive"),
        io.Conditioning.Output(display_name="negative"),
        io.Latent.Output(display_name="latent", tooltip="Empty, and of the shot's size."),
        io.Int.Output(display_name="trim_latent", tooltip="For TrimVideoLatent, if there is a reference image."),
        *filmed_outputs(),
    )

    @classmethod
    def execute(
        cls, positive: list[Any], negative: list[Any], vae: Any, image: torch.Tensor, model: Any = None, **inputs: Any
    ) -> io.NodeOutput:
        direction = ConditionSettings(**inputs, added_afterwards=added_afterwards(cls))
        encoded = direction.encode(vae, image, model)
        prompts = encoded.prompts(positive, negative)
        latent = prompts.empty_latent(direction.batch_size)
        filmed, notes = (encoded.shot.fps, encoded.shot), encoded.notes
        return output(prompts.positive, prompts.negative, {"samples": latent}, prompts.references, *filmed, notes=notes)
