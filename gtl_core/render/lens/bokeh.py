"""The bokeh operator (A.4), shared by photographs and the depth-of-field condition.

Each pixel scatters over a soft disc of unit weight, and the result is divided by the weight received.
Between any two pixels, the disc is that of the nearer one. So a blurred foreground spreads over what is
behind it, and a blurred background never spills onto a sharp subject.

A signed radius is in pixels. It is negative in front of the focal plane, and rises with depth.
"""

from collections.abc import Sequence

import numpy as np

from .discs import coverage, disc_reach, distances
from .large_discs import Range, add_large_discs, layers_between
from .planes import Plane, operations_for
from .small_discs import LARGE, add_small_discs

HALVED_FROM = 400  # px of width; a smaller picture has detail that half size would alias


def defocus_plainly(image: np.ndarray, radius: np.ndarray) -> np.ndarray:
    """What `defocus` computes, one source pixel at a time: (C, H, W) light, blurred by an (H, W) signed radius."""
    reach = disc_reach(np.abs(radius).max())
    distance = distances(reach)  # (side, side)
    sizes = np.linspace(0, reach + 1, 2000)
    disc_areas = [coverage(size, distance).sum() for size in sizes]

    light = np.concatenate([image, np.ones_like(image[:1])])  # the last channel counts the weight received
    padded_radius = np.pad(radius, reach)
    received = np.zeros((len(light), *padded_radius.shape))
    for y, x in np.ndindex(radius.shape):
        around = np.s_[..., y : y + len(distance), x : x + len(distance)]
        nearer = np.minimum(radius[y, x], padded_radius[around])  # (side, side)
        weight = coverage(nearer, distance) / np.interp(np.abs(nearer), sizes, disc_areas)
        received[around] += light[:, y, x, None, None] * weight

    height, width = radius.shape
    received = received[:, reach : reach + height, reach : reach + width]
    return received[:-1] / received[-1]


def stride_for(width: int) -> int:
    """The size of the cells, in pixels, in which large discs are summed for a picture of this width."""
    return 2 if width >= HALVED_FROM else 1


def defocus(
    image: Sequence[Plane], radius: Plane, stride: int, bounds: Range | None = None, surfaces: Sequence[Range] = ()
) -> Plane:
    """Blur C planes of light by an (H, W) signed radius, into (C, H, W). All are float32 arrays, or all are tensors.

    Large discs are summed in cells of `stride` pixels. `bounds` is a range that holds every radius. Without it the
    range is measured, for which the host would have to wait on a GPU. If the ranges of the radii on the scene's
    `surfaces` are given, less time is spent on the other radii, which only smoothed outlines have.
    """
    planes = operations_for(radius)
    least, greatest = bounds or (float(radius.min()), float(radius.max()))

    received = planes.zeros((len(image) + 1, *radius.shape), like=radius)  # the last plane counts the weight
    layers = layers_between(least, greatest, stride, surfaces or [(least, greatest)])
    add_large_discs(image, radius, received, layers, stride)
    if least < LARGE and greatest > -LARGE:
        add_small_discs(image, radius, received, largest=max(-least, greatest))
    blurred = received[:-1]
    blurred /= received[-1]
    return blurred
