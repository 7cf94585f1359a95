"""A depth model's map of a generated frame, brought into the metres of the scene that is already known."""

from dataclasses import dataclass

import cv2
import numpy as np

from ..scene.depth import is_known
from ..scene.model import SKY

FEWEST_PIXELS = 32  # known in both maps
MOST_SAMPLES = 4000
NOISE = 0.02  # of the depth; a pixel that misses by much more is an outlier
REWEIGHTINGS = 12
CLEARLY_BETTER = 0.7  # of the error of a scale alone, below which a shift is believed
LEAST_RELIEF = 1.1  # far over near; over a flatter part, a shift would only fit the noise away
LOCAL_REACH = 0.08  # of the longer side: how far the remaining error is spread
LARGEST_LOCAL_ERROR = 0.25  # a larger one is another surface, and not an error of depth
LOCAL_SIDE = 64  # px, at which that is worked out


@dataclass(frozen=True)
class AffineFit:
    """depth ** power = scale * estimate ** power + shift.

    MoGe's relative depth is off by a shift in depth (a power of 1), and Depth Anything's by one in inverse depth (-1).
    """

    power: int
    scale: float
    shift: float

    @classmethod
    def of(cls, estimate: np.ndarray, known: np.ndarray, power: int) -> "AffineFit":
        """To (N,) depths, by iteratively reweighted least squares on the relative error, with Cauchy's weights."""
        design = np.stack([estimate**power, np.ones_like(estimate)], axis=1) / known[:, None] ** power
        weights = np.ones(len(known))
        for _ in range(REWEIGHTINGS):
            solution = np.linalg.lstsq(design * weights[:, None], weights, rcond=None)[0]
            errors = np.abs(design @ solution - 1)
            weights = 1 / np.sqrt(1 + (errors / max(float(np.median(errors)), NOISE / 10)) ** 2)
        return cls(power, *solution)

    def __call__(self, estimate: np.ndarray) -> np.ndarray:
        """What the shift takes past infinity is sky, and what it takes behind the camera is unknown."""
        fitted = self.scale * estimate**self.power + self.shift
        return np.clip(fitted, 0, SKY) if self.power == 1 else 1 / np.maximum(fitted, 1 / SKY)

    def error(self, estimate: np.ndarray, known: np.ndarray) -> float:
        return float(np.minimum(np.abs(self(estimate) / known - 1), 5 * NOISE).mean())

    def leaves_relief(self, estimate: np.ndarray) -> bool:
        near, far = self(np.percentile(estimate, (2, 98)))
        return bool(far > LEAST_RELIEF * near)


def aligned_depth(estimate: np.ndarray, known: np.ndarray) -> np.ndarray | None:
    """(H, W) m, or None if the two maps share too little. Infinity in `estimate` is sky, and 0 in `known` is a hole."""
    measured = is_known(estimate)
    shared = measured & (known > 0) & (known < SKY / 2)
    if shared.sum() < FEWEST_PIXELS:
        return None
    stride = shared.sum() // MOST_SAMPLES + 1
    fit = _best_fit(estimate[shared][::stride].astype(float), known[shared][::stride].astype(float))
    depth = np.where(estimate == np.inf, SKY, 0).astype(np.float32)
    depth[measured] = fit(estimate[measured].astype(float))
    return depth * _local_correction(depth, known, shared & (depth > 0))


def scaled_depth(estimate: np.ndarray, median: float) -> np.ndarray:
    """For a map that shares nothing with the known scene: at the scale that gives it this median, in metres."""
    measured = is_known(estimate)
    scale = median / np.median(estimate[measured]) if measured.any() else 1
    return np.clip(np.nan_to_num(estimate * scale, posinf=SKY), 0, SKY).astype(np.float32)


def _best_fit(estimate: np.ndarray, known: np.ndarray) -> AffineFit:
    """Where the shared part is one flat wall, any shift fits and would spoil the rest, so a shift must fit better."""
    scale_alone = AffineFit(1, float(np.median(known / estimate)), 0)
    bar = CLEARLY_BETTER * scale_alone.error(estimate, known)
    shifted = [AffineFit.of(estimate, known, power) for power in (1, -1)]
    believed = [fit for fit in shifted if fit.leaves_relief(estimate) and fit.error(estimate, known) < bar]
    return min(believed, key=lambda fit: fit.error(estimate, known), default=scale_alone)


def _local_correction(depth: np.ndarray, known: np.ndarray, shared: np.ndarray) -> np.ndarray:
    """(H, W) smooth factors that make new surfaces meet the known ones. Far from those, they fade to 1."""
    errors = np.log(np.divide(known, depth, out=np.ones_like(depth), where=shared))
    weights = (shared & (np.abs(errors) < LARGEST_LOCAL_ERROR)).astype(np.float32)
    size = [max(1, round(side * LOCAL_SIDE / max(depth.shape))) for side in depth.shape[::-1]]
    total, weight = (
        cv2.GaussianBlur(cv2.resize(values, size, interpolation=cv2.INTER_AREA), (0, 0), LOCAL_REACH * LOCAL_SIDE)
        for values in (errors * weights, weights)
    )
    return np.exp(cv2.resize(total / (weight + 0.02), depth.shape[::-1]))
