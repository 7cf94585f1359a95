"""One node that draws the guide of any trained control, given its route."""

from typing import Any

import comfy.model_management
import numpy as np
import torch
from comfy_api.latest import io
from comfy_execution.graph_utils import ExecutionBlocker

from ...gtl_core import Scene, Shot
from ...gtl_core.bridges.guide import RouteGuide, draw_guide, profile_of
from ...gtl_core.bridges.masks import MASK_MARGIN, MOST_MASK_MARGIN
from ...gtl_core.bridges.rays import camera_embedding
from ...gtl_core.bridges.routes import ROUTES, Route, route_named
from ...gtl_core.notes import Note, WarningNote
from ...gtl_core.render.conditions.rays import plucker_rays
from ...gtl_core.shot.fitting import fit_with_notes
from ..runtime.feedback import output, unused, with_progress
from ..runtime.sockets import CATEGORY, ShotSocket, image_batch, mask_batch, scene_input, shot_input


def margin_input() -> io.Input:
    return io.Float.Input(
        "mask_margin",
        default=MASK_MARGIN,
        min=0,
        max=MOST_MASK_MARGIN,
        step=0.1,
        optional=True,
        tooltip="How far the mask reaches past the warp's holes, in per cent of the longer side. "
        "Raise it if outlines leave ghosts, and lower it to keep more of the photo.",
    )


def scale_input() -> io.Input:
    return io.Float.Input(
        "units_per_metre",
        default=1,
        min=0,
        max=100,
        step=0.01,
        tooltip="Fun-Camera learned from paths of no fixed scale. Raise this if it travels too little.",
    )


def drawn(route: Route, scene: Scene, shot: Shot, mask_margin: float = MASK_MARGIN) -> RouteGuide:
    guide = draw_guide(route, scene, shot, mask_margin, comfy.model_management.get_torch_device(), with_progress)
    if not route.masks_holes and not np.isclose(mask_margin, MASK_MARGIN):
        guide.notes.append(WarningNote(f"mask_margin is not used, as {route.name} masks no holes."))
    return guide


def video_batch(video: np.ndarray | None) -> torch.Tensor | None:
    return None if video is None else image_batch(video, len(video))


def rays_of(shot: Shot, units_per_metre: float) -> torch.Tensor:
    return camera_embedding(with_progress(plucker_rays(shot, units_per_metre), shot.frames), shot)


def _or_message(value: Any, name: str, route: Route) -> Any:
    """An output that the route lacks stops whatever is connected to it, and says why."""
    return ExecutionBlocker(f"{route.name} gives no {name}. {route.wiring}") if value is None else value


class Guide(io.ComfyNode):
    @classmethod
    def define_schema(cls) -> io.Schema:
        names = [name for name, route in ROUTES.items() if route.draws != "tracks"]
        return io.Schema(
            node_id="GTLGuide",
            display_name="GTL Guide",
            category=CATEGORY,
            description="The shot as a published control was trained to see it, at its model's size, rate and length.",
            search_aliases=["control video", "VACE", "Fun-Control", "Fun-Camera", "IC-LoRA", "CrossView", "ControlNet"],
            inputs=[
                scene_input(),
                shot_input(),
                io.Combo.Input("route", options=names, tooltip="The model and control that will be given the guide."),
                scale_input(),
                margin_input(),
            ],
            outputs=[
                io.Image.Output(display_name="guide", tooltip="The warp, depth or layout video."),
                io.Mask.Output(display_name="mask", tooltip="White where the model generates."),
                io.Image.Output(display_name="source", tooltip="The second video of CrossView and H3's ControlNet."),
                io.WanCameraEmbedding.Output(display_name="camera_conditions", tooltip="For Fun-Camera."),
                io.Image.Output(display_name="start_image", tooltip="The photo, cropped as the shot is."),
                *(io.Int.Output(display_name=name) for name in ("width", "height", "length")),
                io.Float.Output(display_name="fps"),
                ShotSocket.Output(display_name="shot", tooltip="The shot as the model will film it."),
                io.Combo.Output(display_name="route", tooltip="For GTL Check Model."),
            ],
        )

    @classmethod
    def execute(
        cls, scene: Scene, shot: Shot, route: str, units_per_metre: float, mask_margin: float = MASK_MARGIN
    ) -> io.NodeOutput:
        row = route_named(route)
        shot, notes = fit_with_notes(shot, profile_of(row))
        guide = drawn(row, scene, shot, mask_margin)
        notes += guide.notes
        if row.draws != "rays":
            notes += unused(cls, f"as {route} works in metres", "Set it back to 1.", units_per_metre=units_per_metre)
        controls = {
            "guide": video_batch(guide.video),
            "mask": None if guide.mask is None else mask_batch(guide.mask),
            "source": video_batch(guide.source),
            "camera_conditions": rays_of(shot, units_per_metre) if row.draws == "rays" else None,
        }
        return output(
            *(_or_message(value, name, row) for name, value in controls.items()),
            image_batch([guide.start_image], 1),
            shot.width,
            shot.height,
            shot.frames,
            shot.fps,
            shot,
            route,
            notes=[*notes, Note(row.wiring)],
        )
