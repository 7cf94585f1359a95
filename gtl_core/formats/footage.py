"""Long footage, cut into clips without ever holding more than one: a video file, or a folder of pictures."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from .. import limits
from ..errors import InputError
from .cameras.source import natural_order
from .image import load_image
from .video_decoder import Moment, decode, frame_rate

VIDEO_SUFFIXES = (
    *(".mp4", ".mov", ".m4v", ".3gp", ".3g2", ".mkv", ".webm", ".avi", ".wmv", ".flv", ".ogv", ".mxf", ".dv", ".gif"),
    *(".mpg", ".mpeg", ".vob", ".mts", ".m2ts", ".m2t", ".ts"),
)
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".bmp", ".tif", ".tiff")
MAP_KINDS = ("depth", "masks")  # in a folder of pictures, frame7.depth.png belongs to frame7.color.png
FASTEST_FPS = 240
IN_STEP = 0.045  # s between picture and sound that nobody notices
LONGEST_PAUSE = 0.5  # s without a frame, beyond the usual interval, that break a take


def files_in(folder: Path, suffixes: tuple[str, ...]) -> list[Path]:
    files = (path for path in folder.iterdir() if path.suffix.lower() in suffixes and not path.name.startswith("."))
    return sorted(files, key=lambda path: natural_order(path.name))


def kind_of(path: Path) -> str:
    """One of `MAP_KINDS`, or empty for a frame."""
    ending = Path(path.stem).suffix.lower().lstrip(".")
    return next((kind for kind in MAP_KINDS if ending in (kind, kind.removesuffix("s"))), "")


class Clock(NamedTuple):
    """An even rate, and the file's frame that is on the screen at each of its ticks."""

    fps: float
    numbers: np.ndarray

    @classmethod
    def of(cls, times: np.ndarray, mean_fps: float) -> Clock:
        """Phones slow down in the dark, and screen recorders where nothing moves. Such frames are held."""
        own, steps = np.arange(len(times)), np.diff(times)
        if np.abs(times - own / mean_fps).max() <= max(0.5 / mean_fps, IN_STEP) or not (steps > 0).all():
            return cls(mean_fps, own)
        # A file's clock is coarse, so the busy stretches' rate is the mean of their steps.
        usual = np.quantile(steps, 0.25, method="lower")
        fps = round(min(1 / steps[np.abs(steps / usual - 1) < 0.2].mean(), FASTEST_FPS), 3)
        if (ticks := round(times[-1] * fps) + 1) > limits.MAX_FRAMES:
            raise InputError(f"The video lasts {times[-1]:,.0f} s, or over {limits.MAX_FRAMES:,} frames. Trim it.")
        return cls(fps, np.searchsorted(times, (np.arange(ticks) + 0.5) / fps) - 1)


@dataclass(frozen=True)
class Footage:
    path: Path
    stated_fps: float | None = None  # of a folder of pictures
    span: tuple[float, float] = (0.0, math.inf)  # s; the part to use
    portrait: bool = False  # frames that lie on their side are turned clockwise

    @cached_property
    def pictures(self) -> list[Path]:
        return [path for path in files_in(self.path, PICTURE_SUFFIXES) if not kind_of(path)]

    @cached_property
    def fps(self) -> float:
        """The mean rate."""
        if self.path.is_dir():
            if not self.stated_fps:
                raise InputError(
                    f"{self.path.name} is a folder of pictures, which has no frame rate. Give --source-fps."
                )
            return self.stated_fps
        return frame_rate(self.path)

    def moments(self) -> Iterator[Moment]:
        stills = (
            (Moment(n, n / self.fps, partial(load_image, path)) for n, path in enumerate(self.pictures))
            if self.path.is_dir()
            else None
        )
        for moment in stills or decode(self.path):
            if moment.time > self.span[1] + 0.5 / self.fps:
                return
            if moment.time >= self.span[0] - 0.5 / self.fps:
                yield moment

    def at_rate(self, fps: float) -> Iterator[Moment | None]:
        """The frame nearest to each tick of an even clock, whatever the file's own timing. None marks a pause."""
        before, tick = None, 0.0
        for moment in self.moments():
            if before is None or moment.time - before.time > LONGEST_PAUSE + 1 / self.fps:
                if before is not None:
                    yield None
                before, tick = moment, moment.time
            while tick <= moment.time + 1e-3:
                yield before if tick - before.time < moment.time - tick - 1e-6 else moment
                tick += 1 / fps
            before = moment
