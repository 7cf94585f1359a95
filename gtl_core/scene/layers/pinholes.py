"""Small gaps in measured depth."""

import cv2
import numpy as np

from .maps import square

PINHOLE_RADIUS = 0.012  # of the longer side; a gap in the depth that no square of this size fits in is closed


def without_pinholes(inverse: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Narrow gaps are closed from their rims inwards, with the farther side's depth.

    Also gives the range of the depths around each closed pixel: small within a surface, and large at an edge.
    """
    unknown = (inverse == 0).astype(np.uint8)
    if not unknown.any():
        return inverse, np.zeros_like(inverse)
    radius = max(1, round(PINHOLE_RADIUS * max(inverse.shape)))
    wide_gaps = cv2.morphologyEx(unknown, cv2.MORPH_OPEN, square(radius))
    pinholes = unknown > wide_gaps
    farthest, nearest = np.where(unknown, np.float32(np.inf), inverse), inverse.copy()
    remaining = pinholes.copy()
    for _ in range(radius + 1):
        farthest[remaining] = cv2.erode(farthest, square(1))[remaining]
        nearest[remaining] = cv2.dilate(nearest, square(1))[remaining]
        remaining &= nearest == 0
    closed = pinholes & ~remaining
    # The fronts from a gap's two sides meet in its middle, so each pixel also looks across the gap.
    depth_range = np.where(closed, cv2.dilate(nearest, square(2)) - cv2.erode(farthest, square(2)), 0)
    return np.where(closed, farthest, inverse), depth_range
