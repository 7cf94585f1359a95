"""Pictures and maps as arrays: their channels, and cropping and scaling them."""

import numpy as np
from PIL import Image

from ..errors import InputError
from . import lens

GREY_TOLERANCE = 0.02  # of white; JPEG tints greys a little
JUDGED_PIXELS = 250_000


def sparse(values: np.ndarray) -> np.ndarray:
    """A view of an (H, W, ...) picture with enough of its pixels to judge it by, so that size takes no time."""
    step = max(1, round((values.shape[0] * values.shape[1] / JUDGED_PIXELS) ** 0.5))
    return values[::step, ::step]


def grey_values(picture: np.ndarray, name: str) -> np.ndarray:
    """An (H, W, C) grey picture as (H, W) floats, with NaN where it is more than half transparent."""
    colors = sparse(picture)[..., : 3 if picture.shape[2] >= 3 else 1].astype(np.float32)
    values, seen = picture[..., 0].astype(np.float32), np.isfinite(colors).all(axis=-1)
    if picture.shape[2] in (2, 4):
        opaque = picture[..., -1] >= picture[..., -1].max() / 2  # all of it, if the channel was left empty
        values[~opaque], seen = np.nan, seen & sparse(opaque)
    if seen.any() and np.ptp(colors[seen], axis=1).mean() > GREY_TOLERANCE * np.abs(colors[seen]).max():
        raise InputError(f"{name} is in colour, which is a picture of depth and not its values. Render it in grey.")
    return values


def as_rgb(image: np.ndarray) -> np.ndarray:
    """Grey, RGB or RGBA, as 8 bits, 16 bits or floats from 0 to 1, to (H, W, 3) uint8."""
    image = image[..., None] if image.ndim == 2 else image
    if image.ndim != 3 or image.shape[2] > 4 or not image.size:
        raise InputError(f"The picture has shape {image.shape}. Give one picture: (height, width, 3).")
    if image.dtype != np.uint8:
        white = np.iinfo(np.uint16).max if image.dtype == np.uint16 else 1
        image = (np.clip(image / white, 0, 1) * 255).round().astype(np.uint8)
    return np.ascontiguousarray(image[..., :3] if image.shape[2] >= 3 else image[..., (0, 0, 0)])


def _crop_box(shape: tuple[int, ...], width: int, height: int) -> tuple[float, float, float, float]:
    scale = lens.cover_scale((shape[1], shape[0]), (width, height))
    left, top = max(0, (shape[1] - width / scale) / 2), max(0, (shape[0] - height / scale) / 2)
    return left, top, shape[1] - left, shape[0] - top


def fit_image(image: np.ndarray, width: int, height: int) -> np.ndarray:
    """Scale to cover the size and crop about the centre, to a fraction of a pixel as `lens.fit` says."""
    rgb = as_rgb(image)
    return np.array(
        Image.fromarray(rgb).resize((width, height), Image.Resampling.LANCZOS, _crop_box(rgb.shape, width, height))
    )


def fit_map(values: np.ndarray, width: int, height: int, photo_shape: tuple[int, ...] | None = None) -> np.ndarray:
    """`fit_image` for an (H, W) depth map or mask, whose values must not be blended across edges.

    The map is taken to span the whole photo, even if a model gave it another resolution.
    """
    shape = photo_shape or values.shape
    left, top, right, bottom = _crop_box(shape, width, height)
    rows = (top + (np.arange(height) + 0.5) * (bottom - top) / height) * values.shape[0] / shape[0]
    columns = (left + (np.arange(width) + 0.5) * (right - left) / width) * values.shape[1] / shape[1]
    return values[np.ix_(rows.astype(int), columns.astype(int))]
