"""Anti-aliased convex shapes and lines at sub-pixel positions, drawn by OpenCV.

OpenCV fills a polygon and draws anti-aliased lines along its edges, which makes it too large. `shapes` and `strokes`
give it outlines that come out at the true size. Its pixel centres are whole numbers, and ours lie at +0.5.
"""

import math
from collections.abc import Iterable
from functools import cache

import cv2
import numpy as np

SPILL = 0.685  # px by which the anti-aliased lines widen a shape on every side
FRACTION_BITS = 8
FARTHEST = 2**15  # px from the picture's corner; OpenCV's arithmetic overflows beyond it
# Shapes must be wider than their spill, so a narrower picture than this is drawn larger and averaged.
LEAST_WIDTH, MOST_ENLARGED_SIDE = 400, 2048

LEVEL_WITHIN, LEAST_LEVEL_LENGTH = 0.1, 2  # px: an edge is level if it rises no more than this, and is this long
PAST_HALF = 0.5 + 2**-FRACTION_BITS  # the least fraction that surely rounds up


def oversampling(width: int, height: int) -> int:
    return max(1, min(math.ceil(LEAST_WIDTH / width), MOST_ENLARGED_SIDE // height))


def reduced(picture: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    """At its own size again, if it was oversampled."""
    return picture if picture.shape[1::-1] == size else cv2.resize(picture, size, interpolation=cv2.INTER_AREA)


def coverage_plainly(outline: np.ndarray, width: int, height: int, samples: int = 16) -> np.ndarray:
    """What `paint` aims at: the (H, W) share of each pixel that lies inside a convex (P, 2) outline."""
    x = (np.arange(width * samples) + 0.5) / samples
    y = (np.arange(height * samples)[:, None] + 0.5) / samples
    steps = np.roll(outline, -1, axis=0) - outline
    sides = np.array([dx * (y - y0) - dy * (x - x0) for (x0, y0), (dx, dy) in zip(outline, steps, strict=True)])
    inside = (sides >= 0).all(axis=0) | (sides <= 0).all(axis=0)
    return inside.reshape(height, samples, width, samples).mean(axis=(1, 3))


def paint(picture: np.ndarray, outlines: Iterable[np.ndarray], colors: np.ndarray) -> None:
    """Each outline over the ones before it, in (N, C) colours. An outline is (P, 2), in OpenCV's fixed point."""
    channels = colors.T.astype(float).tolist()
    for outline, color in zip(outlines, zip(*channels, strict=True), strict=True):
        cv2.fillConvexPoly(picture, outline, color, cv2.LINE_AA, FRACTION_BITS)


def _fixed_point(points: np.ndarray) -> np.ndarray:
    """From pixels whose centres are whole numbers."""
    return np.rint(points.clip(-FARTHEST, FARTHEST) * 2**FRACTION_BITS).astype(np.int32, order="C")


def shapes(outlines: np.ndarray) -> tuple[list[np.ndarray], np.ndarray]:
    """For (2, P, N) pixels around N convex polygons: the outlines to paint, and the number of each one's polygon.
    They are in the polygons' order, and a polygon may have several."""
    low = outlines.min(axis=1, keepdims=True)  # (2, 1, N)
    high = outlines.max(axis=1, keepdims=True)
    centres = (low + high) / 2
    shrinking = 1 - 2 * SPILL / np.maximum(high - low, 2 * SPILL)
    points = (outlines - centres) * shrinking + (centres - 0.5)  # (2, P, N)

    tops, top_lines = _correct_level_edges(points, inwards=1)
    bottoms, bottom_lines = _correct_level_edges(points, inwards=-1)
    pieces = [*_fixed_point(points.T), *top_lines, *bottom_lines]
    numbers = np.concatenate([np.arange(points.shape[2]), tops, bottoms])
    order = np.argsort(numbers, kind="stable")
    return [pieces[index] for index in order.tolist()], numbers[order]


def _correct_level_edges(points: np.ndarray, inwards: int) -> tuple[np.ndarray, np.ndarray]:
    """Correct the polygons' level tops (`inwards` is 1) or bottoms (-1) in place.

    OpenCV fills from the row nearest to a polygon's top, even where that row lies outside it. A level edge would then
    stand up to 0.3 px too far out. Such an edge is moved in until it rounds to the next row, and one more line gives
    back the sliver that it loses. Returns the numbers of these M polygons, and their (M, 2, 2) lines.
    """
    x, y = points[0], inwards * points[1]  # (P, N)
    edge = y.min(axis=0)  # (N,)
    on_edge = y < edge + LEVEL_WITHIN
    left = np.where(on_edge, x, np.inf).min(axis=0)
    right = np.where(on_edge, x, -np.inf).max(axis=0)
    moved_edge = np.floor(edge) + PAST_HALF
    has_room = moved_edge + 1 < y.max(axis=0)
    numbers = np.flatnonzero((right - left > LEAST_LEVEL_LENGTH) & (edge < moved_edge) & has_room)

    edge, moved_edge = edge[numbers], moved_edge[numbers]  # (M,)
    points[1][:, numbers] = inwards * np.maximum(y[:, numbers], moved_edge)
    line_y = inwards * (moved_edge + np.interp(moved_edge - edge, *_slivers()))
    lines = np.array([[left[numbers], right[numbers]], [line_y, line_y]])  # (2, 2, M)
    return numbers, _fixed_point(lines.T)


@cache
def _slivers() -> tuple[np.ndarray, np.ndarray]:
    """How many pixels one more line adds to a moved edge, rising, and how far inside the edge that line lies."""
    side, top = 16, 4 + PAST_HALF
    square = _fixed_point(np.array([(0, top), (side, top), (side, side), (0, side)]))
    insets = np.linspace(3, -1, 65)  # the first is too far inside to add anything
    heights = []
    for inset in insets:
        picture = np.zeros((side, side), np.uint8)
        line = _fixed_point(np.array([(0, top + inset), (side, top + inset)]))
        paint(picture, [square, line], np.full((2, 1), 255))
        heights.append(picture[:, side // 2].sum() / 255)
    return np.maximum.accumulate(heights) - heights[0], insets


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
