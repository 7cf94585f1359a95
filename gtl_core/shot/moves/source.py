"""Moves on a video that is shot again: steadying the camera that filmed it, and changing its time."""

from dataclasses import replace
from typing import ClassVar, Literal

import numpy as np
from pydantic import Field, model_validator
from scipy.ndimage import gaussian_filter1d
from scipy.spatial.transform import Rotation

from ...host import cancellable
from ..model import Shot
from .base import Move, quantity, with_camera


class Stabilise(Move):
    """Steady the camera that filmed a video: smooth its path, or lock it off."""

    department: ClassVar[Literal["source"]] = "source"
    kind: Literal["stabilise"] = "stabilise"
    mode: Literal["smooth", "lock off"] = Field("smooth", description="Lock off holds the camera at its mean pose.")
    seconds: float = quantity(1.0, "s", 0.01, 60, "For smooth: sways quicker than this are removed.")

    def apply(self, shot: Shot) -> Shot:
        quaternions = Rotation.from_matrix(shot.camera_to_world[:, :3, :3].copy()).as_quat()
        same_sign = np.cumprod(np.where((quaternions[1:] * quaternions[:-1]).sum(axis=1) < 0, -1, 1))
        quaternions[1:] *= same_sign[:, None]
        steady = self._steadied(np.hstack([quaternions, shot.camera_to_world[:, :3, 3]]), shot.fps)
        return with_camera(shot, Rotation.from_quat(steady[:, :4]).as_matrix(), steady[:, 4:])

    def _steadied(self, values: np.ndarray, fps: float) -> np.ndarray:
        if self.mode == "lock off" or len(values) == 1:
            return np.broadcast_to(values.mean(axis=0), values.shape).copy()
        # At each frame, the line that best fits the frames around it. A plain mean would slow a move at its ends.
        sigma = np.clip(self.seconds * fps / 2, 0.3, len(values))
        time = np.linspace(-1, 1, len(values))[:, None]
        weights = gaussian_filter1d(np.ones(len(values)), sigma, mode="constant")

        def local_mean(series: np.ndarray) -> np.ndarray:
            sums = [gaussian_filter1d(column, sigma, mode="constant") for column in cancellable(series.T)]
            return (sums / weights).T

        mean_time, mean_value = local_mean(time), local_mean(values)
        slope = (local_mean(time * values) - mean_time * mean_value) / (local_mean(time**2) - mean_time**2)
        return mean_value + slope * (time - mean_time)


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
