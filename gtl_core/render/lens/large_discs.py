"""The light that large discs carry, summed layer by layer.

The signed radii are divided into layers r[0] < r[1] < ..., from near to far, whose discs are D[0], D[1], ...
Let B[k] be 1 at the pixels that lie in layer k or behind it, and 0 elsewhere. Two pixels trade light by the nearer
one's disc, which is the sum of the differences D[k] - D[k-1] over the layers that both have reached. So

    received = Σ B[k] · ((D[k] - D[k-1]) ∗ (B[k] · light)),    with D[-1] = 0.

The convolutions may be done at a reduced size. B is applied at full size, so no light crosses an outline.

Where the first n of the B are 1, their terms add up to D[n-1] ∗ light. So if all that is nearer lies in a small
rectangle, as a subject does, the picture gets that one term, and only the rectangle is corrected layer by layer.
"""

import math
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ...host import cancellable
from ..rectangles import Rectangle
from .discs import disc, disc_reach
from .planes import Plane, operations_for
from .small_discs import LARGE, SMALL

# The gap between two layers' radii, for each pixel of the stride: at least this many pixels, or this share of them.
LEAST_GAP, GAP_SHARE = 0.75, 0.11
# Reducing and enlarging blur too. They add about this, times (stride² - 1), to the square of a disc's radius.
RESAMPLING_BLUR = 1.1
SPARSE_STEP = 3  # where only outlines have such radii, one layer in this many is enough

Range = tuple[float, float]


class DiscLayer(NamedTuple):
    radius: float  # px, signed; 0 stands for all the small discs, which carry nothing here
    # Over these signed radii, pixels pass gradually from the layer before to this one.
    fade_start: float
    fade_end: float


def _layer_sizes(least: float, greatest: float, stride: int, surfaces: Sequence[Range]) -> list[float]:
    """Rising radii for the large discs in a range. They end at its ends, so a flat background needs one."""
    if greatest <= SMALL:
        return []
    steps = [LARGE]
    while steps[-1] < greatest:
        steps.append(steps[-1] + stride * max(LEAST_GAP, GAP_SHARE * steps[-1]))
    sizes = sorted({min(max(size, least), max(greatest, LARGE)) for size in steps})

    def is_needed(number: int) -> bool:
        if number % SPARSE_STEP == 0 or number == len(sizes) - 1:
            return True
        return any(low < sizes[number + 1] and high > sizes[number - 1] for low, high in surfaces)

    return [size for number, size in enumerate(sizes) if is_needed(number)]


def layers_between(least: float, greatest: float, stride: int, surfaces: Sequence[Range]) -> list[DiscLayer]:
    """The layers, from near to far, for signed radii in this range. Every pixel has reached the first.
    They lie close together within the ranges of the `surfaces`, and farther apart elsewhere."""
    mirrored = [(-high, -low) for low, high in surfaces]
    radii = [-size for size in reversed(_layer_sizes(-greatest, -least, stride, mirrored))]
    if least < LARGE and greatest > -LARGE:
        radii.append(0)
    radii += _layer_sizes(least, greatest, stride, surfaces)
    later = [DiscLayer(radius, before or SMALL, radius or -SMALL) for before, radius in pairwise(radii)]
    return [DiscLayer(radii[0], least - 2, least - 1), *later]


def _reduced_disc(radius: float, stride: int) -> np.ndarray:
    """The kernel for cells of `stride` pixels."""
    if not radius:
        return np.zeros((1, 1), np.float32)
    return disc(math.sqrt(radius**2 - RESAMPLING_BLUR * (stride**2 - 1)) / stride)


@lru_cache(maxsize=64)
def _disc_difference(radius: float, radius_before: float, stride: int) -> np.ndarray:
    """D[k] - D[k-1]."""
    after, before = _reduced_disc(radius, stride), _reduced_disc(radius_before, stride)
    difference = np.zeros((max(len(after), len(before)),) * 2, np.float32)
    for sign, kernel in ((1, after), (-1, before)):
        start = (len(difference) - len(kernel)) // 2
        middle = slice(start, start + len(kernel))
        difference[middle, middle] += sign * kernel
    return difference


@cache
def _shares() -> np.ndarray:
    """(256,): B along a fade. B multiplies the light twice, so its square root blends two discs linearly."""
    return np.sqrt(np.linspace(0, 1, 256, dtype=np.float32))


