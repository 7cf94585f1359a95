"""Depth files."""

import os
import zipfile
from pathlib import Path

import numpy as np

from .. import limits
from ..errors import InputError
from .image import open_image


def read_depth(path: str | os.PathLike[str]) -> tuple[np.ndarray, float | None]:
    """An (H, W) map's stored values, and the value of white if they are a picture's whole numbers."""
    path = Path(path)
    limits.check_file(path)
    values = np.squeeze(_array(path) if path.suffix.lower() in (".npy", ".npz") else np.array(open_image(path)))
    if values.ndim == 3 and values.shape[2] <= 4:
        if np.ptp(values[..., : 3 if values.shape[2] > 2 else 1].astype(float), axis=2).mean() > 2:
            raise InputError(
                f"{path.name} is in colour, which is a picture of depth and not its values. Export it in grey."
            )
        values = values[..., 0]
    if values.ndim != 2 or values.dtype.kind not in "fiu":
        raise InputError(f"{path.name} holds {values.dtype} of shape {values.shape}. Give one map of numbers: (H, W).")
    white = None if values.dtype.kind == "f" else 255.0 if values.dtype == np.uint8 else 65535.0
    return values.astype(np.float32), white


def _array(path: Path) -> np.ndarray:
    try:
        loaded = np.load(path)
        if isinstance(loaded, np.ndarray):
            return loaded
        with loaded:
            return loaded["depth" if len(loaded.files) != 1 else loaded.files[0]]
    except (ValueError, EOFError, KeyError, zipfile.BadZipFile) as error:
        raise InputError(
            f'{path.name} cannot be read ({error}). Save one array of numbers, or name it "depth".'
        ) from None
