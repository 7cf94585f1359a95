"""Paints what a photo hides with patches of what it shows, with no model.

Blocks are painted from the rim inwards. Each takes the patch, at about its own depth and no nearer, that best continues
what already lies around it. Only the patches' detail is kept. The broad tones, with what that detail misses at the rim,
are continued smoothly, which leaves no seam.
"""

from itertools import product
from typing import NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ...host import cancellable
from .maps import continued, grown, picked, resized, size_within, square

SIDE = 320  # px, at which patches are chosen
RADIUS, STRIDE = 7, 8  # px of a patch, and between blocks
CANDIDATES = 200
FAR_AWAY = 0.03  # squared grey levels that a patch may match worse, for each squared pixel that it lies closer
OTHER_DEPTH = 12.0  # px of distance that a patch is worth for lying one step of depth closer to the block's
SAME_LAYER = 1.5  # steps of depth
GUESSED = 0.1  # what a smooth guess counts for in a match, against a known pixel
GOING_ON = 0.6  # what the miss counts for where a patch carries on its neighbour, so that whole shapes are copied
FAIR_MISS = 14.0  # grey levels
BROAD = 3.5  # px; tones broader than this come from a smooth continuation, which is the safer guess
RIM, FADE = 2.5, 0.02  # px over which the last misfit at the rim is spread, and the weight at which that fades out

MARGINS = [(RADIUS, RADIUS)] * 2
AROUND = np.argwhere(square(2)) - 2


class _Patch(NamedTuple):
    y: int  # the centre of the block that it paints
    x: int
    row: int  # its own centre
    column: int
    trust: float  # from 0 to 1


class _Sources:
    """The patches that are wholly clean. Depth is in steps that tell layers apart."""

    def __init__(self, picture: np.ndarray, steps: np.ndarray, clean: np.ndarray) -> None:
        whole = cv2.erode(clean.view(np.uint8), square(RADIUS), borderValue=0).view(bool)
        self._nearest = np.where(whole, cv2.dilate(steps, square(RADIUS)), np.float32(1e9))
        self.some = np.random.RandomState(0).permutation(np.argwhere(whole))[: 20 * CANDIDATES]
        at = tuple(self.some.T)
        self._table = np.stack([*at, self._nearest[at], steps[at]]).astype(np.float32)
        padded = np.pad(picture.astype(np.float32), [*MARGINS, (0, 0)])
        self.patches = sliding_window_view(padded, (2 * RADIUS + 1, 2 * RADIUS + 1, 3))[:, :, 0]

    def best_for(
        self, y: int, x: int, depth: float, colors: np.ndarray, weights: np.ndarray, around: list[_Patch]
    ) -> _Patch:
        """Among some that lie close by and their best's neighbours, or one that goes on from a patch `around`."""
        rows, columns, nearest, own = self._table
        colors, weights = colors[::2, ::2].ravel(), weights[::2, ::2].repeat(3)
        weights /= weights.sum() + 1e-9

        def misses(places: np.ndarray, nearest: np.ndarray) -> np.ndarray:
            patches = self.patches[places[:, 0], places[:, 1], ::2, ::2].reshape(len(places), -1)
            return np.square(patches - colors) @ weights + 1e5 * np.maximum(nearest - depth - SAME_LAYER, 0)

        costs = FAR_AWAY * ((rows - y) ** 2 + (columns - x) ** 2 + (OTHER_DEPTH * (own - depth)) ** 2)
        few = np.argpartition(costs + 1e5 * (nearest > depth + SAME_LAYER), min(CANDIDATES, len(costs) - 1))[
            :CANDIDATES
        ]
        places = self.some[few[np.argmin(misses(self.some[few], nearest[few]) + costs[few])]] + AROUND
        places = np.vstack([places, *((y + other.row - other.y, x + other.column - other.x) for other in around)])
        places = places.clip(0, np.array(self._nearest.shape) - 1)
        missed = misses(places, self._nearest[places[:, 0], places[:, 1]])
        missed[len(AROUND) :] *= GOING_ON
        # A miss is as bad as it is large beside the contrast of what the patch must continue.
        contrast = np.square(colors - (weights @ colors)) @ weights
        trust = min(max(3 - float(missed.min() / (contrast + FAIR_MISS**2)), 0), 1)
        row, column = places[missed.argmin()].tolist()
        return _Patch(y, x, row, column, trust)


