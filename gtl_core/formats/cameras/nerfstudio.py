"""nerfstudio's `transforms`, `camera_path` and exported cameras: OpenGL cameras in a world with z up."""

import math
from collections.abc import Sequence
from typing import Annotated

import numpy as np
from pydantic import AliasChoices, Field

from ... import limits
from ...errors import InputError, validating
from ...geometry import lens, poses
from ...records import Positive
from .axes import OPENGL, ROUNDING, Place, mended
from .reading import AS_PINHOLE, Reading, cropped, frames_from_names, from_fov_degrees, from_vertical_fov, shot_from
from .source import CameraFile, Foreign, natural_order

Angle = Annotated[float, Field(gt=0, lt=math.pi)]
Matrix = list[list[float]] | list[float]


class Lens(Foreign):
    """Stated once for the file, or for each frame."""

    fl_x: Positive | None = None
    fl_y: Positive | None = None
    cx: float | None = None
    cy: float | None = None
    w: Positive | None = None
    h: Positive | None = None
    camera_angle_x: Angle | None = None
    camera_angle_y: Angle | None = None
    k1: float | None = None
    camera_model: str | None = None


class Frame(Lens):
    transform_matrix: Matrix = Field(validation_alias=AliasChoices("transform_matrix", "transform"))
    file_path: str = ""
    time: float | None = None


class Transforms(Lens):
    frames: list[Frame] = Field(min_length=1, max_length=limits.MAX_FRAMES)


class PathFrame(Foreign):
    camera_to_world: Matrix
    fov: float = Field(gt=0, lt=180)
    aspect: Positive | None = None


class CameraPath(Foreign):
    camera_path: list[PathFrame] = Field(min_length=1, max_length=limits.MAX_FRAMES)
    render_width: Positive | None = None
    render_height: Positive | None = None
    fps: Positive | None = None
    seconds: Positive | None = None
    camera_type: str = "perspective"


def matches(source: CameraFile) -> bool:
    keys = {key.lower(): value for key, value in source.json.items()}
    is_list_of_frames = bool(source.first_item_keys & {"transform", "transform_matrix"})
    return "camera_path" in keys or isinstance(keys.get("frames"), list) or is_list_of_frames


def read(source: CameraFile) -> Reading:
    with validating(source.name):
        if any(key.lower() == "camera_path" for key in source.json):
            return _read_path(CameraPath.model_validate(source.json), source)
        return _read_transforms(Transforms.model_validate(source.json or {"frames": source.json_list}), source)


def _square(matrix: Matrix, place: str) -> np.ndarray:
    rows = [row if isinstance(row, list) else [row] for row in matrix]
    numbers = [number for row in rows for number in row]
    if len(numbers) not in (12, 16) or {len(row) for row in rows} not in ({1}, {4}):
        raise InputError(f"{place}: the matrix has {len(numbers)} numbers. Give three or four rows of four.")
    if not np.allclose(numbers[12:] or (0, 0, 0, 1), (0, 0, 0, 1), atol=poses.RIGID_TOLERANCE):
        raise InputError(f"{place}: the matrix does not end in 0 0 0 1. If it is column-major, transpose it.")
    return np.reshape(numbers[:12], (3, 4))


def _cameras(matrices: Sequence[Matrix], place: Place, source: CameraFile) -> np.ndarray:
    stack = np.array([_square(matrix, place(frame)) for frame, matrix in enumerate(matrices)])
    rotations = stack[..., :3]
    scale = np.median(np.linalg.norm(rotations, axis=1))
    if scale > 0 and abs(scale - 1) > ROUNDING:  # a camera that was scaled in the scene it was exported from
        rotations = rotations / scale
        source.note(f"The camera was scaled by {scale:.3g}; removed that, and kept its positions.")
    return poses.pose(mended(rotations, place, source), stack[..., 3]) @ OPENGL


