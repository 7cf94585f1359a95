"""What a clip shows of its camera: tracks and depth, by which every solver's answer is fitted or judged."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from ...errors import InputError
from ...geometry import lens
from ...host import cancellable, check_cancelled
from ...scene.depth import is_known
from ..tracks import cell_numbers, is_seen, sample, working_pixel
from .background import background_share
from .bundle import Bundle, Observations
from .solve import NOMINAL_DEPTH, Landmarks

KEYFRAMES = 12  # about this many, or more where points are soon lost
KEPT_SHARE = 0.55  # of a keyframe's points that the next one should still see
FEWEST_POINTS = 8
MOST_UNUSABLE = 1 / 3  # of the frames; more leave too much of the move to be guessed
DEPTH_ERROR = 0.02  # a supplied depth that is off by this share costs as much as a pixel
GUESS_ERROR = 10.0  # the same for the guess that keeps points without parallax at a typical depth
INLIER = 1.5  # working px; the most that a track may stray from its point
SPARSE_CELL = 4  # points; a cell with fewer is not trusted with a whole cell's weight


@dataclass(frozen=True)
class Evidence:
    """Tracks as the adjuster takes them: in square working pixels, from the principal point."""

    observed: Observations  # weighted by area, so that a richly textured subject counts for no more than it covers
    depth_given: np.ndarray  # (M,) bool; elsewhere the measured depth is a weak guess
    background: np.ndarray  # (N,) from 0 to 1, for each point
    usable: np.ndarray  # the frames that show the camera; a black or garbled one does not
    keys: np.ndarray  # the frames that are adjusted together; the others are placed one by one
    intrinsics: np.ndarray  # (T, 3, 3), known or guessed
    size: tuple[int, int]

    @classmethod
    def of(
        cls, tracks: np.ndarray, size: tuple[int, int], intrinsics: np.ndarray, depth: np.ndarray | None
    ) -> Evidence:
        usable = _usable_frames(is_seen(tracks))
        keys = _keyframes(is_seen(tracks), usable)
        tracks = tracks[:, is_seen(tracks[keys]).sum(axis=0) > 1]
        check_cancelled()
        frame, point = np.nonzero(is_seen(tracks))
        pixels = tracks[frame, point].astype(float)
        plane = lens.unproject(intrinsics[frame], pixels)[:, :2] * intrinsics[frame, :1, 0] / working_pixel(*size)

        metres = np.zeros(len(frame))
        for values, rows in zip(() if depth is None else depth, _rows_by_frame(frame, len(tracks)), strict=False):
            metres[rows] = sample(values, pixels[rows], size)
        given = is_known(metres) & (is_known(metres).sum() >= FEWEST_POINTS)
        typical = np.median(metres[given]) if given.any() else NOMINAL_DEPTH
        metres = np.where(given, metres, typical)
        # A point's depths in successive frames share their error, so together they count as one.
        errors = np.where(given, DEPTH_ERROR * np.sqrt(np.bincount(point, given)[point]), GUESS_ERROR)
        depth_weight = np.minimum(metres, 3 * typical) / errors

        measured = np.column_stack([plane, 1 / metres])
        observed = Observations(frame, point, measured, depth_weight, _area_weights(frame, pixels, size))
        distances = np.bincount(point, metres) / np.bincount(point)
        background = background_share(tracks[usable] / working_pixel(*size), distances)
        return cls(observed, given, background, usable, keys, intrinsics, size)

    @property
    def count(self) -> int:
        """Of points."""
        return len(self.background)

    @property
    def has_depth(self) -> bool:
        return bool(self.depth_given.any())

    @property
    def focals(self) -> np.ndarray:
        return self.intrinsics[:, 0, 0] / working_pixel(*self.size)

    def weighted(self, factors: np.ndarray) -> Evidence:
        """With each point's weight multiplied by its one of (N,) factors."""
        weight = self.observed.weight * factors[self.observed.point]
        return replace(self, observed=replace(self.observed, weight=weight))

    def in_frames(self, frames: np.ndarray) -> Observations:
        """Numbered by their place among these rising frames."""
        starts, stops = (np.searchsorted(self.observed.frame, frames, side) for side in ("left", "right"))
        observed = self.observed.where(np.concatenate(list(map(np.arange, starts, stops))))
        return replace(observed, frame=np.searchsorted(frames, observed.frame))

    def lenses(self, bundle: Bundle) -> np.ndarray:
        factor = bundle.focals / self.focals
        return self.intrinsics @ lens.pinhole(factor, factor, 0, 0)

    def landmarks(self, bundle: Bundle) -> tuple[Landmarks, ...]:
        predicted = bundle.predicted(self.observed)
        check_cancelled()
        good = (bundle.reprojection_errors(self.observed) < INLIER) & (predicted[:, 2] > 0)
        frame, predicted = self.observed.frame[good], predicted[good]
        rays = np.column_stack([predicted[:, :2] / bundle.focals[frame, None], np.ones(len(frame))])
        points = rays / predicted[:, 2:]
        pixels = lens.project(self.lenses(bundle)[frame], points)
        return tuple(Landmarks(pixels[rows], points[rows]) for rows in _rows_by_frame(frame, len(bundle.cameras)))


def _rows_by_frame(frame: np.ndarray, frames: int) -> Iterator[slice]:
    """Of (M,) rising frame numbers."""
    return (slice(*ends) for ends in cancellable(pairwise(np.searchsorted(frame, np.arange(frames + 1)))))


def _area_weights(frame: np.ndarray, pixels: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    """(M,) with a mean of 1, such that every cell of every frame weighs alike."""
    cells = cell_numbers(pixels, size)
    cells += frame * (cells.max() + 1)
    weights = 1 / np.maximum(np.bincount(cells)[cells], SPARSE_CELL)
    return weights / weights.mean()


def _lost_at(frame: int) -> InputError:
    return InputError(
        f"The camera cannot be followed at frame {frame}: fewer than {FEWEST_POINTS} points carry over. "
        "The picture may be blank, blurred or cut there. Use a part without that frame."
    )


def _usable_frames(visible: np.ndarray) -> np.ndarray:
    is_usable = visible.sum(axis=1) >= FEWEST_POINTS
    if (~is_usable).mean() > MOST_UNUSABLE:
        raise _lost_at(max(1, int(is_usable.argmin())))
    return np.flatnonzero(is_usable)


def _keyframes(visible: np.ndarray, usable: np.ndarray) -> np.ndarray:
    keys, last = [usable[0]], usable[-1]
    for frame, following in pairwise([*usable[1:], last]):
        if (visible[keys[-1]] & visible[frame]).sum() < FEWEST_POINTS:
            raise _lost_at(frame)
        carried = visible[following][visible[keys[-1]]]
        fading = carried.mean() < KEPT_SHARE or carried.sum() < FEWEST_POINTS
        if fading or frame == last or frame - keys[-1] >= last / KEYFRAMES:
            keys.append(frame)
    return np.array(keys)
