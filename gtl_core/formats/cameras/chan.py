"""The .chan file: camera-to-world in Euler degrees, y up, looking down -z. Houdini's has no frame numbers."""

from pathlib import Path

import numpy as np
from scipy.spatial.transform import Rotation

from ...errors import InputError
from ...geometry import poses
from ...shot.model import Shot
from .axes import OPENGL, is_unit
from .options import ROTATION_ORDERS
from .reading import Reading, from_fov_degrees, in_time_order, shot_from, vertical_fov
from .source import CameraFile

NAMES = ("frame", "tx", "ty", "tz", "rx", "ry", "rz", "vfov")
LAYOUT = "frame tx ty tz rx ry rz, and optionally the vertical field of view"
UNNUMBERED_LAYOUT = "tx ty tz rx ry rz, and optionally the vertical field of view"
NUKE, BLENDER = "ZXY", "XYZ"
SAME_TURN = 0.02  # degrees; a third of a pixel at 832 across with a 35 mm lens
USUAL_FOV = (10, 170)  # degrees
NARROWEST = 1.1  # degrees; a last column below this may as well be a quaternion's w


def matches(source: CameraFile) -> bool:
    """Whole frame numbers, and last columns that are not a quaternion. The suffix settles what the numbers do not."""
    rows = source.rows
    if rows.columns not in (7, 8) or "qx" in rows.header:
        return False
    values = rows.ordered_as(NAMES)
    named = source.path.suffix.lower() == ".chan" or "rx" in rows.header
    counted = bool((values[:, 0] % 1 == 0).all()) and len(np.unique(values[:, 0])) > len(values) / 2
    quaternions = is_unit(values[:, -4:]).mean() >= 0.5
    if rows.columns == 7:
        return named or (counted and not quaternions)
    return not quaternions and (named or (counted and bool(np.median(values[:, 7]) > NARROWEST)))


def _could_be_fov(degrees: np.ndarray) -> bool:
    return bool(((degrees >= USUAL_FOV[0]) & (degrees <= USUAL_FOV[1])).all())


def is_unnumbered(source: CameraFile) -> bool:
    """Six columns; or seven, of which the first does not count frames and the last could be a field of view."""
    rows = source.rows
    if rows.columns not in (6, 7) or not (source.path.suffix.lower() == ".chan" or "rx" in rows.header):
        return False
    if "rx" in rows.header:
        return set(rows.header) <= {*NAMES[1:], "fov"} and len(rows.header) == rows.columns
    first = rows.values[:, 0]
    counts = bool((first % 1 == 0).all()) and len(np.unique(first)) > len(first) / 2
    return rows.columns == 6 or (not counts and _could_be_fov(rows.values[:, 6]))


def order_in_name(path: Path) -> str | None:
    """The format does not store its rotation order, but a name such as crane.xyz.chan does."""
    word = Path(path.stem).suffix[1:].upper().partition(" (")[0]  # a second upload is named crane.xyz (1).chan
    return word if word in ROTATION_ORDERS else None


def _rotations(degrees: np.ndarray, order: str) -> Rotation:
    """Both tools turn about the fixed axes, first about the one named first."""
    return Rotation.from_euler(order.lower(), degrees[:, ["XYZ".index(axis) for axis in order]], degrees=True)


def _choose_order(source: CameraFile, degrees: np.ndarray, is_numbered: bool) -> str:
    if source.options.rotation_order:
        return source.options.rotation_order
    if order := order_in_name(source.path):
        source.note(f"Took the rotation order {order} from the file's name.")
        return order
    if not is_numbered:
        source.note(f"Took Houdini's rotation order, {BLENDER}.")
        return BLENDER
    gap = np.degrees((_rotations(degrees, NUKE) * _rotations(degrees, BLENDER).inv()).magnitude().max())
    if gap > SAME_TURN:
        raise InputError(
            f"{source.name} does not store its rotation order, and the usual ones differ by up to {gap:.2f}° here. "
            f"Set rotation_order to {BLENDER} for a file from Blender, or to {NUKE} for one from Nuke or from this "
            f"pack. A name such as {source.path.stem}.{NUKE.lower()}.chan says it too."
        )
    source.note("The file does not store its rotation order, but Nuke's and Blender's give the same move here.")
    return NUKE


