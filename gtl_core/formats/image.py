"""Photographs."""

import io
import os
from pathlib import Path

import numpy as np
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from ..errors import InputError, decoding, first_line
from ..geometry.pictures import as_rgb
from .pixels import REMEDY, is_tiff, open_header, read_pixels

# For each colour space of an ICC profile, the mode of the pictures that it describes.
PROFILE_MODES = {"RGB ": "RGB", "GRAY": "L", "CMYK": "CMYK", "Lab ": "LAB"}
FLOAT_WHITES = (1, 255, 65535)  # a float picture does not say which of these is white


def open_image(path: str | os.PathLike[str]) -> Image.Image:
    """Upright, as a viewer shows it."""
    with decoding(path, REMEDY), open_header(Path(path)) as image:
        return ImageOps.exif_transpose(image) or image.copy()


def _is_deep(path: Path) -> bool:
    """Whether the picture has floats or wide greys, which Pillow would clip, misread or not know."""
    try:
        with open_header(path) as image:
            return image.mode.startswith(("I", "F"))
    except UnidentifiedImageError:
        return is_tiff(path)


def _deep_as_rgb(pixels: np.ndarray) -> np.ndarray:
    if pixels.dtype.kind != "f":
        return as_rgb(pixels if pixels.dtype == np.uint8 else pixels.clip(0, 65535).astype(np.uint16))
    pixels = np.nan_to_num(pixels)
    white = next((white for white in FLOAT_WHITES if np.median(pixels) <= white), FLOAT_WHITES[-1])
    return as_rgb(pixels / white)


def _in_srgb(image: Image.Image, name: str) -> Image.Image:
    if not (embedded := image.info.get("icc_profile")):
        return image.convert("RGB")
    try:
        profile = ImageCms.ImageCmsProfile(io.BytesIO(embedded))
        mode = PROFILE_MODES.get(profile.profile.xcolor_space)
        if mode is None or (mode != "RGB" and image.mode.removesuffix("A") != mode):
            return image.convert("RGB")  # left over from before a conversion, and viewers pass it over too
        if (profile.profile.profile_description or "").startswith("sRGB"):
            return image.convert("RGB")
        converted = ImageCms.profileToProfile(
            image.convert(mode), profile, ImageCms.createProfile("sRGB"), outputMode="RGB"
        )
    except (OSError, ImageCms.PyCMSError) as error:
        raise InputError(f"The colour profile in {name} is damaged ({first_line(error)}). Save it as sRGB.") from None
    return converted or image


def load_image(path: str | os.PathLike[str]) -> np.ndarray:
    """(H, W, 3) uint8 sRGB. Transparency is dropped, as ComfyUI drops it."""
    path = Path(path)
    with decoding(path, REMEDY):
        if _is_deep(path):
            return _deep_as_rgb(read_pixels(path))
        return np.array(_in_srgb(open_image(path), path.name))
