"""A LongShot: all that is settled before the first window is sampled."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from ..errors import InputError
from ..geometry.pictures import as_rgb, fit_image
from ..guidance.encode import vace
from ..guidance.encode.encoder import MASK_MARGIN
from ..guidance.fitting import SHAPE_TOLERANCE, fit, frames_of_the_move, length_notes
from ..guidance.guide import Guide
from ..limits import MAX_FRAMES
from ..notes import Note, WarningNote
from ..profiles import ModelProfile
from ..scene.model import Scene
from ..shot.loop import closed_loop
from ..shot.model import Shot
from ..wan.adapter import AdapterInfo
from ..wan.context import VaceControl

OVERLAP_SHARE = 1 / 6  # of a window: 13 of Wan's 81 frames, and 22 of MiniMax H3's 124

# What a window is shown of the known scene: pixels to keep, a loose hint, or nothing but the frames before it.
GuideUse = Literal["keep", "hint", "none"]
ROOM_FOR_OPENING = 4  # steps in a window, from which on it can spare one for a loop's opening frames


@dataclass(frozen=True)
class Windowing:
    length: int  # the most frames in a window
    overlap: int  # frames that each window takes over from the one before
    step: int  # the model's lengths differ by multiples of this

    @classmethod
    def of(cls, profile: ModelProfile, length: int = 0, overlap: int = 0) -> Windowing:
        """A length or an overlap of 0 is the family's usual one. Others become the nearest that it takes."""
        shortest = profile.least_frames + profile.frame_step
        length = profile.frames_near(length or profile.usual_frames)
        if length < shortest:
            raise InputError(f"A window of {length} leaves no frame to generate. Give at least {shortest} frames.")
        # One frame shows where things are. It takes several to show how fast they move.
        usual = min(max(profile.frames_near(OVERLAP_SHARE * length), shortest), length - profile.frame_step)
        overlap = profile.frames_near(overlap) if overlap else usual
        if overlap >= length:
            raise InputError(
                f"An overlap of {overlap} frames fills the whole window of {length}. "
                f"Give an overlap of at most {length - profile.frame_step}, or a longer window."
            )
        return cls(length, overlap, profile.frame_step)

    @property
    def most_steps(self) -> int:
        """By which one window takes the shot further."""
        return (self.length - self.overlap) // self.step

    def split(self, frames: int) -> tuple[range, ...]:
        """The fewest windows, as equal as they can be, so that none is a stub. The model must take `frames`."""
        if frames <= self.length:
            return (range(frames),)
        steps = (frames - self.overlap) // self.step
        count = math.ceil(steps / self.most_steps)
        starts = [self.step * math.ceil(steps * number / count) for number in range(count + 1)]
        return tuple(range(starts[number], starts[number + 1] + self.overlap) for number in range(count))


@dataclass(frozen=True, eq=False)
class Still:
    """A picture that the shot must pass through."""

    image: np.ndarray
    frame: int = -1  # of the shot as it was given; a negative one counts from the end

    def place(self, frames: int, new_frames: int) -> int:
        """Its frame, once a move of `frames` is spread over `new_frames`."""
        if not -frames < self.frame < frames or self.frame == 0:
            raise InputError(
                f"A still is pinned at frame {self.frame}, but frame 0 is the photo and the last is {frames - 1}. "
                "Give a frame after 0 and up to that, or -1 for the last."
            )
        return max(1, round(self.frame % frames * (new_frames - 1) / (frames - 1)))


@dataclass(frozen=True)
class LongSettings:
    window: int = 0  # frames; 0 is the model's usual length
    overlap: int = 0  # frames; 0 is about a sixth of the window
    loop: bool = False
    match_color: bool = True
    guide: GuideUse = "keep"
    mask_margin: float = MASK_MARGIN

    def encoded(self, guide: Guide) -> VaceControl:
        return vace.kept(guide, self.mask_margin) if self.guide == "keep" else vace.hinted(guide)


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

    def adapter_notes(self, adapter: AdapterInfo | None) -> list[Note]:
        """A warning if the adapter has never seen what these windows will show it."""
        has_guide = self.settings.guide != "none" or self.stills or self.settings.loop  # which pins a frame in it
        shown = {"leading_frames": len(self.windows) > 1 and "known leading frames", "guide": has_guide and "a guide"}
        unseen = [str(words) for kind, words in shown.items() if words and adapter and kind not in adapter.guidance]
        if not unseen:
            return []
        return [
            WarningNote(
                f"This adapter was trained without {' or '.join(unseen)}, so it may jump between windows, forget the "
                "scene or miss a pinned picture. Train it with the shipped configs, which add both, or use stock VACE "
                "with no adapter."
            )
        ]


def plan_long_shot(
    scene: Scene, shot: Shot, profile: ModelProfile, settings: LongSettings, stills: Sequence[Still] = ()
) -> tuple[LongShot, list[Note]]:
    """The plan, and notes on it. A video's take leaves out the frames that only pad it to the model's length."""
    if settings.loop and scene.source is not None:
        raise InputError("A video's own action does not come back to its start, so it cannot loop. Use a photo.")
    windowing = Windowing.of(profile, settings.window, settings.overlap)
    moving = frames_of_the_move(shot, profile)
    if settings.loop:  # a held end would be a stall in it, so the move fills the length that the model takes
        moving = profile.frames_from(moving)
    timed = replace(shot.resampled(moving), fps=profile.fps or shot.fps) if settings.loop else shot
    fitted, notes = fit(timed, replace(profile, trained_frames=MAX_FRAMES))
    notes += scene.notes_for(shot.resized(*fitted.size)) + _windowing_notes(windowing, settings, profile)
    frames = fitted.frames if scene.source is None else moving
    pinned = scene.known_frames(fitted)
    for still in stills:
        place = still.place(shot.frames, moving)
        place = frames - 1 if place == moving - 1 else place
        if place in pinned:
            raise InputError(f"Two stills are pinned at frame {still.frame % shot.frames}. Move or remove one.")
        if settings.loop and place == frames - 1:
            raise InputError("A loop ends on the photo, so it can have no end image. Pin that still earlier.")
        pinned[place] = fit_image(as_rgb(still.image), *fitted.size)
        notes += _cropping_notes(still, fitted)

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
    notes = [
        Note(f"The {name} of {asked} frames became {used}, the nearest that {profile.title} takes.", name)
        for name, (asked, used) in lengths.items()
        if asked not in (0, used)
    ]
    return notes + length_notes(windowing.length, profile)


def _cropping_notes(still: Still, shot: Shot) -> list[Note]:
    height, width = still.image.shape[:2]
    if abs(np.log(width * shot.height / (height * shot.width))) <= SHAPE_TOLERANCE:
        return []
    return [Note(f"The still at frame {still.frame} is {width}x{height}, and was cropped to the shot's shape.")]
