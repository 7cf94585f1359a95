"""NumPy's .npy and .npz files, whose headers are checked before any memory is taken for their arrays."""

import math
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import numpy as np
from numpy.lib import format as npy

from ..errors import InputError
from .signatures import head_of

NPY_SIGNATURE = b"\x93NUMPY"
ZIP_SIGNATURE = b"PK\x03\x04"


@dataclass(frozen=True)
class StoredArray:
    """An array of numbers in an open file."""

    file: IO[bytes]
    start: int  # the first byte of its values
    shape: tuple[int, ...]
    dtype: np.dtype
    fortran_order: bool

    def whole(self) -> np.ndarray:
        values = self._values(0, math.prod(self.shape))
        return values.reshape(self.shape, order="F" if self.fortran_order else "C")

    def item(self, index: int) -> np.ndarray:
        """One entry along the first axis, of an array in C order."""
        count = math.prod(self.shape[1:])
        return self._values(index * count, count).reshape(self.shape[1:])

    def _values(self, first: int, count: int) -> np.ndarray:
        self.file.seek(self.start + first * self.dtype.itemsize)
        values = np.frombuffer(self.file.read(count * self.dtype.itemsize), self.dtype)
        return values.astype(self.dtype.newbyteorder("="))


def array_names(path: Path) -> list[str]:
    """The names in an .npz file. The one array of an .npy file has the empty name."""
    if not head_of(path).startswith(ZIP_SIGNATURE):
        return [""]
    with zipfile.ZipFile(path) as archive:
        return [name.removesuffix(".npy") for name in archive.namelist() if name.endswith(".npy")]


@contextmanager
def open_array(path: Path, name: str) -> Iterator[StoredArray]:
    """The array of this name, or the only one in the file."""
    names = array_names(path)
    if names == [""]:
        with path.open("rb") as file:
            yield _from_header(file, path)
        return
    chosen = names[0] if len(names) == 1 else name
    if chosen not in names:
        raise InputError(f'{path.name} holds the arrays {names[:12]}. Save one array, or name it "{name}".')
    with zipfile.ZipFile(path) as archive, archive.open(f"{chosen}.npy") as member:
        yield _from_header(member, path)


def _from_header(file: IO[bytes], path: Path) -> StoredArray:
    read_header = npy.read_array_header_1_0 if npy.read_magic(file) == (1, 0) else npy.read_array_header_2_0
    shape, fortran_order, dtype = read_header(file)
    if dtype.kind not in "biuf" or min(shape, default=0) < 0:
        raise InputError(f"{path.name} holds {dtype} of shape {shape}. Save a plain array of numbers.")
    return StoredArray(file, file.tell(), shape, dtype, fortran_order)
