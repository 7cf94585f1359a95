"""The zoom ring."""

from typing import Literal

import numpy as np

from .. import optics
from ..model import Shot
from .base import Aimed, Timed, check_ahead, length, quantity, seen_from_camera, with_camera


class Zoom(Timed):
    """Change the focal length, at an even rate of magnification."""

    kind: Literal["zoom"] = "zoom"
    focal_length: float = quantity(70.0, "mm", 1, 5000, "The focal length to arrive at, in mm.")

    def apply(self, shot: Shot) -> Shot:
        return optics.zoomed(shot, (self.focal_length / shot.focal_length) ** self.progress(shot))


class DollyZoom(Timed, Aimed):
    """Dolly while zooming the other way: the target holds its size and the background swells or recedes (Fig. 8)."""

    kind: Literal["dolly_zoom"] = "dolly_zoom"
    metres: float = length(-3.0, "Metres forward; negative is back.")

    def apply(self, shot: Shot) -> Shot:
        first = self.first_frame(shot)
        target = self.target(shot, first)
        travelled = np.outer(self.metres * self.progress(shot), shot.camera_to_world[first, :3, 2])
        moved = with_camera(shot, positions=shot.camera_to_world[:, :3, 3] + travelled)
        before, after = seen_from_camera(shot, target)[:, 2], seen_from_camera(moved, target)[:, 2]
        check_ahead(np.minimum(before, after), "dolly zoom")
        return optics.zoomed(moved, after / before)
