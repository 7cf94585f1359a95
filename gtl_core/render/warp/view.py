"""One frame of a warp."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from .plate_warp import Drawing
from .surface import square

HOLE_GREY = 128
SLIVER_RADIUS = 1 / 832  # of the longer side; what is kept must hold a square of this radius


@dataclass(frozen=True)
class View:
    color: np.ndarray  # (H, W, 3) uint8, mid-grey in the holes
    depth: np.ndarray  # (H, W) m, 0 in the holes
    cover: np.ndarray | None = None  # as a `Drawing`'s

    @classmethod
    def of(cls, drawing: Drawing) -> View:
        """Of a drawing on the CPU. Specks and slivers among the holes become holes too."""
        color, depth, cover = (values.numpy() for values in drawing)
        seen = cv2.morphologyEx(
            (depth > 0).view(np.uint8), cv2.MORPH_OPEN, square(round(SLIVER_RADIUS * max(depth.shape)))
        )
        return cls(cv2.copyTo(color, seen, np.full_like(color, HOLE_GREY)), depth * seen, cover)

    @property
    def holes(self) -> np.ndarray:
        return self.depth == 0
