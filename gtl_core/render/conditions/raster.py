"""Anti-aliased lines at sub-pixel positions, drawn by OpenCV.

OpenCV fills a polygon and draws anti-aliased lines along its edges, which makes it too large. `strokes` gives it
outlines that come out at the true size. Its pixel centres are whole numbers, and ours lie at +0.5.
"""

import math
from collections.abc import Iterable

import cv2
import numpy as np

SPILL = 0.685  # px by which the anti-aliased lines widen a shape on every side
FRACTION_BITS = 8
FARTHEST = 2**15  # px from the picture's corner; OpenCV's arithmetic overflows beyond it
# Shapes must be wider than their spill, so a narrower picture than this is drawn larger and averaged.
LEAST_WIDTH, MOST_ENLARGED_SIDE = 400, 2048


def oversampling(width: int, height: int) -> int:
    return max(1, min(math.ceil(LEAST_WIDTH / width), MOST_ENLARGED_SIDE // height))


def reduced(picture: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    """At its own size again, if it was oversampled."""
    return picture if picture.shape[1::-1] == size else cv2.resize(picture, size, interpolation=cv2.INTER_AREA)


def paint(picture: np.ndarray, outlines: Iterable[np.ndarray], colors: np.ndarray) -> None:
    """Each outline over the ones before it, in (N, C) colours. An outline is (P, 2), in OpenCV's fixed point."""
    channels = colors.T.astype(float).tolist()
    for outline, color in zip(outlines, zip(*channels, strict=True), strict=True):
        cv2.fillConvexPoly(picture, outline, color, cv2.LINE_AA, FRACTION_BITS)


def _fixed_point(points: np.ndarray) -> np.ndarray:
    """From pixels whose centres are whole numbers."""
    return np.rint(points.clip(-FARTHEST, FARTHEST) * 2**FRACTION_BITS).astype(np.int32, order="C")


def strokes(ends: np.ndarray, thickness: np.ndarray, width: int, height: int) -> np.ndarray:
    """Lines between (..., 2, 2) pixels, as (..., 4, 2) outlines. Far outside the picture, they are cut short."""
    reach = width + height
    start = ends[..., 0, :]
    step = ends[..., 1, :] - start + 1e-9  # a line of no length still gets a direction
    length = np.linalg.norm(step, axis=-1, keepdims=True)
    direction = step / length
    half_width = np.clip(thickness / 2 - SPILL, 0, reach)[..., None]

    # Places along the line are in pixels from its start. Each end has a square cap.
    nearest_to_centre = np.sum((np.array([width, height]) / 2 - start) * direction, axis=-1, keepdims=True)
    places = (np.clip(nearest_to_centre + side * reach, -half_width, length + half_width) for side in (-1, 1))
    first, last = (np.clip(start + place * direction, -4 * reach, 4 * reach) for place in places)

    across = half_width * direction[..., ::-1] * (1, -1)
    corners = np.stack([first + across, last + across, last - across, first - across], axis=-2)
    return _fixed_point(corners - 0.5)


def moved(strokes: np.ndarray, corner: tuple[int, int]) -> np.ndarray:
    """For painting on the part of a picture that begins at this pixel."""
    return strokes - (np.array(corner, np.int32) << FRACTION_BITS)
