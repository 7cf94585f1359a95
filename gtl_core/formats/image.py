"""Photographs."""

import io
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from PIL import ExifTags, Image, ImageCms, ImageOps, UnidentifiedImageError

from ..errors import InputError, decoding, first_line
from ..geometry import lens
from ..geometry.pictures import as_rgb
from ..notes import Note
from .pixels import REMEDY, is_tiff, open_header, read_pixels

# For each colour space of an ICC profile, the mode of the pictures that it describes.
PROFILE_MODES = {"RGB ": "RGB", "GRAY": "L", "CMYK": "CMYK", "Lab ": "LAB"}
FLOAT_WHITES = (1, 255, 65535)  # a float picture does not say which of these is white
UNIT_LENGTHS = {2: 25.4, 3: 10.0, 4: 1.0}  # mm, for each of EXIF's units of resolution
CANON_SENSORS = (lens.FULL_FRAME, 22.3)  # mm
SAME = 0.03  # of a sensor's width, or of a picture's shape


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


def _full_frame_focal_length(tags: dict[int, Any], size: tuple[int, int]) -> float:
    tag = ExifTags.Base
    taken = tags.get(tag.ExifImageWidth) or size[0], tags.get(tag.ExifImageHeight) or size[1]
    if abs(max(taken) / min(taken) * min(size) / max(size) - 1) > SAME:
        return 0  # cropped since
    if stated := tags.get(tag.FocalLengthIn35mmFilm):
        return float(stated)
    # Canon gives the pixels' pitch instead. Scaling a photo makes that wrong, and the sensor then matches none.
    sensor = max(taken) / tags[tag.FocalPlaneXResolution] * UNIT_LENGTHS[tags.get(tag.FocalPlaneResolutionUnit, 2)]
    is_real = any(abs(sensor / width - 1) < SAME for width in CANON_SENSORS)
    return float(tags[tag.FocalLength] * lens.FULL_FRAME / sensor) if is_real else 0


def exif_focal_length(path: Path) -> tuple[float, list[Note]]:
    """In mm as on full frame, with a note of it; 0 if the file does not say."""
    with suppress(Exception), open_header(path) as image:  # a photo is no worse for tags that are missing or damaged
        if 1 <= (found := _full_frame_focal_length(image.getexif().get_ifd(ExifTags.IFD.Exif), image.size)) <= 5000:
            return found, [Note(f"The photo's EXIF gives its lens: {found:.0f} mm, as on full frame.")]
    return 0, []
