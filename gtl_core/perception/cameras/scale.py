"""Metres for a camera that was solved up to scale (A.2)."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from ...geometry import lens
from ...host import cancellable
from ...metrics.camera import reach
from ...notes import Note
from ...scene.depth import is_known
from ...scene.video import Frames
from ..tracks import sample
from .solve import NOMINAL_DEPTH, Solve

TRIM = 0.2  # of the ratios, at each end
PAIRS = 2000  # a frame
FEWEST_POINTS = 8
FARTHEST = 500.0  # m; beyond this is sky


def _trimmed(values: np.ndarray) -> np.ndarray:
    cut = int(TRIM * len(values))
    return np.sort(values)[cut : len(values) - cut]


def pair_ratio_scale(frames: Iterable[tuple[np.ndarray, np.ndarray]]) -> float | None:
    """Metres a unit, from each frame's (N, 3) points in those units and the same points in metres.

    The second trim is of all the ratios left, not of one mean a frame. A bad point spoils every pair that it is
    in, so 15% of bad points leave some bad ratios in every frame, which only this removes.
    """
    random, kept = np.random.default_rng(0), []
    for unscaled, metric in cancellable(frames):
        if len(unscaled) >= FEWEST_POINTS:
            one, other = random.integers(len(unscaled), size=(2, PAIRS))
            units, metres = (np.linalg.norm(points[one] - points[other], axis=1) for points in (unscaled, metric))
            kept.append(_trimmed(metres[units > 0] / units[units > 0]))
    ratios = np.concatenate([np.empty(0), *kept])
    return float(_trimmed(ratios).mean()) if ratios.size else None


def in_metres(solve: Solve, depth: Frames | None) -> Solve:
    """`depth` is (D, h, w) metres, of the first D frames. Without it, the solve stays marked as not metric."""
    if solve.metric:
        return solve
    pairs = []
    for (pixels, points), intrinsics, values in zip(
        solve.landmarks, solve.lenses, () if depth is None else depth, strict=False
    ):
        metres = sample(values, pixels, solve.size).astype(float)
        known = is_known(metres) & (metres < FARTHEST)
        pairs.append((points[known], lens.unproject(intrinsics, pixels[known], metres[known])))
    if scale := pair_ratio_scale(pairs):
        return replace(solve.scaled(scale), metric=True)
    cause = "there is no depth in metres" if depth is None else "the depth is unknown at the tracked points"
    return solve.at_distance(NOMINAL_DEPTH).noting(Note(f"Scale could not be measured: {cause}."))


def agreeing_with(solve: Solve, depth: np.ndarray) -> np.ndarray:
    """A network's (T, h, w) depth without its flicker: each map at the scale that the solve's points give it."""
    frames, logarithms = [], []
    for frame, ((pixels, points), values) in enumerate(zip(solve.landmarks, depth, strict=False)):
        metres = sample(values, pixels, solve.size).astype(float)
        if (known := is_known(metres) & (metres < FARTHEST)).sum() >= FEWEST_POINTS:
            frames.append(frame)
            logarithms.append(np.median(np.log(points[known, 2] / metres[known])))
    if not frames:
        return depth
    unit = 0 if reach(solve.camera_to_world) else np.median(logarithms)  # without travel, the points have none
    return depth * np.exp(np.interp(range(len(depth)), frames, logarithms) - unit).astype(np.float32)[:, None, None]
