"""Directing a stock image-to-video model, with no adapter and no further download."""

import math
from dataclasses import replace
from typing import Any

import comfy.model_sampling
from comfy.model_patcher import ModelPatcher
from comfy.patcher_extension import WrappersMP
from comfy_api.latest import io

from ...gtl_core import InputError, Scene, Shot, limits
from ...gtl_core.guidance.drawing import start_image
from ...gtl_core.guidance.model_kinds import WAN22_I2V
from ...gtl_core.guidance.steering.schedule import WAN_HOLD, NoiseRange
from ...gtl_core.guidance.targets import LTX, LTX_HALVED, NO_MODEL, steered
from ...gtl_core.notes import Note
from ...gtl_core.profiles import LatentLayout, ModelProfile, profile_named
from ..guide.guide import added_afterwards
from ..runtime.feedback import output, unused
from ..runtime.late_notes import LateNotes
from ..runtime.models import check_vae, kept_in_its_place, kind_of, name_of
from ..runtime.node import Node, explained
from ..runtime.sockets import image_batch, scene_input, shot_input
from .steering import Steering

WRAPPER_KEY = "gtl_steer"
WINDOWS = ("auto", "camera", "subjects", "custom")


def _sigma_input(name: str, default: float, tooltip: str) -> io.Input:
    return io.Float.Input(name, default=default, min=0.001, max=1, step=0.001, round=False, tooltip=tooltip)


def _check_model(model: ModelPatcher) -> None:
    if model.get_wrappers(WrappersMP.OUTER_SAMPLE, WRAPPER_KEY):
        raise InputError("This model is already steered, and can follow one shot. Keep one GTL Steer on its wire.")
    makes_video = model.get_model_object("latent_format").latent_dimensions == 3
    if not makes_video or not isinstance(model.get_model_object("model_sampling"), comfy.model_sampling.CONST):
        raise InputError(
            f"The model is {name_of(model)}, but steering needs a video model that samples by flow matching. "
            "Load Wan, LTX-2 or MiniMax H3."
        )


def _profile_of(model: ModelPatcher, vae: Any) -> ModelProfile:
    """A family that has no profile is taken to be laid out as Wan is, with its VAE's own strides."""
    check_vae(vae, model)
    if kind := kind_of(model):
        return profile_named(kind.family)
    if vae.latent_dim != 3:
        raise InputError(f"This VAE is not for video. Load the video VAE of {name_of(model)}.")
    layout = LatentLayout(vae.latent_channels, vae.spacial_compression_encode(), vae.temporal_compression_decode())
    return replace(NO_MODEL.profile, title=name_of(model), latent=layout)


def _side_input(name: str) -> io.Input:
    tooltip = "With both sides given, the outputs have as many pixels, in the shot's shape."
    return io.Int.Input(name, min=1, max=limits.MAX_SIDE, optional=True, force_input=True, tooltip=tooltip)


def _with_pixels(shot: Shot, profile: ModelProfile, width: int, height: int) -> tuple[Shot, list[Note]]:
    scale = math.sqrt(width * height / math.prod(shot.size))
    rule = LTX_HALVED if profile is LTX else profile  # its graphs begin at half the size
    sized = shot.resized(*rule.size_near(shot.width * scale, shot.height * scale))
    note = Note(f"The take is {sized.width}x{sized.height}: the shot's shape, with the pixels of {width}x{height}.")
    return sized, [] if sized.size == (width, height) else [note]


class Steer(Node):
    """Makes a stock image-to-video model follow the shot, by Time-to-Move, with no download. Give its start_image to
    the model in place of the photo, and it finds the model's sampler by itself."""

    title = "Steer"
    aliases = ("time to move", "ttm", "camera control", "training free")
    needs_own_id = True
    inputs = (
        scene_input(),
        shot_input(),
        explained(
            io.Combo.Input("window", options=list(WINDOWS)),
            "The noise levels through which the guide is held. Subjects holds it for longer than "
            "camera, auto chooses by the shot, and all three suit the model and the latent's size. "
            "Custom takes the two sigmas below.",
        ),
        _sigma_input(
            "start_sigma",
            WAN_HOLD.camera.start,
            "With custom: where sampling begins. Lower keeps more of the filled holes, and less life.",
        ),
        _sigma_input(
            "end_sigma",
            WAN_HOLD.camera.end,
            "With custom: where the guide is let go. Lower follows the shot better, but more stiffly.",
        ),
        explained(
            io.Int.Input("least_steps", default=2, min=0, max=50),
            "A schedule with fewer steps in that range gets this many. With 0, none is ever added.",
        ),
        explained(
            io.Model.Input("model", optional=True),
            "Of Wan 2.2's two, the high-noise one. Unconnected, it is that of the sampler that start_image leads to.",
        ),
        io.Vae.Input("vae", optional=True, tooltip="The model's video VAE. It is found as the model is."),
        *map(_side_input, ("width", "height")),
    )
    outputs = (
        io.Model.Output(display_name="model"),
        io.Image.Output(display_name="start_image", tooltip="The shot's first frame, for image to video."),
        *(io.Int.Output(display_name=side, tooltip="Of start_image, for the take.") for side in ("width", "height")),
    )

    @classmethod
    def execute(
        cls,
        scene: Scene,
        shot: Shot,
        window: str,
        start_sigma: float,
        end_sigma: float,
        least_steps: int,
        model: ModelPatcher | None = None,
        vae: Any = None,
        **sides: int,
    ) -> io.NodeOutput:
        if model is None or vae is None:
            raise InputError(
                "GTL Steer has no model or no VAE. Connect its start_image to one image-to-video model in place of "
                "the photo. Or connect model and vae yourself, and give its model to the first sampler."
            )
        _check_model(model)
        target = steered(_profile_of(model, vae)).following(*added_afterwards(cls))
        notes = target.notes_for(scene, shot)
        if len(sides) == 1:
            raise InputError("Only one of width and height is connected. Connect both, or neither.")
        if sides:
            shot, size_notes = _with_pixels(shot, target.profile, **sides)
            notes += size_notes
        levels = NoiseRange(start_sigma, end_sigma) if window == "custom" else window
        if window != "custom":
            sigmas = {"start_sigma": start_sigma, "end_sigma": end_sigma}
            notes += unused(cls, f"because window is {window}", "Set it to custom.", **sigmas)
        if kind_of(model) is not WAN22_I2V:
            notes.append(Note(f"Experimental: the published settings are for {WAN22_I2V.name}, not {name_of(model)}."))

        late_notes = LateNotes(cls.hidden.unique_id)
        patched = kept_in_its_place(model).clone()
        steering = Steering(scene, shot, vae, target, levels, least_steps, late_notes)
        patched.add_wrapper_with_key(WrappersMP.OUTER_SAMPLE, WRAPPER_KEY, steering)
        first_frame = image_batch([start_image(scene, shot)], 1)
        return late_notes.attached_to(output(patched, first_frame, *shot.size, notes=notes))
