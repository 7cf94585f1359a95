"""TUM RGB-D trajectories: a time, a position and a quaternion a row; camera-to-world, with no lens."""

import numpy as np

from ...geometry import poses
from .axes import from_convention, from_quaternions, is_unit
from .reading import Reading, frame_rate, in_seconds, in_time_order, shot_from
from .source import CameraFile

NAMES = ("timestamp", "tx", "ty", "tz", "qx", "qy", "qz", "qw")
W_FIRST = (0, 1, 2, 3, 5, 6, 7, 4)  # where those columns are in a table whose quaternions start with w


def matches(source: CameraFile) -> bool:
    rows = source.rows
    return rows.columns == len(NAMES) and bool(is_unit(rows.ordered_as(NAMES)[:, 4:]).mean() >= 0.5)


def read(source: CameraFile) -> Reading:
    rows = source.rows
    rows.require([len(NAMES)], " ".join(NAMES))
    values = rows.ordered_as(NAMES)
    spins = [word[-1] for word in rows.header if word.startswith("q")]
    if spins == list("wxyz") and values is rows.values:  # under other names, such as EuRoC's q_RS_w
        values = values[:, W_FIRST]
    return timed_poses(source, values)


def timed_poses(source: CameraFile, values: np.ndarray) -> Reading:
    """`values` has the columns of `NAMES`, and a row for each of the file's."""
    cameras = poses.pose(from_quaternions(values[:, 4:], source.rows.place), values[:, 1:4])
    order = in_time_order(source, values[:, 0])
    seconds = in_seconds(source, values[order, 0])
    shot = shot_from(source, from_convention(cameras[order], source.options.convention), None)
    return Reading(shot, up=None, metric=True, fps=frame_rate(seconds), stamps=seconds)
