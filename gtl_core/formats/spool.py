"""Frames kept in a temporary file, so that a long video takes the memory of one."""

import tempfile
import weakref
from collections.abc import Iterable, Sequence
from threading import Lock
from typing import Any

import numpy as np

from ..errors import InputError


class Spool(Sequence[np.ndarray]):
    """Arrays of one shape and type. The file goes when this object does."""

    def __init__(self, frames: Iterable[np.ndarray], name: str) -> None:
        self._file, self._lock, self._count = tempfile.TemporaryFile(), Lock(), 0  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        for frame in frames:
            if not self._count:
                self._shape, self._dtype, self._bytes = frame.shape, frame.dtype, frame.nbytes
            elif frame.shape != self._shape:
                raise InputError(f"{name} changes size at frame {self._count}. Give all frames one size.")
            self._file.write(frame.astype(self._dtype, copy=False).tobytes())
            self._count += 1
        if not self._count:
            raise InputError(f"{name} holds no frames. Check the path.")

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, number: Any) -> Any:
        with self._lock:
            self._file.seek(range(self._count)[number] * self._bytes)
            return np.frombuffer(self._file.read(self._bytes), self._dtype).reshape(self._shape).copy()
