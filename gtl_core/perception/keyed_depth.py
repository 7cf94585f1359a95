"""A clip's depth from a network's maps of a few key frames, carried to the frames between them by optical flow.

That takes an eighth of the network's time, and its flicker becomes a slow change.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

import cv2
import numpy as np

from ..geometry.pictures import sparse
from ..host import cancellable
from ..scene.depth import is_known
from ..scene.video import Frames

KEY_SPACING = 8  # frames, at most
FLOW_SIDE = 416  # px, the longer side
LEAST_SIDE = 48  # px; the flow's pyramid needs them
ALIKE = 6.0  # grey levels; a key frame that differs by this much from a frame has half the say there
LEAP = 2.0  # times, between key frames
OUTSIDE = 1e-3  # the say of a key frame in what it does not show


def _small_grey(frame: np.ndarray) -> np.ndarray:
    size = [max(LEAST_SIDE, round(side * min(1, FLOW_SIDE / max(frame.shape)))) for side in frame.shape[1::-1]]
    return cv2.resize(cv2.cvtColor(frame, cv2.COLOR_RGB2GRAY), size, interpolation=cv2.INTER_AREA)


def _at(values: np.ndarray, places: np.ndarray, method: int = cv2.INTER_LINEAR) -> np.ndarray:
    return cv2.remap(values, places, None, method, borderMode=cv2.BORDER_REPLICATE)


def _grid(shape: tuple[int, ...]) -> np.ndarray:
    return np.dstack(np.meshgrid(np.arange(shape[1]), np.arange(shape[0]))).astype(np.float32)


def _carried(depth: np.ndarray, greys: list[np.ndarray]) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The first picture's depth as each later one sees it, and how far each pixel of that can be trusted."""
    flow, size = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_MEDIUM), depth.shape[::-1]
    grid, to_key = _grid(greys[0].shape), np.zeros((*greys[0].shape, 2), np.float32)
    for before, after in cancellable(pairwise(greys)):
        back = flow.calc(after, before, None)
        to_key = back + _at(to_key, grid + back)
        difference = cv2.blur(cv2.absdiff(_at(greys[0], grid + to_key), after).astype(np.float32), (7, 7))
        is_shown = cv2.inRange(grid + to_key, (-0.5, -0.5), tuple((grid[-1, -1] + 0.5).tolist())) > 0
        trust = np.where(is_shown, 1 / (1 + (difference / ALIKE) ** 2), np.float32(OUTSIDE))
        offsets = cv2.resize(to_key, size) * np.divide(size, after.shape[::-1], dtype=np.float32)
        yield _at(depth.astype(np.float32), _grid(depth.shape) + offsets, cv2.INTER_NEAREST), cv2.resize(trust, size)


def _between(first: np.ndarray, last: np.ndarray, greys: list[np.ndarray]) -> Iterator[np.ndarray]:
    """The maps of all but the two ends. Inverse depths are blended, so that sky and the unknown have a place."""
    backwards = list(_carried(last, greys[:0:-1]))[::-1]
    for number, pair in enumerate(zip(_carried(first, greys[:-1]), backwards, strict=True), 1):
        depths, trusts = map(np.stack, zip(*pair, strict=True))
        weights = trusts * (depths > 0) * np.array([len(greys) - 1 - number, number], np.float32)[:, None, None]
        with np.errstate(divide="ignore", invalid="ignore"):
            yield weights.sum(axis=0) / np.nansum(weights / depths, axis=0)


def of_one_mind(maps: Iterator[np.ndarray]) -> Iterator[np.ndarray]:
    """ZoeDepth may take one frame of a lawn for indoors and the next for outdoors, at four times the distance.

    Where near and far all leap at once, a power law takes the maps back to those before, until the next leap.
    """
    before, power, offset = None, 1.0, 0.0
    for depth in maps:
        known = (values := sparse(depth))[is_known(values)]
        now = np.log(np.quantile(known, np.linspace(0.05, 0.95, 10))) if known.size else None
        if now is not None and before is not None and max(min(now - before), min(before - now)) > np.log(LEAP):
            wanted = power * before + offset
            power = float(np.clip((wanted.std() + 1e-3) / (now.std() + 1e-3), 0.5, 2))
            offset = float(np.mean(wanted - power * now))
        before = now
        yield depth if (power, offset) == (1, 0) else math.exp(offset) * depth**power


def key_frames(count: int) -> list[int]:
    """Evenly spaced, from the first frame to the last."""
    return np.linspace(0, count - 1, math.ceil((count - 1) / KEY_SPACING) + 1).round().astype(int).tolist()


def filled_in(maps: Iterator[np.ndarray], keys: Sequence[int], video: Frames) -> Iterator[np.ndarray]:
    """Every frame's map, from the key frames'."""
    yield (before := next(maps))
    for (first, last), after in zip(pairwise(keys), maps, strict=True):
        if last > first + 1:
            yield from _between(before, after, [_small_grey(video[number]) for number in range(first, last + 1)])
        yield (before := after)
