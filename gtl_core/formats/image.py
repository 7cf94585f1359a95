"""Photographs."""

import os

import numpy as np
from PIL import Image, ImageOps

from ..errors import decoding
from ..geometry.pictures import as_rgb


def open_image(path: str | os.PathLike[str]) -> Image.Image:
    """Upright, as a viewer shows it."""
    with decoding(path, "Give a whole PNG, JPEG or WebP picture."), Image.open(path) as image:
        return ImageOps.exif_transpose(image) or image.copy()


def load_image(path: str | os.PathLike[str]) -> np.ndarray:
    """(H, W, 3) uint8 RGB. Transparency is dropped, as ComfyUI drops it."""
    image = open_image(path)
    return as_rgb(np.array(image).astype(np.uint16) if image.mode.startswith("I") else np.array(image.convert("RGB")))
