"""A video's depth or masks, read a clip at a time: one (T, h, w) array in a file, or a file for each frame."""

import math
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import numpy as np
from numpy.lib import format as npy

from ..errors import InputError, decoding
from .depth import read_depth
from .image import open_image

MILLIMETRE_WHITE = 65535  # sensors store it, like 0, where they measured nothing


def _depth_picture(path: Path) -> np.ndarray:
    values, white = read_depth(path)
    if white == 255:
        raise InputError(
            f"{path.name} has 8 bits, which cannot hold metres. Save depth as 16-bit millimetres or as floats."
        )
    return values if white is None else values.astype(np.uint16)


def _mask_picture(path: Path) -> np.ndarray:
    """Palette and grey values are the subjects' numbers."""
    if path.suffix.lower() == ".npy":
        return read_depth(path)[0]
    image = open_image(path)
    if image.mode in ("P", "L", "1") and path.suffix.lower() not in (".jpg", ".jpeg"):
        return np.array(image)
    return np.array(image.convert("RGB")).max(axis=2) > 127


def _in_metres(values: np.ndarray) -> np.ndarray:
    return values if values.dtype.kind == "f" else np.where(values == MILLIMETRE_WHITE, 0, values) / 1000


def _as_numbers(values: np.ndarray) -> np.ndarray:
    """White on black, with or without soft edges, is one subject."""
    if values.max() == 255:
        return (values > 127).astype(np.uint8)
    return values.round().astype(np.uint8)


@dataclass(frozen=True)
class Maps:
    kind: str  # "depth" or "masks"
    files: Sequence[Path]
    stacked: bool  # whether there is one file, with all the frames

    def read(self, numbers: Sequence[int]) -> Iterator[np.ndarray]:
        """Depth as metres; masks as 0 for the background and a number for each subject."""
        finish = _in_metres if self.kind == "depth" else _as_numbers
        if self.stacked:
            return map(finish, self._from_array(numbers))
        self._check_count(len(self.files), numbers)
        return (finish((_depth_picture if self.kind == "depth" else _mask_picture)(self.files[n])) for n in numbers)

    def _check_count(self, count: int, numbers: Sequence[int]) -> None:
        if max(numbers) >= count:
            raise InputError(
                f"There are {count} maps of {self.kind}, but the video goes on to frame {max(numbers)}. "
                "Give one for each frame."
            )

    def _opened(self, stack: ExitStack) -> IO[bytes]:
        if self.files[0].suffix.lower() == ".npy":
            return stack.enter_context(self.files[0].open("rb"))
        archive = stack.enter_context(zipfile.ZipFile(self.files[0]))
        names = archive.namelist()
        return stack.enter_context(archive.open(names[0] if len(names) == 1 else f"{self.kind}.npy"))

    def _from_array(self, numbers: Sequence[int]) -> Iterator[np.ndarray]:
        name = self.files[0].name
        with decoding(name, f'Save one array, or name it "{self.kind}".'), ExitStack() as stack:
            file = self._opened(stack)
            read_header = npy.read_array_header_1_0 if npy.read_magic(file) == (1, 0) else npy.read_array_header_2_0
            shape, fortran, dtype = read_header(file)
            if len(shape) < 3 or shape[3:] not in ((), (1,)) or fortran or dtype.kind not in "biuf":
                raise InputError(
                    f"{name} holds {dtype} of shape {shape}. Give numbers, (frames, height, width), in C order."
                )
            self._check_count(shape[0], numbers)
            start, length = file.tell(), math.prod(shape[1:]) * dtype.itemsize
            for number in numbers:
                file.seek(start + number * length)
                yield np.frombuffer(file.read(length), dtype).reshape(shape[1:3])
