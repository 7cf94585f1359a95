"""The light that small discs carry, summed exactly, pair of neighbours by pair."""

import math
from collections.abc import Callable, Sequence
from functools import cache, partial

import numpy as np

from ...host import cancellable
from ..rectangles import Rectangle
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


def _exchange(light: list[Plane], levels: Plane, received: Plane, rows: int, steps: list[tuple[int, int]]) -> None:
    """Each pixel of the first `rows` rows keeps some of its light, and trades some with those at these steps from it.
    `levels` and each plane of `light` are (h, w)."""
    planes = operations_for(levels)
    height, width = levels.shape
    channels = list(zip(light, received[:-1], strict=True))
    weights = received[-1]

    kept = planes.looked_up(WEIGHT_TABLES[0, 0], levels[:rows])
    planes.add(weights[:rows], kept)
    for source, total in channels:
        planes.add_product(total[:rows], source[:rows], kept)

    for down, right in steps:
        bottom = min(rows, height - down)
        if bottom < 1 or width <= abs(right):
            continue
        first, last = max(-right, 0), width - max(right, 0)  # the columns whose neighbour is there
        one, other = np.s_[:bottom, first:last], np.s_[down : bottom + down, first + right : last + right]
        nearer = planes.minimum(levels[one], levels[other])  # uint8
        weight = planes.looked_up(WEIGHT_TABLES[down, right], nearer)
        planes.add(weights[one], weight)
        planes.add(weights[other], weight)
        for source, total in channels:
            planes.add_product(total[one], source[other], weight)
            planes.add_product(total[other], source[one], weight)


def add_small_discs(light: Sequence[Plane], radius: Plane, received: Plane, largest: float) -> None:
    """Add to `received` what small discs carry of `light`. The last of its C + 1 planes gets their weight.
    The signed radius is (H, W), and its size is at most `largest`."""
    planes = operations_for(radius)
    steps = [step for step in STEPS if math.hypot(*step) < largest + 0.5]

    levels = planes.quantised(radius, -LARGE, LARGE)
    is_small = planes.minimum(levels, 255 - levels)  # 0 at the first level and the last
    height, width = radius.shape
    strip_rows = math.ceil(planes.STRIP_PIXELS / width)
    for top in cancellable(range(0, height, strip_rows)):
        strip = np.s_[top : top + strip_rows + REACH]  # with the rows that it trades with
        small = planes.bounding_rectangle(is_small[strip])
        if small.area:
            rows, columns = small.grown(REACH).intersection(Rectangle.whole(width, height))
            parts = (values[..., strip, :][..., rows, columns] for values in (*light, levels, received))
            *part_light, part_levels, part_received = parts
            _exchange(part_light, part_levels, part_received, strip_rows - rows.start, steps)