def _reading(source: CameraFile, values: np.ndarray, is_numbered: bool) -> Reading:
    """`values` has a row for each line of the file, with the columns of `NAMES`. The last may be missing."""
    has_fov = values.shape[1] == len(NAMES)
    if has_fov:
        source.rows.refuse(np.abs(values[:, 7] - 90) >= 90, "the field of view must lie between 0 and 180 degrees.")
    values = values[in_time_order(source, values[:, 0])]
    rotations = _rotations(values[:, 4:7], _choose_order(source, values[:, 4:7], is_numbered))
    intrinsics = None
    if has_fov:
        intrinsics = from_fov_degrees(source, values[:, 7], None)
        source.note("A .chan file does not store its picture's shape; its field of view spans the shot's height.")
    shot = shot_from(source, poses.pose(rotations.as_matrix(), values[:, 1:4]) @ OPENGL, intrinsics)
    return Reading(shot, up="y", metric=False, stamps=values[:, 0], stamps_are_frames=True, up_is_stated=True)


def read(source: CameraFile) -> Reading:
    rows = source.rows
    if rows.columns == 6:
        return read_unnumbered(source)
    rows.require([7, 8], LAYOUT)
    values = rows.ordered_as(NAMES)
    repeated = np.ones(len(values), bool)
    repeated[np.unique(values[:, 0], return_index=True)[1]] = False
    rows.refuse(repeated, "this frame number came before. Give each frame one line.")
    if rows.columns == 7 and _could_be_fov(values[:, 6]) and not (source.options.format or "rx" in rows.header):
        raise InputError(
            f"{source.name} has seven columns, which fit two layouts. If the first is the frame and the last a roll, "
            "set format to chan. If they are tx and a field of view, set format to houdini."
        )
    return _reading(source, values, is_numbered=True)


def read_unnumbered(source: CameraFile) -> Reading:
    rows = source.rows
    rows.require([6, 7], UNNUMBERED_LAYOUT)
    names = NAMES[1 : rows.columns + 1]
    header = ["vfov" if word == "fov" else word for word in rows.header]
    values = rows.values[:, [header.index(name) for name in names]] if sorted(header) == sorted(names) else rows.values
    remedy = " If the first column is the frame, set format to chan." if rows.columns == 7 else ""
    source.note(f"Took each row for one frame, with the columns {' '.join(names)}.{remedy}")
    return _reading(source, np.column_stack([np.arange(len(values)), values]), is_numbered=False)


def export_order(path: Path, asked: str | None) -> str:
    order = (asked or order_in_name(path) or NUKE).upper()
    if order not in ROTATION_ORDERS:
        raise InputError(f"There is no rotation order {asked!r}. Choose one of {', '.join(ROTATION_ORDERS)}.")
    if order_in_name(path) not in (None, order):
        raise InputError(f"The name {path.name} says {order_in_name(path)}, but {order} was asked for. Change one.")
    return order


def encode(shot: Shot, order: str) -> bytes:
    cameras = OPENGL @ shot.camera_to_world @ OPENGL
    angles = poses.euler_degrees(cameras, order.lower())
    # Unwrapped, or motion blur would spin the camera where an angle passes 180°.
    degrees = np.unwrap(angles, period=360, axis=0)[:, [order.index(axis) for axis in "XYZ"]]
    rows = np.column_stack([cameras[:, :3, 3], degrees, np.degrees(vertical_fov(shot))])
    lines = [f"{frame}\t" + "\t".join(f"{value:.8f}" for value in row) for frame, row in enumerate(rows, 1)]
    return "\n".join([*lines, ""]).encode()
