"""The camera's own moves. It turns where it stands, runs on a straight track, goes about a target, or sways."""

from dataclasses import replace
from typing import ClassVar, Literal

import numpy as np
from pydantic import Field

from ...geometry import poses
from ..model import Shot
from .base import Aimed, Move, Timed, angle, length, quantity, turns, with_camera

WAVES = 8
ROLL_SHARE = 0.5  # hands hold the horizon better than the aim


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
        return self._turned(shot, _turn_to(shot, self.target(shot, self.first_frame(shot))))

    def hold(self, before: Shot, after: Shot, target: np.ndarray) -> Shot:
        """`after`, turned to keep the (T, 3) target where it was before a later move took the camera elsewhere."""
        return self._turned(after, _turn_to(after, target) - _turn_to(before, target))

    def _turned(self, shot: Shot, turn: np.ndarray) -> Shot:
        turn -= 360 * np.round(turn[self.first_frame(shot)] / 360)  # the short way round
        angles = poses.to_pan_tilt_roll(shot.camera_to_world[:, :3, :3])
        angles[:, :2] += turn * self.progress(shot)[:, None]
        return with_camera(shot, poses.from_pan_tilt_roll(angles))


def _turn_to(shot: Shot, target: np.ndarray) -> np.ndarray:
    """(T, 2) the further pan and tilt that would centre the target."""
    angles = poses.to_pan_tilt_roll(shot.camera_to_world[:, :3, :3])
    return poses.bearing(target - shot.camera_to_world[:, :3, 3]) - angles[:, :2]


class Travel(Timed):
    """On a straight track, laid the way the camera faces when the move begins."""

    axis: ClassVar[int | None]  # the camera's own that it runs along; None is straight up
    metres: float

    def apply(self, shot: Shot) -> Shot:
        direction = poses.UP if self.axis is None else shot.camera_to_world[self.first_frame(shot), :3, self.axis]
        travelled = np.outer(self.metres * self.progress(shot), direction)
        return with_camera(shot, positions=shot.camera_to_world[:, :3, 3] + travelled)


class Dolly(Travel):
    """Push in or pull out, along the lens."""

    axis = 2
    kind: Literal["dolly"] = "dolly"
    metres: float = length(1.0, "Metres forward; negative is back.")


class Truck(Travel):
    """Slide the camera sideways."""

    axis = 0
    kind: Literal["truck"] = "truck"
    metres: float = length(0.5, "Metres right; negative is left.")


class Pedestal(Travel):
    """Raise or lower the camera without turning it."""

    axis = None
    kind: Literal["pedestal"] = "pedestal"
    metres: float = length(0.5, "Metres up; negative is down.")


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


class Handheld(Move):
    """Add a smooth, repeatable shake. The first frame stays as it is."""

    kind: Literal["handheld"] = "handheld"
    degrees: float = quantity(0.4, "°", 0, 45, "Typical wander of the aim, in degrees.")
    metres: float = quantity(0.01, "m", 0, 10, "Typical wander of the position, in metres.")
    frequency: float = quantity(1.0, "Hz", 0.01, 30, "Typical sways a second, in Hz.")
    pattern: int = Field(0, ge=0, le=2**32 - 1, description="The seed: the same number gives the same shake.")

    def apply(self, shot: Shot) -> Shot:
        # NumPy freezes RandomState's stream, so a stored shot shakes the same in every version.
        random = np.random.RandomState(self.pattern)
        octaves = random.uniform(-1.5, 1.5, (6, WAVES))
        weights = 2.0**-octaves  # slow sways are the larger
        weights /= np.sqrt((weights**2).sum(axis=1, keepdims=True) / 2)
        seconds = np.arange(shot.frames)[:, None, None] / shot.fps
        cycles = self.frequency * 2.0**octaves * seconds + random.uniform(size=(6, WAVES))
        sway = (weights * np.sin(2 * np.pi * cycles)).sum(axis=-1)
        sway -= sway[0] * np.exp(-self.frequency * seconds[:, 0])
        turn = poses.from_pan_tilt_roll(sway[:, :3] * self.degrees * (1, 1, ROLL_SHARE))
        return replace(shot, camera_to_world=shot.camera_to_world @ poses.pose(turn, sway[:, 3:] * self.metres))