def _occupied_layers(radius: Plane, layers: list[DiscLayer]) -> Iterator[tuple[float, Plane]]:
    """Each layer's radius, and how far each pixel is along its fade, as (H, W) uint8. A layer whose pixels have all
    gone on to the next is left out: the two terms have the same B, so its disc cancels."""
    planes = operations_for(radius)
    progresses = (planes.quantised(radius, layer.fade_start, layer.fade_end) for layer in layers)
    progress = next(progresses)
    for layer, next_progress in zip(layers, progresses, strict=False):
        if not planes.known_to_be_equal(progress, next_progress):
            yield layer.radius, progress
        progress = next_progress
    yield layers[-1].radius, progress


def _add_term(light: Sequence[Plane], share: Plane | None, kernel: np.ndarray, stride: int, received: Plane) -> None:
    """`share` is B, of shape (h, w), or None where B is 1 everywhere."""
    planes = operations_for(received)
    shared = light if share is None else (planes.product(plane, share) for plane in light)
    cells = [planes.reduced(plane, stride) for plane in cancellable(shared)]
    cells.append(planes.reduced(planes.ones_like(light[0]) if share is None else share, stride))
    for total, spread in zip(received, planes.convolved(cells, kernel), strict=True):
        if share is None:
            planes.add(total, planes.enlarged(spread, stride, total.shape))
        else:
            planes.add_product(total, planes.enlarged(spread, stride, total.shape), share)


def _add_layers(
    light: Sequence[Plane], radius: Plane, received: Plane, layers: list[DiscLayer], stride: int, radius_before: float
) -> None:
    planes = operations_for(radius)
    picture = Rectangle.whole(radius.shape[1], radius.shape[0])
    occupied = _occupied_layers(radius, layers)
    first_radius, _ = next(occupied)  # every pixel has reached it
    if first_radius != radius_before:
        _add_term(light, None, _disc_difference(first_radius, radius_before, stride), stride, received)
    radius_before = first_radius
    for layer_radius, progress in cancellable(occupied):
        reached = planes.bounding_rectangle(progress)
        if reached.area and layer_radius != radius_before:
            # One more cell on each side is needed to interpolate from.
            area = reached.grown(stride).aligned(stride).intersection(picture)
            share = planes.looked_up(_shares, progress[area])
            kernel = _disc_difference(layer_radius, radius_before, stride)
            _add_term([plane[area] for plane in light], share, kernel, stride, received[:, area.rows, area.columns])
        radius_before = layer_radius


def _foreground(radius: Plane, layers: list[DiscLayer], stride: int) -> tuple[int, Rectangle] | None:
    """How many of the first layers are best summed in a rectangle, and that rectangle. None if it saves nothing."""
    picture = Rectangle.whole(radius.shape[1], radius.shape[0])
    short_of_layers = operations_for(radius).rectangles_below(radius, [layer.fade_end for layer in layers])
    best, most_saved, largest = None, 0, 0.0
    for count, (layer, nearer) in enumerate(zip(layers, short_of_layers, strict=True), 1):
        largest = max(largest, abs(layer.radius))
        if count == 1 or not nearer.area:
            continue
        # A cell each is lost to reducing, to rounding the kernel up, and to enlarging.
        area = nearer.grown(disc_reach(largest) + 3 * stride).aligned(stride).intersection(picture)
        saved = (count - 1) * picture.area - count * area.area
        if saved > most_saved:
            best, most_saved = (count, area), saved
    return best


def add_large_discs(
    light: Sequence[Plane], radius: Plane, received: Plane, layers: list[DiscLayer], stride: int, before: float = 0
) -> None:
    """Add to `received` what large discs carry of C planes of `light`. The last of its C + 1 gets their weight.
    `before` is the radius of D[-1]: a disc by which `received` has had all the light already."""
    if foreground := _foreground(radius, layers, stride):
        count, area = foreground
        backdrop = layers[0]._replace(radius=layers[count - 1].radius)
        *parts, part_radius, part_received = (each[..., area.rows, area.columns] for each in (*light, radius, received))
        add_large_discs(parts, part_radius, part_received, layers[:count], stride, backdrop.radius)
        layers = [backdrop, *layers[count:]]
    _add_layers(light, radius, received, layers, stride, before)
