"""A plate's picture at several resolutions, so that it neither aliases from afar nor blurs from close by."""

import math
from collections.abc import Callable
from threading import Lock

import cv2
import numpy as np

from ...geometry import lens
from ...scene.plate import PixelGrid, Plate

COARSEST = -5  # levels are powers of two
SHARP_ENOUGH = 0.15  # of a level: a picture that is enlarged no more than this needs no finer one
LONGEST = 2**15 - 2  # px: the longest side that OpenCV takes
ROW = 4096  # it takes places as a picture, so a long list of them is laid out in rows


def sampled(picture: np.ndarray, x: np.ndarray, y: np.ndarray, border: int = cv2.BORDER_REFLECT) -> np.ndarray:
    """Bilinear, at float32 places of any one shape. Pixel centres are whole numbers."""
    if max(picture.shape) > LONGEST:  # of such a panorama, only the stretch that is looked at
        top, left = (int(max(np.median(places) - LONGEST / 2, 0)) for places in (y, x))
        top, left = min(top, len(picture) - 1), min(left, picture.shape[1] - 1)
        return sampled(picture[top : top + LONGEST, left : left + LONGEST], x - left, y - top, border)
    if x.ndim == 2 and x.size and max(x.shape) <= LONGEST:
        return cv2.remap(picture, x, y, cv2.INTER_LINEAR, borderMode=border)
    rows = np.zeros((2, x.size // ROW + 1, min(x.size + 1, ROW)), np.float32)
    rows.reshape(2, -1)[:, : x.size] = x.ravel(), y.ravel()
    values = sampled(picture, rows[0], rows[1], border).reshape(rows[0].size, -1)
    return values[: x.size].reshape(x.shape + picture.shape[2:])


class Pyramid:
    """Level 0 has the pixels of the lens `intrinsics`, so a frame with that lens shows the picture unchanged.

    Each level above has twice as many across, up to the plate's own. `picture_on` makes a level when it is needed.
    """

    def __init__(
        self, plate: Plate, intrinsics: np.ndarray, picture_on: Callable[[PixelGrid], list[np.ndarray]]
    ) -> None:
        self._plate, self._intrinsics, self._picture_on = plate, intrinsics, picture_on
        self._finest = max(0.0, math.log2(plate.intrinsics[0, 0] / intrinsics[0, 0]))
        self._levels: dict[float, tuple[PixelGrid, list[np.ndarray]]] = {}
        self._lock = Lock()

    def grid(self, level: float) -> PixelGrid:
        if 0 < self._finest <= level:
            return self._plate.grid_for(self._plate.intrinsics)
        return self._plate.grid_for(lens.pinhole(2**level, 2**level, 0, 0) @ self._intrinsics)

    def _level(self, level: float) -> tuple[PixelGrid, list[np.ndarray]]:
        with self._lock:
            if level not in self._levels:
                self._levels[level] = (grid := self.grid(level)), self._picture_on(grid)
            return self._levels[level]

    def _blend_for(self, magnification: float) -> list[tuple[float, float]]:
        """The one or two levels for a frame that shows level 0 this much larger, and their weights."""
        wanted = min(max(math.log2(magnification), COARSEST), self._finest)
        lower = math.floor(wanted + 1e-6)
        upper = min(lower + 1, self._finest)
        share = (wanted - lower) / (upper - lower) if upper > lower else 0
        # The finer level takes over early: a little aliasing shows less than the blur of enlarging the coarser one.
        share = min(max((share - SHARP_ENOUGH) / (0.5 - SHARP_ENOUGH), 0), 1)
        return [(level, weight) for level, weight in ((lower, 1 - share), (upper, share)) if weight > 1 / 255]

    def colors(
        self, grid: PixelGrid, magnification: float, x: np.ndarray, y: np.ndarray, which: int = 0, enlarged: int = 1
    ) -> np.ndarray:
        """One of the pictures, at places on `grid`. A map of places may first be `enlarged` a whole number of times."""
        colors, (levels, weights) = [], zip(*self._blend_for(magnification), strict=True)
        for level in levels:
            own_grid, pictures = self._level(level)
            (scale_x, _, left), (_, scale_y, top), _ = (own_grid.intrinsics @ np.linalg.inv(grid.intrinsics)).tolist()
            places = [x * scale_x + (left - 0.5), y * scale_y + (top - 0.5)]
            if enlarged > 1:
                places = [cv2.resize(values, None, fx=enlarged, fy=enlarged) for values in places]
            colors.append(sampled(pictures[which], places[0], places[1]))
        return colors[0] if len(colors) == 1 else cv2.addWeighted(colors[0], weights[0], colors[1], weights[1], 0)
