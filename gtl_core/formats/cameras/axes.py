"""Other tools' axes, and their not quite rigid matrices."""

from collections.abc import Callable

import numpy as np
from scipy.spatial.transform import Rotation

from ...errors import InputError
from ...geometry import poses
from .source import Source

# An OpenGL camera has y up and looks down -z. On the right of a pose, this turns it to ours and back.
OPENGL = np.diag([1.0, -1.0, -1.0, 1.0])
# For each up axis, the turn of the world that takes it to -y.
WORLD_TURNS = {
    up: poses.pose(rotation, np.zeros(3))
    for up, rotation in {
        "-y": [[1, 0, 0], [0, 1, 0], [0, 0, 1]],
        "y": [[1, 0, 0], [0, -1, 0], [0, 0, -1]],
        "z": [[1, 0, 0], [0, 0, -1], [0, 1, 0]],
        "-z": [[1, 0, 0], [0, 0, 1], [0, -1, 0]],
        "x": [[0, 1, 0], [-1, 0, 0], [0, 0, 1]],
        "-x": [[0, -1, 0], [1, 0, 0], [0, 0, 1]],
    }.items()
}
ROUNDING = 0.05  # how far from 1 a length may be and still be a rotation typed with few digits
EXACT = 1e-5  # closer than this, a matrix is kept digit for digit

Place = Callable[[int], str]  # says where in the file a pose is


def from_unreal(vectors: np.ndarray) -> np.ndarray:
    """(..., 3) as forward, right, up (left-handed) to right, down, forward."""
    return vectors[..., (1, 2, 0)] * (1, -1, 1)


def nearest_rotations(matrices: np.ndarray) -> np.ndarray:
    left, _, right = np.linalg.svd(matrices)
    return left @ right


def mended(rotations: np.ndarray, place: Place, source: Source) -> np.ndarray:
    """(T, 3, 3) matrices with their rounding removed. Any that is further from a rotation is refused."""
    errors = np.abs(np.linalg.svd(np.nan_to_num(rotations).clip(-9, 9), compute_uv=False) - 1).max(axis=1)
    for bad, problem in (
        (errors > ROUNDING, "it scales or shears. Make its three axes perpendicular and of length 1"),
        (np.linalg.det(rotations) < 0, "it is a mirror image. Reverse the axis that was flipped"),
    ):
        if bad.any():
            raise InputError(f"{place(int(bad.argmax()))}: the matrix is not a rotation: {problem}.")
    if errors.max() > poses.RIGID_TOLERANCE:
        source.note(f"Some matrices were up to {errors.max():.1%} off a rotation; took the nearest rotation.")
    return rotations if errors.max() < EXACT else nearest_rotations(rotations)


def is_unit(quaternions: np.ndarray) -> np.ndarray:
    return np.abs(np.linalg.norm(quaternions, axis=1) - 1) <= ROUNDING


def from_quaternions(xyzw: np.ndarray, place: Place) -> np.ndarray:
    """(T, 4) to (T, 3, 3)."""
    if not (unit := is_unit(xyzw)).all():
        row = int(unit.argmin())
        raise InputError(
            f"{place(row)}: the quaternion has length {np.linalg.norm(xyzw[row]):.3g}. "
            "A rotation needs length 1: correct or remove that pose."
        )
    return Rotation.from_quat(np.array(xyzw)).as_matrix()
