"""A reprojection made to look like the point-cloud renders that a control was trained on."""

from dataclasses import dataclass

import cv2
import numpy as np

from ..render.warp.reprojection import View
from ..render.warp.surface import square
from ..render.warp.view import HOLE_GREY
from ..scene.model import SKY

MAGENTA = (255, 0, 255)


@dataclass(frozen=True)
class WarpStyle:
    hole_color: tuple[int, int, int] = (HOLE_GREY, HOLE_GREY, HOLE_GREY)
    splat_radius: int = 0  # px; each point covers a square this far to each side
    sky_is_hole: bool = False
    as_points: bool = False  # a bare point cloud, with its cracks and stray points


GREY_HOLES = WarpStyle()


def _splatted_along_rows(color: np.ndarray, covered: np.ndarray, radius: int) -> tuple[np.ndarray, np.ndarray]:
    """Each point is drawn at every offset in turn, and the last offset wins.

    That is the order of CrossView-Warp's own node. It moves the picture by `radius`, so the order is kept.
    """
    width = covered.shape[1]
    margins = [(0, 0), (radius, radius)]
    wide_color, wide_covered = np.pad(color, [*margins, (0, 0)]), np.pad(covered, margins)
    color, covered = np.zeros_like(color), np.zeros_like(covered)
    for offset in range(-radius, radius + 1):
        columns = slice(radius - offset, radius - offset + width)
        np.copyto(color, wide_color[:, columns], where=wide_covered[:, columns, None])
        covered |= wide_covered[:, columns]
    return color, covered


def styled(view: View, style: WarpStyle) -> np.ndarray:
    """(H, W, 3) uint8."""
    color, covered = view.color, ~view.holes
    if style.sky_is_hole:
        covered &= view.depth < SKY / 2
    if style.splat_radius:
        for _ in ("across", "down"):
            color, covered = _splatted_along_rows(color, covered, style.splat_radius)
            color, covered = color.swapaxes(0, 1), covered.T
    return np.where(covered[..., None], color, np.array(style.hole_color, np.uint8))


def holes_after_splat(view: View, style: WarpStyle) -> np.ndarray:
    """(H, W) bool: what the move uncovers, without the cracks between points that the splat closes."""
    return cv2.erode(view.holes.astype(np.uint8), square(style.splat_radius)) > 0
