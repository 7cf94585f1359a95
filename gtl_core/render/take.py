"""A finished move with no video model: the filled warp, then motion blur, then focus."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, tee

import numpy as np
import torch

from ..geometry import poses
from ..notes import Note, WarningNote
from ..scene.model import Scene
from ..scene.video import VideoScene
from ..shot.model import Shot
from .lens.lens_blur import bokeh_frames
from .lens.motion_blur import instants, mean_light, screen_speeds
from .video import collect
from .warp.fill import filled_views
from .warp.reprojection import MOSTLY_HOLES, Reprojector, View

FILM_SHUTTER = 180.0  # degrees
POINTS_ACROSS = 12  # of the photo, by which the picture's speed is judged
NOTICEABLE_FILL = 0.15  # of a frame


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
        plate = scene.plate(shot)
        points = poses.transform(plate.camera_to_world, plate.sample_points(POINTS_ACROSS))
        self._instants = instants(screen_speeds(shot, points), shutter_angle)
        # No model will paint the sides of things, so unless a thickness was asked for, the background shows there.
        scene = replace(scene, thickness=scene.thickness or 0)
        exposed = shot.at_frames(np.concatenate(self._instants))
        if isinstance(scene, VideoScene):  # its frames have motion blur of their own, so all instants show the same one
            exposed = replace(
                exposed, source_time=np.repeat(shot.source_times, [len(times) for times in self._instants])
            )
        self._reprojector = Reprojector(scene, exposed, device)
        self._most_holes = 0.0

    def __iter__(self) -> Iterator[np.ndarray]:
        if not self.shot.has_bokeh:
            return (view.color for view in self._exposures())
        for_color, for_depth = tee(self._exposures())
        colors, depths = (view.color for view in for_color), (view.depth for view in for_depth)
        return bokeh_frames(colors, depths, self.shot, self._highlights, self._device)

    def _warped(self) -> Iterator[View]:
        for view in self._reprojector:
            self._most_holes = max(self._most_holes, np.count_nonzero(view.holes) / view.depth.size)
            yield view

    def _exposures(self) -> Iterator[View]:
        views = filled_views(self._warped())
        for times in self._instants:
            yield next(views) if len(times) == 1 else _exposed(views, len(times))

    @property
    def notes(self) -> list[Note]:
        notes = self._reprojector.scene.notes_for(self.shot) + self._reprojector.subject_notes()
        filled = f"Up to {self._most_holes:.0%} of a frame was never seen, and is filled with a blur of the background."
        if self._most_holes > MOSTLY_HOLES:
            notes.append(WarningNote(f"{filled} Make the move smaller."))
        elif self._most_holes > NOTICEABLE_FILL:
            notes.append(Note(f"{filled} A smaller move or a little zoom leaves less."))
        return notes


def _exposed(views: Iterator[View], count: int) -> View:
    """The mean light of the next `count` views, with the middle one's depth."""
    depths = []

    def colors() -> Iterator[np.ndarray]:
        for number, view in enumerate(islice(views, count)):
            if number == count // 2:
                depths.append(view.depth)
            yield view.color

    return View(mean_light(colors()), depths[0])


def render_take(
    scene: Scene,
    shot: Shot,
    shutter_angle: float = FILM_SHUTTER,
    highlights: float = 0.0,
    device: torch.device | str = "cpu",
) -> np.ndarray:
    """The photo filmed along the shot as a 2.5D move, with its holes filled, motion blur and the shot's focus."""
    shot.check_fits_in_memory()
    return collect(Take(scene, shot, shutter_angle, highlights, device), shot)
