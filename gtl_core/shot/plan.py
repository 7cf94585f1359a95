"""A shot as a person edits it: a lens, keys and moves. `bake` evaluates it into frames."""

from dataclasses import replace
from typing import Literal

import numpy as np
from pydantic import Field, PositiveInt

from .. import limits
from ..geometry import lens, poses
from ..geometry.silhouettes import Silhouette
from ..host import cancellable
from ..records import Name, Positive, Record
from .chain import Chain
from .keys import Key, Keys, path_through
from .model import DEFAULT_FPS, DEFAULT_FRAMES, DEFAULT_HEIGHT, DEFAULT_WIDTH, BoxTrack, Shot
from .moves import AnyMove, Move
from .optics import cropped

# Width, height and length in metres. A box's front is its own +z.
SUBJECT_SIZES = {
    "person": (0.5, 1.75, 0.3),
    "torso": (0.38, 0.6, 0.25),  # the box that the paper trains on (A.3)
    "car": (1.8, 1.45, 4.5),
}


class Subject(Record):
    name: Name = "subject"
    size: tuple[Positive, Positive, Positive] = SUBJECT_SIZES["person"]
    keys: Keys = Field(min_length=1)
    enters: float = Field(0.0, ge=0, le=1)  # the box is absent before this time
    exits: float = Field(1.0, ge=0, le=1)  # and after this one
    silhouette: Silhouette | None = None  # as in `BoxTrack`

    def bake(self, times: np.ndarray) -> BoxTrack:
        present = (times >= self.enters - 1e-9) & (times <= self.exits + 1e-9)
        return BoxTrack(path_through(self.keys, times), self.size, self.name, present, self.silhouette)


class CameraOffset(Move):
    """A plan's camera keys on top of another camera, in that camera's own axes."""

    kind: Literal["camera_keys"] = "camera_keys"
    keys: Keys

    @classmethod
    def of(cls, pose: np.ndarray) -> "CameraOffset":
        """The same (4, 4) in every frame."""
        turn = poses.to_pan_tilt_roll(pose[None, :3, :3])[0]
        return cls(keys=[Key(position=tuple(pose[:3, 3].tolist()), rotation=tuple(turn.tolist()))])

    def apply(self, shot: Shot) -> Shot:
        return replace(shot, camera_to_world=shot.camera_to_world @ path_through(self.keys, shot.times))


class Photo(Record):
    """What the editor knows a plan's photo by."""

    look: str = Field(pattern="^[0-9a-f]{16}$")
    distance: float = Field(ge=1 / limits.MAX_COORDINATE, le=limits.MAX_COORDINATE)  # m, to its nearer things
    size: tuple[PositiveInt, PositiveInt] | None = None  # px


class Plan(Record):
    width: int = DEFAULT_WIDTH
    height: int = DEFAULT_HEIGHT
    frames: int = DEFAULT_FRAMES
    fps: Positive = DEFAULT_FPS
    focal_length: Positive = lens.DEFAULT_FOCAL_LENGTH  # mm
    sensor_width: Positive = lens.FULL_FRAME  # mm
    crop: float | None = Field(None, ge=1, le=limits.MAX_CROP)  # the first frame enlarges the photo this many times
    camera: Keys = Field([])
    subjects: list[Subject] = Field([], max_length=limits.MAX_SUBJECTS)
    moves: list[AnyMove] = Field([], max_length=limits.MAX_MOVES)
    follows_source: bool = True  # on a video: ride on the camera that filmed it, or only start from its first pose
    photo: Photo | None = None

    def bake(self, intrinsics: np.ndarray | None = None) -> Shot:
        """`intrinsics`, (3, 3) at the plan's size, is a photo's lens to start with in place of `focal_length`."""
        shot = Shot.still(self.width, self.height, self.frames, self.fps, self.focal_length, self.sensor_width)
        shot = replace(
            shot,
            camera_to_world=path_through(self.camera, shot.times),
            intrinsics=shot.intrinsics if intrinsics is None else intrinsics,
        )
        return Chain(self._dressed(shot), tuple(self.moves)).evaluate()

    def bake_on(self, source: Shot, own_format: bool = False) -> Shot:
        """On the camera that filmed a video, at its size, rate and length or, with `own_format`, at the plan's.

        Camera keys are offsets from the source camera, once that is steadied and retimed. The plan's subjects follow
        the source's in `objects`. Without `follows_source`, the camera stands at its first pose, with the plan's lens.
        """
        if own_format:
            source = replace(source.resized(self.width, self.height).resampled(self.frames), fps=self.fps)
        if not self.follows_source:
            still = Shot.still(*source.size, source.frames, source.fps, self.focal_length, self.sensor_width)
            standing = source.camera_to_world[0] @ still.camera_to_world
            source = replace(still, camera_to_world=standing, objects=source.objects, source_time=source.source_time)
        return Chain(self._dressed(source), (CameraOffset(keys=self.camera), *self.moves)).evaluate()

    def _dressed(self, shot: Shot) -> Shot:
        """With the crop and the subjects."""
        shot = cropped(shot, self.crop or 1)
        for subject in cancellable(self.subjects):
            shot = shot.with_subject(subject.bake(shot.times))
        return shot
