"""RealEstate10K and CameraCtrl: a header line, then a time, a lens and a world-to-camera matrix a row."""

import numpy as np

from ...geometry import lens, poses
from ...shot.model import Shot
from .axes import mended
from .reading import Reading, cropped, frame_rate, shot_from
from .source import CameraFile

COLUMNS = 19
LAYOUT = "time fx fy cx cy 0 0, then a 3x4 matrix"
MICROSECONDS = 1e6


def matches(source: CameraFile) -> bool:
    return source.rows.columns == COLUMNS


def read(source: CameraFile) -> Reading:
    rows = source.rows
    rows.require([COLUMNS], LAYOUT)
    seconds, (fx, fy, cx, cy) = rows.values[:, 0] / MICROSECONDS, rows.values[:, 1:5].T
    rows.refuse(
        (np.minimum(fx, fy) <= 0) | (np.maximum(cx, cy) > 2),
        "fx, fy, cx and cy must be fractions of the picture, as in 0.5 0.9 0.5 0.5. Divide pixels by its size.",
    )
    aspect = float(np.median(fy / fx))  # the size is not stored, but pixels are square
    intrinsics = cropped(source, lens.pinhole(fx * aspect, fy, cx * aspect, cy), (aspect, 1))
    matrices = rows.values[:, 7:].reshape(-1, 3, 4)
    world_to_camera = poses.pose(mended(matrices[..., :3], rows.place, source), matrices[..., 3])
    if (np.diff(seconds) < 0).all():  # a path played backwards keeps its old stamps
        seconds = -seconds
    shot = shot_from(source, poses.invert(world_to_camera), intrinsics)
    return Reading(shot, up=None, metric=False, fps=frame_rate(seconds), stamps=seconds, up_is_stated=True)


def encode(shot: Shot) -> bytes:
    lenses = shot.intrinsics[:, (0, 1, 0, 1), (0, 1, 2, 2)] / np.tile(shot.size, 2)
    matrices = poses.invert(shot.camera_to_world)[:, :3].reshape(-1, 12)
    lines = [
        f"{round(frame * MICROSECONDS / shot.fps)} " + " ".join(f"{value:.9f}" for value in row)
        for frame, row in enumerate(np.hstack([lenses, np.zeros((shot.frames, 2)), matrices]))
    ]
    return "\n".join(["gen-through-the-lens", *lines, ""]).encode()
