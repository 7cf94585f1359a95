"""EuRoC's ground truth: nanoseconds, a position, a quaternion with w first, then velocity and biases; z is up."""

from dataclasses import replace

from .axes import is_unit
from .reading import Reading
from .source import CameraFile
from .tum import W_FIRST, timed_poses

COLUMNS = (11, 17)  # with the velocity, and with the biases too
EARLIEST_CLOCK = 1e8  # in seconds or anything finer; a smaller first column counts frames
LAYOUT = "time px py pz qw qx qy qz, then the velocity and the biases"


def matches(source: CameraFile) -> bool:
    rows = source.rows
    if rows.columns not in COLUMNS:
        return False
    is_timed = rows.values[0, 0] >= EARLIEST_CLOCK or any(word.startswith("q") for word in rows.header)
    return is_timed and bool(is_unit(rows.values[:, 4:8]).mean() >= 0.5)


def read(source: CameraFile) -> Reading:
    rows = source.rows
    rows.require([8, *COLUMNS], LAYOUT)
    if source.options.convention is None:
        source.note(
            "Took each pose for the camera's own, in OpenCV's axes. The data set's ground truth is that of the "
            "inertial sensor, which lies on its side: for that, set convention to euroc-imu."
        )
    return replace(timed_poses(source, rows.values[:, W_FIRST]), up="z", up_is_stated=True)
