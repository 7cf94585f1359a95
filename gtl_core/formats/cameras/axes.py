"""Other tools' axes, and their not quite rigid matrices."""

from collections.abc import Callable

import numpy as np
from scipy.spatial.transform import Rotation

from ...errors import InputError
from ...geometry import poses
from .source import CameraFile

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
# On the right of a pose in each convention's camera axes, these turn it to ours.
CAMERA_AXES = {
    "opencv": np.eye(4),
    "opengl": OPENGL,
    "euroc": poses.pose([[0, -1, 0], [1, 0, 0], [0, 0, 1]], np.zeros(3)),  # its inertial sensor has x up
}
DEFAULT_CONVENTION = "opencv-c2w"
ROUNDING = 0.05  # how far from 1 a length may be and still be a rotation typed with few digits
EXACT = 1e-5  # closer than this, a matrix is kept digit for digit

Place = Callable[[int], str]  # says where in the file a pose is


def from_unreal(vectors: np.ndarray) -> np.ndarray:
    """(..., 3) as forward, right, up (left-handed) to right, down, forward."""
    return vectors[..., (1, 2, 0)] * (1, -1, 1)


def nearest_rotations(matrices: np.ndarray) -> np.ndarray:
    left, _, right = np.linalg.svd(matrices)
    return left @ right


def rigid(matrices: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """(T, 4, 4) to poses and (T, 3) scales. A mirror image is taken as a negative x scale."""
    scales = np.linalg.norm(matrices[:, :3, :3], axis=1)
    scales[np.linalg.det(matrices[:, :3, :3]) < 0, 0] *= -1
    axes = np.nan_to_num(matrices[:, :3, :3] / scales[:, None]).clip(-1, 1)
    return poses.pose(nearest_rotations(axes), matrices[:, :3, 3]), scales


def mended(rotations: np.ndarray, place: Place, source: CameraFile) -> np.ndarray:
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


def continuous_quaternions(matrices: np.ndarray) -> np.ndarray:
    """(T, 4, 4) to (T, 4) as x, y, z, w."""
    xyzw = Rotation.from_matrix(np.array(matrices[:, :3, :3])).as_quat()
    # q and -q are one rotation, but Blender blends the numbers, and would spin where the sign changes.
    xyzw[1:] *= np.cumprod(np.where((xyzw[1:] * xyzw[:-1]).sum(axis=1) < 0, -1, 1))[:, None]
    return xyzw


def from_convention(matrices: np.ndarray, convention: str | None) -> np.ndarray:
    """(T, 4, 4) rigid poses in one of `options.CONVENTIONS`, as camera-to-world in our axes."""
    axes, _, direction = (convention or DEFAULT_CONVENTION).partition("-")
    return (poses.invert(matrices) if direction == "w2c" else matrices) @ CAMERA_AXES[axes]


def from_matrices(
    matrices: np.ndarray, place: Place, source: CameraFile, assumed: str = DEFAULT_CONVENTION
) -> np.ndarray:
    """(T, 3 or 4, 4) matrices that do not state their convention, as camera-to-world in our axes."""
    for bad, problem in (
        (~np.isfinite(matrices).all(axis=(1, 2)), "holds NaN or infinity. Remove it or fill it in"),
        (
            (np.abs(matrices[:, 3:] - (0, 0, 0, 1)) > poses.RIGID_TOLERANCE).any(axis=(1, 2)),
            "does not end in 0 0 0 1. If it is column-major, transpose it",
        ),
    ):
        if bad.any():
            raise InputError(f"{place(int(bad.argmax()))}: the matrix {problem}.")
    if source.options.convention is None:
        direction = "world-to-camera" if assumed.endswith("w2c") else "camera-to-world"
        source.note(
            f"The file does not state its convention; assumed {assumed}: {direction}, with x right, y down and "
            "z forward. If the move comes out backwards or upside down, set convention."
        )
    rigid_poses = poses.pose(mended(matrices[:, :3, :3], place, source), matrices[:, :3, 3])
    return from_convention(rigid_poses, source.options.convention or assumed)
