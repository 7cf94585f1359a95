"""The light that small discs carry, summed exactly, pair of neighbours by pair."""

import math
from collections.abc import Callable
from functools import cache, partial

import numpy as np

from .discs import coverage, disc_reach, distances
from .planes import Plane, operations_for

# Discs up to SMALL px are summed here, and those from LARGE px in layers. Between the two, each way has a share.
SMALL, LARGE = 2.3, 3.5
REACH = disc_reach(SMALL)
# Half of the steps (down, right) from a pixel to those that its disc can reach. The others are their opposites.
STEPS = ((0, 1), (1, 0), (1, 1), (1, -1), (0, 2), (2, 0), (1, 2), (2, 1), (1, -2), (2, -1))

# A signed radius is kept in one byte, its level, which then looks up the weights.
LEVEL_RADII = np.linspace(-LARGE, LARGE, 256)


@cache
def _weights(distance: float) -> np.ndarray:
    """(256,): at each level, the share of a pixel's light that goes to one pixel this far away."""
    radii = np.minimum(np.abs(LEVEL_RADII), SMALL)
    areas = coverage(radii[:, None, None], distances(REACH)).sum(axis=(1, 2))
    share = np.interp(np.abs(LEVEL_RADII), (SMALL, LARGE), (1, 0))
    return (share * coverage(radii, distance) / areas).astype(np.float32)


WEIGHT_TABLES: dict[tuple[int, int], Callable[[], np.ndarray]] = {
    step: partial(_weights, math.hypot(*step)) for step in ((0, 0), *STEPS)
}


def _exchange(light: Plane, levels: Plane, received: Plane, count: int, offsets: dict[tuple[int, int], int]) -> None:
    """Each of the first `count` pixels keeps some of its light, and trades some with those at these offsets after it.
    `light` and `received` are (C, 1, n), and `levels` is (1, n)."""
    planes = operations_for(levels)
    channels = list(zip(light, received, strict=True))

    kept = planes.looked_up(WEIGHT_TABLES[0, 0], levels[:, :count])
    for source, total in channels:
        planes.add_product(total[:, :count], source[:, :count], kept)

    for step, offset in offsets.items():
        pairs = min(count, levels.shape[1] - offset)
        if pairs < 1:
            continue
        one, other = np.s_[:, :pairs], np.s_[:, offset : offset + pairs]
        nearer = planes.minimum(levels[one], levels[other])  # (1, pairs) uint8
        weight = planes.looked_up(WEIGHT_TABLES[step], nearer)  # (1, pairs)
        for source, total in channels:
            planes.add_product(total[one], source[other], weight)
            planes.add_product(total[other], source[one], weight)


def add_small_discs(light: Plane, radius: Plane, received: Plane, largest: float) -> None:
    """Add to `received` what small discs carry of `light`. Both are (C, H, W) and contiguous. The signed radius is
    (H, W), and its size is at most `largest`.

    The rows are laid end to end, which makes each step one offset. So that no light passes from one side of the picture
    to the other, the last REACH columns must be padding, without light.
    """
    planes = operations_for(radius)
    width = radius.shape[1]
    steps = [step for step in STEPS if math.hypot(*step) < largest + 0.5]
    offsets = {(down, right): down * width + right for down, right in steps}

    levels = planes.quantised(radius, -LARGE, LARGE)
    is_small = planes.minimum(levels, 255 - levels)  # 0 at the first level and the last
    rows = planes.bounding_rectangle(is_small).rows
    first, last = max(rows.start - REACH, 0) * width, rows.stop * width

    light, received, levels = (values.reshape(*values.shape[:-2], 1, -1) for values in (light, received, levels))
    for start in range(first, last, planes.STRIP_PIXELS):
        count = min(planes.STRIP_PIXELS, last - start)
        strip = np.s_[..., start : start + count + REACH * (width + 1)]  # with the pixels that it trades with
        _exchange(light[strip], levels[strip], received[strip], count, offsets)
