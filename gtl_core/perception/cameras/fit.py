"""How well a camera path explains a clip's evidence. Every solver's answer is measured in this one way."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from ...metrics.camera import reach
from .. import progress
from ..tracks import Seen, working_pixel
from .adjustment import CameraModel, reduced_system, solved
from .background import spread
from .bundle import CAMERA_PARAMETERS, FOCAL, SHIFT, TURN, Bundle, Observations
from .evidence import INLIER, Evidence, rows_by_frame
from .reconstruction import initial_bundle, refined, track_errors, without_outliers

CLOSELY = 0.5  # working px
STEADY = 0.02  # of the picture's longer side; the most that a point wanders under a locked-off camera
MOST_VOTES = 16  # of a steady track on the picture's drift: one for each keyframe that it lasts
DEPTH_TOLERANCE, ESTIMATE_TOLERANCE = 0.15, 0.4  # the share by which a point's depth may differ from the supplied one
LENS_SPREAD = 0.5  # the standard deviation of the logarithm of the focal lengths that people film with
JUDGED_KEYFRAMES = 16
LEAST_NOISE = 0.05  # working px
CORRELATION = 5.0  # tracks drift, and neighbours drift together, so errors are this many times what least squares says


@dataclass(frozen=True, eq=False)
class Fit:
    evidence: Evidence
    model: CameraModel
    bundle: Bundle  # of the keyframes

    @classmethod
    def of(cls, evidence: Evidence, model: CameraModel, start: Bundle | None = None) -> Fit:
        """The best path under this model, from `start` if another solver has given one."""
        with progress.step(0.4):
            start = start or initial_bundle(evidence, model)
        return cls(evidence, model, refined(start, evidence, model))

    @cached_property
    def observed(self) -> Observations:
        return self.evidence.in_frames(self.evidence.keys)

    @cached_property
    def errors(self) -> np.ndarray:
        """(N,) px, for each track."""
        return track_errors(self.bundle, self.observed)

    @cached_property
    def _depth_ratios(self) -> np.ndarray:
        """(M,) the logarithm of supplied over fitted depth; NaN where none is supplied."""
        given = self.evidence.depth_given[np.isin(self.evidence.observed.frame, self.evidence.keys)]
        fitted = np.maximum(self.bundle.predicted(self.observed)[:, 2], 1e-6)
        return np.where(given, np.log(fitted / self.observed.measured[:, 2]), np.nan)

    @cached_property
    def inliers(self) -> np.ndarray:
        """(N,) bool: the tracks that it explains."""
        return self.errors < INLIER

    @property
    def _steady_error(self) -> float:
        return STEADY * max(self.evidence.size) / working_pixel(*self.evidence.size)

    @cached_property
    def steady(self) -> np.ndarray:
        """(N,) bool: the tracks that it roughly explains. Shadows drag the faint marks of a bare wall about."""
        return self.errors < self._steady_error

    @cached_property
    def scenery(self) -> np.ndarray:
        """(N,) bool: the inliers or, for a locked-off camera, the steady tracks, unless their steps add up to a pan."""
        if self.model.turn:
            return self.inliers
        own = self.observed.where(self.steady[self.observed.point])
        votes = np.bincount(own.point).clip(max=MOST_VOTES)  # a subject's tracks are steady only while they are short
        frames = (Seen(own.point[rows], own.measured[rows, :2]) for rows in rows_by_frame(own.frame, len(self.zoom)))
        pairs = [(before.also_in(after), after.also_in(before)) for before, after in pairwise(frames)]
        steps = [np.repeat(after.pixels - before.pixels, votes[after.numbers], axis=0) for before, after in pairs]
        if not all(map(len, steps)):
            return self.inliers
        drift = np.linalg.norm(np.cumsum([np.median(step, axis=0) for step in steps], axis=0), axis=1)
        return self.steady if drift.max() < self._steady_error else self.inliers

    def area(self, tracks: np.ndarray) -> float:
        """The share of the picture, over the clip, that these (N,) bool tracks stand for."""
        return float(np.average(tracks[self.observed.point], weights=self.observed.weight))

    @cached_property
    def support(self) -> float:
        """The share of the picture that it explains. Half is for explaining it closely, since a turn mimics a short
        move past a distant scene to a pixel or so."""
        return (self.area(self.inliers) + self.area(self.inliers & (self.errors < CLOSELY))) / 2

    def coverage_of(self, tracks: np.ndarray) -> float:
        """How much of the tracked part of the picture these (N,) bool tracks range over, on average."""
        shares = []
        for rows in rows_by_frame(self.observed.frame, len(self.bundle.cameras)):
            own = self.observed.where(rows)
            pixels = own.measured[:, :2]
            shares.append(spread(pixels[tracks[own.point]]) / max(spread(pixels), 1))
        return float(np.mean(shares))

    @property
    def zoom(self) -> np.ndarray:
        """(K,) the logarithm of the magnification since frame 0, beyond any that was given."""
        logarithms = np.log(self.bundle.focals / self.evidence.focals[self.evidence.keys])
        return logarithms - logarithms[0]

    @property
    def reach(self) -> float:
        return reach(self.bundle.cameras)

    @cached_property
    def depth_drift(self) -> float:
        """The share by which whole frames are nearer or farther than the supplied depth says, as a root mean square."""
        usable = np.isfinite(self._depth_ratios) & self.inliers[self.observed.point]
        frames, ratios = self.observed.frame[usable], self._depth_ratios[usable]
        by_frame = (ratios[rows] for rows in rows_by_frame(frames, len(self.bundle.cameras)))
        medians = [np.median(own) for own in by_frame if own.size]
        return float(np.sqrt(np.mean(np.square(medians)))) if medians and self.evidence.has_depth else 0.0

    @cached_property
    def depth_conflict(self) -> float:
        """The share of the inliers' supplied depths that their parallax contradicts."""
        ratios = self._depth_ratios[np.isfinite(self._depth_ratios) & self.inliers[self.observed.point]]
        if not ratios.size:
            return 0.0
        if self.evidence.has_estimate:
            return float(np.mean(np.abs(ratios - np.median(ratios)) > ESTIMATE_TOLERANCE))
        return float(np.mean(np.abs(ratios) > DEPTH_TOLERANCE))

    @cached_property
    def noise(self) -> float:
        """The typical reprojection error of the inliers, in working pixels."""
        errors = self.bundle.reprojection_errors(self.observed)[self.inliers[self.observed.point]]
        return max(float(np.sqrt(np.mean(errors**2))), LEAST_NOISE) if errors.size else INLIER

    def _without_scale(self, changes: np.ndarray) -> np.ndarray:
        """(8K, F) changes of the cameras, less what only scales the path. An unknown scale is no error of its shape."""
        scaling = np.zeros((len(self.bundle.cameras), CAMERA_PARAMETERS))
        scaling[:, SHIFT] = self.bundle.cameras[:, :3, 3]
        direction = scaling.ravel() / max(float(np.linalg.norm(scaling)), 1e-12)
        return changes - np.outer(direction, direction @ changes)

    @cached_property
    def deviations(self) -> np.ndarray:
        """(J, 8): the standard deviation of some keyframes' parameters, from the curvature of the cost."""
        count = len(self.bundle.cameras)
        system = reduced_system(self.bundle, without_outliers(self.bundle, self.evidence), INLIER, 0)
        if not (basis := self.model.basis(count)).shape[1]:
            return np.zeros((1, CAMERA_PARAMETERS))
        information = (basis.T @ system.matrix @ basis / (CORRELATION * self.noise) ** 2).tocsc()
        if self.model.lens:
            information[-1, -1] += LENS_SPREAD**-2
        judged = np.unique(np.linspace(0, count - 1, JUDGED_KEYFRAMES).round())
        asked = np.kron(np.arange(count)[:, None] == judged, np.eye(CAMERA_PARAMETERS))
        if self.model.travel and not self.evidence.has_depth:
            asked = self._without_scale(asked)
        asked = basis.T @ asked
        variances = (asked * solved(information, asked)).sum(axis=0)
        return np.sqrt(np.abs(variances)).reshape(-1, CAMERA_PARAMETERS)

    @property
    def rotation_deviation(self) -> float:
        """Degrees, averaged over the keyframes."""
        return float(np.degrees(np.linalg.norm(self.deviations[:, TURN], axis=1).mean()))

    @property
    def position_deviation(self) -> float:
        return float(np.linalg.norm(self.deviations[:, SHIFT], axis=1).mean())

    @property
    def lens_deviation(self) -> float:
        """As a share of the focal length."""
        return float(self.deviations[0, FOCAL])