def _patches(
    sources: _Sources, guess: np.ndarray, steps: np.ndarray, known: np.ndarray, wanted: np.ndarray
) -> list[_Patch]:
    """`guess` and `steps` are the picture and its depth where those are `known`, and a first guess where `wanted`."""
    from_rim = cv2.distanceTransform((~known).view(np.uint8), cv2.DIST_L2, 3)
    blocks = np.argwhere(grown(wanted, STRIDE // 2)[::STRIDE, ::STRIDE]) * STRIDE
    canvas = np.pad(guess, [*MARGINS, (0, 0)])
    steps, known, wanted = (np.pad(values, MARGINS) for values in (steps, known, wanted))
    patches: dict[tuple[int, int], _Patch] = {}
    for y, x in cancellable(blocks[np.argsort(from_rim[tuple(blocks.T)], kind="stable")].tolist()):
        block = np.s_[y : y + 2 * RADIUS + 1, x : x + 2 * RADIUS + 1]
        depths = steps[block][wanted[block]]
        depth, new = depths.max(), wanted[block] & ~known[block]
        beside = known[block] & (steps[block] < depth + SAME_LAYER) & (steps[block] > depths.min() - SAME_LAYER)
        around = [patches[at] for at in product(*((v - STRIDE, v, v + STRIDE) for v in (y, x))) if at in patches]
        patch = patches[y, x] = sources.best_for(y, x, depth, canvas[block], beside + np.float32(GUESSED) * new, around)
        if patch.trust > 0.5:
            canvas[block][new] = sources.patches[patch.row, patch.column][new]
            known[block] |= new
    return list(patches.values())


def _quilt(detail: np.ndarray, patches: list[_Patch], scale: float) -> np.ndarray:
    """The patches of a picture's detail, at its own size, feathered into each other. It is 0 where there are none."""
    radius = round(RADIUS * scale)
    side, (height, width) = 2 * radius + 1, detail.shape[:2]
    feather = np.hanning(side + 2)[1:-1].astype(np.float32) ** 3
    feather = cv2.merge([np.outer(feather, feather)] * 4)
    source = cv2.copyMakeBorder(
        cv2.cvtColor(detail, cv2.COLOR_RGB2RGBA), radius, side, radius, side, cv2.BORDER_REFLECT
    )
    sums = np.zeros(source.shape, np.float32)
    for *places, trust in patches:
        y, x, row, column = (int((place + 0.5) * scale) for place in places)
        patch = source[row : row + side, column : column + side]
        if patch.shape[:2] == sums[y : y + side, x : x + side].shape[:2] == (side, side):
            sums[y : y + side, x : x + side] += trust * feather * patch
    sums = sums[radius : radius + height, radius : radius + width]
    return cv2.divide(cv2.cvtColor(sums, cv2.COLOR_RGBA2RGB), cv2.merge([np.maximum(sums[..., 3], 0.05)] * 3))


def painted(
    picture: np.ndarray,
    steps: np.ndarray,
    clean: np.ndarray,
    hidden: np.ndarray,
    hidden_steps: np.ndarray,
    textured: np.ndarray,
) -> np.ndarray:
    """The picture, whose depth is `steps`, with its `hidden` pixels painted as a surface at `hidden_steps`.

    `clean` is 1 where a pixel is surely of one surface, and less where it may not be. Past `textured`, the painting is
    only a smooth continuation.
    """
    if not hidden.any():
        return picture
    size, full_size = size_within(picture.shape, SIDE), picture.shape[1::-1]
    colors, small = picture.astype(np.float32), resized(picture, size)
    small_steps, wanted = picked(steps, size), resized(hidden.astype(np.float32), size) > 0
    wanted_steps = continued(picked(hidden_steps, size), picked(hidden, size))
    far_side = clean * (np.abs(steps - resized(wanted_steps, full_size)) < SAME_LAYER) * (~hidden | (clean < 1))
    if not far_side.any():
        far_side = np.ones_like(clean)
    shares, weights = resized(far_side, size), cv2.merge([far_side] * 3)

    def smooth(values: np.ndarray) -> np.ndarray:
        """The far side's, continued, at the smaller size."""
        return continued(resized(values * weights, size) / (shares[..., None] + 1e-9), shares)

    sources = _Sources(small, small_steps, is_clean := resized(clean, size) > 0.99)
    known, guess = is_clean & ~wanted, np.where(wanted[..., None], smooth(colors), small)
    depths = np.where(wanted, wanted_steps, small_steps)
    patches = _patches(sources, guess, depths, known, wanted & picked(textured, size)) if len(sources.some) else []
    tones = cv2.GaussianBlur(guess, (0, 0), BROAD)
    tones = np.where(wanted[..., None], cv2.GaussianBlur(small, (0, 0), BROAD), tones)
    result = _quilt(colors - resized(tones, full_size), patches, max(full_size) / max(size))
    result += resized(smooth(colors - result), full_size)
    missed, counted = (cv2.GaussianBlur(values, (0, 0), RIM) for values in ((colors - result) * weights, far_side))
    result += missed / cv2.merge([counted + FADE] * 3)
    return cv2.copyTo(cv2.convertScaleAbs(np.maximum(result, 0)), hidden.view(np.uint8), picture.copy())