def _check_projection(name: str, source: CameraFile) -> None:
    if name.lower() in ("equirectangular", "omnidirectional", "vr180", "orthophoto"):
        raise InputError(f"{source.name} has a camera of type {name}. Export a perspective one.")
    if "fisheye" in name.lower():
        source.note(AS_PINHOLE)


def _read_path(path: CameraPath, source: CameraFile) -> Reading:
    _check_projection(path.camera_type, source)
    frames = path.camera_path
    cameras = _cameras([frame.camera_to_world for frame in frames], lambda at: f"{source.name}, frame {at}", source)
    aspect = path.render_width / path.render_height if path.render_width and path.render_height else frames[0].aspect
    intrinsics = from_fov_degrees(source, np.array([frame.fov for frame in frames]), aspect)
    fps = path.fps or (len(frames) / path.seconds if path.seconds else None)
    return Reading(shot_from(source, cameras, intrinsics), up="z", metric=False, fps=fps)


def _intrinsics(own: Lens, source: CameraFile) -> np.ndarray | None:
    _check_projection(own.camera_model or "", source)
    if own.k1:
        source.note(AS_PINHOLE)
    width, height = own.w or 2 * (own.cx or 0), own.h or 2 * (own.cy or 0)
    if width <= 0 or height <= 0:
        return _from_angles(own, source)
    fx = own.fl_x or (width / 2 / math.tan(own.camera_angle_x / 2) if own.camera_angle_x else None)
    fy = own.fl_y or (height / 2 / math.tan(own.camera_angle_y / 2) if own.camera_angle_y else None)
    if not (focal := fx or fy):
        return None
    centre = (width / 2 if own.cx is None else own.cx, height / 2 if own.cy is None else own.cy)
    return cropped(source, lens.pinhole(focal, fy or focal, *centre), (width, height))


def _from_angles(own: Lens, source: CameraFile) -> np.ndarray | None:
    """For a file that leaves the picture's size to its images, which are not opened."""
    across, down = own.camera_angle_x, own.camera_angle_y
    if down:
        return from_vertical_fov(source, np.array(down), math.tan(across / 2) / math.tan(down / 2) if across else None)
    if across:
        source.note("The file gives no picture size; its field of view spans the shot's width.")
        return lens.from_focal_length(0.5 / math.tan(across / 2), *source.size, sensor_width=1)
    if own.fl_x and not source.options.focal_length:
        raise InputError(f"{source.name} gives fl_x in pixels, but no picture size. Add w and h, or set focal_length.")
    return None


def _lenses(file: Transforms, frames: Sequence[Frame], source: CameraFile) -> np.ndarray | None:
    shared = {name: getattr(file, name) for name in Lens.model_fields}
    lenses = [
        _intrinsics(Lens(**shared | frame.model_dump(include=set(shared), exclude_none=True)), source)
        for frame in frames
    ]
    bare = [frame for frame, own in zip(frames, lenses, strict=True) if own is None]
    if 0 < len(bare) < len(frames):
        raise InputError(f"{source.name}: the frame {bare[0].file_path!r} has no lens, but others do. Give it fl_x.")
    return None if bare else np.array(lenses)


def _read_transforms(file: Transforms, source: CameraFile) -> Reading:
    timed = all(frame.time is not None for frame in file.frames)
    frames = sorted(file.frames, key=lambda frame: (frame.time if timed else 0, natural_order(frame.file_path)))
    if any(ours is not theirs for ours, theirs in zip(frames, file.frames, strict=True)):
        source.note(f"The frames were not in order; sorted them by {'time' if timed else 'file name'}.")
    cameras = _cameras(
        [frame.transform_matrix for frame in frames],
        lambda at: f"{source.name}, frame {frames[at].file_path or at}",
        source,
    )
    shot = shot_from(source, cameras, _lenses(file, frames, source))
    if timed:
        return Reading(shot, up="z", metric=False, stamps=np.array([frame.time for frame in frames]))
    stamps = frames_from_names([frame.file_path for frame in frames])
    return Reading(shot, up="z", metric=False, stamps=stamps, stamps_are_frames=True)
