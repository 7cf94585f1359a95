"""The tripod head: the camera turns where it stands."""

from typing import Literal

import numpy as np

from ...geometry import poses
from ..model import Shot
from .base import Aimed, Timed, angle, turns, with_camera


class Pan(Timed):
    """Turn the camera right or left, about the vertical."""

    kind: Literal["pan"] = "pan"
    degrees: float = angle(20.0, "Degrees right; negative is left.")

    def apply(self, shot: Shot) -> Shot:
        return with_camera(shot, turns(0, self.degrees * self.progress(shot)) @ shot.camera_to_world[:, :3, :3])


class Tilt(Timed):
    """Turn the camera up or down."""

    kind: Literal["tilt"] = "tilt"
    degrees: float = angle(10.0, "Degrees up; negative is down.")

    def apply(self, shot: Shot) -> Shot:
        return with_camera(shot, shot.camera_to_world[:, :3, :3] @ turns(1, self.degrees * self.progress(shot)))


class Roll(Timed):
    """Turn the camera about its lens, for a Dutch angle."""

    kind: Literal["roll"] = "roll"
    degrees: float = angle(15.0, "Degrees clockwise, seen from behind the camera.")

    def apply(self, shot: Shot) -> Shot:
        return with_camera(shot, shot.camera_to_world[:, :3, :3] @ turns(2, self.degrees * self.progress(shot)))


class LookAt(Timed, Aimed):
    """Pan and tilt until the target is in the centre, then keep it there."""

    kind: Literal["look_at"] = "look_at"

    def apply(self, shot: Shot) -> Shot:
        first = self.first_frame(shot)
        angles = poses.to_pan_tilt_roll(shot.camera_to_world[:, :3, :3])
        turn = _turn_to(shot, self.target(shot, first))
        turn -= 360 * np.round(turn[first] / 360)  # the short way round
        angles[:, :2] += turn * self.progress(shot)[:, None]
        return with_camera(shot, poses.from_pan_tilt_roll(angles))

    def hold(self, before: Shot, after: Shot, target: np.ndarray) -> Shot:
        """`after`, turned to keep the (T, 3) target where it was before a later move took the camera elsewhere."""
        drift = _turn_to(after, target) - _turn_to(before, target)
        drift -= 360 * np.round(drift[self.first_frame(after)] / 360)
        angles = poses.to_pan_tilt_roll(after.camera_to_world[:, :3, :3])
        angles[:, :2] += drift * self.progress(after)[:, None]
        return with_camera(after, poses.from_pan_tilt_roll(angles))


def _turn_to(shot: Shot, target: np.ndarray) -> np.ndarray:
    """(T, 2) the further pan and tilt that would centre the target."""
    angles = poses.to_pan_tilt_roll(shot.camera_to_world[:, :3, :3])
    return poses.bearing(target - shot.camera_to_world[:, :3, 3]) - angles[:, :2]
