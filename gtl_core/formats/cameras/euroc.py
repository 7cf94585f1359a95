"""EuRoC's ground truth: nanoseconds, a position, a quaternion with w first, then velocity and biases; z is up."""

from ...geometry import poses
from .axes import from_convention, from_quaternions, is_unit
from .reading import Reading, frame_rate, in_seconds, in_time_order, shot_from
from .source import CameraFile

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
    values = rows.values
    bodies = poses.pose(from_quaternions(values[:, (5, 6, 7, 4)], rows.place), values[:, 1:4])
    if source.options.convention is None:
        source.note(
            "Took each pose for the camera's own, in OpenCV's axes. The data set's ground truth is that of the "
            "inertial sensor, which lies on its side: for that, set convention to euroc-imu."
        )
    order = in_time_order(source, values[:, 0])
    seconds = in_seconds(source, values[order, 0])
    shot = shot_from(source, from_convention(bodies[order], source.options.convention), None)
    return Reading(shot, up="z", metric=True, fps=frame_rate(seconds), stamps=seconds, up_is_stated=True)
