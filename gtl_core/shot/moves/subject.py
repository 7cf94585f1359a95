"""A subject walks and turns; and the two ways to hold one still on screen while the world goes by (Fig. 6)."""

from dataclasses import replace
from typing import ClassVar, Literal

import numpy as np
from pydantic import Field

from ...geometry import poses
from ...records import Name
from ..model import Shot
from .base import Move, Timed, angle, length, seen_from_camera, with_camera


class MoveSubject(Timed):
    """Take a subject to its next mark. Directions are the first frame's, on the level."""

    department: ClassVar[Literal["subject"]] = "subject"
    kind: Literal["move_subject"] = "move_subject"
    subject: Name = Field("subject", description="The name of the subject to move.")
    right: float = length(1.0, "Metres right; negative is left.")
    up: float = length(0.0, "Metres up; negative is down.")
    away: float = length(0.0, "Metres away; negative is nearer.")
    turn: float = angle(0.0, "Degrees clockwise, seen from above.")
    pitch: float = angle(0.0, "Degrees that the box's own front lifts.")
    bank: float = angle(0.0, "Degrees that the box leans to its right.")

    def apply(self, shot: Shot) -> Shot:
        box, progress = shot.subject(self.subject), self.progress(shot)
        heading = poses.from_pan_tilt_roll(np.outer(progress, (self.turn, 0, 0)))
        attitude = poses.from_pan_tilt_roll(np.outer(progress, (0, self.pitch, self.bank)))
        travelled = np.outer(progress, level_heading(shot) @ (self.right, -self.up, self.away))
        moved = poses.pose(heading @ box.object_to_world[:, :3, :3] @ attitude, box.centres + travelled)
        return with_subject_poses(shot, self.subject, moved)


def level_heading(shot: Shot) -> np.ndarray:
    """(3, 3): the first camera's rotation without its tilt and roll."""
    return poses.from_pan_tilt_roll(poses.to_pan_tilt_roll(shot.camera_to_world[:1, :3, :3])[0] * (1, 0, 0))


def with_subject_poses(shot: Shot, name: str, object_to_world: np.ndarray) -> Shot:
    old = shot.subject(name)
    new = replace(old, object_to_world=object_to_world)
    return replace(shot, objects=tuple(new if box is old else box for box in shot.objects))


class Follow(Move):
    """Move the camera with a subject, so that the subject keeps its place and size on screen."""

    kind: Literal["follow"] = "follow"
    subject: Name = Field("subject", description="The name of the subject to follow.")

    def apply(self, shot: Shot) -> Shot:
        centres = shot.subject(self.subject).centres
        offset = seen_from_camera(shot, centres)[0]
        return with_camera(shot, positions=centres - poses.rotate(shot.camera_to_world[:, :3, :3], offset))


class Carry(Move):
    """Move a subject with the camera, so that the subject keeps its place, size and angle on screen."""

    kind: Literal["carry"] = "carry"
    subject: Name = Field("subject", description="The name of the subject that rides with the camera.")

    def apply(self, shot: Shot) -> Shot:
        mount: np.ndarray = poses.invert(shot.camera_to_world[0]) @ shot.subject(self.subject).object_to_world[0]
        return with_subject_poses(shot, self.subject, shot.camera_to_world @ mount)
