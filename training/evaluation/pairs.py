"""A generated video with what it should have been."""

from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path

import numpy as np

from gtl_core import InputError, Shot, limits, load_shot
from gtl_core.formats.footage import VIDEO_SUFFIXES, Footage
from gtl_core.formats.video import video_frames
from gtl_core.geometry.pictures import fit_image, fit_map
from gtl_core.scoring.score import as_filmed

from ..clips import SHOT, VIDEO, Clip, find_clips

START, VACE = "start", "vace"
BASELINES = {START: "its starting point", VACE: "stock VACE with the warp"}


@dataclass(frozen=True)
class Pair:
    """The reference is cropped to the generated video's size and cut to its length, as the trainer does to clips."""

    name: str
    video_path: Path | None
    shot_path: Path
    clip: Clip | None  # None if there is only a shot

    @cached_property
    def video(self) -> np.ndarray:
        if self.video_path is None:
            raise InputError(f"There is no generated video {self.name}.mp4 or {self.name}/{VIDEO}.")
        frames = []
        for moment in Footage(self.video_path).moments():
            frames.append(moment.picture())
            limits.check_video_fits(frames[0].shape[1], frames[0].shape[0], len(frames))
        if len(frames) < 2 or len({frame.shape for frame in frames}) > 1:
            raise InputError(f"{self.video_path.name} has {len(frames)} frames. Give 2 or more, of one size.")
        return np.stack(frames)

    @property
    def size(self) -> tuple[int, int]:
        return self.video.shape[2], self.video.shape[1]

    @cached_property
    def whole_shot(self) -> Shot:
        return load_shot(self.shot_path)

    @cached_property
    def shot(self) -> Shot:
        if self.clip is None:
            return as_filmed(self.whole_shot, *self.size, len(self.video))[0]
        shot, frames = self.whole_shot.resized(*self.size), len(self.video)
        if shot.frames < frames:
            raise InputError(
                f"The video has {frames} frames, but its reference only {shot.frames}. Generate no more than that."
            )
        return shot.cut(range(frames))

    @property
    def has_reference(self) -> bool:
        return self.clip is not None and (self.clip.folder / VIDEO).exists()

    @cached_property
    def reference(self) -> np.ndarray:
        if self.clip is None or not self.has_reference:
            raise InputError("There is no reference video.")
        frames = [
            fit_image(frame, *self.size) for frame in islice(video_frames(self.clip.folder / VIDEO), len(self.video))
        ]
        if len(frames) < len(self.video):
            raise InputError(f"The reference video has {len(frames)} frames, and {len(self.video)} are needed.")
        return np.stack(frames)

    @property
    def caption(self) -> str:
        return self.clip.caption() if self.clip else ""

    def fitted(self, maps: np.ndarray | None, frames: int) -> np.ndarray | None:
        shape = self.whole_shot.size[::-1]
        return None if maps is None else np.stack([fit_map(values, *self.size, shape) for values in maps[:frames]])

    def first_depth(self) -> np.ndarray | None:
        """(1, H, W). The two videos share their first frame, and need share no other."""
        return self.fitted(self.clip.array("depth"), 1) if self.clip else None

    def true_masks(self) -> np.ndarray | None:
        return self.fitted(self.clip.array("masks"), len(self.video)) if self.clip else None


def video_for(generated: Path, name: str) -> Path | None:
    places = [*(generated / f"{name}{suffix}" for suffix in VIDEO_SUFFIXES), generated / name / VIDEO]
    return next((place for place in places if place.is_file()), None)


def baseline_folder(generated: Path, name: str) -> Path:
    return generated / "baselines" / name


def find_pairs(generated: Path, reference: Path) -> list[Pair]:
    """Videos for a data set's clips, by name; or one or more takes of a single clip or shot file."""
    for path in (generated, reference):
        if not path.exists():
            raise InputError(f"There is nothing at {path}. Check the path.")
    if reference.is_file() or (reference / SHOT).exists():
        shot, clip = (reference, None) if reference.is_file() else (reference / SHOT, Clip(reference))
        takes = (
            [generated]
            if generated.is_file()
            else sorted(p for p in generated.iterdir() if p.suffix.lower() in VIDEO_SUFFIXES)
        )
        pairs = [Pair(take.name, take, shot, clip) for take in takes]
    else:
        named = {clip.folder.relative_to(reference).as_posix(): clip for clip in find_clips(reference)}
        pairs = [Pair(name, video_for(generated, name), clip.folder / SHOT, clip) for name, clip in named.items()]
    if not any(pair.video_path for pair in pairs):
        example = f" Name each after its clip, as in {pairs[0].name}.mp4, or give one clip's folder." if pairs else ""
        raise InputError(f"{generated} holds no video for {reference}.{example}")
    return pairs
