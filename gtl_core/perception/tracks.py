"""Points followed through a video by Lucas-Kanade."""

from __future__ import annotations

from typing import NamedTuple

import cv2
import numpy as np

from ..geometry.pictures import fit_map
from ..scene.video import Frames
from . import progress
from .patches import TrackedPatches

WORKING_SIDE = (192, 640)  # px; the longer side is brought into this range
MOST_POINTS = 500
ROUND_TRIP = 0.7  # working px by which a point, followed there and back, may miss its start
EDGE = 6  # working px; nearer the border, a window holds pixels that are made up
CELLS = 48  # the picture is divided into about this many, which share the points evenly
FAINTEST = 2e-4  # of the strongest corner's response; a plain wall behind a bold subject must get points too
SLIGHT_STRAIN = 0.01  # below this, resampling a frame adds more error than it takes out
LONGEST_GAP = 6  # unusable frames in a row, across which points are still sought
CARRIED_SHARE = 0.25  # of the points; a frame that keeps fewer may be unusable
FLOW = {"winSize": (15, 15), "maxLevel": 4}


class Seen(NamedTuple):
    """The tracked points of one frame."""

    numbers: np.ndarray  # (N,) rising
    pixels: np.ndarray  # (N, 2)

    def where(self, kept: np.ndarray) -> Seen:
        return Seen(self.numbers[kept], self.pixels[kept])

    def also_in(self, other: Seen) -> Seen:
        return self.where(np.isin(self.numbers, other.numbers))


def size_of(video: Frames) -> tuple[int, int]:
    return video[0].shape[1], video[0].shape[0]


def working_pixel(width: int, height: int) -> float:
    """The side of a pixel as the tracker sees it, in the video's pixels. Its errors are a fraction of this."""
    return max(width, height) / float(np.clip(max(width, height), *WORKING_SIDE))


def working_grey(frame: np.ndarray) -> np.ndarray:
    pixel = working_pixel(frame.shape[1], frame.shape[0])
    method = cv2.INTER_AREA if pixel > 1 else cv2.INTER_CUBIC
    return cv2.resize(cv2.cvtColor(frame, cv2.COLOR_RGB2GRAY), None, fx=1 / pixel, fy=1 / pixel, interpolation=method)


def corners(grey: np.ndarray, count: int, allowed: np.ndarray | None = None, faintest: float = 0.005) -> np.ndarray:
    """Up to `count` (or if 0, all) points to follow: (N, 2), strongest first, with whole-numbered pixel centres."""
    found = cv2.goodFeaturesToTrack(grey, count, faintest, _spacing(grey), mask=allowed, blockSize=5)
    return np.empty((0, 2), np.float32) if found is None else found[:, 0]


def _spacing(grey: np.ndarray) -> int:
    return max(3, round(np.sqrt(grey.size / MOST_POINTS) / 2))


