"""A plate's picture at several resolutions, so that it neither aliases from afar nor blurs from close by."""

import math
from threading import Lock

import cv2
import numpy as np
import torch
from torch.nn.functional import grid_sample

from ...geometry import lens
from ...scene.plate import PixelGrid, Plate

COARSEST = -5  # levels are powers of two


class Pyramid:
    """Level 0 has the pixels of the lens `intrinsics`, so a frame with that lens shows the picture unchanged.

    Each level above has twice as many across, up to the plate's own. Levels are made when they are first needed.
    """

    def __init__(self, plate: Plate, intrinsics: np.ndarray, device: torch.device) -> None:
        self._plate, self._intrinsics, self._device = plate, intrinsics, device
        self._finest = max(0.0, math.log2(plate.intrinsics[0, 0] / intrinsics[0, 0]))
        self._pictures: dict[float, tuple[PixelGrid, torch.Tensor]] = {}
        self._lock = Lock()

    def grid(self, level: float) -> PixelGrid:
        if 0 < self._finest <= level:
            return self._plate.grid_for(self._plate.intrinsics)
        return self._plate.grid_for(lens.pinhole(2**level, 2**level, 0, 0) @ self._intrinsics)

    def picture(self, level: float) -> tuple[PixelGrid, torch.Tensor]:
        with self._lock:
            if level not in self._pictures:
                grid = self.grid(level)
                self._pictures[level] = grid, torch.from_numpy(self._plate.image_on(grid)).to(self._device)
            return self._pictures[level]

    def blend_for(self, magnification: float) -> list[tuple[float, float]]:
        """The one or two levels for a frame that shows level 0 this much larger, and their weights."""
        wanted = min(max(math.log2(magnification), COARSEST), self._finest)
        lower = math.floor(wanted + 1e-6)
        upper = min(lower + 1, self._finest)
        share = (wanted - lower) / (upper - lower) if upper > lower else 0
        # The finer level takes over early: a little aliasing shows less than the blur of enlarging the coarser one.
        share = min(1, 2 * share)
        return [(level, weight) for level, weight in ((lower, 1 - share), (upper, share)) if weight > 1 / 255]

    def colors(self, x: torch.Tensor, y: torch.Tensor, grid: PixelGrid, magnification: float) -> torch.Tensor:
        """(H, W, 3) uint8: the picture at (H, W) places on `grid`."""
        sample = sample_by_opencv if x.is_cpu else sample_by_torch
        layers = []
        for level, weight in self.blend_for(magnification):
            own_grid, picture = self.picture(level)
            (scale_x, _, shift_x), (_, scale_y, shift_y), _ = (
                own_grid.intrinsics @ np.linalg.inv(grid.intrinsics)
            ).tolist()
            layers.append(
                (sample(picture, (x * scale_x).add_(shift_x - 0.5), (y * scale_y).add_(shift_y - 0.5)), weight)
            )
        if len(layers) == 1:
            return layers[0][0]
        (coarse, _), (fine, share) = layers
        return torch.lerp(coarse.float(), fine.float(), share).round_().byte()


def sample_by_opencv(picture: torch.Tensor, x: torch.Tensor, y: torch.Tensor) -> torch.Tensor:
    """Bilinear, with pixel centres at whole numbers. On a CPU it is several times faster than torch's."""
    if max(picture.shape) >= 2**15 - 1:  # the most that OpenCV takes
        return sample_by_torch(picture, x, y)
    return torch.from_numpy(
        cv2.remap(picture.numpy(), x.numpy(), y.numpy(), cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    )


def sample_by_torch(picture: torch.Tensor, x: torch.Tensor, y: torch.Tensor) -> torch.Tensor:
    height, width = picture.shape[:2]
    places = torch.stack([(2 * x + 1) / width - 1, (2 * y + 1) / height - 1], dim=-1)
    colors = grid_sample(
        picture.permute(2, 0, 1)[None].float(), places[None], padding_mode="border", align_corners=False
    )
    return colors[0].permute(1, 2, 0).round().byte().contiguous()
