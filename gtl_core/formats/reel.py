"""A video of any length as a sequence of pictures, which are decoded as they are asked for."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from threading import Lock
from typing import Any

import cv2
import numpy as np

from .. import limits
from ..errors import InputError
from ..geometry.pictures import as_rgb
from ..host import cancellable
from ..notes import Note
from ..scene.video import Frames, Sound
from .footage import Clock, Footage
from .sound import has_sound
from .spool import Spool
from .video_decoder import Moment, decode

KEPT_FRAMES = 20  # for the threads that draw frames a little out of their order, and for playing backwards
WORTH_SEEKING = 60  # frames ahead


class Decoded(Sequence[np.ndarray]):
    """A video file's pictures. They come quickest in their order; any other is decoded from the key frame before it."""

    def __init__(self, footage: Footage) -> None:
        self._footage, self._lock = footage, Lock()
        moments = islice(cancellable(footage.moments()), limits.MAX_FRAMES + 1)
        self.times = np.array([moment.time for moment in moments])
        if not 0 < len(self) <= limits.MAX_FRAMES:
            count = f"over {limits.MAX_FRAMES:,}" if len(self) else "no"
            raise InputError(f"{footage.path.name} holds {count} frames. Check the file, and how it is trimmed.")
        self._can_seek = bool((np.diff(self.times) > 0).all())
        self._kept: deque[Moment] = deque(maxlen=KEPT_FRAMES)
        self._coming: Iterator[Moment] = iter(())
        self._next = len(self)  # the number of the frame that comes next
        self._shape: tuple[int, ...] = ()

    def __len__(self) -> int:
        return len(self.times)

    def __getitem__(self, number: Any) -> Any:
        number = range(len(self))[number]
        with self._lock:
            if not self._next - len(self._kept) <= number < self._next + (WORTH_SEEKING if self._can_seek else np.inf):
                self._go_to(number)
            while self._next <= number:
                if (moment := next(self._coming, None)) is None:
                    raise InputError(f"{self._footage.path.name} has changed since it was opened. Load it again.")
                self._kept.append(moment)
                self._next += 1
            if self._next == len(self):
                self._coming = iter(())  # which closes the file
            picture = self._kept[number - self._next].picture()
        self._shape = self._shape or picture.shape
        if picture.shape != self._shape:
            raise InputError(f"{self._footage.path.name} changes size at frame {number}. Give all frames one size.")
        return picture

    def _go_to(self, number: int) -> None:
        """To a frame at or before this one. A file whose index misleads is read from its start."""
        self._kept.clear()
        if self._can_seek and self.times[number] > 0:
            self._coming = (at for at in decode(self._footage.path, self.times[number]) if at.time >= self.times[0])
            if (first := next(self._coming, None)) and first.time in self.times[: number + 1]:
                self._kept.append(first)
                self._next = int(np.searchsorted(self.times, first.time)) + 1
                return
        self._coming, self._next = self._footage.moments(), 0


@dataclass(frozen=True, eq=False)
class Reel(Sequence[np.ndarray]):
    """(H, W, 3) uint8 frames at an even rate, in step with the sound. Where a file's rate falls, frames repeat."""

    pictures: Frames  # each of the file's once
    clock: Clock
    sound: Sound | None = None
    longest_side: int = 0  # px; 0 is the pictures' own

    @classmethod
    def of(cls, pictures: Frames, fps: float, sound: Sound | None = None) -> Reel:
        return cls(pictures, Clock(fps, np.arange(len(pictures))), sound)

    @classmethod
    def open(cls, footage: Footage) -> Reel:
        """Reads a video file through once, so that a damaged one is refused before any slow work."""
        if footage.path.is_dir():
            fps = footage.fps
            return cls.of(Spool((moment.picture() for moment in footage.moments()), footage.path.name), fps)
        pictures = Decoded(footage)
        sound = Sound(footage.path, float(pictures.times[0])) if has_sound(footage.path) else None
        return cls(pictures, Clock.of(pictures.times - pictures.times[0], footage.fps), sound)

    @property
    def fps(self) -> float:
        return self.clock.fps

    @cached_property
    def size(self) -> tuple[int, int]:
        return self[0].shape[1::-1]

    @property
    def notes(self) -> list[Note]:
        held = Note(f"The video's rate varies, so frames are held to make an even {self.fps:g} fps.")
        return [held] if len(self) != len(self.pictures) else []

    def reduced(self, longest_side: int) -> Reel:
        """At a working size, if it is larger."""
        return replace(self, longest_side=longest_side)

    def __len__(self) -> int:
        return len(self.clock.numbers)

    def __getitem__(self, number: Any) -> Any:
        picture = as_rgb(self.pictures[int(self.clock.numbers[number])])
        if not 0 < (scale := self.longest_side / max(picture.shape[:2])) < 1:
            return picture
        size = [max(1, round(side * scale)) for side in picture.shape[1::-1]]
        return cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
