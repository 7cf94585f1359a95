"""Which tracks lie on the scenery, before any camera is known.

A subject may hold most of the points, but the scenery surrounds it. So the tracks are split into layers that each move
as one plane (Wang and Adelson 1994). The background is the layer that spreads widest and, where depth is known, lies
farthest: not the one with most points.
"""

from collections.abc import Iterator

import cv2
import numpy as np

from ...host import cancellable
from ..tracks import Seen

SPANS = 4  # a span lasts up to this share of the clip, so that even a slow subject gets somewhere within it
SURVIVING = 0.5  # of a span's first points, which must reach its last frame
LAYERS = 3
FEWEST_POINTS = 10  # of a layer
TOLERANCE = 1.2  # working px


def spread(pixels: np.ndarray) -> float:
    """The area in px² that (N, 2) points range over. The outermost do not count, since any one may be a stray."""
    if len(pixels) < FEWEST_POINTS:
        return 0.0
    outermost = cv2.convexHull(pixels.astype(np.float32), returnPoints=False).ravel()
    inner = np.delete(pixels, outermost, axis=0).astype(np.float32)
    return float(cv2.contourArea(cv2.convexHull(inner))) if len(inner) > 2 else 0.0


def _spans(tracks: list[Seen]) -> Iterator[tuple[Seen, Seen]]:
    """The points that pairs of frames share. The pairs cover the clip, each overlapping the next by half."""
    end = len(tracks) - 1
    first = last = 0
    while last < end:
        last, enough = first + 1, SURVIVING * len(tracks[first].numbers)
        while last < min(end, first + end / SPANS) and len(tracks[first].also_in(tracks[last + 1]).numbers) >= enough:
            last += 1
        yield tracks[first].also_in(tracks[last]), tracks[last].also_in(tracks[first])
        first = (first + last + 1) // 2


def _background(before: np.ndarray, after: np.ndarray, distances: np.ndarray) -> np.ndarray:
    """(N,) bool, for (N, 2) pixels of two frames. All of them, if they form no layer."""
    layers: list[np.ndarray] = []
    left = np.ones(len(before), bool)
    while len(layers) < LAYERS and left.sum() >= FEWEST_POINTS:
        homography = cv2.findHomography(before[left], after[left], cv2.RANSAC, TOLERANCE, maxIters=500)[0]
        if homography is None:
            break
        errors = np.linalg.norm(cv2.perspectiveTransform(before[None], homography)[0] - after, axis=1)
        if (errors < TOLERANCE).sum() < FEWEST_POINTS:
            break
        layers.append(errors < TOLERANCE)
        left &= errors > 2 * TOLERANCE
    return max(layers, key=lambda layer: spread(before[layer]) * np.median(distances[layer]), default=left)


def background_share(tracks: list[Seen], pixel: float, distances: np.ndarray) -> np.ndarray:
    """(N,) for points that are (N,) far away: in what share of its spans each is background."""
    inside, tested = np.zeros((2, len(distances)))
    for (shared, before), (_, after) in cancellable(_spans(tracks)):
        inside[shared] += _background(before / pixel, after / pixel, distances[shared])
        tested[shared] += 1
    return np.where(tested > 0, inside / np.maximum(tested, 1), 0.5)
