"""A Plate: a picture that is placed in a shot's world, and the pixel grids that it can be resampled to."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

import cv2
import numpy as np
from PIL import Image

from ..geometry import lens
from .depth import is_known

ROUNDING = 1e-6  # px


@dataclass(frozen=True, eq=False)
class PixelGrid:
    """Rows and columns laid over a plate."""

    intrinsics: np.ndarray  # (3, 3)
    size: tuple[int, int]  # width and height
    bounds: tuple[float, float, float, float]  # its left, top, right and bottom, as shares of the plate's sides

    def centres(self, shape: tuple[int, ...]) -> tuple[np.ndarray, np.ndarray]:
        """The y of each row and the x of each column, in the pixels of a map of this shape that spans the plate."""
        left, top, right, bottom = self.bounds
        width, height = self.size
        y = top + (np.arange(height) + 0.5) * (bottom - top) / height
        x = left + (np.arange(width) + 0.5) * (right - left) / width
        return y * shape[0], x * shape[1]

    def nearest(self, values: np.ndarray) -> np.ndarray:
        """An (h, w) map that spans the plate, on this grid. No two values are blended."""
        y, x = self.centres(values.shape)
        return values.take(y.astype(int), axis=0).take(x.astype(int), axis=1)

    def blended(self, values: np.ndarray) -> np.ndarray:
        """An (h, w) map or an (h, w, C) picture that spans the plate, on this grid."""
        left, top, right, bottom = self.bounds
        whole = self.size[0] / (right - left), self.size[1] / (bottom - top)
        if whole[0] < values.shape[1] - 1:
            values = cv2.resize(values, (round(whole[0]), round(whole[1])), interpolation=cv2.INTER_AREA)
        y, x = self.centres(values.shape)
        matrix = np.array([[values.shape[1] / whole[0], 0, x[0] - 0.5], [0, values.shape[0] / whole[1], y[0] - 0.5]])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(values, matrix, self.size, flags=flags, borderMode=cv2.BORDER_REPLICATE)


@dataclass(frozen=True, eq=False)
class Plate:
    image: np.ndarray  # (H, W, 3) uint8, at its own resolution
    depth: np.ndarray  # m, spanning the image at any resolution; sky is far but finite; 0 and NaN are unknown
    intrinsics: np.ndarray  # (3, 3) in the image's pixels
    camera_to_world: np.ndarray  # (4, 4)
    masks: Mapping[str, np.ndarray] = field(default_factory=dict)  # the pixels that move with each named subject
    frame: int = 0  # of the shot: when the picture was taken, and so where its subjects stood

    @property
    def size(self) -> tuple[int, int]:
        return self.image.shape[1], self.image.shape[0]

    def intrinsics_of(self, values: np.ndarray) -> np.ndarray:
        """The lens in the pixels of an (h, w) map that spans the plate."""
        return lens.pinhole(values.shape[1] / self.size[0], values.shape[0] / self.size[1], 0, 0) @ self.intrinsics

    def sample_points(self, across: int) -> np.ndarray:
        """(N, 3) in the plate's camera: those of `across` by `across` places, evenly spread, whose depth is known."""
        shares = (np.arange(across) + 0.5) / across
        rows, columns = ((shares * side).astype(int) for side in self.depth.shape)
        depth = self.depth[np.ix_(rows, columns)]
        pixels = np.stack(np.meshgrid(shares, shares), axis=-1) * self.size
        known = is_known(depth)
        return lens.unproject(self.intrinsics, pixels[known], depth[known])

    def grid_for(self, intrinsics: np.ndarray) -> PixelGrid:
        """The pixels of a camera with this lens in the plate's place, continued to the plate's borders."""
        to_camera = intrinsics @ np.linalg.inv(self.intrinsics)
        near_corner = (to_camera @ (0, 0, 1))[:2]
        far_corner = (to_camera @ (*self.size, 1))[:2]
        first = np.ceil(near_corner - ROUNDING)
        last = np.maximum(np.floor(far_corner + ROUNDING), first + 1)
        left, top = np.clip((first - near_corner) / (far_corner - near_corner), 0, 1 - ROUNDING)
        right, bottom = np.clip((last - near_corner) / (far_corner - near_corner), 0, 1)
        width, height = map(math.floor, last - first)
        return PixelGrid(lens.pinhole(1, 1, *-first) @ intrinsics, (width, height), (left, top, right, bottom))

    def whole_grid(self, size: tuple[int, int]) -> PixelGrid:
        """Of this width and height, spanning the plate."""
        return PixelGrid(self.intrinsics_of(np.empty(size[::-1], bool)), size, (0, 0, 1, 1))

    def grid_in(self, intrinsics: np.ndarray, size: tuple[int, int]) -> PixelGrid:
        """The pixels of one frame of a camera in the plate's place, which must see nothing but the plate."""
        corners = (self.intrinsics @ np.linalg.inv(intrinsics) @ [[0, size[0]], [0, size[1]], [1, 1]])[:2].T
        left, top, right, bottom = np.clip(corners / self.size, 0, 1).ravel()
        return PixelGrid(intrinsics, size, (left, top, right, bottom))

    def image_on(self, grid: PixelGrid) -> np.ndarray:
        left, top, right, bottom = np.round(np.multiply(grid.bounds, self.size * 2), 6)
        return np.array(
            Image.fromarray(self.image).resize(grid.size, Image.Resampling.LANCZOS, (left, top, right, bottom))
        )
