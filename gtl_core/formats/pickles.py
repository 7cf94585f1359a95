"""Pickles of arrays, lists and dictionaries, plain or as joblib saves them. Nothing that a file names is imported."""

import gzip
import math
import pickle
import zlib
from collections import OrderedDict
from io import BytesIO
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from ..errors import InputError

MAX_BYTES = 2**31  # unpacked


class _Array(np.ndarray):
    """NumPy fills an array in after making it. This one refuses to be filled with objects."""

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        _, shape, dtype, fortran, data = state
        super().__setstate__((1, shape, _plain(dtype), fortran, data))


class _Dtype:
    """Stands in for NumPy's, whose saved state could pass off raw bytes as pointers."""

    def __init__(self, code: str, *_: object) -> None:
        self.code, self.order = code, "="

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.order = state[1]


class _JoblibArray:
    """The header of an array whose bytes follow it in the file."""

    shape: tuple[int, ...]
    order: str
    dtype: _Dtype
    numpy_array_alignment_bytes: int | None = None


def _plain(saved: _Dtype) -> np.dtype:
    if (dtype := np.dtype(saved.code)).kind not in "biufSU":
        raise pickle.UnpicklingError(f"it holds an array of {dtype}")
    return dtype.newbyteorder(saved.order)  # type: ignore[arg-type]


def _from_bytes(data: bytes, dtype: _Dtype, shape: tuple[int, ...], order: Any = "C") -> np.ndarray:
    return np.frombuffer(data, _plain(dtype)).reshape(shape, order=order)


_NUMPY = {
    "ndarray": None,  # only ever passed to _reconstruct
    "_reconstruct": lambda *_: np.empty(0).view(_Array),
    "dtype": _Dtype,
    "scalar": lambda dtype, data: _from_bytes(data, dtype, ())[()],
    "_frombuffer": _from_bytes,
}
_OTHERS = {
    "_codecs.encode": lambda text, _: text.encode("latin-1"),
    "__builtin__.bytes": lambda: b"",
    "collections.OrderedDict": OrderedDict,
    "joblib.numpy_pickle.NumpyArrayWrapper": _JoblibArray,
}


class _Reader(pickle._Unpickler):  # the one written in Python, since joblib's bytes lie between its opcodes
    dispatch: ClassVar[dict[int, Any]] = dict(pickle._Unpickler.dispatch)
    stack: list[Any]

    def __init__(self, data: bytes) -> None:
        self.file = BytesIO(data)
        super().__init__(self.file, encoding="latin-1")

    def find_class(self, module: str, name: str) -> Any:
        if module.partition(".")[0] == "numpy" and name in _NUMPY:
            return _NUMPY[name]
        if f"{module}.{name}" not in _OTHERS:
            raise pickle.UnpicklingError(f"it asks for {module}.{name}, which is code")
        return _OTHERS[f"{module}.{name}"]

    def _build(self) -> None:
        if not isinstance(self.stack[-2], _Array | _Dtype | _JoblibArray):
            raise pickle.UnpicklingError("it changes an object that is not an array")
        super().load_build()  # type: ignore[misc]
        if isinstance(header := self.stack[-1], _JoblibArray):
            if header.numpy_array_alignment_bytes is not None:
                self.file.read(self.file.read(1)[0])
            data = self.file.read(math.prod(header.shape) * _plain(header.dtype).itemsize)
            self.stack[-1] = _from_bytes(data, header.dtype, header.shape, header.order)

    dispatch[pickle.BUILD[0]] = _build


def _unpacked(data: bytes) -> bytes:
    if data[:1] == b"x":
        return zlib.decompressobj().decompress(data, MAX_BYTES)
    return gzip.GzipFile(fileobj=BytesIO(data)).read(MAX_BYTES) if data[:2] == b"\x1f\x8b" else data


def read_pickle(path: Path) -> Any:
    if not path.is_file():
        raise InputError(f"There is no file at {path}. Check the path.")
    try:
        return _Reader(_unpacked(path.read_bytes())).load()
    except Exception as error:  # a damaged pickle can raise nearly anything
        cause = str(error)[:120] if isinstance(error, pickle.UnpicklingError) else "it is cut short or not a pickle"
        raise InputError(
            f"{path.name} is not read: {cause}. Give a pickle of numbers, arrays, lists and dictionaries."
        ) from None
