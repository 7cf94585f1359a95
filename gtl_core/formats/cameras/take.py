"""A take: every pose of one camera in a file, before it is cut, retimed and scaled."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ...errors import InputError
from ...geometry import lens
from ...shot import optics
from ...shot.model import DEFAULT_FPS, BoxTrack, Shot
from .source import CameraFile

SAME_SHAPE = 0.005  # aspect ratios closer than this are not worth a note
PLAUSIBLE_FPS = (1.001, 1001.0)  # stamps outside this are counters, or in another unit
# For each unit of time: how many make a second, the least that a clock reads since 1970, and its least usual step.
TIME_UNITS = {"nanoseconds": (1e9, 1e17, 1e6), "microseconds": (1e6, 1e14, 1e3), "milliseconds": (1e3, 1e11, np.inf)}


@dataclass(frozen=True)
class Take:
    shot: Shot  # at the size asked for, in the file's own world
    up: str | None  # that world's up axis, where the format defines one
    metric: bool
    fps: float | None = None  # where the file tells
    stamps: np.ndarray | None = None  # (T,) rising, in any unit; None is evenly spaced
    stamps_are_frames: bool = False  # a gap in them is then a stretch of time, whatever the rate
    evaluate: Callable[[np.ndarray], Shot] | None = None  # the shot at any stamps, where the file holds curves
    up_is_stated: bool = False  # by the file or its specification, and not only by custom


def shot_from(
    source: CameraFile,
    camera_to_world: np.ndarray,
    intrinsics: np.ndarray | None,
    objects: Sequence[BoxTrack] = (),
    sensor_width: float | None = None,
) -> Shot:
    """`intrinsics` are at the size asked for, or None if the file has no lens. `sensor_width` is the file's own."""
    options = source.options
    sensor_width = options.sensor_width or sensor_width or lens.FULL_FRAME
    if intrinsics is None:
        intrinsics = lens.from_focal_length(lens.DEFAULT_FOCAL_LENGTH, *options.size, sensor_width)
        if options.focal_length is None:
            source.note(
                f"The file has no lens; assumed {lens.DEFAULT_FOCAL_LENGTH:g} mm on a {sensor_width:g} mm sensor. "
                "Set focal_length for another."
            )
    return Shot(*options.size, DEFAULT_FPS, camera_to_world, intrinsics, objects, sensor_width=sensor_width)


def note_crop(source: CameraFile, picture: tuple[float, float], size: tuple[int, int]) -> None:
    theirs, ours = picture[0] / picture[1], size[0] / size[1]
    if abs(theirs / ours - 1) > SAME_SHAPE:
        sides = "at the sides" if theirs > ours else "at the top and bottom"
        source.warn(
            f"The file's picture is {theirs:.2f}:1 and the shot's {ours:.2f}:1; cropped it {sides}. "
            "Set width and height to keep all of it."
        )


def cropped(source: CameraFile, intrinsics: np.ndarray, picture: tuple[float, float]) -> np.ndarray:
    """Intrinsics for the file's `picture`, fitted to the size asked for."""
    note_crop(source, picture, source.options.size)
    return lens.fit(intrinsics, picture, source.options.size)


def from_vertical_fov(source: CameraFile, radians: np.ndarray, aspect: float | None) -> np.ndarray:
    """Intrinsics at the size asked for. A picture of unknown `aspect` is taken to have the shot's."""
    width, height = source.options.size
    aspect = aspect or width / height
    focal = 0.5 / np.tan(radians / 2)
    return cropped(source, lens.pinhole(focal, focal, aspect / 2, 0.5), (aspect, 1))


def from_fov_degrees(source: CameraFile, degrees: np.ndarray, aspect: float | None) -> np.ndarray:
    """As `from_vertical_fov`, for a format that defines degrees. Scripts often write radians into those."""
    intrinsics = from_vertical_fov(source, np.radians(degrees), aspect)
    if degrees.max() < np.pi and source.options.focal_length is None:
        millimetres = (source.options.sensor_width or lens.FULL_FRAME) / source.options.size[0]
        as_read = intrinsics[0, 0, 0] * millimetres
        as_radians = as_read * np.tan(np.radians(degrees[0]) / 2) / np.tan(degrees[0] / 2)
        source.warn(
            f"The field of view is {degrees[0]:.3g} degrees, which is a {as_read:,.0f} mm lens. "
            f"If the file holds radians, set focal_length to {as_radians:.1f}."
        )
    return intrinsics


def from_film_back(
    source: CameraFile, focal: np.ndarray, film: np.ndarray, offset: np.ndarray
) -> tuple[np.ndarray, float]:
    """Intrinsics at the size asked for, and the width of the film that is left in the picture.

    All is in mm: `focal` (T,), the film's `film` (T, 2) width and height, and its `offset` (T, 2) right and up.
    """
    if not (np.isfinite([*focal, *film.ravel()]).all() and min(focal.min(), film.min()) > 0):
        raise InputError(f"The camera in {source.name} has a focal length or a film size that is not above 0.")
    picture = film[0, 0], film[0, 1]
    across, down = (film[0] / film).T  # a film that changes size is a zoom
    centre_x = picture[0] / 2 - offset[:, 0] * across
    centre_y = picture[1] / 2 + offset[:, 1] * down
    intrinsics = cropped(source, lens.pinhole(focal * across, focal * down, centre_x, centre_y), picture)
    return intrinsics, source.options.size[0] / lens.cover_scale(picture, source.options.size)


def with_focus(source: CameraFile, shot: Shot, distance: np.ndarray, f_stop: np.ndarray) -> Shot:
    """`distance` (T,) is in metres. An `f_stop` (T,) of 0 is sharp."""
    is_usable = bool((distance > shot.focal_length / 1000).all())
    if not (f_stop > 0).any():
        return replace(shot, focus_distance=distance) if is_usable else shot
    if not is_usable:
        source.warn(f"Left out the focus: the lens cannot focus at {distance.min():.3g} m. Check the file's unit.")
        return shot
    return optics.with_focus(shot, distance, np.where(f_stop > 0, f_stop, np.inf))


def vertical_fov(shot: Shot) -> np.ndarray:
    """(T,) radians."""
    return 2 * np.arctan(shot.height / 2 / shot.intrinsics[:, 1, 1])


def frame_rate(seconds: np.ndarray) -> float | None:
    """The mean rate of rising time stamps, if it can be a camera's."""
    if seconds[-1] <= seconds[0]:
        return None
    rate = round(float((len(seconds) - 1) / (seconds[-1] - seconds[0])), 3)
    return rate if PLAUSIBLE_FPS[0] <= rate <= PLAUSIBLE_FPS[1] else None


def in_seconds(source: CameraFile, stamps: np.ndarray) -> np.ndarray:
    """Rising time stamps as seconds from the first. Their unit shows in a clock's reading, or in their step."""
    elapsed = stamps - stamps[0]
    step = np.median(np.diff(stamps)) if len(stamps) > 1 else 0
    for unit, (per_second, least_reading, least_step) in TIME_UNITS.items():
        if stamps[0] >= least_reading or step >= least_step:
            source.note(f"Took the time stamps for {unit}.")
            return elapsed / per_second
    return elapsed


def in_time_order(source: CameraFile, stamps: np.ndarray) -> np.ndarray:
    """The indices that sort the poses."""
    if (np.diff(stamps) < 0).any():
        source.note("The poses were not in time order; sorted them.")
    return np.argsort(stamps, kind="stable")
