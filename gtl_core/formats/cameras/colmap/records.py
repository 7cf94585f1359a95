"""What COLMAP's text and binary files both hold."""

from typing import NamedTuple

import numpy as np

from ....errors import InputError
from ....geometry import lens


class Model(NamedTuple):
    name: str
    focal_lengths: int  # the parameters are these, the principal point, then the distortion
    parameters: int


MODELS = (  # by their id in binary files
    Model("SIMPLE_PINHOLE", 1, 3),
    Model("PINHOLE", 2, 4),
    Model("SIMPLE_RADIAL", 1, 4),
    Model("RADIAL", 1, 5),
    Model("OPENCV", 2, 8),
    Model("OPENCV_FISHEYE", 2, 8),
    Model("FULL_OPENCV", 2, 12),
    Model("FOV", 2, 5),
    Model("SIMPLE_RADIAL_FISHEYE", 1, 4),
    Model("RADIAL_FISHEYE", 1, 5),
    Model("THIN_PRISM_FISHEYE", 2, 12),
    Model("RAD_TAN_THIN_PRISM_FISHEYE", 2, 16),
    Model("SIMPLE_DIVISION", 1, 4),
    Model("DIVISION", 2, 5),
    Model("SIMPLE_FISHEYE", 1, 3),
    Model("FISHEYE", 2, 4),
    Model("EUCM", 2, 6),
)


class Image(NamedTuple):
    name: str
    camera: int
    pose: tuple[float, ...]  # world-to-camera: qw qx qy qz tx ty tz
    place: str


class ColmapCamera(NamedTuple):
    size: tuple[float, float]
    intrinsics: np.ndarray
    distorts: bool


def find_model(key: str | int, place: str) -> Model:
    for number, model in enumerate(MODELS):
        if key in (number, model.name):
            return model
    raise InputError(f"{place}: the camera model {key!r} is not one this pack reads. Undistort it to PINHOLE.")


def make_camera(model: Model, numbers: list[float], place: str) -> ColmapCamera:
    """`numbers` are the width, the height and the model's parameters."""
    if len(numbers) != 2 + model.parameters:
        raise InputError(
            f"{place} has {len(numbers)} numbers after {model.name}, which needs a width, a height and "
            f"{model.parameters} parameters. Correct the line, or export the model again."
        )
    width, height, *parameters = numbers
    focal, (cx, cy, *distortion) = parameters[: model.focal_lengths], parameters[model.focal_lengths :]
    if not (np.isfinite(numbers).all() and min(width, height, *focal) > 0):
        raise InputError(f"{place}: the size and the focal length must be finite and above 0.")
    return ColmapCamera(
        (width, height), lens.pinhole(focal[0], focal[-1], cx, cy), any(distortion) or "FISH" in model.name
    )
