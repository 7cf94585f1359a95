"""Straight tracks, laid the way the camera faces when the move begins."""

from abc import abstractmethod
from typing import Literal

import numpy as np

from ...geometry import poses
from ..model import Shot
from .base import Timed, length, with_camera


class Travel(Timed):
    metres: float

    @abstractmethod
    def direction(self, rotation: np.ndarray) -> np.ndarray: ...

    def apply(self, shot: Shot) -> Shot:
        direction = self.direction(shot.camera_to_world[self.first_frame(shot), :3, :3])
        travelled = np.outer(self.metres * self.progress(shot), direction)
        return with_camera(shot, positions=shot.camera_to_world[:, :3, 3] + travelled)


class Dolly(Travel):
    """Push in or pull out, along the lens."""

    kind: Literal["dolly"] = "dolly"
    metres: float = length(1.0, "Metres forward; negative is back.")

    def direction(self, rotation: np.ndarray) -> np.ndarray:
        return rotation[:, 2]


class Truck(Travel):
    """Slide the camera sideways."""

    kind: Literal["truck"] = "truck"
    metres: float = length(0.5, "Metres right; negative is left.")

    def direction(self, rotation: np.ndarray) -> np.ndarray:
        return rotation[:, 0]


class Pedestal(Travel):
    """Raise or lower the camera without turning it."""

    kind: Literal["pedestal"] = "pedestal"
    metres: float = length(0.5, "Metres up; negative is down.")

    def direction(self, rotation: np.ndarray) -> np.ndarray:
        return poses.UP
