"""One node that draws the guide of any trained control, given its route."""

import comfy.model_management
import numpy as np
import torch
from comfy_api.latest import io

from ..gtl_core import Scene, Shot
from ..gtl_core.bridges.guide import RouteGuide, draw_guide
from ..gtl_core.bridges.masks import MASK_MARGIN, MOST_MASK_MARGIN
from ..gtl_core.bridges.rays import camera_embedding
from ..gtl_core.bridges.routes import Route
from ..gtl_core.notes import WarningNote
from ..gtl_core.render.conditions.rays import plucker_rays
from .feedback import with_progress
from .sockets import image_batch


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
        guide.notes.append(WarningNote(f"mask_margin does nothing here, because {route.name} masks no holes."))
    return guide


def video_batch(video: np.ndarray | None) -> torch.Tensor | None:
    return None if video is None else image_batch(video, len(video))


def rays_of(shot: Shot, units_per_metre: float) -> torch.Tensor:
    return camera_embedding(with_progress(plucker_rays(shot, units_per_metre), shot.frames), shot)
