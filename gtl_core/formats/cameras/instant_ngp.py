"""instant-ngp's camera path: a few keys in OpenCV axes, in a world with y up."""

import numpy as np
from pydantic import Field
from scipy.interpolate import PchipInterpolator
from scipy.spatial.transform import Rotation, RotationSpline

from ... import limits
from ...errors import validating
from ...geometry import poses
from ...records import Positive, Vector
from ...shot.model import Shot
from .axes import from_quaternions
from .source import CameraFile, Foreign
from .take import Take, from_fov_degrees, shot_from


class PathKey(Foreign):
    r: tuple[float, float, float, float]  # x, y, z, w
    t: Vector
    fov: float = Field(gt=0, lt=180)  # vertical, in degrees
    aperture_size: float = 0


class KeyedPath(Foreign):
    path: list[PathKey] = Field(min_length=1, max_length=limits.MAX_KEYS)
    loop: bool = False
    duration_seconds: Positive | None = None


def matches(source: CameraFile) -> bool:
    return any(key.lower() == "path" and isinstance(value, list) for key, value in source.json.items())


def read(source: CameraFile) -> Take:
    with validating(source.name):
        file = KeyedPath.model_validate(source.json)
    keys = file.path + file.path[:1] if file.loop else file.path
    if any(key.aperture_size for key in keys):
        source.warn("Left out the path's depth of field. Add a focus to the shot instead.")
    rotations = from_quaternions(np.array([key.r for key in keys]), lambda at: f"{source.name}, key {at}")
    values = np.array([(*key.t, key.fov) for key in keys])
    stamps = np.arange(len(keys), dtype=float)

    def shot_of(rotations: np.ndarray, values: np.ndarray) -> Shot:
        return shot_from(source, poses.pose(rotations, values[:, :3]), from_fov_degrees(source, values[:, 3], None))

    def shot_at(at: np.ndarray) -> Shot:
        turning = RotationSpline(stamps, Rotation.from_matrix(rotations))
        return shot_of(turning(at).as_matrix(), PchipInterpolator(stamps, values)(at))

    source.note(
        "The file holds keys, not frames: set frames for a smooth path through them, evenly timed. "
        "instant-ngp itself plays a rounder path, which passes near them."
    )
    return Take(
        shot_of(rotations, values),
        up="y",
        metric=False,
        fps=(len(keys) - 1) / file.duration_seconds if file.duration_seconds else None,
        stamps=stamps,
        evaluate=shot_at if len(keys) > 1 else None,
    )
