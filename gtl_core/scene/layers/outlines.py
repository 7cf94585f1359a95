"""Where one thing passes before another, by the depth alone."""

from __future__ import annotations

from dataclasses import dataclass, replace

import cv2
import numpy as np

from ..model import SKY
from .maps import nearest_in, square

LEAST_JUMP = 0.06  # of the scene's span; a smaller step stretches, which shows less than a cut would
LEAST_RAMP = 0.16  # the same for a network's steps, which stretch over more pixels
OPENING = 0.1  # over this much more, the two sides part gradually, since an outline that ends at once leaves a flap
LEAST_SPAN = 0.3  # of the median; in a flatter scene, steps are noise
WIDEST_RAMP = 0.01  # of the longer side, to each side of an outline
SETTLED = 0.03  # of the span, over three pixels
SHORTEST, SURE_JUMP = 0.015, 0.25  # of the longer side, and of the span: a shorter and lower step is noise
MISPLACED = 0.003  # of the longer side: how far past its ramp a network's outline may lie from the picture's


def span_of(inverse: np.ndarray) -> float:
    """The range of a scene's inverse depth, by which its moves are sized."""
    low, middle, high = np.percentile(inverse[::3, ::3], (2, 50, 98))
    return float(max(high - low, LEAST_SPAN * middle))


def _range_within(values: np.ndarray, radius: int) -> np.ndarray:
    return cv2.morphologyEx(values, cv2.MORPH_GRADIENT, square(radius))


def ramp_of(inverse: np.ndarray) -> int:
    """How many pixels to each side of an outline the depth takes to settle: 1 if it was measured, more of a network."""
    span, widest = span_of(inverse), max(1, round(WIDEST_RAMP * max(inverse.shape)))
    step, whole = _range_within(inverse, 1), _range_within(inverse, widest)
    steepest = (step == cv2.dilate(step, square(2))) & (whole > 3 * LEAST_JUMP * span) & (step * widest > 1.5 * whole)
    steepest &= cv2.erode(inverse, square(1)) > 2 / SKY  # a sky that was masked is sharp in any depth
    if not steepest.any():
        return 1
    width = 2 * np.quantile(whole[steepest] / step[steepest], 0.4)
    return int(np.clip(round(1.3 * (width - 1)), 1, widest))


@dataclass(frozen=True)
class Outlines:
    """N points, each on the near side of a step in the depth, and how every pixel lies to the nearest of them."""

    ramp: int  # px, as `ramp_of` gives it
    points: np.ndarray  # (N, 2) x and y
    inward: np.ndarray  # (N, 2) unit vectors towards the near side
    near: np.ndarray  # (N,) inverse depth on each side, past the ramp
    far: np.ndarray
    closed: np.ndarray  # (N,) from 0 to 1: how far the sides keep the network's ramp
    nearest: np.ndarray  # (H, W) which point
    inside: np.ndarray  # (H, W) px from the outline: above 0 on its near side, and below on its far side
    on_ramp: np.ndarray  # (H, W) bool: all but what is surely the far side

    @classmethod
    def of(cls, inverse: np.ndarray, span: float, ramp: int) -> Outlines | None:
        least_jump = LEAST_JUMP if ramp == 1 else LEAST_RAMP
        near, far = cv2.dilate(inverse, square(ramp)), cv2.erode(inverse, square(ramp))
        middle = (near + far) / 2
        # A slope, such as a floor's, changes as much all around. A step stands out.
        jump = cv2.morphologyEx(near - far, cv2.MORPH_TOPHAT, square(2 * ramp + 1))
        crossing = (inverse > middle) & (cv2.erode(inverse, square(1)) <= middle) & (jump > least_jump * span)
        _, labels, boxes, _ = cv2.connectedComponentsWithStats(crossing.view(np.uint8))
        crossing &= (boxes[:, 2:4].max(axis=1) >= SHORTEST * max(inverse.shape))[labels] | (jump > SURE_JUMP * span)
        if not crossing.any():
            return None
        smooth = cv2.GaussianBlur(inverse, (0, 0), ramp / 2 + 0.5)
        slopes = np.stack([cv2.Sobel(smooth, -1, *order)[crossing] for order in ((1, 0), (0, 1))], axis=1)
        distance, nearest = nearest_in(crossing)
        middle, settled = middle[crossing], _range_within(inverse, 1) < SETTLED * span
        # In a narrow gap the ramps of both sides meet, so the far side is the closest place where depth has settled.
        farthest, plateaus = far[crossing], np.where(settled, inverse, np.inf)
        for radius in (6 * ramp, 3 * ramp, 2 * ramp - 1) if ramp > 1 else ():
            found = cv2.erode(plateaus, square(radius))[crossing]
            farthest = np.where(found < far[crossing] + SETTLED * span, found, farthest)
        inside = np.where(inverse > middle[nearest], distance + 0.5, 0.5 - distance)
        outlines = cls(
            ramp,
            np.argwhere(crossing)[:, ::-1].astype(np.float32),
            slopes / (np.linalg.norm(slopes, axis=1, keepdims=True) + 1e-12),
            near[crossing],
            farthest,
            np.clip(1 - (jump[crossing] / span - least_jump) / OPENING, 0, 1) * (ramp > 1),
            nearest,
            inside,
            (inside > 1 - 2 * ramp) | (inside > -4 * ramp) & ~settled & (ramp > 1),
        )
        # Straight across, since a third and nearer thing may stand close by.
        across = [outlines.beside(inverse, inward) for inward in np.linspace(0, 1.6 * ramp, 5)]
        return replace(outlines, near=np.max(across, axis=0)) if ramp > 1 else outlines

    @property
    def inner(self) -> float:
        """How many pixels inside the depth's outline the true one may lie."""
        return self.ramp + 0.6 + (self.ramp > 1) * MISPLACED * max(self.inside.shape)

    @property
    def outer(self) -> float:
        """And outside it, where a network misses hair."""
        return 2 * self.inner

    def evened(self, values: np.ndarray) -> np.ndarray:
        """(N,) inverse depths, each the median of those along the outline around it."""
        return np.median([values[self.beside(self.nearest, 0, way * self.ramp)] for way in range(-3, 4)], axis=0)

    def beside(self, values: np.ndarray, inward: float, along: float = 0) -> np.ndarray:
        """(N, ...) a map's values this many pixels from each point."""
        places = self.points + inward * self.inward + along * self.inward[:, ::-1] * (1, -1)
        x, y = np.clip(np.rint(places), 0, np.array(values.shape[1::-1]) - 1).astype(int).T
        return values[y, x]
