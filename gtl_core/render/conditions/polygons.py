"""Flat convex polygons by the thousand, anti-aliased, with the near hiding the far.

Each pixel first takes the nearest polygon that covers its centre. Then, where a visible edge passes between two
centres, the pixel that it cuts is blended by where it passes (Laine et al. 2020, "Modular Primitives for
High-Performance Differentiable Rendering"). Every step is one long call for all the polygons of several pictures, so
threads can draw side by side. With a call for each polygon they would queue for Python's lock.

An edge within half a pixel of the picture's border is not blended, since it lies between no two centres.

The pixels are RGBA, with nearness for alpha. Read as one uint32, a *key*, the greater of two is therefore the nearer.
"""

from __future__ import annotations

from typing import NamedTuple

import cv2
import numpy as np

from .scanlines import Crossings, Edges, expanded

RUN = 16  # px of a row that are written as one item
RUNS_AT_ONCE = 8192  # which stay in the processor's cache
NEAREST = 255


class Polygons(NamedTuple):
    """Each comes after those that it hides."""

    corners: np.ndarray  # (2, P, N) pixels, in order around each
    colors: np.ndarray  # (N, 3) uint8
    layers: np.ndarray  # (N,) from 0 to 254, and lower than that of any polygon that it hides
    pictures: np.ndarray  # (N,) the number of the picture that each is in


class Spans(NamedTuple):
    """The pixels of one row whose centres a polygon covers."""

    starts: np.ndarray  # (S,) pixels
    lengths: np.ndarray  # (S,)
    polygons: np.ndarray  # (S,) numbers

    def where(self, kept: np.ndarray) -> Spans:
        numbers = np.flatnonzero(kept)
        return Spans(*(values.take(numbers) for values in self))


def paint_plainly(pictures: np.ndarray, polygons: Polygons, samples: int = 8) -> None:
    """What `paint` aims at: each pixel is the mean of many points, and each point has the last polygon around it."""
    count, height, width, _ = pictures.shape
    x = (np.arange(width * samples) + 0.5) / samples
    y = (np.arange(height * samples)[:, None] + 0.5) / samples
    points = np.zeros((count, len(y), len(x), 3), np.uint8)
    for corners, color, number in zip(polygons.corners.T, polygons.colors, polygons.pictures, strict=True):
        steps = np.roll(corners, -1, axis=0) - corners
        sides = np.array([dx * (y - y0) - dy * (x - x0) for (x0, y0), (dx, dy) in zip(corners, steps, strict=True)])
        points[number, (sides >= 0).all(axis=0) | (sides <= 0).all(axis=0)] = color
    pictures[:] = points.reshape(count, height, samples, width, samples, 3).mean(axis=(2, 4)).round()


def _as_rgba(keys: np.ndarray) -> np.ndarray:
    """As a picture of one row, for which OpenCV starts no threads to compete with ours."""
    return keys.view(np.uint8).reshape(1, -1, 4)


def _fill_long(canvas: np.ndarray, spans: Spans, keys: np.ndarray) -> None:
    """Spans of at least a run. NumPy writes in order, so the last and nearest stays."""
    owners, first_runs = expanded((spans.lengths + RUN - 1) // RUN)
    run_starts = np.arange(0, len(owners) * RUN, RUN)
    run_starts += (spans.starts - first_runs * RUN).take(owners)
    last_starts = spans.starts + spans.lengths - RUN  # a span's last run overlaps the one before it
    np.minimum(run_starts, last_starts.take(owners), out=run_starts)

    run = np.dtype((np.void, RUN * canvas.itemsize))
    run_at_each_pixel = np.ndarray(max(len(canvas) - RUN + 1, 0), run, buffer=canvas, strides=canvas.strides)
    run_of_each_polygon = np.repeat(keys, RUN).view(run)
    polygons = spans.polygons.take(owners)
    for first in range(0, len(owners), RUNS_AT_ONCE):
        part = slice(first, first + RUNS_AT_ONCE)
        run_at_each_pixel[run_starts[part]] = run_of_each_polygon.take(polygons[part])


def _fill_short(canvas: np.ndarray, spans: Spans, keys: np.ndarray) -> None:
    """Pixel by pixel, where nothing nearer is there already."""
    owners, first_pixels = expanded(spans.lengths)
    pixels = (spans.starts - first_pixels).take(owners) + np.arange(len(owners))
    np.maximum.at(canvas, pixels, keys.take(spans.polygons).take(owners))


def _fill(canvas: np.ndarray, rows: Crossings, edges: Edges, keys: np.ndarray) -> None:
    one_side, other_side = np.split(rows.pixels, 2)
    starts = np.minimum(one_side, other_side) + 1
    polygons = edges.polygons.take(rows.edges).take(rows.owners[: len(starts)])
    spans = Spans(starts, np.abs(one_side - other_side), polygons)
    _fill_long(canvas, spans.where(spans.lengths >= RUN), keys)
    _fill_short(canvas, spans.where(spans.lengths < RUN), keys)


def _cut_pixels(canvas: np.ndarray, crossings: Crossings, edge_keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The (M,) pixels that visible edges cut, and their (M,) blended keys."""
    before = canvas.take(crossings.pixels, mode="clip")
    after = canvas.take(crossings.pixels + crossings.stride, mode="clip")
    is_nearest = np.maximum(before, after) == crossings.of_own_edge(edge_keys)
    visible = np.flatnonzero(is_nearest & crossings.inside)
    if not len(visible):  # which OpenCV refuses
        return visible, canvas[visible]

    share_before = crossings.fractions.take(visible) + 0.5  # from where the pixel before begins
    cuts_after = share_before >= 1
    share_before -= cuts_after
    pixels = crossings.pixels.take(visible) + cuts_after * crossings.stride
    colors = _as_rgba(before.take(visible)), _as_rgba(after.take(visible))
    blended = cv2.blendLinear(*colors, share_before[None], 1 - share_before[None])
    return pixels, blended.view(np.uint32).ravel()


def paint(pictures: np.ndarray, polygons: Polygons) -> None:
    """Overwrites contiguous (T, H, W, 3) uint8 pictures, with black where there is no polygon."""
    count, height, width, _ = pictures.shape
    keys = np.column_stack([polygons.colors, NEAREST - polygons.layers]).astype(np.uint8).view(np.uint32).ravel()
    edges = Edges.around(polygons.corners - 0.5, polygons.pictures, (width, height))
    canvas = np.zeros(count * height * width, np.uint32)

    rows = edges.row_crossings()
    _fill(canvas, rows, edges, keys)

    # A steep edge is blended along rows, and a shallow one along columns. No polygon has the key 0.
    edge_keys = keys.take(edges.polygons)
    cuts = (
        _cut_pixels(canvas, rows, edge_keys * edges.is_steep),
        _cut_pixels(canvas, edges.shallow_column_crossings(), edge_keys),
    )
    for pixels, blended in cuts:
        canvas[pixels] = blended
    cv2.cvtColor(_as_rgba(canvas), cv2.COLOR_RGBA2RGB, pictures.reshape(1, -1, 3))
