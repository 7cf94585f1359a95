"""A take: every pose of one camera in a file, before it is cut, retimed and scaled."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from ...geometry import lens
from ...shot.model import DEFAULT_FPS, BoxTrack, Shot
from .source import Source

SAME_SHAPE = 0.005  # aspect ratios closer than this are not worth a note
PLAUSIBLE_FPS = (1.001, 1001.0)  # stamps outside this are counters, or in another unit


@dataclass(frozen=True)
class Take:
    shot: Shot  # at the size asked for, in the file's own world
    up: str | None  # that world's up axis, where the format defines one
    metric: bool
    fps: float | None = None  # where the file tells
    stamps: np.ndarray | None = None  # (T,) rising, in any unit; None is evenly spaced
    stamps_are_frames: bool = False  # a gap in them is then a stretch of time, whatever the rate
    evaluate: Callable[[np.ndarray], Shot] | None = None  # the shot at any stamps, where the file holds curves


def shot_from(
    source: Source, camera_to_world: np.ndarray, intrinsics: np.ndarray | None, objects: Sequence[BoxTrack] = ()
) -> Shot:
    """`intrinsics` are at the size asked for, or None if the file has no lens."""
    options = source.options
    sensor_width = options.sensor_width or lens.FULL_FRAME
    if intrinsics is None:
        intrinsics = lens.from_focal_length(lens.DEFAULT_FOCAL_LENGTH, *options.size, sensor_width)
        if options.focal_length is None:
            source.note(
                f"The file has no lens; assumed {lens.DEFAULT_FOCAL_LENGTH:g} mm on a {sensor_width:g} mm sensor. "
                "Set focal_length for another."
            )
    return Shot(*options.size, DEFAULT_FPS, camera_to_world, intrinsics, objects, sensor_width=sensor_width)


def note_crop(source: Source, picture: tuple[float, float], size: tuple[int, int]) -> None:
    theirs, ours = picture[0] / picture[1], size[0] / size[1]
    if abs(theirs / ours - 1) > SAME_SHAPE:
        sides = "at the sides" if theirs > ours else "at the top and bottom"
        source.note(f"The file's picture is {theirs:.2f}:1 and the shot's {ours:.2f}:1; cropped it {sides}.")


def cropped(source: Source, intrinsics: np.ndarray, picture: tuple[float, float]) -> np.ndarray:
    """Intrinsics for the file's `picture`, fitted to the size asked for."""
    note_crop(source, picture, source.options.size)
    return lens.fit(intrinsics, picture, source.options.size)


def from_vertical_fov(source: Source, radians: np.ndarray, aspect: float | None) -> np.ndarray:
    """Intrinsics at the size asked for. A picture of unknown `aspect` is taken to have the shot's."""
    width, height = source.options.size
    aspect = aspect or width / height
    focal = 0.5 / np.tan(radians / 2)
    return cropped(source, lens.pinhole(focal, focal, aspect / 2, 0.5), (aspect, 1))


def vertical_fov(shot: Shot) -> np.ndarray:
    """(T,) radians."""
    return 2 * np.arctan(shot.height / 2 / shot.intrinsics[:, 1, 1])


def frame_rate(seconds: np.ndarray) -> float | None:
    """The mean rate of rising time stamps, if it can be a camera's."""
    if seconds[-1] <= seconds[0]:
        return None
    rate = round(float((len(seconds) - 1) / (seconds[-1] - seconds[0])), 3)
    return rate if PLAUSIBLE_FPS[0] <= rate <= PLAUSIBLE_FPS[1] else None


def in_time_order(source: Source, stamps: np.ndarray) -> np.ndarray:
    """The indices that sort the poses."""
    if (np.diff(stamps) < 0).any():
        source.note("The poses were not in time order; sorted them.")
    return np.argsort(stamps, kind="stable")
