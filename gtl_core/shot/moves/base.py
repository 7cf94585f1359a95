"""What moves share: a span of the shot with an easing, and a target in the scene."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import replace
from typing import ClassVar, Literal

import numpy as np
from pydantic import Field, model_validator

from ...errors import InputError
from ...geometry import poses
from ...limits import MAX_DISTANCE
from ...records import Name, Record, Vector
from ..model import Shot

EASINGS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "ease in and out": lambda t: t * t * (3 - 2 * t),
    "linear": lambda t: t,
    "ease in": lambda t: t * t,
    "ease out": lambda t: t * (2 - t),
}
NEAREST_TARGET = 0.05  # m


class Move(Record):
    """Changes a shot on top of what it already does: moves in separate spans chain, and in shared spans layer."""

    # A plan applies subjects' moves first and focus last, whatever their place in its list.
    department: ClassVar[Literal["subject", "camera", "focus"]] = "camera"

    @abstractmethod
    def apply(self, shot: Shot) -> Shot: ...


class Timed(Move):
    start: float = Field(0.0, ge=0, le=1, description="When the move begins: 0 is the first frame, 1 the last.")
    end: float = Field(1.0, ge=0, le=1, description="When the move is complete: 0 is the first frame, 1 the last.")
    easing: Literal["ease in and out", "linear", "ease in", "ease out"] = Field(
        "ease in and out", description="How the move gathers and loses speed."
    )

    @model_validator(mode="after")
    def _ends_after_it_starts(self) -> "Timed":
        if self.end <= self.start:
            raise ValueError(f"the move starts at {self.start:g} and ends at {self.end:g}; end it after its start")
        return self

    def progress(self, shot: Shot) -> np.ndarray:
        """(T,) from 0 before the move to 1 after it."""
        return EASINGS[self.easing](np.clip((shot.times - self.start) / (self.end - self.start), 0, 1))

    def first_frame(self, shot: Shot) -> int:
        """The last frame that the move leaves as it was."""
        return int(self.start * (shot.frames - 1) + 1e-9)


class Aimed(Move):
    distance: float = Field(3.0, ge=NEAREST_TARGET, le=MAX_DISTANCE, description="Metres straight ahead to the target.")
    subject: Name = Field("", description="A subject to take as the target, in place of a point or distance.")
    point: Vector | None = Field(None, description="A point to take as the target, in place of the distance.")

    def target(self, shot: Shot, frame: int = 0) -> np.ndarray:
        """(T, 3) in the world: the subject, else the point, else what lies `distance` ahead in that frame."""
        if self.subject:
            return shot.subject(self.subject).centres
        ahead = poses.transform(shot.camera_to_world[frame], np.array([0, 0, self.distance]))
        return np.tile(ahead if self.point is None else self.point, (shot.frames, 1))


def seen_from_camera(shot: Shot, points: np.ndarray) -> np.ndarray:
    """(T, 3) world points, each in its own frame's camera."""
    return poses.transform(poses.invert(shot.camera_to_world), points)


def check_ahead(depths: np.ndarray, move: str) -> None:
    if (behind := depths < NEAREST_TARGET).any():
        raise InputError(
            f"The target of the {move} is at or behind the camera in frame {behind.argmax()}. "
            "Shorten the move, or choose a target farther ahead."
        )


def with_camera(shot: Shot, rotations: np.ndarray | None = None, positions: np.ndarray | None = None) -> Shot:
    old = shot.camera_to_world
    new = poses.pose(
        old[:, :3, :3] if rotations is None else rotations, old[:, :3, 3] if positions is None else positions
    )
    return replace(shot, camera_to_world=new)


def turns(axis: int, degrees: np.ndarray) -> np.ndarray:
    """(T, 3, 3) rotations that only pan (axis 0), tilt (1) or roll (2)."""
    return poses.from_pan_tilt_roll(np.outer(degrees, np.eye(3)[axis]))
