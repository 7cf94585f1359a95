"""What moves share: a span of the shot with an easing, and a target in the scene."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import replace
from typing import Any, ClassVar, Literal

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
SHORTEST_SPAN = 1e-9  # of the shot; dividing by less could overflow
MAX_DEGREES = 3600.0


def quantity(default: float, unit: str, least: float, greatest: float, description: str) -> Any:
    """A move's numeric field. Nodes and the editor make their widgets from it."""
    return Field(default, ge=least, le=greatest, description=description, json_schema_extra={"unit": unit})


def length(default: float, description: str) -> Any:
    return quantity(default, "m", -MAX_DISTANCE, MAX_DISTANCE, description)


def angle(default: float, description: str) -> Any:
    return quantity(default, "°", -MAX_DEGREES, MAX_DEGREES, description)


class Move(Record):
    """Changes a shot on top of what it already does: moves in separate spans chain, and in shared spans layer."""

    # Departments are applied in this order, wherever their moves were written.
    department: ClassVar[Literal["source", "subject", "camera", "focus"]] = "camera"

    @classmethod
    def title(cls) -> str:
        return cls.model_fields["kind"].default.replace("_", " ").title()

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
        if self.end <= self.start and not self.is_immediate:
            raise ValueError(f"the move starts at {self.start:g} and ends at {self.end:g}; end it after its start")
        return self

    @property
    def is_immediate(self) -> bool:
        """Whether the move is already complete in the first frame. On a video, that is a constant offset."""
        return self.start == self.end == 0 and self.department == "camera"

    def progress(self, shot: Shot) -> np.ndarray:
        """(T,) from 0 before the move to 1 after it."""
        if self.is_immediate:
            return np.ones(shot.frames)
        span = max(self.end - self.start, SHORTEST_SPAN)
        return EASINGS[self.easing](np.clip((shot.times - self.start) / span, 0, 1))

    def first_frame(self, shot: Shot) -> int:
        """The last frame that the move leaves as it was."""
        return int(self.start * (shot.frames - 1) + 1e-9)


class Aimed(Move):
    distance: float = quantity(3.0, "m", NEAREST_TARGET, MAX_DISTANCE, "Metres straight ahead to the target.")
    subject: Name = Field("", description="A subject to take as the target, in place of a point or distance.")
    point: Vector | None = Field(None, description="A point to take as the target, in place of the distance.")

    @property
    def has_named_target(self) -> bool:
        return bool(self.subject) or self.point is not None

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
