"""A 3D file's moving objects, as boxes."""

from collections.abc import Iterable

import numpy as np

from ... import limits
from ...errors import InputError
from ...geometry import poses
from ...geometry.boxes import CORNERS
from ...shot.model import BoxTrack
from .axes import rigid
from .source import CameraFile

SUBJECT = "gtl_subject"  # a custom property that makes a box of an object that stands still
THINNEST = 0.001  # m, for flat meshes
# A box's own axes (right, down, front) in those of an object, by the object's up axis. Its front is +z, or -y.
FRONTS = {
    "y": np.diag([-1.0, -1.0, 1.0, 1.0]),
    "z": poses.pose([[-1, 0, 0], [0, 0, -1], [0, -1, 0]], np.zeros(3)),
}


def check_subject_count(source: CameraFile, count: int) -> None:
    if count > limits.MAX_SUBJECTS:
        raise InputError(
            f"{source.name} has over {limits.MAX_SUBJECTS} moving objects. Export fewer, or turn boxes off."
        )


def upright_axis(matrices: np.ndarray, world_up: str) -> str:
    """Which of an object's own y and z points up at first. An exporter may turn only the world."""
    heights = np.abs(rigid(matrices[:1])[0][0, "xyz".index(world_up)])
    return "z" if heights[2] > heights[1] else "y"


def bounds_of(meshes: Iterable[tuple[np.ndarray, np.ndarray]]) -> np.ndarray:
    """(2, 3), the lowest and the highest corner around meshes. Each is a (4, 4) matrix and its own two corners."""
    corners = [poses.transform(matrix, (low + high) / 2 + CORNERS * (high - low)) for matrix, (low, high) in meshes]
    return np.array([np.min(corners, axis=(0, 1)), np.max(corners, axis=(0, 1))])


def box_track(
    source: CameraFile, name: str, matrices: np.ndarray, bounds: np.ndarray, shown: np.ndarray, up: str = "y"
) -> BoxTrack:
    """`matrices` (T, 4, 4) may scale. `bounds` (2, 3) are the object's lowest and highest corner in its own space."""
    placed, scales = rigid(matrices)
    sizes = np.abs(scales[shown] if shown.any() else scales) * (bounds[1] - bounds[0])
    size = np.maximum(np.median(sizes, axis=0), THINNEST)
    if (np.ptp(sizes, axis=0) > 0.01 * size).any():
        source.note(f"{name} changes size, which a box cannot; took its median size.")
    centred = poses.pose(placed[:, :3, :3], poses.transform(matrices, bounds.mean(axis=0)))
    return BoxTrack(centred @ FRONTS[up], size @ np.abs(FRONTS[up][:3, :3]), name[:190], shown)
