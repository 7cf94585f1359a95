"""An operator's sway."""

from dataclasses import replace
from typing import Literal

import numpy as np
from pydantic import Field

from ...geometry import poses
from ..model import Shot
from .base import Move, quantity

WAVES = 8
ROLL_SHARE = 0.5  # hands hold the horizon better than the aim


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
