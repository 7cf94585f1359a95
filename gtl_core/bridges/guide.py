"""Draws what a route shows its model."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from itertools import tee

import numpy as np
import torch

from ..profiles import ModelProfile, profile_named
from ..render.warp.fill import filled_views
from ..render.warp.points import PointReprojector
from ..render.warp.reprojection import Reprojector, View, hole_notes
from ..scene.model import Scene
from ..shot.model import Shot
from ..wan.controls import controls_of, unfollowed
from .angles import angle_notes, central_depth
from .depth import depth_video
from .layout import layout_video
from .masks import MASK_MARGIN, grown_holes, mask_notes
from .point_cloud import holes_after_splat, styled
from .routes import Route

Progress = Callable[[Iterable[View], int], Iterable[View]]


@dataclass
class RouteGuide:
    """Videos are (T, H, W, 3) uint8. What the route does not take is None."""

    start_image: np.ndarray
    video: np.ndarray | None = None
    mask: np.ndarray | None = None  # (T, H, W) bool: what to generate
    source: np.ndarray | None = None  # the second video
    notes: list[str] = field(default_factory=list)


def profile_of(route: Route) -> ModelProfile:
    profile = profile_named(route.family)
    return replace(profile, size_multiple=route.size_multiple or profile.size_multiple)


def _reprojector(route: Route, scene: Scene, shot: Shot, device: torch.device | str) -> Reprojector:
    """A thickness that the person set is honoured on every route."""
    if route.warp.as_points and not scene.thickness:
        return PointReprojector(scene, shot)
    if route.draws == "depth" and scene.thickness is None:
        # A depth video cannot mark a thing's unseen side as unknown, so that hole would only be filled with background.
        scene = replace(scene, thickness=0)
    return Reprojector(scene, shot, device)


def _draw_reprojection(guide: RouteGuide, route: Route, views: Iterable[View], shot: Shot, margin: float) -> None:
    """Gathers the warp, the depth or both in one pass over the views."""
    shape = (shot.frames, shot.height, shot.width)
    holes = np.empty(shape, bool)
    warp = np.empty((*shape, 3), np.uint8) if "warp" in route.draws else None
    depth = np.empty(shape, np.float32) if "depth" in route.draws else None
    if depth is not None:
        views, to_fill = tee(views)
        filled = filled_views(to_fill)
    for frame, view in enumerate(views):
        holes[frame] = holes_after_splat(view, route.warp)
        if warp is not None:
            warp[frame] = styled(view, route.warp)
        if depth is not None:
            depth[frame] = next(filled).depth
        if frame == 0 and route.angles is not None:
            guide.notes += angle_notes(route.angles, shot, central_depth(view.depth))

    if warp is not None and route.masks_holes:
        guide.mask = grown_holes(holes, margin, route.mask_frames)
        guide.notes += mask_notes(guide.mask)
        np.copyto(warp, np.array(route.warp.hole_color, np.uint8), where=guide.mask[..., None])
        warp[0] = guide.start_image
    else:
        guide.notes += hole_notes(holes.mean(axis=(1, 2)))

    if depth is None:
        guide.video = warp
    else:
        guide.video, guide.source = depth_video(depth), warp


def draw_guide(
    route: Route,
    scene: Scene,
    shot: Shot,
    margin: float = MASK_MARGIN,
    device: torch.device | str = "cpu",
    progress: Progress = lambda views, count: views,
) -> RouteGuide:
    """The shot is of a size and length that the route's model takes. Rays and tracks are no video, so they get none."""
    shot.check_fits_in_memory()
    guide = RouteGuide(scene.fitted(*shot.size).image)
    if route.draws in ("box layout", "rays", "tracks"):
        guide.notes += scene.notes_for(shot)
    else:
        reprojector = _reprojector(route, scene, shot, device)
        _draw_reprojection(guide, route, progress(reprojector, shot.frames), shot, margin)
        guide.notes += reprojector.notes
    if route.draws == "box layout":
        guide.video = layout_video(scene, shot)
    guide.notes += unfollowed(controls_of(shot), route.follows)

    if route.starts_with_photo and guide.video is not None:
        guide.video[0] = guide.start_image
    if route.takes_mask and guide.mask is None:
        guide.mask = np.ones((shot.frames, shot.height, shot.width), bool)
        guide.mask[0] = False
    if route.takes_source:
        guide.source = np.broadcast_to(guide.start_image, (shot.frames, *guide.start_image.shape))
    return guide
