"""A depth map as small flat patches, one a pixel, and the edges at which they come apart.

Everything is in inverse depth, which is linear across the picture of a plane, and to which parallax is proportional.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

import cv2
import numpy as np

from ...scene.depth import is_known
from ...scene.layers.maps import square
from ...scene.layers.pinholes import without_pinholes
from ...scene.plate import PixelGrid, Plate

# Neighbours are one surface unless it would have to be this steep (as a tangent) to the line of sight, or, for long
# lenses, unless they differ by this share, which is within depth's noise.
STEEPEST, NOISE = 8.0, 0.01
FRINGE_WIDTH, FRINGE_SHARE = 3 / 832, 0.15  # of the longer side, and of the uncertainty at the outline


@dataclass(frozen=True)
class Surface:
    """All maps are (H, W) float32, in 1/m."""

    inverse_depth: np.ndarray  # 0 where it is unknown
    slope_x: np.ndarray  # its change from one pixel to the next
    slope_y: np.ndarray
    spread: np.ndarray  # its greatest change to a connected neighbour in x, plus that in y
    # How much nearer the patch may really be. On the far side of an edge, and all down the ramp that a depth network
    # leaves there, a pixel may belong to the near side or be a blend of both.
    uncertainty: np.ndarray
    drop: np.ndarray  # on the near side of an edge, how much farther the other side is; elsewhere 0

    @classmethod
    def of(cls, plate: Plate, grid: PixelGrid) -> Surface:
        """Edges are found before a coarse map is enlarged, which would turn each ramp into stairs."""
        depth = plate.depth.astype(np.float32, copy=False)
        known = is_known(depth)
        inverse = np.divide(1, depth, out=np.zeros_like(depth), where=known)
        inverse = _no_finer_than(inverse, grid)
        inverse, guessed_range = without_pinholes(inverse)
        focal_lengths = plate.intrinsics_of(inverse).diagonal()[:2]
        surface = analysed(inverse, focal_lengths)
        uncertainty = np.maximum(surface.uncertainty, guessed_range)
        drop = surface.drop * (uncertainty == 0)
        return replace(surface, uncertainty=_with_fringe(uncertainty, inverse), drop=drop)._on(grid)

    def _on(self, grid: PixelGrid) -> Surface:
        """Each new pixel lies on the plane of the patch that it falls in."""
        shape = self.inverse_depth.shape
        if shape[::-1] == grid.size and np.allclose(grid.bounds, (0, 0, 1, 1)):
            return self
        y, x = grid.centres(shape)
        slope_x, slope_y = grid.nearest(self.slope_x), grid.nearest(self.slope_y)
        centre = grid.nearest(self.inverse_depth)
        along_plane = slope_x * np.float32(x % 1 - 0.5) + slope_y * np.float32(y[:, None] % 1 - 0.5)
        left, top, right, bottom = grid.bounds
        step_x = float(shape[1] * (right - left) / grid.size[0])
        step_y = float(shape[0] * (bottom - top) / grid.size[1])
        return Surface(
            np.maximum(centre + along_plane, centre / 2),  # a floor's plane must not pass its horizon
            slope_x * step_x,
            slope_y * step_y,
            grid.nearest(self.spread) * max(step_x, step_y),
            grid.nearest(self.uncertainty),
            grid.nearest(self.drop),
        )


def _no_finer_than(inverse: np.ndarray, grid: PixelGrid) -> np.ndarray:
    left, top, right, bottom = grid.bounds
    width = min(inverse.shape[1], round(grid.size[0] / (right - left)))
    height = min(inverse.shape[0], round(grid.size[1] / (bottom - top)))
    if (height, width) == inverse.shape:
        return inverse
    nearest = cv2.resize(inverse, (width, height), interpolation=cv2.INTER_NEAREST_EXACT)
    blended = cv2.resize(inverse, (width, height), interpolation=cv2.INTER_LINEAR)
    return np.where(np.abs(blended - nearest) < NOISE * nearest, blended, nearest)


def analysed(inverse: np.ndarray, focal_lengths: np.ndarray, least_tear: np.ndarray | float = 0) -> Surface:
    """Of an inverse depth. Neighbours that differ by less than `least_tear` are one surface, however steep."""
    known = inverse > 0
    # The scene's typical depth keeps a floor in one piece up to its horizon, where its own inverse depth is 0.
    typical = np.median(inverse[known][::7]) if known.any() else np.float32(0)
    padded = np.pad(inverse, 1)
    neighbours_in_x = padded[1:-1, 2:], padded[1:-1, :-2]
    neighbours_in_y = padded[2:, 1:-1], padded[:-2, 1:-1]

    slopes, spread, uncertainty, drop = [], *np.zeros((3, *inverse.shape), np.float32)
    for neighbours, focal_length in zip((neighbours_in_x, neighbours_in_y), focal_lengths.tolist(), strict=True):
        limit = np.maximum(max(STEEPEST / focal_length, NOISE) * (2 * inverse + typical), least_tear)
        smooth, connections = [], np.zeros(inverse.shape, np.uint8)
        for neighbour in neighbours:  # the next pixel, and the one before
            both_known = known & (neighbour > 0)
            step = (neighbour - inverse) * both_known
            connected = both_known & (np.abs(step) <= limit)
            smooth.append(step * connected)
            connections += connected
            jump = step - smooth[-1]
            uncertainty, drop = np.maximum(uncertainty, jump), np.maximum(drop, -jump)
        slopes.append((smooth[0] - smooth[1]) / np.maximum(connections, 1))
        spread += np.maximum(np.abs(smooth[0]), np.abs(smooth[1]))
    drop[uncertainty > 0] = 0
    return Surface(inverse, slopes[0], slopes[1], spread, uncertainty, drop)


def _with_fringe(uncertainty: np.ndarray, inverse: np.ndarray) -> np.ndarray:
    """A thing's colour spills a little past the outline in its depth, so the background there is uncertain too."""
    reach = round(FRINGE_WIDTH * max(inverse.shape))
    nearby = cv2.dilate(uncertainty, square(reach))
    is_behind = cv2.dilate(inverse, square(reach + 1)) - inverse > nearby / 2
    return np.maximum(uncertainty, FRINGE_SHARE * nearby * is_behind)
