"""One frame of a warp."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from ...scene.layers.maps import square

HOLE_GREY = 128
SLIVER_RADIUS = 1 / 832  # of the longer side; what is kept must hold a square of this radius


@dataclass(frozen=True)
class View:
    color: np.ndarray  # (H, W, 3) uint8, mid-grey in the holes
    depth: np.ndarray  # (H, W) m, 0 in the holes
    cover: np.ndarray | None = None  # (H, W) the inverse depth of the nearest thing, even if only its side is there
    painted: View | None = None  # of a photo: the same frame with what was painted in its holes
    carrier: np.ndarray | None = None  # (H, W) what each pixel rides on, if a subject moves

    @classmethod
    def of(
        cls,
        color: np.ndarray,
        depth: np.ndarray,
        seen: np.ndarray,
        cover: np.ndarray | None = None,
        painted: View | None = None,
    ) -> View:
        """With holes where a picture is not `seen`. Specks and slivers among the holes become holes too."""
        seen = cv2.morphologyEx(seen.view(np.uint8), cv2.MORPH_OPEN, square(round(SLIVER_RADIUS * max(depth.shape))))
        return cls(cv2.copyTo(color, seen, np.full_like(color, HOLE_GREY)), cv2.copyTo(depth, seen), cover, painted)

    @property
    def holes(self) -> np.ndarray:
        return self.depth == 0
