"""Anti-aliased convex shapes and lines at sub-pixel positions, by OpenCV."""

import math
from collections.abc import Iterable, Sequence

import cv2
import numpy as np

SPILL = 0.7  # px by which OpenCV's anti-aliasing widens a shape on every side
FRACTION_BITS = 8
# Shapes must be wider than their spill, so a narrower picture than this is drawn larger and averaged.
LEAST_WIDTH, MOST_ENLARGED_SIDE = 400, 2048


def oversampling(width: int, height: int) -> int:
    return max(1, min(math.ceil(LEAST_WIDTH / width), MOST_ENLARGED_SIDE // height))


def reduced(picture: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    return picture if picture.shape[1::-1] == size else cv2.resize(picture, size, interpolation=cv2.INTER_AREA)


def _fixed_point(points: np.ndarray) -> np.ndarray:
    return np.rint((points - 0.5) * 2**FRACTION_BITS).astype(np.int32, order="C")


def shapes(outlines: np.ndarray) -> np.ndarray:
    """(2, P, N) pixels around N convex shapes, as `paint` takes them."""
    low, high = outlines.min(axis=1, keepdims=True), outlines.max(axis=1, keepdims=True)
    centres = (low + high) / 2
    return _fixed_point((centres + (outlines - centres) * np.maximum(1 - 2 * SPILL / (high - low + 1e-9), 0)).T)


def strokes(ends: np.ndarray, thickness: np.ndarray, width: int, height: int) -> np.ndarray:
    """Lines between (..., 2, 2) pixels, as `paint` takes them. Far outside the picture, they are cut short."""
    start, step, reach = ends[..., 0, :], ends[..., 1, :] - ends[..., 0, :] + 1e-9, width + height
    direction = step / np.linalg.norm(step, axis=-1, keepdims=True)
    nearest = np.sum((np.array([width, height]) / 2 - start) * direction, axis=-1, keepdims=True)
    length, half = np.sum(step * direction, axis=-1, keepdims=True), np.clip(thickness / 2 - SPILL, 0, reach)[..., None]
    first, last = (
        np.clip(start + np.clip(nearest + side * reach, -half, length + half) * direction, -4 * reach, 4 * reach)
        for side in (-1, 1)
    )
    across = half * direction[..., ::-1] * (1, -1)
    return _fixed_point(np.stack([first + across, last + across, last - across, first - across], axis=-2))


def paint(
    picture: np.ndarray, outlines: np.ndarray, colors: Iterable[Sequence[float]], corner: tuple[int, int] = (0, 0)
) -> None:
    """In order. `corner` is the picture's place, if it is a part of a larger one."""
    for outline, color in zip(outlines - (np.array(corner, np.int32) << FRACTION_BITS), colors, strict=True):
        cv2.fillConvexPoly(picture, outline, color, cv2.LINE_AA, FRACTION_BITS)
