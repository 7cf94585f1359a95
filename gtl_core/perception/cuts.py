"""Where one take ends and another begins."""

import cv2
import numpy as np

from .tracks import corners, follow

THUMBNAIL = 192  # px, the longer side
SLIGHT_CHANGE = 8  # mean grey levels; less than this is never a cut
CARRIED_OVER = 0.12  # of the points; a fast move still keeps more


def thumbnail(frame: np.ndarray) -> np.ndarray:
    scale = THUMBNAIL / max(frame.shape[:2])
    return cv2.resize(cv2.cvtColor(frame, cv2.COLOR_RGB2GRAY), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def is_cut(before: np.ndarray, after: np.ndarray) -> bool:
    """Of two thumbnails. Colour alone would miss a cut within one room, and take a fast pan for one."""
    if before.shape != after.shape:
        return True
    if cv2.absdiff(before, after).mean() < SLIGHT_CHANGE:
        return False
    points = corners(before, 150)
    there, kept = follow(before, after, points)
    alike = [_likeness(before, after, *pair) > 0.7 for pair in zip(points[kept], there[kept], strict=True)]
    return sum(alike) <= CARRIED_OVER * len(points)


def _likeness(before: np.ndarray, after: np.ndarray, start: np.ndarray, end: np.ndarray) -> float:
    patches = [cv2.getRectSubPix(grey, (15, 15), point.tolist()) for grey, point in ((before, start), (after, end))]
    return float(cv2.matchTemplate(*patches, cv2.TM_CCOEFF_NORMED)[0, 0])
