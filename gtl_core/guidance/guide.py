"""A Guide: all that is known of a shot's frames, before any model has seen them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from ..notes import Note
from ..render.warp.view import HOLE_GREY
from ..shot.model import Shot


@dataclass(frozen=True, eq=False)
class Guide:
    """Where a pixel is unknown, its picture is mid-grey, unless the target has it filled. Its depth there is that of
    a photo's painted background, or 0 if there is none."""

    shot: Shot  # as the model films it, with a frame for each picture
    pictures: np.ndarray  # (T, H, W, 3) uint8
    depth: np.ndarray  # (T, H, W) m
    unknown: np.ndarray  # (T, H, W) bool: what the scene does not show
    known: Mapping[int, np.ndarray]  # the pictures of frames that are given exactly, such as the photo
    start_image: np.ndarray  # the first frame, with nothing left open
    notes: tuple[Note, ...] = ()

    @classmethod
    def blank(cls, shot: Shot, start_image: np.ndarray) -> Guide:
        """Only the first frame is known. Its arrays take no memory."""
        shape = (shot.frames, shot.height, shot.width)
        grey = np.broadcast_to(np.uint8(HOLE_GREY), (*shape, 3))
        depth, unknown = np.broadcast_to(np.float32(0), shape), np.broadcast_to(True, shape)
        return cls(shot, grey, depth, unknown, {0: start_image}, start_image)

    def knowing(self, pictures: Mapping[int, np.ndarray]) -> Guide:
        """With these frames given exactly too."""
        return replace(self, known={**self.known, **pictures}, start_image=pictures.get(0, self.start_image))

    def video(self) -> np.ndarray:
        """A copy of the pictures, with the known frames in their places."""
        video = self.pictures.copy()
        for frame, picture in self.known.items():
            video[frame] = picture
        return video

    def holes(self) -> np.ndarray:
        """A copy of what is unknown, with nothing in the known frames."""
        holes = self.unknown.copy()
        holes[list(self.known)] = False
        return holes
