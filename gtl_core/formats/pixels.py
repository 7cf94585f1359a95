"""A picture file's stored values, whole. Pillow reads the header, and OpenCV, which keeps every bit, the pixels."""

import warnings
from pathlib import Path

import cv2
import numpy as np
from PIL import ExifTags, Image, UnidentifiedImageError

from ..errors import InputError, decoding
from .signatures import PICTURES, head_of, refuse_by_name

MAX_PIXELS = 110_000_000  # of one picture or map; admits a phone's 108 megapixels
TOO_LARGE = f"the limit is {MAX_PIXELS // 10**6} megapixels. Scale it down."
REMEDY = "Save it as a PNG, JPEG, WebP or TIFF picture."
TIFF_SIGNATURES = (b"II*\0", b"MM\0*")
# For each EXIF orientation: whether the stored picture is mirrored, and then its quarter turns anticlockwise.
ORIENTATIONS = {2: (True, 0), 3: (False, 2), 4: (True, 2), 5: (True, 1), 6: (False, 3), 7: (True, 3), 8: (False, 1)}


def check_pixel_count(name: str, width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise InputError(f"{name} is {width}x{height}, and {TOO_LARGE}")


def open_header(path: Path) -> Image.Image:
    """The picture, checked but not yet decoded. The caller closes it."""
    refuse_by_name(path, PICTURES, REMEDY)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", Image.DecompressionBombWarning)  # our own limit follows
        try:
            image = Image.open(path)
        except Image.DecompressionBombError:
            raise InputError(f"{path.name} is far too large: {TOO_LARGE}") from None
    try:
        check_pixel_count(path.name, *image.size)
    except InputError:
        image.close()
        raise
    return image


def is_tiff(path: Path) -> bool:
    return head_of(path).startswith(TIFF_SIGNATURES)


def _checked_header(path: Path) -> tuple[int, object]:
    """Once the size has passed: the EXIF orientation that is left to apply, and any value that stands for transparent.

    OpenCV turns a TIFF itself.
    """
    try:
        with open_header(path) as image:
            orientation = 1 if image.format == "TIFF" else image.getexif().get(ExifTags.Base.Orientation, 1)
            return orientation, image.info.get("transparency")
    except UnidentifiedImageError:
        if not is_tiff(path):
            raise
    # Pillow has no mode for a TIFF of float colours or of 64 bits, but it can read the tags.
    tags = Image.Exif()
    with path.open("rb") as file:
        tags.load_from_fp(file)
        check_pixel_count(path.name, tags[ExifTags.Base.ImageWidth], tags[ExifTags.Base.ImageLength])
    return 1, None


def read_pixels(path: Path, alpha: bool = False) -> np.ndarray:
    """(H, W, 1) grey or (H, W, 3) RGB, upright, in the file's own type, and with a palette looked up.

    With `alpha`, a file's transparency is one more channel.
    """
    with decoding(path.name, REMEDY):
        orientation, transparent = _checked_header(path)
        pixels = cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_UNCHANGED)
    if pixels is None:
        raise InputError(f"{path.name} is damaged, or its kind of pixel is not read. Save it as a PNG or 32-bit TIFF.")
    pixels = np.atleast_3d(pixels)
    if pixels.shape[2] == 1 and isinstance(transparent, int):
        pixels = np.dstack([pixels, pixels != transparent])
    channels = [2, 1, 0] if pixels.shape[2] >= 3 else [0]
    pixels = pixels[..., [*channels, -1] if alpha and pixels.shape[2] > len(channels) else channels]
    mirrored, turns = ORIENTATIONS.get(orientation, (False, 0))
    return np.rot90(np.fliplr(pixels) if mirrored else pixels, turns)
