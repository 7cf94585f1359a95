"""A finished move with no video model: the painted warp, then motion blur, then focus."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import tee

import cv2
import numpy as np

from ..deferred import torch
from ..geometry import poses
from ..notes import Note
from ..scene.model import Scene
from ..scene.video import typical_distance
from ..shot.model import Shot
from ..shot.steadying import picture_flow, steps_of
from .lens.lens_blur import bokeh_frames
from .lens.motion_blur import exposure_of, motion_blurred
from .parallel import map_frames
from .video import collect
from .warp.carriers import carrier_motions, moving_subjects
from .warp.fill import filled_views
from .warp.reprojection import Reprojector
from .warp.view import View

FILM_SHUTTER = 180.0  # degrees
NOTICEABLE_FILL = 0.15  # of a frame
NOTICEABLY_FASTER = 1.5  # times


def _shutter_motions(scene: Scene, shot: Shot, exposure: float) -> np.ndarray:
    """(T, carriers, 2, 3, 4), each as `motion_blurred` takes it. The first frame is the photo, and stays as it is."""
    plate, frames = scene.plate(shot), np.arange(shot.frames)
    names = [box.name for box in moving_subjects(plate, shot)] if scene.source is None else []

    def motions(times: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        then = shot.at_frames(times.clip(0, shot.frames - 1))
        return then.intrinsics, carrier_motions(plate, then, tuple(box for box in then.objects if box.name in names))

    intrinsics, now = motions(frames)
    from_pixels = np.tile(np.eye(4), (shot.frames, 1, 1))
    from_pixels[:, :3, :3] = np.linalg.inv(intrinsics)
    ends = [motions(frames + way * exposure / 2 * (frames > 0)) for way in (-1, 1)]
    return np.stack([lens @ (then @ poses.invert(now) @ from_pixels)[..., :3, :] for lens, then in ends], 2).swapaxes(
        0, 1
    )


def _unblurred_share(scene: Scene, shot: Shot) -> float:
    """Footage has its own camera's blur already. A new camera gets more only as far as it moves faster."""
    if scene.source is None or shot.frames == 1:
        return 1
    flow = picture_flow(np.array([(-0.3, -0.2), (0.3, 0.2)]), 1 / (typical_distance(scene.depth) or np.inf))

    def speed(cameras: np.ndarray, focal_lengths: np.ndarray) -> float:
        return float(np.abs(flow @ steps_of(cameras).T).mean() + np.abs(np.diff(np.log(focal_lengths))).mean() / 4)

    own = speed(scene.source_cameras(shot), scene.source.focal_length[scene.frames_shown(shot)])
    new = speed(shot.camera_to_world, shot.focal_length)
    return 1 - own / new if new > max(NOTICEABLY_FASTER * own, 1e-9) else 0


class Take:
    """Yields the frames one at a time. Once it has, `notes` says what could not be filmed as asked."""

    def __init__(
        self,
        scene: Scene,
        shot: Shot,
        shutter_angle: float = FILM_SHUTTER,
        highlights: float = 0.0,
        device: torch.device | str = "cpu",
    ) -> None:
        self.shot, self._highlights, self._device = shot, highlights, device
        exposure = exposure_of(shutter_angle) * _unblurred_share(scene, shot)
        self._motions = _shutter_motions(scene, shot, exposure) if exposure and shot.frames > 1 else None
        # No model will paint the sides of things, so the background shows there.
        self._reprojector = Reprojector(replace(scene, thickness=0), shot)
        self._most_holes = 0.0

    def __iter__(self) -> Iterator[np.ndarray]:
        views = filled_views(self._warped())
        if self._motions is not None:
            views = map_frames(_exposed, zip(views, self._motions, strict=True), self.shot, bytes_a_pixel=40)
        if not self.shot.has_bokeh:
            return (view.color for view in views)
        for_color, for_depth = tee(views)
        colors, depths = (view.color for view in for_color), (view.depth for view in for_depth)
        return bokeh_frames(colors, depths, self.shot, self._highlights, self._device)

    def _warped(self) -> Iterator[View]:
        for view in self._reprojector:
            self._most_holes = max(self._most_holes, 1 - cv2.countNonZero(view.depth) / view.depth.size)
            yield view

    @property
    def notes(self) -> list[Note]:
        if self._most_holes <= NOTICEABLE_FILL:
            return self._reprojector.notes
        painted = f"Up to {self._most_holes:.0%} of a frame was never seen, and is painted from the background."
        return [*self._reprojector.notes, Note(f"{painted} A smaller move or a little zoom leaves less.")]


def _exposed(view: View, motions: np.ndarray) -> View:
    return View(motion_blurred(view.color, view.depth, view.carrier, motions), view.depth)


def render_take(
    scene: Scene,
    shot: Shot,
    shutter_angle: float = FILM_SHUTTER,
    highlights: float = 0.0,
    device: torch.device | str = "cpu",
) -> np.ndarray:
    """The photo filmed along the shot as a 2.5D move, with a painted background, motion blur and the shot's focus."""
    shot.check_fits_in_memory()
    return collect(Take(scene, shot, shutter_angle, highlights, device), shot)
