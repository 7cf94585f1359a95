"""A Plate: a picture that is placed in a shot's world."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np


@dataclass(frozen=True, eq=False)
class Plate:
    image: np.ndarray  # (H, W, 3) uint8, at its own resolution
    depth: np.ndarray  # m, spanning the image at any resolution; 0, infinity and NaN are unknown
    intrinsics: np.ndarray  # (3, 3) in the image's pixels
    camera_to_world: np.ndarray  # (4, 4)
    masks: Mapping[str, np.ndarray] = field(default_factory=dict)  # the pixels that move with each named subject
    frame: int = 0  # of the shot: when the picture was taken, and so where its subjects stood

    @property
    def size(self) -> tuple[int, int]:
        return self.image.shape[1], self.image.shape[0]
