"""The two ways to hold a subject still on screen while the world goes by (Fig. 6)."""

from typing import Literal

import numpy as np
from pydantic import Field

from ...geometry import poses
from ...records import Name
from ..model import Shot
from .base import Move, seen_from_camera, with_camera
from .subject import with_subject_poses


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
