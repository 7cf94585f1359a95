"""Directing a stock image-to-video model, with no adapter and no further download."""

from dataclasses import replace
from typing import Any

import comfy.model_sampling
from comfy.model_patcher import ModelPatcher
from comfy.patcher_extension import WrappersMP
from comfy_api.latest import io

from ...gtl_core import InputError, Scene, Shot
from ...gtl_core.guidance.drawing import start_image
from ...gtl_core.guidance.model_kinds import WAN22_I2V
from ...gtl_core.guidance.steering.schedule import WAN_HOLD, NoiseRange
from ...gtl_core.guidance.targets import NO_MODEL, steered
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


class Steer(Node):
    """Makes a stock image-to-video model follow the shot, by Time-to-Move. It goes on the model's wire, just before
    the first sampler, and needs no download."""

    title = "Steer"
    aliases = ("time to move", "ttm", "camera control", "training free")
    needs_own_id = True
    inputs = (
        io.Model.Input("model", tooltip="Of Wan 2.2's two models, the high-noise one."),
        io.Vae.Input("vae", tooltip="The model's video VAE."),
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
    )
    outputs = (
        io.Model.Output(display_name="model"),
        io.Image.Output(display_name="start_image", tooltip="The shot's first frame, for image to video."),
    )

    @classmethod
    def execute(
        cls,
        model: ModelPatcher,
        vae: Any,
        scene: Scene,
        shot: Shot,
        window: str,
        start_sigma: float,
        end_sigma: float,
        least_steps: int,
    ) -> io.NodeOutput:
        _check_model(model)
        target = steered(_profile_of(model, vae)).following(*added_afterwards(cls))
        notes = target.notes_for(scene, shot)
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
        return late_notes.attached_to(output(patched, first_frame, notes=notes))
