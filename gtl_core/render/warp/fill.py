"""Filling a warp's holes with no model.

What a move uncovers is background, so a hole takes a weighted mean of the pixels around it, in which the nearer ones
and the background ones count for most. The mean is smooth, and changes little from one frame to the next.
"""

from collections.abc import Iterable, Iterator

import cv2
import numpy as np

from ...errors import InputError
from ..video import check_video
from .view import HOLE_GREY, View

FILL_SIDE = 256  # px; a larger frame's fill is worked out at no more than this
FALLOFF = 1 / 16  # of a pixel's weight at each doubling of its distance
FOREGROUND_WEIGHT = 1e-4  # against the background's 1
SURROUNDINGS = (16, 4)  # cells across a frame, at the two scales at which a pixel is compared with those around it
FOREGROUND_NEARER = 0.15  # a pixel that is this share nearer than its surroundings is wholly foreground
COLOR_LEVELS = 8  # a channel, in the histogram that stands in for depth
FOREGROUND_RARITY = 8.0  # a colour that is this many times rarer than the background's is wholly foreground
PERSISTENCE = 0.5  # the share of each frame's fill that is the last frame's


def _reduced(values: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    return cv2.resize(values, size, interpolation=cv2.INTER_AREA)


def _enlarged(values: np.ndarray, like: np.ndarray) -> np.ndarray:
    return cv2.resize(values, like.shape[1::-1], interpolation=cv2.INTER_LINEAR)


def _size_within(shape: tuple[int, ...], side: int) -> tuple[int, int]:
    step = -(-max(shape[:2]) // side)
    return -(-shape[1] // step), -(-shape[0] // step)


def _spread(weighted: np.ndarray) -> np.ndarray:
    """Shepard's interpolation, by an image pyramid: sums of (h, w, C) values, with weights that fall with distance."""
    if max(weighted.shape[:2]) <= 2:
        return weighted + weighted.mean(axis=(0, 1))
    coarser = _spread(cv2.pyrDown(weighted))
    # A coarser level is a mean over four times the area, which already divides each pixel's weight by four.
    return weighted + np.float32(4 * FALLOFF) * cv2.pyrUp(coarser, dstsize=weighted.shape[1::-1])


def _foreground_by_depth(inverse_depth: np.ndarray, seen: np.ndarray) -> np.ndarray:
    """(h, w) from 0 to 1: how far each pixel stands out before its surroundings."""
    around = []
    for cells in SURROUNDINGS:
        size = _size_within(seen.shape, cells)
        total, count = (_enlarged(cv2.blur(_reduced(values, size), (3, 3)), seen) for values in (inverse_depth, seen))
        around.append(total / np.maximum(count, 1e-6))
    nearer = 1 - np.minimum(*around) / np.maximum(inverse_depth, 1e-9)
    return np.clip(nearer / FOREGROUND_NEARER, 0, 1)


def _color_bins(colors: np.ndarray) -> np.ndarray:
    return (colors // (256 // COLOR_LEVELS)).astype(np.intp) @ COLOR_LEVELS ** np.arange(3)


def _foreground_by_color(video: np.ndarray, holes: np.ndarray) -> np.ndarray:
    """For each bin of colours, from 0 to 1. Without depth, the background is what is common towards the borders."""
    sample = np.s_[:: len(video) // 8 + 1, :: holes.shape[1] // 128 + 1, :: holes.shape[2] // 128 + 1]
    bins, seen = _color_bins(video[sample]), ~holes[sample]
    y, x = (np.linspace(-1, 1, side) ** 2 for side in seen.shape[1:])
    weights = seen * (y[:, None] + x)
    counts = np.bincount(bins.ravel(), weights.ravel(), COLOR_LEVELS**3) + 1e-6
    usual = (counts**2).sum() / counts.sum()  # the count of a typical pixel's own bin
    return np.clip(np.log(usual / counts) / np.log(FOREGROUND_RARITY), 0, 1).astype(np.float32)


class _Filler:
    """Fills one video's frames in their order."""

    def __init__(self, foreground_by_color: np.ndarray | None = None) -> None:
        self._foreground_by_color = foreground_by_color
        self._last: np.ndarray | None = None

    def __call__(self, view: View) -> View:
        if view.painted is not None:
            return view.painted
        holes = view.holes
        if not holes.any():
            self._last = None
            return view
        fill = self._fill(view)
        if fill is not None:
            self._last = fill if self._last is None else PERSISTENCE * self._last + (1 - PERSISTENCE) * fill
        if self._last is None:  # nothing has been seen yet
            return View(np.full_like(view.color, HOLE_GREY), np.full_like(view.depth, np.inf))
        color = _enlarged(cv2.convertScaleAbs(self._last[..., :3]), holes)
        depth = _enlarged(1 / np.maximum(self._last[..., 3], 1e-9), holes)
        return View(cv2.copyTo(color, holes.view(np.uint8), view.color.copy()), np.where(holes, depth, view.depth))

    def _fill(self, view: View) -> np.ndarray | None:
        """(h, w, 4): colour and inverse depth everywhere; None if the frame shows nothing."""
        size = _size_within(view.depth.shape, FILL_SIDE)
        # Single pixels, since a mean would mix the two sides of an outline.
        color, depth = (
            cv2.resize(values, size, interpolation=cv2.INTER_NEAREST_EXACT) for values in (view.color, view.depth)
        )
        seen = (depth > 0).astype(np.float32)
        if not seen.any():
            return None
        inverse_depth = seen / np.maximum(depth, 1e-9)
        if self._foreground_by_color is None:
            foreground = _foreground_by_depth(inverse_depth, seen)
        else:
            foreground = self._foreground_by_color[_color_bins(color)]
        weights = seen * np.float32(FOREGROUND_WEIGHT) ** foreground
        sums = _spread(np.dstack([color, inverse_depth, seen]) * weights[..., None])
        return sums[..., :4] / sums[..., 4:]


def filled_views(views: Iterable[View]) -> Iterator[View]:
    """A warp's frames with no holes, in their picture or their depth."""
    return map(_Filler(), views)


def fill_holes(video: np.ndarray, holes: np.ndarray, depth: np.ndarray | None = None) -> np.ndarray:
    """Continue the background into a video's (T, H, W) holes. Every other pixel stays as it is.

    With (T, H, W) `depth`, the background is what is farther. Without, it is guessed from the colours.
    """
    check_video(video)
    for name, values in (("holes", holes), ("depth", depth)):
        if values is not None and np.shape(values) != video.shape[:3]:
            raise InputError(f"`{name}` has shape {np.shape(values)}. Give one value a pixel: {video.shape[:3]}.")
    holes = np.asarray(holes) > 0.5 if np.asarray(holes).dtype != bool else np.asarray(holes)
    filler = _Filler(_foreground_by_color(video, holes) if depth is None else None)
    result = np.empty_like(video)
    for frame, picture in enumerate(video):
        distances = np.float32(1) if depth is None else np.where(depth[frame] > 0, depth[frame], np.inf)
        view = View(np.ascontiguousarray(picture), np.where(holes[frame], 0, distances).astype(np.float32))
        result[frame] = np.where(holes[frame, ..., None], filler(view).color, picture)
    return result
