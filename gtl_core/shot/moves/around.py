"""Moves about a target, which keeps its place in the frame."""

from typing import Literal

import numpy as np

from ...geometry import poses
from ..model import Shot
from .base import Aimed, Timed, angle, length, turns, with_camera


class Orbit(Timed, Aimed):
    """Circle a pivot or subject, at the same height and distance."""

    kind: Literal["orbit"] = "orbit"
    degrees: float = angle(30.0, "Degrees round to the camera's right; negative is left.")

    def apply(self, shot: Shot) -> Shot:
        pivot = self.target(shot, self.first_frame(shot))
        swing = turns(0, -self.degrees * self.progress(shot))
        arm = shot.camera_to_world[:, :3, 3] - pivot
        return with_camera(shot, swing @ shot.camera_to_world[:, :3, :3], pivot + poses.rotate(swing, arm))


class Crane(Timed, Aimed):
    """Rise or sink while tilting to hold the target."""

    kind: Literal["crane"] = "crane"
    metres: float = length(1.0, "Metres up; negative is down.")

    def apply(self, shot: Shot) -> Shot:
        target = self.target(shot, self.first_frame(shot))
        low = shot.camera_to_world[:, :3, 3]
        high = low + np.outer(self.metres * self.progress(shot), poses.UP)
        before, after = poses.facing(target - low), poses.facing(target - high)
        return with_camera(shot, after @ before.transpose(0, 2, 1) @ shot.camera_to_world[:, :3, :3], high)
