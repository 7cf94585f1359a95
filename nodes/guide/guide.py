"""One node that draws the guide of any trained control, given its route."""

from typing import Any

import numpy as np
import torch
from comfy_api.latest import io
from comfy_execution.graph_utils import ExecutionBlocker

from ...gtl_core import Scene, Shot
from ...gtl_core.guidance.drawing import draw, invention_notes
from ...gtl_core.guidance.encode.encoder import MASK_MARGIN, ModelInput, Tuning
from ...gtl_core.guidance.encode.masks import MOST_MASK_MARGIN
from ...gtl_core.guidance.fitting import fit
from ...gtl_core.guidance.guide import Guide
from ...gtl_core.guidance.targets import CONTROLS, Target, route_named
from ...gtl_core.notes import Note
from ...gtl_core.wan.controls import Control
from ..runtime.feedback import output, unused, with_progress
from ..runtime.node import Node, explained
from ..runtime.sockets import ShotSocket, check_images_fit, image_batch, mask_batch, scene_input, shot_input

DEFAULTS = Tuning()


def margin_input() -> io.Input:
    return explained(
        io.Float.Input("mask_margin", default=MASK_MARGIN, min=0, max=MOST_MASK_MARGIN, step=0.1, optional=True),
        "How far the mask reaches past the warp's holes, in per cent of the longer side. "
        "Raise it if outlines leave ghosts, and lower it to keep more of the photo.",
    )


def shown_to(
    target: Target, scene: Scene, shot: Shot, tuning: Tuning = DEFAULTS
) -> tuple[Guide, ModelInput, list[Note]]:
    """The guide, drawn with a progress bar; what the model is given of it; and notes on both."""
    guide = draw(scene, shot, target, with_progress)
    shown = target.encoder.encode(guide, scene, tuning)
    return guide, shown, [*guide.notes, *invention_notes(shown.invented)]


def added_afterwards(node: Any) -> tuple[Control, ...]:
    """What this node's graph gives the finished take, so that no model need follow it."""
    kinds = {entry.get("class_type") for entry in node.hidden.prompt.values()}
    return ("bokeh",) if "GTLApplyBokeh" in kinds else ()


def video_batch(video: np.ndarray | None) -> torch.Tensor | None:
    return None if video is None else image_batch(video, len(video))


class GuideNode(Node):
    """The shot as a published control was trained to see it, at its model's size, rate and length."""

    title = "Guide"
    aliases = ("control video", "tracks", "ControlNet", "IC-LoRA", *(target.name for target in CONTROLS))
    inputs = (
        scene_input(),
        shot_input(),
        explained(
            io.Combo.Input("route", options=[target.name for target in CONTROLS]),
            "The model and control that will be given the guide.",
        ),
        explained(
            io.Float.Input("units_per_metre", default=1, min=0, max=100, step=0.01),
            "Fun-Camera learned from paths of no fixed scale. Raise this if it travels too little.",
        ),
        margin_input(),
        explained(
            io.Int.Input("points", default=0, min=0, max=1024, optional=True),
            "How many points of the photo to track. 0 is 128 for WanMove and 24 for ATI.",
        ),
    )
    outputs = (
        io.Image.Output(display_name="guide", tooltip="The warp, depth or layout video."),
        io.Mask.Output(display_name="mask", tooltip="White where the model generates."),
        io.Image.Output(display_name="source", tooltip="The second video of CrossView and H3's ControlNet."),
        io.WanCameraEmbedding.Output(display_name="camera_conditions", tooltip="For Fun-Camera."),
        io.Image.Output(display_name="start_image", tooltip="The photo, cropped as the shot is."),
        *(io.Int.Output(display_name=name) for name in ("width", "height", "length")),
        io.Float.Output(display_name="fps"),
        ShotSocket.Output(display_name="shot", tooltip="The shot as the model will film it."),
        io.Combo.Output(display_name="route", tooltip="For GTL Check Model."),
        io.Tracks.Output(display_name="tracks", tooltip="For WanMove."),
        io.String.Output(display_name="track_text", tooltip="For ATI."),
        io.Custom("CAMERACTRL_POSES").Output(
            display_name="cameractrl_poses", tooltip="For WanVideoWrapper's FunCamera Embeds."
        ),
    )

    @classmethod
    def execute(cls, scene: Scene, shot: Shot, route: str, **settings: Any) -> io.NodeOutput:
        target = route_named(route).following(*added_afterwards(cls))
        check_images_fit(fit(shot, target.profile)[0])
        guide, shown, notes = shown_to(target, scene, shot, Tuning(**settings))
        unread = {name: value for name, value in settings.items() if name not in target.encoder.reads}
        notes += unused(cls, f"as {route} has no such setting", "Set it back, or choose another route.", **unread)

        def given(name: str, value: Any) -> Any:
            """An output that the route lacks stops whatever is connected to it, and says why."""
            return ExecutionBlocker(f"{route} gives no {name}. {target.wiring}") if value is None else value

        return output(
            given("guide", video_batch(shown.video)),
            given("mask", None if shown.mask is None else mask_batch(shown.mask)),
            given("source", video_batch(shown.source)),
            given("camera_conditions", shown.rays),
            image_batch([guide.start_image], 1),
            *guide.shot.size,
            guide.shot.frames,
            guide.shot.fps,
            guide.shot,
            route,
            given("tracks", shown.tracks),
            given("track_text", shown.track_text),
            given("cameractrl_poses", shown.poses),
            notes=[*notes, Note(target.wiring)],
        )
