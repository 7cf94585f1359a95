"""A solved camera, with the points that let its scale be measured."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ...geometry import lens, poses
from ...notes import Note
from ...scene.video import Frames
from ...shot.model import Shot
from ..smoothing import WINDOW, smooth_poses, smooth_values

NOMINAL_DEPTH = 3.0  # m; where a scene of unknown scale is put, so that its move looks plausible
POINTS_A_FRAME = 2000
MOST_NAMED = 12  # frames, in a note
MIN_CONFIDENCE = 0.8  # a camera below this is doubtful


class Landmarks(NamedTuple):
    """Reliable points of one frame."""

    pixels: np.ndarray  # (N, 2)
    points: np.ndarray  # (N, 3) in that frame's camera, in the solve's units


@dataclass(frozen=True, eq=False)
class Solve:
    method: str
    size: tuple[int, int]
    camera_to_world: np.ndarray  # (T, 4, 4)
    intrinsics: np.ndarray  # (T, 3, 3), or (3, 3) for all frames
    metric: bool
    landmarks: tuple[Landmarks, ...] = ()  # of each frame; none if there is neither travel nor depth
    depth: Frames | None = None  # (h, w) m, of the first D frames
    notes: tuple[Note, ...] = ()
    confidence: float | None = None  # the chance that it is right; None if it has not been judged

    @property
    def is_doubtful(self) -> bool:
        return self.confidence is not None and self.confidence < MIN_CONFIDENCE

    @property
    def lenses(self) -> np.ndarray:
        return np.broadcast_to(self.intrinsics, (len(self.camera_to_world), 3, 3))

    def noting(self, *notes: Note) -> Solve:
        return replace(self, notes=(*self.notes, *notes))

    def bridged(self, usable: np.ndarray) -> Solve:
        """With the camera of every other frame taken from the `usable` ones around it."""
        frames = np.arange(len(self.camera_to_world))
        if not (gaps := np.setdiff1d(frames, usable).tolist()):
            return self
        named = ", ".join(map(str, gaps[:MOST_NAMED])) + " and more" * (len(gaps) > MOST_NAMED)
        note = f"The picture is blank or unusable in frame{'s' * (len(gaps) > 1)} {named}, so the camera was bridged."
        cameras = poses.interpolate_poses(self.camera_to_world[usable], usable, frames)
        lenses = poses.interpolate(self.lenses[usable], usable, frames)
        return replace(self, camera_to_world=cameras, intrinsics=lenses).noting(Note(note))

    def scaled(self, factor: float) -> Solve:
        return replace(
            self,
            camera_to_world=poses.pose(self.camera_to_world[:, :3, :3], self.camera_to_world[:, :3, 3] * factor),
            landmarks=tuple(Landmarks(pixels, points * factor) for pixels, points in self.landmarks),
        )

    def at_distance(self, distance: float) -> Solve:
        """Scaled so that the median point of the first frame that has any is this far away."""
        depths = next((points[:, 2] for _, points in self.landmarks if len(points)), None)
        return self if depths is None else self.scaled(distance / float(np.median(depths)))

    def shot(self, fps: float, smoothing: float = WINDOW) -> Shot:
        """In the frame of its first camera. `smoothing` is the filter's window in seconds."""
        cameras = poses.relative_to_first(smooth_poses(self.camera_to_world, fps, smoothing))
        values = self.lenses[:, (0, 1, 0, 1), (0, 1, 2, 2)]
        values = smooth_values(values, fps, smoothing) if np.ptp(values, axis=0).any() else values
        return Shot(*self.size, fps, cameras, lens.pinhole(*values.T))


def landmarks_in_map(pixels: np.ndarray, points: np.ndarray, reliable: np.ndarray) -> Landmarks:
    """An even sample of (h, w, 2) pixels and their (h, w, 3) points."""
    usable = np.flatnonzero(reliable & np.isfinite(points).all(axis=-1) & (points[..., 2] > 0))
    chosen = np.random.default_rng(0).choice(usable, min(len(usable), POINTS_A_FRAME), replace=False)
    return Landmarks(pixels.reshape(-1, 2)[chosen], points.reshape(-1, 3)[chosen].astype(float))
