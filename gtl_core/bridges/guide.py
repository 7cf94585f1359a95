"""Draws what a route shows its model."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from itertools import tee

import numpy as np
import torch

from ..notes import Note, WarningNote
from ..profiles import ModelProfile, profile_named
from ..render.footage import start_image
from ..render.warp.fill import filled_views
from ..render.warp.points import PointReprojector
from ..render.warp.reprojection import Reprojector, View, hole_notes
from ..scene.model import Scene
from ..scene.video import VideoScene
from ..shot.model import Shot
from ..wan.controls import controls_of, unfollowed
from .angles import angle_notes
from .depth import depth_video
from .layout import layout_video
from .masks import MASK_MARGIN, grown_holes, mask_notes
from .point_cloud import holes_after_splat, styled
from .routes import Route

NOT_REPROJECTED = ("box layout", "rays", "tracks")

Progress = Callable[[Iterable[View], int], Iterable[View]]


@dataclass
class RouteGuide:
    """Videos are (T, H, W, 3) uint8. What the route does not take is None."""

    start_image: np.ndarray
    video: np.ndarray | None = None
    mask: np.ndarray | None = None  # (T, H, W) bool: what to generate
    source: np.ndarray | None = None  # the second video
    notes: list[Note] = field(default_factory=list)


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


def _gather(route: Route, views: Iterable[View], shot: Shot) -> tuple[np.ndarray, np.ndarray | None, np.ndarray | None]:
    """In one pass over the views: the holes, and the warp and the depth video if the route draws them."""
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
    return holes, warp, None if depth is None else depth_video(depth)


def _reprojected(route: Route, scene: Scene, shot: Shot, views: Iterable[View], margin: float) -> RouteGuide:
    guide = RouteGuide(start_image(scene, shot))
    holes, warp, depth = _gather(route, views, shot)
    guide.video, guide.source = (warp, None) if depth is None else (depth, warp)
    if warp is None or not route.masks_holes:
        guide.notes += hole_notes(holes.mean(axis=(1, 2)))
        return guide
    # A video's new camera may start elsewhere, so its first frame has holes like any other.
    from_photo = not isinstance(scene, VideoScene)
    guide.mask = grown_holes(holes, margin, route.mask_frames, from_photo)
    guide.notes += mask_notes(guide.mask)
    np.copyto(warp, np.array(route.warp.hole_color, np.uint8), where=guide.mask[..., None])
    if from_photo:
        warp[0] = guide.start_image
    return guide


def _control_notes(route: Route, scene: Scene, shot: Shot) -> list[Note]:
    """What of the shot, or of a video, the route cannot follow."""
    asked, notes = controls_of(shot), []
    if route.angles is not None:
        notes += angle_notes(route.angles, scene, shot)
    if isinstance(scene, VideoScene):
        asked.discard("objects")  # they move as they were filmed
        if route.draws in NOT_REPROJECTED:
            notes.append(
                WarningNote(
                    f"{route.name} takes only the video's first frame, so what happens in the video is lost. "
                    "Choose a warp or a depth route to keep it."
                )
            )
    return notes + unfollowed(asked, route.follows)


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
    if route.draws in NOT_REPROJECTED:
        layout = layout_video(scene, shot) if route.draws == "box layout" else None
        guide = RouteGuide(start_image(scene, shot), layout, notes=scene.notes_for(shot))
    else:
        reprojector = _reprojector(route, scene, shot, device)
        guide = _reprojected(route, scene, shot, progress(reprojector, shot.frames), margin)
        guide.notes += reprojector.notes
    guide.notes += _control_notes(route, scene, shot)

    if guide.mask is None and guide.video is not None:
        if route.starts_with_photo:
            guide.video[0] = guide.start_image
        if route.takes_mask:
            guide.mask = np.ones(guide.video.shape[:3], bool)
            guide.mask[0] = False
    if route.takes_source:
        guide.source = np.stack(list(scene.source_pictures(shot)))
    return guide
