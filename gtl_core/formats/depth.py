"""Depth files."""

import os
from pathlib import Path

import numpy as np

from .. import limits
from ..errors import InputError, decoding
from ..geometry.pictures import grey_values
from .image import open_image


def read_depth(path: str | os.PathLike[str]) -> tuple[np.ndarray, float | None]:
    """An (H, W) map's stored values, and the value of white if they are a picture's whole numbers."""
    path = Path(path)
    limits.check_file(path)
    values = np.squeeze(_array(path) if path.suffix.lower() in (".npy", ".npz") else np.array(open_image(path)))
    has_channels = values.ndim == 3 and values.shape[2] <= 4
    if not (values.ndim == 2 or has_channels) or values.dtype.kind not in "fiu":
        raise InputError(f"{path.name} holds {values.dtype} of shape {values.shape}. Give one map of numbers: (H, W).")
    white = None if values.dtype.kind == "f" else 255.0 if values.dtype == np.uint8 else 65535.0
    return grey_values(values if has_channels else values[..., None], path.name), white


def _array(path: Path) -> np.ndarray:
    with decoding(path.name, 'Save one array of numbers, or name it "depth".'), path.open("rb") as file:
        loaded = np.load(file)
        if isinstance(loaded, np.ndarray):
            return loaded
        return loaded["depth" if len(loaded.files) != 1 else loaded.files[0]]
