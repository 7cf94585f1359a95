"""Between sRGB pictures and linear light, in which a lens blurs."""

from functools import cache, reduce

import numpy as np

from .planes import Plane, operations_for

LIGHT_LEVELS = 2**16  # twenty to the darkest step of sRGB

CLIPPED_FROM = 0.8  # linear light; a brighter pixel may have been clipped by the camera
PALE_FROM = 0.4  # linear light; a white surface is this bright even in its folds
HIGHLIGHT_GAIN = 16.0  # four stops, at highlights = 1
# A light is a small spot. It is told from a white surface by how much is pale in a square around it.
SURROUNDINGS_REACH, LEAST_SURROUNDINGS_REACH = 0.02, 3  # a share of the longer side, and pixels
PALE_AROUND_LIGHT, PALE_AROUND_SURFACE = 0.15, 0.35  # shares of that square


@cache
def _linear_table() -> np.ndarray:
    srgb = np.arange(256) / 255
    return np.where(srgb <= 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4).astype(np.float32)


@cache
def _srgb_table() -> np.ndarray:
    linear = np.linspace(0, 1, LIGHT_LEVELS)
    srgb = np.where(linear <= 0.0031308, linear * 12.92, 1.055 * linear ** (1 / 2.4) - 0.055)
    return (255 * srgb).round().astype(np.uint8)


def to_linear(picture: Plane) -> list[Plane]:
    """An (H, W, 3) uint8 picture as three planes of light, from 0 to 1."""
    planes = operations_for(picture)
    return [planes.looked_up(_linear_table, plane) for plane in planes.split(picture)]


def to_srgb(light: Plane) -> Plane:
    """(3, H, W) light as an (H, W, 3) uint8 picture."""
    planes = operations_for(light)
    return planes.merged([planes.sampled(_srgb_table, plane) for plane in light])


def _ramp(values: Plane, low: float, high: float) -> Plane:
    """0 at `low`, rising to 1 at `high`."""
    return ((values - low) / (high - low)).clip(0, 1)


def highlight_gain(light: list[Plane], radius: Plane, highlights: float) -> Plane:
    """(H, W): how much brighter than the picture says each pixel probably was. It is 1 but for blurred lights."""
    planes = operations_for(radius)
    brightness = reduce(planes.maximum, light)
    clipped = _ramp(brightness, CLIPPED_FROM, 1) ** 2

    reach = max(round(SURROUNDINGS_REACH * max(radius.shape)), LEAST_SURROUNDINGS_REACH)
    pale_around = planes.averaged(_ramp(brightness, PALE_FROM, CLIPPED_FROM), reach)
    # The greatest share nearby counts, or a white surface's corners would pass for lights.
    on_surface = _ramp(planes.dilated(pale_around, reach), PALE_AROUND_LIGHT, PALE_AROUND_SURFACE)

    out_of_focus = _ramp(abs(radius), 1, 4)  # what is sharp keeps its brightness
    return 1 + highlights * (HIGHLIGHT_GAIN - 1) * clipped * (1 - on_surface) * out_of_focus
