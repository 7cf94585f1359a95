"""What a reader gives: every pose of one camera in a file, before it is cut, retimed and scaled."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import PureWindowsPath

import numpy as np
from numpy.typing import ArrayLike

from ... import limits
from ...errors import InputError
from ...geometry import lens
from ...shot import optics
from ...shot.model import DEFAULT_FPS, BoxTrack, Shot
from .source import CameraFile

AS_PINHOLE = "The lens distorts. The shot has the same path and focal length, and shows the undistorted picture."
SAME_SHAPE = 0.005  # aspect ratios closer than this are not worth a note
PLAUSIBLE_FPS = (1.001, 1001.0)  # stamps outside this are counters, or in another unit
# For each unit of time: how many make a second, the least that a clock reads since 1970, and its least usual step.
TIME_UNITS = {"nanoseconds": (1e9, 1e17, 1e6), "microseconds": (1e6, 1e14, 1e3), "milliseconds": (1e3, 1e11, np.inf)}

LAST_NUMBER = re.compile(r"(.*?)([0-9]{1,20})([^0-9]*)")
STEP_TOLERANCE = 0.05
LONGEST_SPAN = 20  # frames for each pose; sparser numbers belong to separate photographs


@dataclass(frozen=True)
class Reading:
    shot: Shot  # at the size asked for, in the file's own world
    up: str | None  # that world's up axis, where the format defines one
    metric: bool
    fps: float | None = None  # where the file tells
    stamps: np.ndarray | None = None  # (T,) rising, in any unit; None is evenly spaced
    stamps_are_frames: bool = False  # a gap in them is then a stretch of time, whatever the rate
    evaluate: Callable[[np.ndarray], Shot] | None = None  # the shot at any stamps, where the file holds curves
    up_is_stated: bool = False  # by the file, its specification or our writer, and not only by custom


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
        intrinsics = lens.from_focal_length(lens.DEFAULT_FOCAL_LENGTH, *source.size, sensor_width)
        if options.focal_length is None:
            source.note(
                f"The file has no lens; assumed {lens.DEFAULT_FOCAL_LENGTH:g} mm on a {sensor_width:g} mm sensor. "
                "Set focal_length for another."
            )
    boxes: list[BoxTrack] = []
    for number, box in enumerate(objects, 1):
        boxes.append(replace(box, name=f"{box.name} {number}") if box.name in (other.name for other in boxes) else box)
    if boxes:
        source.note(f"Made boxes of: {', '.join(box.name for box in boxes)}.")
    return Shot(*source.size, DEFAULT_FPS, camera_to_world, intrinsics, boxes, sensor_width=sensor_width)


def note_crop(source: CameraFile, picture: tuple[float, float], size: tuple[int, int]) -> None:
    theirs, ours = picture[0] / picture[1], size[0] / size[1]
    if abs(theirs / ours - 1) > SAME_SHAPE:
        sides = "at the sides" if theirs > ours else "at the top and bottom"
        source.note(f"The file's picture is {theirs:.2f}:1 and the shot's {ours:.2f}:1; cropped it {sides}.")


def cropped(source: CameraFile, intrinsics: np.ndarray, picture: tuple[float, float]) -> np.ndarray:
    """Intrinsics for the file's `picture`, at the shot's size. Unless that was asked for, the first picture sets it."""
    source.shape = source.shape or picture
    note_crop(source, picture, source.size)
    return lens.fit(intrinsics, picture, source.size)


def centred(source: CameraFile, fx: ArrayLike, fy: ArrayLike, picture: tuple[float, float]) -> np.ndarray:
    """As `cropped`, for focal lengths in the unit of `picture`, with the lens at its centre."""
    return cropped(source, lens.pinhole(fx, fy, picture[0] / 2, picture[1] / 2), picture)


def from_vertical_fov(source: CameraFile, radians: np.ndarray, aspect: float | None) -> np.ndarray:
    """Intrinsics at the size asked for. A picture of unknown `aspect` is taken to have the shot's."""
    width, height = source.size
    aspect = aspect or width / height
    focal = 0.5 / np.tan(radians / 2)
    return centred(source, focal, focal, (aspect, 1))


