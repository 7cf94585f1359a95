"""What a clip shows of its camera: tracks and depth, by which every solver's answer is fitted or judged."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from ...errors import InputError
from ...geometry import lens
from ...host import cancellable, check_cancelled
from ...scene.depth import is_known
from ...scene.video import Frames
from ..tracks import Seen, cell_numbers, sample, working_pixel
from .background import background_share
from .bundle import Bundle, Observations
from .solve import NOMINAL_DEPTH, Landmarks

KEYFRAMES = 12  # about this many, or more where points are soon lost
KEPT_SHARE = 0.55  # of a keyframe's points that the next one should still see
FEWEST_POINTS = 8
MOST_UNUSABLE = 1 / 3  # of the frames; more leave too much of the move to be guessed
DEPTH_ERROR = 0.02  # a supplied depth that is off by this share costs as much as a pixel
GUESS_ERROR = 10.0  # the same for the guess that keeps points without parallax at a typical depth
ESTIMATE_ERROR = 0.2  # for a network's depth, whose errors are large, and shared by whole surfaces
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
    has_estimate: bool = False  # whether the depth only tells near from far, and no more is asked of it

    @classmethod
    def of(cls, tracks: list[Seen], size: tuple[int, int], intrinsics: np.ndarray, depth: Frames | None) -> Evidence:
        usable = _usable_frames(tracks)
        keys = _keyframes(tracks, usable)
        tracks = _seen_twice(tracks, keys)
        frame = np.repeat(np.arange(len(tracks)), [len(seen.numbers) for seen in tracks])
        point, pixels = map(np.concatenate, zip(*tracks, strict=True))
        plane = lens.unproject(intrinsics[frame], pixels)[:, :2] * intrinsics[frame, :1, 0] / working_pixel(*size)

        metres = np.zeros(len(frame))
        for values, rows in zip(() if depth is None else depth, rows_by_frame(frame, len(tracks)), strict=False):
            metres[rows] = sample(values, pixels[rows], size)
        known = is_known(metres) & (is_known(metres).sum() >= FEWEST_POINTS)
        typical = np.median(metres[known]) if known.any() else NOMINAL_DEPTH
        metres = np.where(known, metres, typical)
        # A point's depths in successive frames share their error, so together they count as one.
        errors = DEPTH_ERROR * np.sqrt(np.bincount(point, known)[point])
        depth_weight = np.minimum(metres, 3 * typical) / np.where(known, errors, GUESS_ERROR)

        measured = np.column_stack([plane, 1 / metres])
        observed = Observations(frame, point, measured, depth_weight, _area_weights(frame, pixels, size))
        distances = np.bincount(point, metres) / np.bincount(point)
        background = background_share([tracks[number] for number in usable], working_pixel(*size), distances)
        return cls(observed, known, background, usable, keys, intrinsics, size)

    def as_estimate(self) -> Evidence:
        """With the depth held as loosely as a network's must be, and in the units of a solve that has none."""
        if not self.has_depth:
            return self
        observed, given = self.observed, self.depth_given
        scale = NOMINAL_DEPTH * np.median(observed.measured[given, 2])
        weights = observed.depth_weight * scale * np.where(given, DEPTH_ERROR / ESTIMATE_ERROR, 1)
        observed = replace(observed, measured=observed.measured / (1, 1, scale), depth_weight=weights)
        return replace(self, observed=observed, has_estimate=True)

    @cached_property
    def has_depth(self) -> bool:
        """That is held to closely."""
        return bool(self.depth_given.any()) and not self.has_estimate

    @cached_property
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
        inverse_depths = bundle.predicted(self.observed)[:, 2]
        check_cancelled()
        good = (bundle.reprojection_errors(self.observed) < INLIER) & (inverse_depths > 0)
        frame, measured = self.observed.frame[good], self.observed.measured[good]
        rays = np.column_stack([measured[:, :2] / bundle.focals[frame, None], np.ones(len(frame))])
        points = rays / inverse_depths[good, None]
        pixels = lens.project(self.lenses(bundle)[frame], points)
        return tuple(Landmarks(pixels[rows], points[rows]) for rows in rows_by_frame(frame, len(bundle.cameras)))


def rows_by_frame(frame: np.ndarray, frames: int) -> Iterator[slice]:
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


def _usable_frames(tracks: list[Seen]) -> np.ndarray:
    is_usable = np.array([len(seen.numbers) >= FEWEST_POINTS for seen in tracks])
    if (~is_usable).mean() > MOST_UNUSABLE:
        raise _lost_at(max(1, int(is_usable.argmin())))
    return np.flatnonzero(is_usable)


def _keyframes(tracks: list[Seen], usable: np.ndarray) -> np.ndarray:
    keys, last = [usable[0]], usable[-1]
    for frame, following in pairwise([*usable[1:], last]):
        key = tracks[keys[-1]]
        if len(key.also_in(tracks[frame]).numbers) < FEWEST_POINTS:
            raise _lost_at(frame)
        fading = len(key.also_in(tracks[following]).numbers) < max(KEPT_SHARE * len(key.numbers), FEWEST_POINTS)
        if fading or frame == last or frame - keys[-1] >= last / KEYFRAMES:
            keys.append(frame)
    return np.array(keys)


def _seen_twice(tracks: list[Seen], keys: np.ndarray) -> list[Seen]:
    """Only the points that two keyframes see, numbered from 0 in the order in which they were found."""
    count = 1 + max(seen.numbers.max(initial=0) for seen in tracks)
    is_kept = np.bincount(np.concatenate([tracks[key].numbers for key in keys]), minlength=count) > 1
    renumbered = np.cumsum(is_kept) - 1
    return [Seen(renumbered[numbers], pixels.astype(float)).where(is_kept[numbers]) for numbers, pixels in tracks]
