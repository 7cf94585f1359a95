"""What the nodes for long shots share: their settings, and the person's depth model."""

from typing import Any

import numpy as np
from comfy_api.latest import io

from ...gtl_core import Scene, Shot
from ...gtl_core.guidance.encode.encoder import MASK_MARGIN
from ...gtl_core.long.memory import guessed_depth_note
from ...gtl_core.long.plan import GuideUse, LongSettings, Still, plan_long_shot
from ...gtl_core.long.take import LongTake
from ...gtl_core.notes import Note
from ...gtl_core.profiles import ModelProfile
from ..runtime.node import explained
from ..runtime.sockets import check_images_fit
from ..scene.depth_models import depth_model_input, network_of
from .guide import margin_input

StillsSocket = io.Custom("GTL_STILLS")  # a tuple of gtl_core.long.plan.Still


def long_inputs() -> list[io.Input]:
    return [
        explained(
            io.Int.Input("window", default=0, min=0, max=10_000),
            "The most frames that are sampled at once. 0 is the model's usual length: 81 for Wan.",
        ),
        explained(
            io.Int.Input("overlap", default=0, min=0, max=10_000),
            "Frames that each window takes over from the one before. 0 is about a sixth of a window.",
        ),
        io.Boolean.Input(
            "loop", default=False, tooltip="End on the photo, in pose and speed, so that the video can repeat."
        ),
        explained(
            io.Boolean.Input("match_color", default=True),
            "Hold every window to the colours of the first. Turn it off if the light is meant to change.",
        ),
        explained(
            io.Combo.Input("guide", options=["keep", "hint"], advanced=True),
            "Keep what is known of the scene and generate only the rest, or take it as a loose hint.",
        ),
        depth_model_input("It gives generated frames their depth, so that they can be seen again."),
        StillsSocket.Input("stills", optional=True, tooltip="From GTL Pin Still: an end image, or stills on the way."),
        margin_input(),
    ]


def started(
    scene: Scene,
    shot: Shot,
    profile: ModelProfile,
    window: int,
    overlap: int,
    loop: bool,
    match_color: bool,
    guide: GuideUse,
    depth_model: Any = None,
    stills: tuple[Still, ...] = (),
    mask_margin: float = MASK_MARGIN,
) -> tuple[LongTake, list[Note]]:
    """From the values of `long_inputs`."""
    check_images_fit(shot)  # the result is one batch of images
    settings = LongSettings(window, overlap, loop, match_color, guide, mask_margin)
    plan, notes = plan_long_shot(scene, shot, profile, settings, stills)
    if depth_model is None and (len(plan.windows) > 1 or plan.stills):
        notes.append(guessed_depth_note(plan.shot, "Connect Load MoGe Model to depth_model."))
    if guide != "keep" and not np.isclose(mask_margin, MASK_MARGIN):
        notes.append(Note("mask_margin is not used, because a hint has no mask.", "mask_margin"))
    estimate = None if depth_model is None else network_of(depth_model).depth_of
    return LongTake.start(plan, estimate), notes
