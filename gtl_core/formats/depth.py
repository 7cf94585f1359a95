"""Depth files."""

import math
import os
from contextlib import suppress
from pathlib import Path

import numpy as np

from .. import limits
from ..errors import InputError, decoding
from ..geometry.pictures import grey_values
from .arrays import open_array
from .exr import SIGNATURE, read_exr_depth
from .pixels import check_pixel_count, open_header, read_pixels
from .signatures import head_of


def read_depth(path: str | os.PathLike[str]) -> tuple[np.ndarray, float | None]:
    """An (H, W) map's stored values, NaN where transparent, and the value of white if they are whole numbers."""
    path = Path(path)
    limits.check_file(path)
    return depth_values(_stored_values(path), path.name)


def depth_values(values: np.ndarray, name: str) -> tuple[np.ndarray, float | None]:
    """As `read_depth`, of an (H, W, C) array."""
    if values.dtype == bool:
        raise InputError(f"{name} holds true and false, as a mask does. Give one map of numbers.")
    white = None if values.dtype.kind == "f" else 255.0 if values.dtype == np.uint8 else 65535.0
    return grey_values(values, name), white


def transparent_pixels(path: Path) -> np.ndarray | None:
    """(H, W) bool, if this is a grey picture that has transparency."""
    with suppress(InputError, OSError), open_header(path) as image:
        if image.has_transparency_data:
            return np.isnan(read_depth(path)[0])
    return None


def _stored_values(path: Path) -> np.ndarray:
    """(H, W, C)."""
    if path.suffix.lower() in (".npy", ".npz"):
        return np.atleast_3d(read_map_array(path, "depth"))
    return read_exr_depth(path) if head_of(path).startswith(SIGNATURE) else read_pixels(path, alpha=True)


def read_map_array(path: Path, name: str) -> np.ndarray:
    """(H, W) or (H, W, C), from an .npy or .npz file of one map."""
    with decoding(path.name, f'Save one array of numbers, or name it "{name}".'), open_array(path, name) as array:
        shape = [side for side in array.shape if side != 1]
        if not (len(shape) == 2 or (len(shape) == 3 and shape[2] <= 4)) or not math.prod(shape):
            raise InputError(
                f"{path.name} holds {array.dtype} of shape {array.shape}. Give one map of numbers: (H, W)."
            )
        check_pixel_count(path.name, shape[1], shape[0])
        return np.squeeze(array.whole())