def from_fov_degrees(source: CameraFile, degrees: np.ndarray, aspect: float | None) -> np.ndarray:
    """As `from_vertical_fov`, for a format that defines degrees. Scripts often write radians into those."""
    intrinsics = from_vertical_fov(source, np.radians(degrees), aspect)
    if degrees.max() < np.pi and source.options.focal_length is None:
        millimetres = (source.options.sensor_width or lens.FULL_FRAME) / source.size[0]
        as_read = intrinsics[0, 0, 0] * millimetres
        as_radians = as_read * np.tan(np.radians(degrees[0]) / 2) / np.tan(degrees[0] / 2)
        raise InputError(
            f"The field of view in {source.name} is {degrees[0]:.3g}. If the file holds radians, set focal_length to "
            f"{as_radians:.1f}. If it holds degrees, as its format says, set focal_length to {as_read:.1f}."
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
    return intrinsics, source.size[0] / lens.cover_scale(picture, source.size)


def with_focus(source: CameraFile, shot: Shot, distance: np.ndarray, f_stop: np.ndarray) -> Shot:
    """`distance` (T,) is in metres. An `f_stop` (T,) of 0 is sharp."""
    is_usable = bool((distance > shot.focal_length / 1000).all())
    if not (f_stop > 0).any():
        return replace(shot, focus_distance=distance) if is_usable else shot
    if not is_usable:
        source.note(
            f"The file has an aperture, but no lens can focus at its {distance.min():.3g} m. The shot is sharp."
        )
        return shot
    return optics.with_focus(shot, distance, np.where(f_stop > 0, f_stop, np.inf))


def with_opening(source: CameraFile, shot: Shot, distance: np.ndarray, radius: np.ndarray) -> Shot:
    """As `with_focus`, for a renderer that gives the `radius` (T,) of the lens's opening, in metres."""
    if not (distance > 0).all():
        return with_focus(source, shot, distance, radius)
    return replace(shot, focus_distance=distance, bokeh_strength=shot.intrinsics[:, 0, 0] * radius / shot.zoom)


def frames_between(source: CameraFile, first: float, last: float, rate: float) -> np.ndarray:
    """The time of each frame of an animation, in the unit of its ends. `rate` is the frames in one such unit."""
    if not (rate > 0 and 0 <= (steps := (last - first) * rate) < limits.MAX_FRAMES - 0.5):
        raise InputError(
            f"{source.name} has no valid frame rate, or lasts over {limits.MAX_FRAMES:,} frames. Export fewer."
        )
    if first == last:
        source.note("Nothing in the file is animated; the camera stands still.")
    return np.linspace(first, last, max(round(steps), int(last > first)) + 1)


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


def frames_from_names(names: Sequence[str]) -> np.ndarray | None:
    """(T,) each picture's frame, from 0, if the sorted names are one numbered sequence with a usual step.

    A solver leaves out the frames that it could not place, and the names show where.
    """
    matches = [LAST_NUMBER.fullmatch(PureWindowsPath(name[-300:]).stem) or None for name in names]
    parts = [match.groups() for match in matches if match]
    if len(parts) < max(len(names), 3) or len({(before, after) for before, _, after in parts}) > 1:
        return None
    first = int(parts[0][1])
    numbers = np.array([int(digits) - first for _, digits, _ in parts], float)
    steps = np.diff(numbers)
    usual = np.quantile(steps, 0.5, method="lower")
    if steps.min() <= 0 or (np.abs(steps / usual - 1) < STEP_TOLERANCE).mean() < 0.5:
        return None
    frames = numbers / usual
    return frames if frames[-1] <= LONGEST_SPAN * len(frames) else None
