"""A clip's video and its reference. The reference is drawn as GTL Guide draws it, by the same target."""

from dataclasses import dataclass, replace
from pathlib import Path

from gtl_core import InputError, Scene, save_shot
from gtl_core.formats.video import write_video
from gtl_core.guidance.drawing import draw
from gtl_core.guidance.encode.encoder import Tuning
from gtl_core.guidance.fitting import fit
from gtl_core.guidance.targets import Target
from gtl_core.shot.window import Window
from gtl_core.wan.controls import Control, controls_of

from ..cache.data_source import DataSource
from ..cache.examples import Example, Size
from ..clips import Clip

VIDEOS, REFERENCES, SHOTS = "videos", "references", "shots"


@dataclass(frozen=True)
class WrittenPair:
    stem: str  # WIDTHxHEIGHT/NUMBER, since musubi-tuner takes one size from each folder
    size: Size
    frames: int
    fps: float
    caption: str
    controls: set[Control]

    @property
    def video(self) -> str:
        return f"{VIDEOS}/{self.stem}.mp4"

    @property
    def reference(self) -> str:
        return f"{REFERENCES}/{self.stem}.mp4"


def example_for(clip: Clip, source: DataSource, target: Target, size: Size | None, frames: int | None) -> Example:
    """At a size and a length that the model takes. A clip is cut to that, since a held end would teach stopping."""
    shot, profile = clip.shot(), target.profile
    most = min(shot.frames, profile.trained_frames)
    taken = frames or most - (most - profile.least_frames) % profile.frame_step
    if taken <= profile.least_frames:
        raise InputError(f"It has {shot.frames} frames, and {profile.title} needs {profile.frames_from(2)} or more.")
    return Example(clip, source, taken, (size or fit(shot, profile)[0].size,))


def write_pair(example: Example, target: Target, folder: Path, number: int) -> WrittenPair:
    video, shot = example.load()
    shot = replace(shot, fps=target.profile.fps or shot.fps)  # a model with one rate takes the frames as they are
    scene = Scene.of(video[0], 1) if target.encoder.warp == "none" else Scene(video[0], example.depth_at(shot, 0))
    reference = target.encoder.encode(draw(scene, Window.of(shot), target), scene, Tuning()).video
    assert reference is not None
    stem, controls = f"{shot.width}x{shot.height}/{number:06d}", controls_of(shot) & set(target.follows)
    pair = WrittenPair(stem, shot.size, shot.frames, shot.fps, example.clip.caption(), controls)
    write_video(video, folder / pair.video, shot.fps)
    # Half-size chroma would smear the colours of the far cubes, which the node's own picture keeps.
    write_video(reference, folder / pair.reference, shot.fps, lossless=True)
    (folder / pair.video).with_suffix(".txt").write_text(pair.caption, encoding="utf-8")
    save_shot(shot, folder / SHOTS / f"{stem}.json")
    return pair
