"""Where the edges of convex polygons cross the centre lines of a picture's rows and columns.

Pixel centres are whole numbers here. Pictures are stacked one under another, and a pixel is a flat index into them.
A centre that lies exactly on an edge counts as past it, in rows and columns alike.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

X, Y = 0, 1
SUBPIXELS = 256  # corners are rounded to this grid, so that rows and columns agree on where a level edge lies


def expanded(counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For N groups of so many items, laid end to end: the (M,) group of each item, and each group's (N,) first item."""
    return np.repeat(np.arange(len(counts)), counts), np.cumsum(counts) - counts


class Crossings(NamedTuple):
    """Each lies between the centre of a pixel and that of the next along its line."""

    pixels: np.ndarray  # (M,)
    fractions: np.ndarray  # (M,) of the way to the next pixel
    inside: np.ndarray  # (M,) bool: both pixels are in the picture. The others have been moved to just outside it.
    stride: int  # from a pixel to the next
    edges: np.ndarray  # (K,) the numbers of those that cross a line
    owners: np.ndarray  # (M,) which of those K each belongs to

    def of_own_edge(self, values: np.ndarray) -> np.ndarray:
        """(M,), from a value for every edge."""
        return values.take(self.edges).take(self.owners)


class Edges(NamedTuple):
    starts: np.ndarray  # (2, E)
    steps: np.ndarray  # (2, E) from start to end
    first_lines: np.ndarray  # (2, E): the first column, and the first row, that it crosses within the picture
    line_counts: np.ndarray  # (2, E)
    polygons: np.ndarray  # (E,) numbers
    origins: np.ndarray  # (E,) the first pixel of its picture
    size: tuple[int, int]

    @classmethod
    def around(cls, corners: np.ndarray, pictures: np.ndarray, size: tuple[int, int]) -> Edges:
        """Of polygons with (2, P, N) corners, which lie in (N,) numbered pictures."""
        _, sides, count = corners.shape
        starts = np.rint(corners * SUBPIXELS).reshape(2, -1) / SUBPIXELS
        steps = np.roll(starts, -count, axis=1) - starts
        start_lines = np.ceil(starts).clip(0, np.reshape(size, (2, 1))).astype(np.int32)
        end_lines = np.roll(start_lines, -count, axis=1)
        first_lines = np.minimum(start_lines, end_lines)
        line_counts = np.abs(end_lines - start_lines)
        polygons = np.tile(np.arange(count), sides)
        origins = np.tile(pictures * size[X] * size[Y], sides)
        return cls(starts, steps, first_lines, line_counts, polygons, origins, size)

    @property
    def is_steep(self) -> np.ndarray:
        return np.abs(self.steps[Y]) > np.abs(self.steps[X])

    def row_crossings(self) -> Crossings:
        """A row that enters a polygon leaves it again. The first half are on one side, polygon by polygon and from
        the top down, and the second half are their partners on the other."""
        numbers = np.flatnonzero(self.line_counts[Y])
        middles = 2 * self.first_lines[Y] + self.line_counts[Y]
        chains = self.polygons + len(self.polygons) * (self.steps[Y] > 0)
        order = np.argsort((chains * 2 * self.size[Y] + middles).take(numbers))
        return self._crossings(numbers.take(order), along=X)

    def shallow_column_crossings(self) -> Crossings:
        return self._crossings(np.flatnonzero((self.line_counts[X] > 0) & ~self.is_steep), along=Y)

    def _crossings(self, numbers: np.ndarray, along: int) -> Crossings:
        """With the lines that run along one axis."""
        across = 1 - along
        strides = (1, self.size[X])
        starts, steps = self.starts.take(numbers, axis=1), self.steps.take(numbers, axis=1)
        owners, first_items = expanded(self.line_counts[across].take(numbers))  # (M,), (K,)

        # Item i lies on line `lines_at_0 + i` of its edge, so its place along that line is linear in i too.
        lines_at_0 = self.first_lines[across].take(numbers) - first_items
        slopes = steps[along] / steps[across]
        places_at_0 = starts[along] + slopes * (lines_at_0 - starts[across])
        places = np.arange(len(owners), dtype=float)
        places *= slopes.take(owners)
        places += places_at_0.take(owners)
        places = places.astype(np.float32).clip(0, self.size[along])
        inside = (places > 0) & (places <= self.size[along] - 1)
        whole = np.ceil(places) - 1

        pixels = (self.origins.take(numbers) + lines_at_0 * strides[across]).take(owners)
        pixels += np.arange(0, len(owners) * strides[across], strides[across])
        pixels += whole.astype(np.int32) * strides[along]
        return Crossings(pixels, places - whole, inside, strides[along], numbers, owners)
