"""Poses that a script saved with NumPy: a stack of matrices, rows with a quaternion, or LLFF's poses_bounds."""

import math

import numpy as np

from ... import limits
from ...errors import InputError, decoding
from ...geometry import poses
from ..arrays import NPY_SIGNATURE, ZIP_SIGNATURE, array_names, open_array
from .axes import DEFAULT_CONVENTION, Place, from_matrices, from_quaternions, mended
from .reading import Reading, centred, cropped, frame_rate, in_seconds, shot_from
from .rows import check_count
from .source import CameraFile, listed

POSE_SHAPES = ((4, 4), (3, 4), (16,), (12,), (7,), (8,), (17,), (3, 5))
LLFF_SHAPES = ((17,), (3, 5))
WORLD_TO_CAMERA_WORDS = ("w2c", "world_to_cam", "world2cam", "extrinsic", "viewmat")
LENS_NAMES = ("intrinsics", "intrinsic", "k", "ks", "camera_matrix")
REMEDY = "Save the poses as one array of shape (frames, 4, 4)."


def matches(source: CameraFile) -> bool:
    return source.head.startswith((NPY_SIGNATURE, ZIP_SIGNATURE))


def _pose_shape(shape: tuple[int, ...]) -> tuple[int, ...] | None:
    """The shape of one pose, if the array is a list of them. It may have a batch axis of length 1."""
    for own in POSE_SHAPES:
        leading = shape[: -len(own)]
        if shape[-len(own) :] == own and math.prod(leading) == max(leading, default=1):
            return own
    return None


def _shapes(source: CameraFile) -> dict[str, tuple[int, ...]]:
    """Of each array of numbers in the file."""
    shapes = {}
    names = array_names(source.path)[: limits.MAX_KEYS]
    for name in names:
        try:
            with open_array(source.path, name) as array:
                shapes[name] = array.shape
        except InputError:  # such as the pictures' names, beside the poses
            if len(names) == 1:
                raise
    return shapes


def _load(source: CameraFile, name: str, item_shape: tuple[int, ...]) -> np.ndarray:
    with open_array(source.path, name) as array:
        check_count(math.prod(array.shape) // math.prod(item_shape), source.name)
        values = array.whole().astype(float).reshape(-1, *item_shape)
    if not (finite := np.isfinite(values.reshape(len(values), -1)).all(axis=1)).all():
        raise InputError(f"{source.name}, pose {finite.argmin()} holds NaN or infinity. Remove it or fill it in.")
    return values


def _choose_poses(source: CameraFile, shapes: dict[str, tuple[int, ...]]) -> tuple[str, tuple[int, ...]]:
    """The name of the poses' array, and the shape of one pose. Matrices come before rows."""
    found = {name: own for name, shape in shapes.items() if (own := _pose_shape(shape))}
    names = sorted(found, key=lambda name: (name.lower() in LENS_NAMES, POSE_SHAPES.index(found[name])))
    if not names:
        held = listed([f"{name} {shape}".strip() for name, shape in shapes.items()]) or "no array of numbers"
        raise InputError(f"{source.name} holds no poses, but {held}. {REMEDY}")
    name = names[source.pick_camera(names)]
    return name, found[name]


def _intrinsics(source: CameraFile, shapes: dict[str, tuple[int, ...]], frames: int) -> np.ndarray | None:
    """From (3, 3) matrices beside the poses. The picture's size is not stored, so the lens is taken to be centred."""
    names = [name for name, shape in shapes.items() if name.lower() in LENS_NAMES and shape[-2:] == (3, 3)]
    if not names:
        return None
    matrices = _load(source, names[0], (3, 3))
    picture = 2 * np.median(matrices[:, :2, 2], axis=0)
    if len(matrices) not in (1, frames) or not min(picture.min(), matrices[:, (0, 1), (0, 1)].min()) > 0:
        if source.options.focal_length:
            return None
        raise InputError(
            f"The array {names[0]} in {source.name} needs one lens, or one for each of the {frames} poses, with a "
            "focal length and a centre above 0. Correct it, or set focal_length."
        )
    if picture.max() <= 2:  # in shares of the picture, whose pixels are square
        aspect = np.median(matrices[:, 1, 1] / matrices[:, 0, 0])
        matrices, picture = np.diag([aspect, 1, 1]) @ matrices, np.array([aspect, 1])
    source.note(f"Took the lens from the array {names[0]}, for a picture of {picture[0]:.4g}x{picture[1]:.4g}.")
    return cropped(source, np.broadcast_to(matrices, (frames, 3, 3)), (picture[0], picture[1]))


def _read_llff(source: CameraFile, values: np.ndarray, place: Place) -> Reading:
    """Each pose is 3x5: the camera's down, right and back axes, its position, and its height, width and focal."""
    down, right, back, position, lenses = values.reshape(len(values), -1)[:, :15].reshape(-1, 3, 5).transpose(2, 0, 1)
    if lenses.min() <= 0:
        raise InputError(
            f"{source.name} is not in LLFF's layout, whose fifth column is height, width and focal length."
        )
    source.note("Took the array for LLFF's, whose camera axes are down, right and back.")
    if source.options.convention:
        raise InputError(f"{source.name} is in LLFF's layout, which fixes its own convention. Unset convention.")
    cameras = poses.pose(mended(np.stack([right, down, -back], axis=-1), place, source), position)
    fitted = [centred(source, focal, focal, (width, height)) for height, width, focal in lenses]
    return Reading(shot_from(source, cameras, np.array(fitted)), up=None, metric=False)


def read(source: CameraFile) -> Reading:
    with decoding(source.name, REMEDY):
        shapes = _shapes(source)
        name, shape = _choose_poses(source, shapes)
        values = _load(source, name, shape)
        intrinsics = _intrinsics(source, shapes, len(values))

    def place(pose: int) -> str:
        return f"{source.name}, pose {pose}"

    if shape in LLFF_SHAPES:
        return _read_llff(source, values, place)
    seconds = in_seconds(source, values[:, 0]) if shape == (8,) else None
    if shape in ((7,), (8,)):
        source.note(f"Took each row for {'time ' if shape == (8,) else ''}tx ty tz qx qy qz qw.")
        values = poses.pose(from_quaternions(values[:, -4:], place), values[:, -7:-4])
    is_inverse = any(word in (name or source.path.stem).lower() for word in WORLD_TO_CAMERA_WORDS)
    assumed = "opencv-w2c" if is_inverse else DEFAULT_CONVENTION
    cameras = from_matrices(values.reshape(len(values), -1, 4), place, source, assumed)
    fps = None if seconds is None else frame_rate(seconds)
    return Reading(shot_from(source, cameras, intrinsics), up=None, metric=False, fps=fps, stamps=seconds)
