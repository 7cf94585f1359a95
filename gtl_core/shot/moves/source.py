"""Moves on a video that is shot again: steadying the camera that filmed it, and changing its time."""

from dataclasses import replace
from typing import ClassVar, Literal

import numpy as np
from pydantic import Field, model_validator

from ...limits import MAX_DISTANCE
from .. import optics
from ..model import Shot
from ..steadying import Steadying
from .base import Move, quantity


class Stabilise(Move):
    """Steady the camera that filmed a video: smooth its path, or lock it off."""

    department: ClassVar[Literal["source"]] = "source"
    kind: Literal["stabilise"] = "stabilise"
    mode: Literal["smooth", "lock off"] = Field("smooth", description="Lock off holds the camera at its mean pose.")
    seconds: float = quantity(2.0, "s", 0.01, 60, "For smooth: sways quicker than this go, as far as the crop allows.")
    crop: float = Field(0.25, ge=0, le=1, description="The most that it may enlarge the video by. At 0, borders show.")
    distance: float = quantity(0.0, "m", 0, MAX_DISTANCE, "To the picture that is held still. 0 takes the scene's.")

    def apply(self, shot: Shot) -> Shot:
        if shot.frames == 1:
            return shot
        steadying = Steadying(shot, self.seconds, self.mode == "lock off", 1 / (self.distance or np.inf))
        cameras, zoom = steadying.steadied(1 + self.crop)
        return optics.magnified(replace(shot, camera_to_world=cameras), np.array(zoom))


class Retime(Move):
    """Slow, reverse or freeze a video for a part of the shot. Outside that part it plays on."""

    department: ClassVar[Literal["source"]] = "source"
    kind: Literal["retime"] = "retime"
    speed: float = quantity(0.5, "×", -10, 10, "1 is as filmed, 0.5 half as fast, 0 frozen, and -1 backwards.")
    start: float = Field(0.0, ge=0, le=1, description="When this speed begins: 0 is the first frame, 1 the last.")
    end: float = Field(1.0, ge=0, le=1, description="When this speed ends: 0 is the first frame, 1 the last.")
    offset: float = Field(0.0, ge=0, le=1, description="Where in the video the shot begins, from 0 to 1.")
    camera: Literal["keeps to the video", "goes on"] = Field(
        "keeps to the video", description="Whether the source camera is retimed too. Other moves always go on."
    )

    @model_validator(mode="after")
    def _ends_after_it_starts(self) -> "Retime":
        if self.end <= self.start:
            raise ValueError(f"the speed starts at {self.start:g} and ends at {self.end:g}; end it after its start")
        return self

    def times(self, shot: Shot) -> np.ndarray:
        """(T,) the time of the shot before this move that each frame shows. Past 1, the video has run out."""
        within = np.clip(shot.times, self.start, self.end) - self.start
        times = self.offset + shot.times + (self.speed - 1) * within
        return times - min(times.min(), 0)  # played backwards, it begins late enough to have the room

    def apply(self, shot: Shot) -> Shot:
        timed = replace(shot, source_time=shot.source_times)
        retimed = timed.at_frames(np.minimum(self.times(shot), 1) * (shot.frames - 1))
        if self.camera == "keeps to the video":
            return retimed
        return replace(shot, source_time=retimed.source_time, objects=retimed.objects)
