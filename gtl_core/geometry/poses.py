"""Rigid poses as (..., 4, 4) matrices."""

import warnings

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.transform import Rotation, Slerp

from ..errors import InputError
from ..limits import MAX_COORDINATE

UP = np.array([0.0, -1.0, 0.0])
RIGID_TOLERANCE = 2e-3  # admits matrices printed with four decimals


def pose(rotation: ArrayLike, position: ArrayLike) -> np.ndarray:
    """(..., 3, 3) and (..., 3), broadcast together, to (..., 4, 4)."""
    rotation, position = np.asarray(rotation), np.asarray(position)
    matrix = np.zeros((*np.broadcast_shapes(rotation.shape[:-2], position.shape[:-1]), 4, 4))
    matrix[..., :3, :3], matrix[..., :3, 3], matrix[..., 3, 3] = rotation, position, 1.0
    return matrix


def invert(poses: np.ndarray) -> np.ndarray:
    return np.linalg.inv(poses)


def rotate(rotations: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    """(..., 3, 3) applied to (..., 3), one rotation a vector."""
    return np.einsum("...ij,...j->...i", rotations, vectors)


def transform(poses: np.ndarray, points: np.ndarray) -> np.ndarray:
    """(..., 4, 4) applied to (..., 3), one pose a point."""
    return rotate(poses[..., :3, :3], points) + poses[..., :3, 3]


def relative_to_first(poses: np.ndarray) -> np.ndarray:
    return invert(poses[0]) @ poses


def from_pan_tilt_roll(degrees: ArrayLike) -> np.ndarray:
    """(..., 3) to (..., 3, 3), as on a tripod head. Positive is right, up and clockwise."""
    angles = np.array(degrees, dtype=float)
    if not angles.size:  # which SciPy refuses in its older releases
        return np.empty((*angles.shape[:-1], 3, 3))
    matrices = Rotation.from_euler("YXZ", angles.reshape(-1, 3), degrees=True).as_matrix()
    return matrices.reshape(*angles.shape[:-1], 3, 3)


def euler_degrees(matrices: np.ndarray, axes: str) -> np.ndarray:
    """(T, 3, 3) or (T, 4, 4) to (T, 3) about SciPy's `axes`. In gimbal lock it finds one of the many right answers."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Gimbal lock")
        return Rotation.from_matrix(np.array(matrices[:, :3, :3])).as_euler(axes, degrees=True)


def to_pan_tilt_roll(rotations: np.ndarray) -> np.ndarray:
    """(T, 3, 3) to (T, 3) degrees, continuous through whole turns. Looking straight up or down, roll is 0."""
    return np.unwrap(euler_degrees(rotations, "YXZ"), period=360, axis=0)


def bearing(directions: np.ndarray) -> np.ndarray:
    """(T, 3) world directions to the (T, 2) pan and tilt that face them, continuous through whole turns."""
    x, y, z = directions.T
    return np.degrees(np.stack([np.unwrap(np.arctan2(x, z)), np.arctan2(-y, np.hypot(x, z))], axis=-1))


def facing(directions: np.ndarray) -> np.ndarray:
    """(T, 3, 3) level cameras that look along (T, 3) directions."""
    return from_pan_tilt_roll(np.pad(bearing(directions), ((0, 0), (0, 1))))


def interpolate(values: np.ndarray, times: np.ndarray, at: np.ndarray) -> np.ndarray:
    """(T, ...) values at rising `times`, linearly at the times `at`; the ends hold."""
    columns = [np.interp(at, times, column) for column in values.reshape(len(values), -1).T]
    return np.stack(columns, axis=-1).reshape(len(at), *values.shape[1:])


def interpolate_poses(poses: np.ndarray, times: np.ndarray, at: np.ndarray) -> np.ndarray:
    """As `interpolate`, with rotations along the shortest arc."""
    if len(poses) == 1:
        return np.repeat(poses, len(at), axis=0)
    rotations = Slerp(times, Rotation.from_matrix(poses[:, :3, :3].copy()))(np.clip(at, times[0], times[-1]))
    return pose(rotations.as_matrix(), interpolate(poses[:, :3, 3], times, at))


def check_rigid(poses: np.ndarray, name: str) -> None:
    """Refuse anything but (T, 4, 4) rotations with translations, naming the first bad frame."""
    if poses.ndim != 3 or poses.shape[1:] != (4, 4):
        raise InputError(f"{name} has shape {poses.shape}. Give one 4x4 matrix a frame: (frames, 4, 4).")

    def refuse(bad: np.ndarray, problem: str) -> None:
        if bad.any():
            raise InputError(f"{name} at frame {bad.argmax()} {problem}")

    refuse(~np.isfinite(poses).all(axis=(1, 2)), "holds NaN or infinity. Remove that frame or fill it in.")
    refuse(
        np.abs(poses).max(axis=(1, 2)) > MAX_COORDINATE,
        f"holds a number past {MAX_COORDINATE:,.0f}. Give positions in metres.",
    )
    refuse(
        np.abs(poses[:, 3] - (0, 0, 0, 1)).max(axis=1) > RIGID_TOLERANCE,
        "does not end in the row 0 0 0 1. If the matrix is column-major, transpose it.",
    )
    rotations = poses[:, :3, :3]
    refuse(
        np.abs(rotations @ rotations.transpose(0, 2, 1) - np.eye(3)).max(axis=(1, 2)) > RIGID_TOLERANCE,
        "is not a rotation: it scales or shears. Make its three axes perpendicular and of length 1.",
    )
    refuse(
        np.linalg.det(rotations) < 0,
        "is not a rotation but a mirror image. Convert it to right-handed axes: x right, y down, z forward.",
    )