def follow(before: np.ndarray, after: np.ndarray, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Where (N, 2) points went, and which of them can be trusted.

    Lucas-Kanade only shifts its window, so it drifts when the picture also turns or grows. A first pass finds that
    change, and the second runs on a frame with it taken out.
    """
    there, kept = _shifted(before, after, points)
    change = cv2.findHomography(points[kept], there[kept], cv2.RANSAC, 3.0)[0] if kept.sum() >= 12 else None
    if change is None or _strain(change, before.shape) < SLIGHT_STRAIN:
        return there, kept
    warped = cv2.warpPerspective(before, change, before.shape[::-1], None, cv2.INTER_LINEAR, cv2.BORDER_REPLICATE)
    return _shifted(warped, after, cv2.perspectiveTransform(points[None], change)[0])


def _strain(homography: np.ndarray, shape: tuple[int, ...]) -> float:
    """How far the picture's corners move against each other, as a share of its longer side."""
    before = np.array([[(0, 0), (1, 0), (0, 1), (1, 1)]], float) * shape[::-1]
    return float(np.ptp(cv2.perspectiveTransform(before, homography) - before, axis=1).max() / max(shape))


def _shifted(before: np.ndarray, after: np.ndarray, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    if not len(points):
        return points, np.zeros(0, bool)
    there, found, _ = cv2.calcOpticalFlowPyrLK(before, after, points, None, **FLOW)
    back, found_back, _ = cv2.calcOpticalFlowPyrLK(after, before, there, None, **FLOW)
    inside = ((there >= EDGE) & (there <= np.array(after.shape[::-1]) - 1 - EDGE)).all(axis=1)
    return there, inside & (found & found_back).ravel().astype(bool) & (np.hypot(*(back - points).T) < ROUND_TRIP)


def cell_numbers(pixels: np.ndarray, size: tuple[int, ...]) -> np.ndarray:
    """(N,) the cell that each of (N, 2) pixels lies in, for a picture of `size`."""
    side = np.sqrt(size[0] * size[1] / CELLS)
    counts = np.maximum(np.round(np.array(size) / side), 1).astype(int)
    column, row = np.clip(pixels / size * counts, 0, counts - 1).astype(int).T
    return row * counts[0] + column


def _ranks(groups: np.ndarray) -> np.ndarray:
    """For each item, how many earlier items are in its group."""
    order = np.argsort(groups, kind="stable")
    ranks = np.empty(len(groups), int)
    ranks[order] = np.arange(len(groups)) - np.searchsorted(groups[order], groups[order])
    return ranks


def new_corners(grey: np.ndarray, points: np.ndarray, allowed: np.ndarray | None) -> np.ndarray:
    """The strongest corners of the cells that have fewest points."""
    free = np.ones_like(grey) if allowed is None else fit_map(allowed, *grey.shape[::-1]).astype(np.uint8)
    for point in points.round().astype(int).tolist():
        cv2.circle(free, point, _spacing(grey), 0, -1)
    found = corners(grey, 0, free, FAINTEST)
    ranks = _ranks(cell_numbers(np.vstack([points, found]), grey.shape[::-1]))[len(points) :]
    return found[np.argsort(ranks, kind="stable")[: MOST_POINTS - len(points)]]


def _advanced(
    patches: TrackedPatches, before: np.ndarray, after: np.ndarray, allowed: np.ndarray | None
) -> tuple[TrackedPatches, np.ndarray]:
    """The patches that are found again in the next frame, and their places among those given."""
    points, is_followed = follow(before, after, patches.points)
    patches, is_found = patches.where(is_followed).fitted(after, points[is_followed])
    if allowed is not None:
        is_found &= sample(allowed, patches.points + 0.5, (after.shape[1], after.shape[0]))
    return patches.where(is_found), np.flatnonzero(is_followed)[is_found]


def _next_usable(
    patches: TrackedPatches, before: np.ndarray, video: Frames, allowed: Frames | None, first: int
) -> tuple[int, np.ndarray, TrackedPatches, np.ndarray]:
    """The frame to go on with, its grey picture, and what `_advanced` gives for it.

    That is `first`, unless it loses the points and a frame soon after has them again, as after a flash or a dropout.
    """
    tried = []
    for index in range(first, min(first + LONGEST_GAP + 1, len(video))):
        progress.report(first / len(video))
        grey = working_grey(video[index])
        tried.append((index, grey, *_advanced(patches, before, grey, None if allowed is None else allowed[index])))
        if len(tried[-1][-1]) >= CARRIED_SHARE * len(patches.points):
            return tried[-1]
    return tried[0]


def track_corners(video: Frames, allowed: Frames | None = None) -> list[Seen]:
    """Lost points are replaced as the video goes on. They are kept only where `allowed`, a bool map a frame, is set.

    A frame that is unusable has no points.
    """
    total, index, pixel = 0, -1, working_pixel(*size_of(video))
    before = working_grey(video[0])
    numbers, patches = np.empty(0, int), TrackedPatches.around(before, np.empty((0, 2)))
    tracks = [Seen(numbers, patches.points)] * len(video)
    while index + 1 < len(video):
        index, grey, patches, kept = _next_usable(patches, before, video, allowed, index + 1)
        numbers = numbers[kept]
        if len(numbers) < 0.85 * MOST_POINTS:
            new = new_corners(grey, patches.points, None if allowed is None else allowed[index])
            numbers = np.append(numbers, total + np.arange(len(new)))
            patches = patches.joined(TrackedPatches.around(grey, new))
            total += len(new)
        tracks[index], before = Seen(numbers, (patches.points + 0.5) * pixel), grey
    lengths = np.bincount(np.concatenate([seen.numbers for seen in tracks]))
    return [seen.where(lengths[seen.numbers] > 1) for seen in tracks]


def track_points(video: np.ndarray, queries: np.ndarray) -> np.ndarray:
    """(T, N, 2): the tracks of (N, 2) pixels of frame 0. A lost point is NaN, and stays lost."""
    pixel = working_pixel(video.shape[2], video.shape[1])
    tracks = np.full((len(video), len(queries), 2), np.nan, np.float32)
    tracks[0], before = queries, working_grey(video[0])
    for index in range(1, len(video)):
        alive, grey = np.flatnonzero(np.isfinite(tracks[index - 1, :, 0])), working_grey(video[index])
        points, kept = follow(before, grey, tracks[index - 1, alive] / pixel - 0.5)
        tracks[index, alive[kept]], before = (points[kept] + 0.5) * pixel, grey
    return tracks


def sample(values: np.ndarray, pixels: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    """An (h, w) map that spans a picture of `size`, at (N, 2) of that picture's pixels."""
    last = np.array(values.shape[1::-1]) - 1
    columns, rows = np.clip(pixels / size * (last + 1), 0, last).astype(int).T
    return values[rows, columns]
