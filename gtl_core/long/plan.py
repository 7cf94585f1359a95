"""A LongShot: all that is settled before the first window is sampled."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from ..bridges.masks import MASK_MARGIN
from ..errors import InputError
from ..geometry.pictures import as_rgb, fit_image
from ..notes import Note, WarningNote
from ..profiles import ModelProfile
from ..render.footage import start_image
from ..scene.framing import crop_notes
from ..scene.model import Scene
from ..scene.video import VideoScene
from ..shot.fitting import change_notes, held_to_length
from ..shot.loop import closed_loop
from ..shot.model import Shot
from .windows import Windowing

# What a window is shown of the known scene: pixels to keep, a loose hint, or nothing but the frames before it.
GuideUse = Literal["keep", "hint", "none"]
ROOM_FOR_OPENING = 4  # steps in a window, from which on it can spare one for a loop's opening frames


@dataclass(frozen=True, eq=False)
class Still:
    """A picture that the shot must pass through."""

    image: np.ndarray
    frame: int = -1  # of the shot as it was given; a negative one counts from the end

    def moved(self, frames: int, new_frames: int) -> Still:
        """At the same moment of the move, once a shot of `frames` is spread over `new_frames`."""
        if not -frames < self.frame < frames or self.frame == 0:
            raise InputError(
                f"A still is pinned at frame {self.frame}, but frame 0 is the photo and the last is {frames - 1}. "
                "Give a frame after 0 and up to that, or -1 for the last."
            )
        return replace(self, frame=max(1, round(self.frame % frames * (new_frames - 1) / (frames - 1))))


@dataclass(frozen=True)
class LongSettings:
    window: int = 0  # frames; 0 is the model's usual length
    overlap: int = 0  # frames; 0 is about a sixth of the window
    loop: bool = False
    match_color: bool = True
    guide: GuideUse = "keep"
    mask_margin: float = MASK_MARGIN


@dataclass(frozen=True, eq=False)
class LongShot:
    scene: Scene
    shot: Shot  # as it is sampled; a loop's, or a re-shot video's, may run on past the end
    frames: int  # of the video
    windows: tuple[range, ...]
    overlap: int
    pinned: dict[int, np.ndarray]  # pictures of the shot's size, by frame
    settings: LongSettings
    profile: ModelProfile

    @property
    def filmed(self) -> Shot:
        """The shot of the finished video."""
        return self.shot.cut(range(self.frames))

    @property
    def stills(self) -> list[int]:
        """The frames at which a person's own stills are pinned."""
        return sorted(frame for frame in self.pinned if 0 < frame < self.frames)


def plan_long_shot(
    scene: Scene, shot: Shot, profile: ModelProfile, settings: LongSettings, stills: Sequence[Still] = ()
) -> tuple[LongShot, list[Note]]:
    """The plan, and notes on it. It has the nearest size that the model takes, and for a photo the next length."""
    windowing = Windowing.of(profile, settings.window, settings.overlap)
    fitted = shot.resized(*profile.size_near(*shot.size))
    if not isinstance(scene, VideoScene):
        fitted = fitted.resampled(profile.frames_from(shot.frames))
    notes = [*change_notes(shot, fitted), *_windowing_notes(windowing, settings, profile)]
    pinned = _pinned_stills(stills, shot, fitted, settings.loop)
    for still in stills:
        notes += [WarningNote(f"Of the still at frame {still.frame}: {note}") for note in _cropping(still, fitted)]
    notes += scene.notes_for(fitted)

    frames = fitted.frames
    if isinstance(scene, VideoScene):
        if settings.loop:
            raise InputError("A video's own action does not come back to its start, so it cannot loop. Use a photo.")
        fitted = held_to_length(fitted, profile)
    else:
        pinned[0] = start_image(scene, fitted)
    if settings.loop:
        fitted, loop_notes = closed_loop(fitted)
        frames -= 1
        pinned[frames] = pinned[0]
        notes += [*loop_notes, Note(f"The loop has {frames} frames, since the next would be the first again.")]
        if fitted.frames > windowing.length and windowing.most_steps >= ROOM_FOR_OPENING:
            # The last window runs on into the opening frames, and so learns how fast things move in them.
            fitted = fitted.cut([*range(fitted.frames), *range(1, 1 + windowing.step)])

    windows = windowing.split(fitted.frames)
    if len(windows) > 1:
        longest = max(map(len, windows))
        notes.append(Note(f"{len(windows)} windows of up to {longest} frames, which overlap by {windowing.overlap}."))
    return LongShot(scene, fitted, frames, windows, windowing.overlap, pinned, settings, profile), notes


def _windowing_notes(windowing: Windowing, settings: LongSettings, profile: ModelProfile) -> list[Note]:
    lengths = {"window": (settings.window, windowing.length), "overlap": (settings.overlap, windowing.overlap)}
    notes: list[Note] = [
        WarningNote(f"The {name} of {asked} frames became {used}, the nearest that {profile.title} takes.")
        for name, (asked, used) in lengths.items()
        if asked not in (0, used)
    ]
    if windowing.length > profile.trained_frames:
        notes.append(
            WarningNote(
                f"A window has up to {windowing.length} frames, but {profile.title} was trained on up to "
                f"{profile.trained_frames}. Use a shorter window."
            )
        )
    return notes


def _cropping(still: Still, shot: Shot) -> list[str]:
    height, width = still.image.shape[:2]
    if not crop_notes((width, height), shot.size):
        return []
    return [f"it is {width}x{height} and the shot {shot.width}x{shot.height}, so much of it is cropped away."]


def _pinned_stills(stills: Sequence[Still], given: Shot, fitted: Shot, loop: bool) -> dict[int, np.ndarray]:
    pinned: dict[int, np.ndarray] = {}
    for still in stills:
        frame = still.moved(given.frames, fitted.frames).frame
        if frame in pinned:
            raise InputError(f"Two stills are pinned at frame {still.frame % given.frames}. Move or remove one.")
        if loop and frame == fitted.frames - 1:
            raise InputError("A loop ends on the photo, so it can have no end image. Pin that still earlier.")
        pinned[frame] = fit_image(as_rgb(still.image), *fitted.size)
    return pinned
