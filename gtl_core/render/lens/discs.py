"""The disc that a point of light opens into. Radii are in pixels, and their sign is ignored."""

import math
from functools import lru_cache

import numpy as np

SHARP = 0.5  # px; a disc of this radius or less covers only its own pixel


def disc_reach(radius: float) -> int:
    """How many whole pixels a disc extends from its centre."""
    return max(0, math.ceil(abs(radius) - SHARP))


def coverage(radius: np.ndarray | float, distance: np.ndarray | float) -> np.ndarray:
    """The share of a pixel that a disc covers, at a distance from its centre. The rim fades over one pixel."""
    return np.clip(np.maximum(np.abs(radius), SHARP) + 0.5 - distance, 0, 1)


def distances(reach: int) -> np.ndarray:
    """(2·reach + 1, 2·reach + 1): each pixel's distance from the middle one."""
    offsets = np.arange(-reach, reach + 1)
    return np.hypot(offsets, offsets[:, None])


@lru_cache(maxsize=64)
def disc(radius: float) -> np.ndarray:
    """A square kernel that sums to 1."""
    weights = coverage(radius, distances(disc_reach(radius)))
    return (weights / weights.sum()).astype(np.float32)
