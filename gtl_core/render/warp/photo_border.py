"""Past a photo's border lies its outer strip, mirrored, and sheared so that lines go straight on."""

import math

import cv2
import numpy as np
from scipy.ndimage import uniform_filter1d

from .pyramid import sampled

MARGIN = 0.1  # of the longer side: how far past the frame the sheets go on
STRIP = 0.02  # and how much of the photo is mirrored to and fro; a wider strip would show things twice
STEEPEST = 1.5  # of a line that is carried on
LOOKED_AT = 6  # cells from the border, in which lines are found
SPREAD = 1.5  # a slope is averaged over this many times the distance from the border, so that the shear never folds


def _shifts(grey: np.ndarray, margin: int) -> np.ndarray:
    """(2, H, margin) how far right and down from the mirror image to read, in the columns left of a picture."""
    by_x, by_y = (cv2.Scharr(grey[:, : LOOKED_AT + 2], cv2.CV_32F, *order)[:, 1:-1] for order in ((1, 0), (0, 1)))
    # Faint grain counts nearly as much as one strong edge. A line along the border says nothing.
    weights = 1 / (np.hypot(by_x, by_y) + 100)
    tensor = np.stack([(weights * by_y * other).sum(axis=1) for other in (by_x, by_y)])
    rows, shifts, strip = np.arange(len(grey)), [], STRIP * max(grey.shape)
    for distance in np.arange(margin) + 0.5:
        box = 7 + 2 * round(SPREAD * distance)
        both, down = uniform_filter1d(uniform_filter1d(tensor, box), box)
        slopes = np.clip(-both / (down + 20), -STEEPEST, STEEPEST)
        inside = strip - abs(distance % (2 * strip) - strip)
        down = (distance + inside) * np.interp(rows + distance * slopes, rows, slopes)
        shifts.append([np.full_like(down, distance - inside), down])
    return np.stack(shifts[::-1], axis=-1).astype(np.float32)


class Border:
    """Of a picture whose pixels are the sheets' cells."""

    def __init__(self, picture: np.ndarray) -> None:
        grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
        self._height, self._width = grey.shape
        self.margin = margin = math.ceil(MARGIN * max(grey.shape))
        shifts = np.zeros((2, self._height + 2 * margin, self._width + 2 * margin), np.float32)
        if min(grey.shape) > 2 * LOOKED_AT:
            for own, turned in ((grey, shifts), (grey.T, shifts[::-1].transpose(0, 2, 1))):
                for way in (1, -1):
                    side = _shifts(np.ascontiguousarray(own[:, ::way]), margin)
                    side[0] *= way
                    side = np.pad(side, [(0, 0), (margin, margin), (0, 0)], "edge")
                    turned[..., ::way][..., :margin] += side
        self._shifts = cv2.merge(list(shifts))
        self._places = self._shifts + np.indices(shifts.shape[1:], np.float32)[::-1].transpose(1, 2, 0) - margin

    def is_past(self, x: np.ndarray, y: np.ndarray) -> np.ndarray:
        return (x < 0) | (x > self._width) | (y < 0) | (y > self._height)

    def padded(self, values: np.ndarray) -> np.ndarray:
        """A map of the cells, with the margin around it."""
        return cv2.remap(values, self._places, None, cv2.INTER_NEAREST, borderMode=cv2.BORDER_REFLECT)

    def shear(self, x: np.ndarray, y: np.ndarray, is_past: np.ndarray) -> None:
        """Moves the places that are past the border to where the plain mirror image shows what they should."""
        if is_past.any():
            places = (values[is_past] + (self.margin - 0.5) for values in (x, y))
            shifts = sampled(self._shifts, next(places), next(places), cv2.BORDER_REPLICATE)
            x[is_past] += shifts[:, 0]
            y[is_past] += shifts[:, 1]
