"""A scene's pixels as small flat patches, each riding on the world or on a subject's box."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ...geometry import lens, poses
from ...scene.depth import is_known
from ...scene.plate import Plate
from ...shot.model import BoxTrack, Shot

# Neighbours are one surface unless it would have to be this steep (as a tangent) to the line of sight, or, for long
# lenses, unless they differ by this share, which is within depth's noise.
STEEPEST, NOISE = 8.0, 0.01
BOX_MARGIN = 0.05  # m; a hand-placed box need not be exact


@dataclass(frozen=True)
class Surface:
    """All maps are (H, W), in terms of inverse depth, which is linear across the picture of a plane."""

    inverse_depth: np.ndarray
    slopes: np.ndarray  # (2, H, W): its change a pixel in x and y
    spread: np.ndarray  # its greatest change to a connected neighbour in x, plus that in y
    doubt: np.ndarray  # how much nearer the nearest neighbour is across a depth edge, else 0
    carrier: np.ndarray  # -1 unknown, 0 the world, k the k-th of `subjects`, counted from 1
    subjects: tuple[BoxTrack, ...]

    @classmethod
    def of(cls, plate: Plate, shot: Shot) -> Surface:
        """The plate is fitted to the shot's size already."""
        known = is_known(plate.depth)
        inverse = 1 / np.where(known, plate.depth, np.nan).astype(np.float32)
        carrier, subjects = _carriers(plate, shot, known)
        padded = np.pad(inverse, 1, constant_values=np.nan)
        # To the right, left, lower and upper neighbours.
        steps = np.stack([padded[1:-1, 2:], padded[1:-1, :-2], padded[2:, 1:-1], padded[:-2, 1:-1]]) - inverse
        # The scene's typical depth keeps a floor in one piece up to its horizon, where its own inverse depth is 0.
        typical = np.median(inverse[known]) if known.any() else 0
        limit = max(STEEPEST / float(shot.intrinsics[0, 0, 0]), NOISE) * (2 * inverse + typical)
        connected = np.abs(steps) <= limit
        smooth = np.where(connected, steps, 0).reshape(2, 2, *inverse.shape)
        slopes = (smooth[:, 0] - smooth[:, 1]) / np.maximum(connected.reshape(smooth.shape).sum(axis=1), 1)
        doubt = np.where(steps > limit, steps, 0).max(axis=0)
        spread = np.abs(smooth).max(axis=1).sum(axis=0)
        return cls(np.nan_to_num(inverse), slopes.astype(np.float32), spread, doubt, carrier, subjects)

    def motions(self, shot: Shot) -> np.ndarray:
        """(carriers, T, 4, 4): from where a point is in camera 0 to where it is in each frame's camera."""
        in_world = [box.object_to_world @ poses.invert(box.object_to_world[0]) for box in self.subjects]
        stays = np.tile(np.eye(4), (shot.frames, 1, 1))
        return poses.invert(shot.camera_to_world) @ np.stack([stays, *in_world]) @ shot.camera_to_world[0]

    def presence(self, shot: Shot) -> np.ndarray:
        """(carriers, T) bool."""
        return np.stack([np.ones(shot.frames, bool), *(box.present for box in self.subjects)])


def _carriers(plate: Plate, shot: Shot, known: np.ndarray) -> tuple[np.ndarray, tuple[BoxTrack, ...]]:
    """A subject's pixels are its mask if the scene has one, else all that lie in its box in frame 0."""
    carrier = np.where(known, 0, -1)
    subjects = tuple(box for box in shot.objects if box.present[0] and _changes(box))
    for number, box in enumerate(subjects, start=1):
        if (inside := plate.masks.get(box.name)) is None:
            points = lens.unproject(shot.intrinsics[0], lens.pixel_centres(*shot.size), np.where(known, plate.depth, 0))
            local = poses.transform(poses.invert(box.object_to_world[0]) @ shot.camera_to_world[0], points)
            inside = (np.abs(local) <= box.size / 2 + BOX_MARGIN).all(axis=-1)
        carrier[inside & (carrier == 0)] = number
    return carrier, subjects


def _changes(box: BoxTrack) -> bool:
    return not box.present.all() or bool(np.ptp(box.object_to_world, axis=0).max() > 1e-9)
