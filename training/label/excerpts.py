"""Footage cut into clips: evenly timed, of one size, and never across a cut."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from gtl_core import limits
from gtl_core.formats.footage import Footage, Moment
from gtl_core.geometry.pictures import fit_image
from gtl_core.perception.cuts import is_cut, thumbnail

from .settings import LabelSettings

SAME_RATE = 1.02  # footage this little faster than asked for keeps every frame


@dataclass(frozen=True)
class Excerpt:
    video: np.ndarray  # (T, H, W, 3)
    fps: float
    numbers: list[int]  # of its frames in the footage
    times: np.ndarray  # (T,) s in the footage
    source_size: tuple[int, int]  # of the upright footage

    @property
    def size(self) -> tuple[int, int]:
        return self.video.shape[2], self.video.shape[1]


@dataclass(frozen=True)
class Remainder:
    """The end of a take, too short for a clip."""

    first: int
    frames: int


def upright_picture(footage: Footage, moment: Moment) -> np.ndarray:
    picture = moment.picture()
    on_its_side = footage.portrait and picture.shape[1] > picture.shape[0]
    return np.ascontiguousarray(np.rot90(picture, -1)) if on_its_side else picture


def _pictures(footage: Footage, fps: float) -> Iterator[tuple[Moment, np.ndarray, bool]]:
    """Each wanted frame, and whether it begins a take."""
    before = None
    for moment in footage.at_rate(fps):
        if moment is None:
            before = None
            continue
        picture = upright_picture(footage, moment)
        small, shape = thumbnail(picture), picture.shape
        yield moment, picture, before is None or before[1] != shape or is_cut(before[0], small)
        before = small, shape


def excerpts(footage: Footage, settings: LabelSettings) -> Iterator[Excerpt | Remainder]:
    """Every excerpt is a view of one buffer: finish with it before asking for the next."""
    fps = footage.fps if footage.fps <= settings.fps * SAME_RATE else settings.fps
    video, numbers, times = np.empty(0), list[int](), list[float]()
    for moment, picture, begins in _pictures(footage, fps):
        source_size = (picture.shape[1], picture.shape[0])
        width, height = settings.size_for(*source_size)
        if begins and numbers:
            yield Remainder(numbers[0], len(numbers))
            numbers, times = [], []
        if video.shape[1:3] != (height, width):
            limits.check_video_fits(width, height, settings.frames)
            video = np.empty((settings.frames, height, width, 3), np.uint8)
        video[len(numbers)] = fit_image(picture, width, height)
        numbers.append(moment.number)
        times.append(moment.time)
        if len(numbers) == settings.frames:
            yield Excerpt(video, fps, numbers, np.array(times), source_size)
            numbers, times = [], []
    if numbers:
        yield Remainder(numbers[0], len(numbers))
