"""A clip as the trainer sees it: cut to length, fitted to its bucket and augmented."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice

import numpy as np

from gtl_core import InputError, Shot
from gtl_core.digest import digest
from gtl_core.formats.video import video_frames
from gtl_core.geometry.pictures import fit_image, fit_map
from gtl_core.render.lens.zoom import zoom_crop_frames
from gtl_core.wan.context import VaceControl

from ..clips import VIDEO, Clip
from .augment import add_bokeh, add_zoom
from .data_source import DataSource
from .guides import random_guide

ASPECT_TOLERANCE = 0.02
NO_DEPTH = "Bokeh and guides need depth.npz, with a map for each frame. Label or import the clips with --moge."
# These name an example in the cache, in this order. Adding to them would make every cache miss.
DRAWING_SETTINGS = {"augment", "max_zoom", "max_blur", "allow_non_metric"}

Size = tuple[int, int]


def nearest_bucket(size: Size, buckets: Sequence[Size]) -> Size:
    return min(buckets, key=lambda bucket: abs(math.log(bucket[0] * size[1] / (bucket[1] * size[0]))))


def same_shape(size: Size, other: Size) -> bool:
    return abs(size[0] * other[1] / (size[1] * other[0]) - 1) <= ASPECT_TOLERANCE


def check_length(frames: int, needed: int) -> None:
    if frames < needed:
        raise InputError(f"Its video or shot has {frames} frames, and {needed} are needed.")


def first_frames(shot: Shot, frames: int) -> Shot:
    return shot if shot.frames == frames else shot.at_frames(np.arange(frames))


@dataclass(frozen=True)
class Example:
    clip: Clip
    source: DataSource
    frames: int
    buckets: tuple[Size, ...]

    @cached_property
    def name(self) -> str:
        """The same wherever the data set is kept."""
        return self.clip.folder.relative_to(self.source.path).as_posix()

    def settings(self) -> list[object]:
        return [self.name, self.source.model_dump(include=DRAWING_SETTINGS), self.frames, self.buckets]

    def load(self) -> tuple[np.ndarray, Shot]:
        whole_shot = self.clip.shot()
        pictures = self._pictures(whole_shot)
        size = nearest_bucket(whole_shot.size, self.buckets)
        video = np.stack(
            [picture if picture.shape[1::-1] == size else fit_image(picture, *size) for picture in pictures]
        )
        shot = first_frames(whole_shot, self.frames).resized(*size)

        random = np.random.default_rng(int(digest(self.name, self.source.augment), 16))
        if "bokeh" in self.source.augment and not shot.has_bokeh:
            depth = self.fitted_maps(self._depth(), size, pictures[0].shape)
            video, shot = add_bokeh(video, depth, shot, random, self.source.max_blur)
        if "zoom" in self.source.augment:
            video, shot = add_zoom(video, shot, random, self.source.max_zoom)
        return video, shot

    def guide(self, video: np.ndarray, shot: Shot) -> VaceControl | None:
        """For what `load` gave."""
        if not (kinds := self.source.guidance):
            return None
        random = np.random.default_rng(int(digest(self.name, kinds), 16))
        depth_at = partial(self.depth_at, shot) if "guide" in kinds else None
        return random_guide(video, shot, random, "leading_frames" in kinds, depth_at)

    def depth_at(self, shot: Shot, frame: int) -> np.ndarray:
        """Cropped as that frame's picture is, by its bucket and by any added zoom."""
        original = self.clip.shot()
        depth = fit_map(self._depth()[frame], *shot.size, original.size[::-1]).astype(np.float32)
        added_zoom = shot.intrinsics[frame, 0, 0] / original.resized(*shot.size).intrinsics[frame, 0, 0]
        return next(zoom_crop_frames([depth], added_zoom, 1)) if "zoom" in self.source.augment else depth

    def fitted_maps(self, maps: np.ndarray, size: Size, picture_shape: tuple[int, ...]) -> np.ndarray:
        """(T, h, w) depth or masks, cut and cropped as the video is."""
        if maps.shape[1:] == picture_shape[:2] == size[::-1]:
            return maps[: self.frames]
        return np.stack([fit_map(values, *size, picture_shape) for values in maps[: self.frames]])

    def _pictures(self, shot: Shot) -> list[np.ndarray]:
        pictures = list(islice(video_frames(self.clip.folder / VIDEO), self.frames))
        check_length(min(len(pictures), shot.frames), self.frames)
        height, width = pictures[0].shape[:2]
        if not same_shape((width, height), shot.size):
            raise InputError(f"Its video is {width}x{height}, but its shot is {shot.width}x{shot.height}.")
        return pictures

    def _depth(self) -> np.ndarray:
        depth = self.clip.array("depth")
        if depth is None or depth.ndim != 3 or len(depth) < self.frames:
            raise InputError(NO_DEPTH)
        return depth
