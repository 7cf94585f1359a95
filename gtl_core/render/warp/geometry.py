"""A plate's patches and sides on one pixel grid, on a device, ready to be drawn from any camera."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import torch

from ...geometry.pictures import Region
from ...scene.plate import PixelGrid, Plate
from ...shot.model import BoxTrack
from .carriers import WORLD, carrier_map
from .kernels import Patches
from .sides import far_ends, outline_points
from .surface import Surface

TILE = 32  # px; patches are left out a tile at a time where they cannot be on screen
BAND_PATCHES = {"cpu": 220_000, "cuda": 2**22}  # drawn at once; on a CPU, smaller bands queue for Python's lock


@dataclass(frozen=True)
class Layer:
    """The patches and sides that ride on one carrier."""

    carrier: int
    corner: tuple[int, int]  # the row and column at which `inverse_depth` begins
    inverse_depth: torch.Tensor  # (h, w), 0 where the pixel is another carrier's
    sides: torch.Tensor  # (4, N), as `draw_sides` takes them
    tiles: np.ndarray  # (K, 8, 4): x, y, 1 and inverse depth at the corners of the box around each tile's patches

    def on_screen(self, motion: np.ndarray, size: tuple[int, int]) -> Region | None:
        """The rows and columns around all patches that a (3, 4) motion may bring on a screen of this size."""
        u, v, r = np.moveaxis(self.tiles @ motion.T, -1, 0)  # each (K, 8), and homogeneous
        outside = np.stack([u < 0, v < 0, u > size[0] * r, v > size[1] * r, r <= 0])
        corners = self.tiles[~outside.all(axis=2).any(axis=0)]
        if not len(corners):
            return None
        left, top = corners[..., :2].min(axis=(0, 1)).astype(int)
        right, bottom = corners[..., :2].max(axis=(0, 1)).astype(int)
        return slice(top, bottom), slice(left, right)


class Geometry:
    def __init__(
        self,
        plate: Plate,
        grid: PixelGrid,
        subjects: tuple[BoxTrack, ...],
        thickness: float | None,
        device: torch.device,
    ) -> None:
        self.grid, self.device = grid, device
        surface = Surface.of(plate, grid)
        carrier = carrier_map(plate, grid, surface.inverse_depth, subjects)
        width, height = grid.size
        self._x = torch.arange(width, device=device) + 0.5
        self._y = torch.arange(height, device=device)[:, None] + 0.5
        self._spread, self._uncertainty = self._tensor(surface.spread), self._tensor(surface.uncertainty)
        self._numbers = torch.arange(1, width * height + 1, dtype=torch.int32, device=device).view(height, width)

        slope_x, slope_y = self._tensor(surface.slope_x), self._tensor(surface.slope_y)
        offset = self._tensor(surface.inverse_depth) - slope_x * self._x - slope_y * self._y
        maps = self._x.expand(height, -1), self._y.expand(-1, width), slope_x, slope_y, offset
        self.planes = [_by_number(values) for values in maps]  # as `trace` takes them
        self.carriers = _by_number(self._tensor(carrier))

        rows, columns = points = outline_points(surface) if thickness != 0 else (np.zeros(0, int),) * 2
        far = far_ends(surface, points, grid.intrinsics[0, 0], thickness)
        sides = np.stack([columns + 0.5, rows + 0.5, surface.inverse_depth[points], far]).astype(np.float32)
        self.layers = [
            self._layer(
                number, np.where(carrier == number, surface.inverse_depth, 0), sides[:, carrier[points] == number]
            )
            for number in range(WORLD, len(subjects) + 1)
            if (carrier == number).any()
        ]

    def _tensor(self, values: np.ndarray) -> torch.Tensor:
        return torch.from_numpy(np.ascontiguousarray(values)).to(self.device)

    def _layer(self, carrier: int, inverse_depth: np.ndarray, sides: np.ndarray) -> Layer:
        tiles = _tile_boxes(inverse_depth)
        left, top = tiles[..., :2].min(axis=(0, 1)).astype(int)
        right, bottom = tiles[..., :2].max(axis=(0, 1)).astype(int)
        return Layer(
            carrier, (top, left), self._tensor(inverse_depth[top:bottom, left:right]), self._tensor(sides), tiles
        )

    def bands(self, layer: Layer, region: Region) -> Iterator[Patches]:
        """A layer's patches within a region, some rows at a time."""
        rows, columns = region
        layer_top, layer_left = layer.corner
        count = -(-(rows.stop - rows.start) * (columns.stop - columns.start) // BAND_PATCHES[self.device.type])
        height = -(-(rows.stop - rows.start) // count)
        for top in range(rows.start, rows.stop, height):
            bottom = min(top + height, rows.stop)
            band = np.s_[top:bottom, columns]
            in_layer = np.s_[
                top - layer_top : bottom - layer_top, columns.start - layer_left : columns.stop - layer_left
            ]
            yield Patches(
                self._x[columns],
                self._y[top:bottom],
                layer.inverse_depth[in_layer],
                self._spread[band],
                self._uncertainty[band],
                self._numbers[band],
            )


def _by_number(values: torch.Tensor) -> torch.Tensor:
    """An (H, W) map as a table that a patch's number looks up."""
    return torch.cat([values.new_zeros(1), values.flatten()])


def _tile_boxes(inverse_depth: np.ndarray) -> np.ndarray:
    height, width = inverse_depth.shape
    tops, lefts = np.arange(0, height, TILE), np.arange(0, width, TILE)

    def by_tile(choose: np.ufunc, values: np.ndarray) -> np.ndarray:
        return choose.reduceat(choose.reduceat(values, lefts, axis=1), tops, axis=0)

    nearest = by_tile(np.maximum, inverse_depth)
    farthest = by_tile(np.minimum, np.where(inverse_depth > 0, inverse_depth, np.inf))
    rows, columns = filled = np.nonzero(nearest)
    corners = [
        np.stack([x, y, np.ones(len(x)), w], axis=-1)
        for x in (lefts[columns], np.minimum(lefts[columns] + TILE, width))
        for y in (tops[rows], np.minimum(tops[rows] + TILE, height))
        for w in (nearest[filled], farthest[filled])
    ]
    return np.stack(corners, axis=1)
