"""Frames kept in a temporary file, so that a long video takes the memory of one."""

import tempfile
import weakref
from collections.abc import Iterable, Sequence
from contextlib import suppress
from threading import Lock
from typing import IO, Any

import numpy as np

from ..errors import InputError
from ..scratch import writing_scratch


def _discard(file: IO[bytes]) -> None:
    with suppress(OSError):  # on a full disk, closing fails at the bytes that are still to be written
        file.close()


class Spool(Sequence[np.ndarray]):
    """Arrays of one shape and type. The file goes when this object does."""

    def __init__(self, frames: Iterable[np.ndarray], name: str) -> None:
        self._file, self._lock, self._count = tempfile.TemporaryFile(), Lock(), 0  # noqa: SIM115
        weakref.finalize(self, _discard, self._file)
        for frame in frames:
            if not self._count:
                self._shape, self._dtype, self._bytes = frame.shape, frame.dtype, frame.nbytes
            elif frame.shape != self._shape:
                raise InputError(f"{name} changes size at frame {self._count}. Give all frames one size.")
            with writing_scratch(f"the frames of {name}"):
                self._file.write(frame.astype(self._dtype, copy=False).tobytes())
                self._file.flush()
            self._count += 1
        if not self._count:
            raise InputError(f"{name} holds no frames. Check the path.")

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, number: Any) -> Any:
        with self._lock:
            self._file.seek(range(self._count)[number] * self._bytes)
            return np.frombuffer(self._file.read(self._bytes), self._dtype).reshape(self._shape).copy()


class Chosen(Sequence[np.ndarray]):
    """Frames by their numbers, which may repeat. Nothing is copied."""

    def __init__(self, frames: Sequence[np.ndarray] | np.ndarray, numbers: np.ndarray) -> None:
        self._frames, self._numbers = frames, numbers

    def __len__(self) -> int:
        return len(self._numbers)

    def __getitem__(self, number: Any) -> Any:
        return self._frames[int(self._numbers[number])]
