"""Points followed through a video by Lucas-Kanade. Tracks are (T, N, 2) pixels, NaN where a point is not seen."""

from collections.abc import Iterable

import cv2
import numpy as np

from ..geometry.pictures import fit_map

WORKING_SIDE = (192, 640)  # px; the longer side is brought into this range
MOST_POINTS = 500
ROUND_TRIP = 0.7  # working px by which a point, followed there and back, may miss its start
EDGE = 6  # working px; nearer the border, a window holds pixels that are made up
SLIGHT_STRAIN = 0.01  # below this, resampling a frame adds more error than it takes out
FLOW = {"winSize": (15, 15), "maxLevel": 4}


def working_pixel(width: int, height: int) -> float:
    """The side of a pixel as the tracker sees it, in the video's pixels. Its errors are a fraction of this."""
    return max(width, height) / float(np.clip(max(width, height), *WORKING_SIDE))


def working_grey(frame: np.ndarray) -> np.ndarray:
    pixel = working_pixel(frame.shape[1], frame.shape[0])
    method = cv2.INTER_AREA if pixel > 1 else cv2.INTER_CUBIC
    return cv2.resize(cv2.cvtColor(frame, cv2.COLOR_RGB2GRAY), None, fx=1 / pixel, fy=1 / pixel, interpolation=method)


def corners(grey: np.ndarray, count: int, allowed: np.ndarray | None = None) -> np.ndarray:
    """Up to `count` points worth following, (N, 2), with OpenCV's whole-numbered pixel centres."""
    found = cv2.goodFeaturesToTrack(grey, count, 0.005, _spacing(grey), mask=allowed, blockSize=5)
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


def _new_corners(grey: np.ndarray, points: np.ndarray, allowed: np.ndarray | None) -> np.ndarray:
    free = np.ones_like(grey) if allowed is None else fit_map(allowed, *grey.shape[::-1]).astype(np.uint8)
    for point in points.round().astype(int).tolist():
        cv2.circle(free, point, _spacing(grey), 0, -1)
    return corners(grey, MOST_POINTS - len(points), free)


def track_corners(video: Iterable[np.ndarray], allowed: np.ndarray | None = None) -> np.ndarray:
    """Lost points are replaced as the video goes on. They are kept only where `allowed`, (T, H, W) bool, is set."""
    rows, before, total = [], None, 0
    numbers, points = np.empty(0, int), np.empty((0, 2), np.float32)
    for index, frame in enumerate(video):
        grey = working_grey(frame)
        if before is not None:
            points, kept = follow(before, grey, points)
            if allowed is not None:
                kept &= sample(allowed[index], points + 0.5, (grey.shape[1], grey.shape[0]))
            numbers, points = numbers[kept], points[kept]
        if len(points) < 0.85 * MOST_POINTS:
            new = _new_corners(grey, points, None if allowed is None else allowed[index])
            numbers, points = np.append(numbers, total + np.arange(len(new))), np.vstack([points, new])
            total += len(new)
        rows.append((numbers, (points + 0.5) * working_pixel(frame.shape[1], frame.shape[0])))
        before = grey
    tracks = np.full((len(rows), total, 2), np.nan, np.float32)
    for row, (numbers, points) in zip(tracks, rows, strict=True):
        row[numbers] = points
    return tracks[:, is_seen(tracks).sum(axis=0) > 1]


def track_points(video: np.ndarray, queries: np.ndarray) -> np.ndarray:
    """The tracks of (N, 2) pixels of frame 0. A lost point stays lost."""
    pixel = working_pixel(video.shape[2], video.shape[1])
    tracks = np.full((len(video), len(queries), 2), np.nan, np.float32)
    tracks[0], before = queries, working_grey(video[0])
    for index in range(1, len(video)):
        alive, grey = np.flatnonzero(is_seen(tracks[index - 1])), working_grey(video[index])
        points, kept = follow(before, grey, tracks[index - 1, alive] / pixel - 0.5)
        tracks[index, alive[kept]], before = (points[kept] + 0.5) * pixel, grey
    return tracks


def is_seen(tracks: np.ndarray) -> np.ndarray:
    return ~np.isnan(tracks[..., 0])


def sample(values: np.ndarray, pixels: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    """An (h, w) map that spans a picture of `size`, at (N, 2) of that picture's pixels."""
    last = np.array(values.shape[1::-1]) - 1
    columns, rows = np.clip(pixels / size * (last + 1), 0, last).astype(int).T
    return values[rows, columns]
