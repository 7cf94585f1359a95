"""instant-ngp's camera path: a few keys in OpenCV axes, in a world with y up."""

import numpy as np
from pydantic import AliasChoices, Field
from scipy.interpolate import PchipInterpolator
from scipy.spatial.transform import Rotation, RotationSpline

from ... import limits
from ...errors import validating
from ...geometry import poses
from ...records import Positive, Vector
from ...shot.model import Shot
from .axes import from_quaternions
from .reading import Reading, from_fov_degrees, shot_from, with_opening
from .source import CameraFile, Foreign


class PathKey(Foreign):
    r: tuple[float, float, float, float]  # x, y, z, w
    t: Vector
    fov: float = Field(gt=0, lt=180)  # vertical, in degrees
    aperture_size: float = Field(0, validation_alias=AliasChoices("aperture_size", "dof"))  # the opening's radius
    scale: float = 0
    slice: float = 0  # the focus lies at their sum


class KeyedPath(Foreign):
    path: list[PathKey] = Field(min_length=1, max_length=limits.MAX_KEYS)
    loop: bool = False
    duration_seconds: Positive | None = None


def matches(source: CameraFile) -> bool:
    return any(key.lower() == "path" and isinstance(value, list) for key, value in source.json.items())


def read(source: CameraFile) -> Reading:
    with validating(source.name):
        file = KeyedPath.model_validate(source.json)
    keys = file.path + file.path[:1] if file.loop else file.path
    rotations = from_quaternions(np.array([key.r for key in keys]), lambda at: f"{source.name}, key {at}")
    values = np.array([(*key.t, key.fov, key.scale + key.slice, abs(key.aperture_size)) for key in keys])
    stamps = np.arange(len(keys), dtype=float)

    def shot_of(rotations: np.ndarray, values: np.ndarray) -> Shot:
        shot = shot_from(source, poses.pose(rotations, values[:, :3]), from_fov_degrees(source, values[:, 3], None))
        distance, radius = values[:, 4:].T
        return with_opening(source, shot, distance, radius.clip(0)) if radius.any() else shot

    def shot_at(at: np.ndarray) -> Shot:
        turning = RotationSpline(stamps, Rotation.from_matrix(rotations))
        return shot_of(turning(at).as_matrix(), PchipInterpolator(stamps, values)(at))

    source.note(
        "The file holds keys, not frames: set frames for a smooth path through them, evenly timed. "
        "instant-ngp itself plays a rounder path, which passes near them."
    )
    return Reading(
        shot_of(rotations, values),
        up="y",
        metric=False,
        fps=(len(keys) - 1) / file.duration_seconds if file.duration_seconds else None,
        stamps=stamps,
        evaluate=shot_at if len(keys) > 1 else None,
    )
