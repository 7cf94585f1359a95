"""The checkerboard of the depth-of-field condition. It goes on beyond the picture."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import torch

from ...shot.model import Shot
from ..lens.discs import disc, disc_reach
from ..rectangles import Rectangle
from ..spec import SPEC

MIDDLE_GREY = 127.5


@dataclass(frozen=True)
class Board:
    """The board is the outer product of two square waves, one down the picture and one across it."""

    width: int
    height: int
    zoom: float

    @classmethod
    def of(cls, shot: Shot, frame: int) -> Board:
        return cls(shot.width, shot.height, float(shot.zoom[frame]))

    def blurred(self, area: Rectangle, radius: float) -> np.ndarray:
        """(h, w) greys from 0 to 255, blurred all over by one radius, or sharp for a radius of 0.

        An outer product's convolution with a disc is rows · disc · columnsᵀ, where each row of `rows` and of `columns`
        holds the wave's values around one pixel.
        """
        kernel = disc(radius)  # (k, k)
        sources = area.grown(disc_reach(radius))
        cells_down = max(1, round(SPEC.board_cells * self.height / self.width))
        down = _square_wave(sources.rows, self.height, cells_down, self.zoom)
        across = _square_wave(sources.columns, self.width, SPEC.board_cells, self.zoom)
        # By torch, since NumPy's BLAS starts threads of its own for each product, even when all cores are drawing.
        rows = down.unfold(0, len(kernel), 1)  # (h, k)
        columns = across.unfold(0, len(kernel), 1)  # (w, k)
        contrast = rows @ torch.from_numpy(MIDDLE_GREY * kernel) @ columns.T
        return contrast.add_(MIDDLE_GREY).numpy()


def _square_wave(pixels: slice, side: int, cells: int, zoom: float) -> torch.Tensor:
    """A wave between 1 and -1 that has `cells` steps along `side` before the zoom, averaged over each pixel."""
    centre = side / 2
    pixel_borders = (np.arange(pixels.start, pixels.stop + 1) - centre) / zoom + centre
    first_cell = np.floor(pixel_borders[0] * cells / side) - 1
    last_cell = np.ceil(pixel_borders[-1] * cells / side) + 1
    numbers = np.arange(first_cell, last_cell + 1)
    cell_borders = np.floor(numbers * side / cells + 0.5)  # whole pixels, so that the unzoomed board has no grey
    signs = 1 - 2 * (numbers[:-1] % 2)
    # A pixel's mean is the rise of the wave's integral across it.
    integral = np.concatenate([[0], np.cumsum(np.diff(cell_borders) * signs)])
    means = np.diff(np.interp(pixel_borders, cell_borders, integral)) * zoom
    return torch.from_numpy(means.astype(np.float32))
