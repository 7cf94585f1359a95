"""A clip as the trainer sees it: cut to length, fitted to its bucket and augmented."""

from __future__ import annotations

import math
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from gtl_core import InputError, Shot
from gtl_core.digest import digest
from gtl_core.formats.video import video_frames
from gtl_core.geometry.pictures import fit_image, fit_map

from ..clips import VIDEO, Clip, find_clips
from .augment import add_bokeh, add_zoom

if TYPE_CHECKING:
    from ..trainer.config import Config, DataSource

ASPECT_TOLERANCE = 0.02


@dataclass(frozen=True)
class Example:
    clip: Clip
    source: DataSource
    frames: int
    buckets: tuple[tuple[int, int], ...]
    held_out: bool

    @property
    def name(self) -> str:
        """The same wherever the data set is kept."""
        return self.clip.folder.relative_to(self.source.path).as_posix()

    def settings(self) -> list[object]:
        return [self.name, self.source.model_dump(exclude={"path", "clips"}), self.frames, self.buckets]

    def plain(self) -> tuple[np.ndarray, Shot, np.ndarray | None]:
        """The video and shot before augmentation, and the depth if that will need it."""
        shot = self.clip.shot()
        if not (self.clip.info().metric or self.source.allow_non_metric):
            raise InputError("Its camera is not in metres. Label it with metric depth, or set allow_non_metric.")
        width, height = min(
            self.buckets, key=lambda size: abs(math.log(size[0] * shot.height / (size[1] * shot.width)))
        )
        frames = list(islice(video_frames(self.clip.folder / VIDEO), self.frames))
        if min(len(frames), shot.frames) < self.frames:
            raise InputError(
                f"Its video or shot has {min(len(frames), shot.frames)} frames, and {self.frames} are needed."
            )
        shape = frames[0].shape
        if abs(shape[1] * shot.height / (shape[0] * shot.width) - 1) > ASPECT_TOLERANCE:
            raise InputError(f"Its video is {shape[1]}x{shape[0]}, but its shot is {shot.width}x{shot.height}.")
        video = np.stack([fit_image(frame, width, height) for frame in frames])
        shot = (shot if shot.frames == self.frames else shot.at_frames(np.arange(self.frames))).resized(width, height)
        if "bokeh" not in self.source.augment or shot.has_bokeh:
            return video, shot, None
        return video, shot, np.stack([fit_map(values, width, height, shape) for values in self._depth()])

    def load(self) -> tuple[np.ndarray, Shot]:
        video, shot, depth = self.plain()
        random = np.random.default_rng(int(digest(self.name, self.source.augment), 16))
        if depth is not None:
            video, shot = add_bokeh(video, depth, shot, random, self.source.max_blur)
        if "zoom" in self.source.augment:
            video, shot = add_zoom(video, shot, random, self.source.max_zoom)
        return video, shot

    def _depth(self) -> np.ndarray:
        depth = self.clip.array("depth")
        if depth is None or depth.ndim != 3 or len(depth) < self.frames:
            raise InputError("Bokeh augmentation needs depth.npz, with a map for each frame.")
        return depth[: self.frames]


def examples_of(source: DataSource, config: Config) -> list[Example]:
    """The clips held out are the same for every source that uses the folder, so none leaks through augmentation."""
    clips = sorted(find_clips(source.path), key=lambda clip: digest(clip.folder.relative_to(source.path).as_posix()))
    held_out = min(config.validation.clips, len(clips) // 4)
    training = clips[held_out:]
    if source.clips is not None:
        chosen = np.random.default_rng(int(digest(source.augment), 16)).permutation(len(training))[: source.clips]
        training = [training[index] for index in chosen]
    return [
        Example(clip, source, config.frames, tuple(config.buckets), index < held_out)
        for index, clip in enumerate(clips[:held_out] + training)
    ]
