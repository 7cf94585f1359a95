"""A shot, or a video drawn from one, at a size and length that a model takes."""

import math
from dataclasses import replace

import numpy as np

from .. import limits
from ..geometry.pictures import fit_image, fit_map
from ..notes import Note, WarningNote, warn_of
from ..profiles import ModelProfile, profile_named
from .model import Shot

NOTICEABLE = 0.1  # a share of the shot's duration, or of its picture
LARGEST_AREA = 2.5  # times the largest trained one
USE_WINDOWS = (
    "Shorten it, or sample it in windows: "
    "with GTL Long Sampler for Wan VACE or an adapter, and GTL Long Shot for any other model."
)


def fit_to_model(shot: Shot, model: str | ModelProfile, native: bool = False) -> Shot:
    """The same path in the same seconds, at a family's frame rate and at a length and size that it takes.

    The size is the nearest valid one or, with `native`, has the area that the family was trained at. What could not be
    kept is a Python warning here; `fit_with_notes` also says what changed.
    """
    fitted, notes = fit_with_notes(shot, model, native)
    warn_of(notes)
    return fitted


def fit_with_notes(shot: Shot, model: str | ModelProfile, native: bool = False) -> tuple[Shot, list[Note]]:
    profile = profile_named(model) if isinstance(model, str) else model
    scale = math.sqrt(math.prod(profile.native_size) / math.prod(shot.size)) if native else 1
    width, height = profile.size_near(shot.width * scale, shot.height * scale)
    frames = profile.frames_near(seconds_of(shot) * profile.fps + 1)
    if shot.frames > 1:  # a move needs a second frame
        frames = max(frames, profile.frames_from(2))
    fitted = replace(shot.resized(width, height).resampled(frames), fps=profile.fps)
    notes = [*change_notes(shot, fitted), *length_notes(frames, profile), *_area_notes(fitted, profile)]
    return fitted, notes


def seconds_of(shot: Shot) -> float:
    """From the first frame to the last."""
    return (shot.frames - 1) / shot.fps


def change_notes(before: Shot, after: Shot) -> list[Note]:
    """What fitting did to a shot. A change of pace or framing that would be noticed is a warning."""
    notes = []
    if (before.frames, before.fps) != (after.frames, after.fps):
        note = Note(f"{_timing(before)} became {_timing(after)}.")
        if abs(seconds_of(after) - seconds_of(before)) > NOTICEABLE * seconds_of(before) > 0:
            note = WarningNote(f"{note} That changes the move's pace. Give the shot a length that the model takes.")
        notes.append(note)
    if before.size != after.size:
        note = Note(f"{before.width}x{before.height} became {after.width}x{after.height}.")
        shapes = sorted((before.width / before.height, after.width / after.height))
        if (cropped := 1 - shapes[0] / shapes[1]) > NOTICEABLE:
            note = WarningNote(
                f"{note} That crops {cropped:.0%} of the frame. Give the shot a size that the model takes."
            )
        notes.append(note)
    return notes


def _timing(shot: Shot) -> str:
    return f"{shot.frames} frames at {shot.fps:g} fps ({seconds_of(shot):.2f} s)"


def length_notes(frames: int, profile: ModelProfile, remedy: str = USE_WINDOWS) -> list[Note]:
    if frames <= profile.trained_frames:
        return []
    seconds = (profile.trained_frames - 1) / profile.fps
    return [
        WarningNote(
            f"The shot has {frames} frames, but {profile.title} was trained on up to {profile.trained_frames} "
            f"({seconds:.3g} s). In one pass it may drift or repeat. {remedy}"
        )
    ]


def _area_notes(shot: Shot, profile: ModelProfile) -> list[Note]:
    largest = max(map(math.prod, (profile.native_size, *profile.other_sizes)))
    if math.prod(shot.size) <= LARGEST_AREA * largest:
        return []
    return [
        WarningNote(
            f"{shot.width}x{shot.height} is far larger than {profile.title} was trained at. "
            "Fit the shot to the native size, and enlarge the take afterwards."
        )
    ]


def size_notes(width: int, height: int) -> list[Note]:
    """For wherever a person chooses a size."""
    if width % 2 == 0 and height % 2 == 0:
        return []
    return [
        WarningNote(
            f"{width}x{height} has an odd side, which video codecs refuse. To save a video of this shot, "
            f"use {width + width % 2}x{height + height % 2}, or pass it through GTL Fit To Model."
        )
    ]


def snap_to_model(shot: Shot, profile: ModelProfile) -> Shot:
    """The least change that lets the model take the shot: the nearest size, and the next number of frames."""
    width, height = profile.size_near(*shot.size)
    frames = profile.frames_from(shot.frames)
    limits.check_video_fits(width, height, frames)
    return shot.resized(width, height).resampled(frames)


def held_to_length(shot: Shot, profile: ModelProfile) -> Shot:
    """A shot of a video, with its last frame held up to a length that the model takes.

    Spreading it over that length would double some of the video's frames, and put its sound out of step.
    """
    frames = np.minimum(np.arange(profile.frames_from(shot.frames)), shot.frames - 1)
    return replace(shot, source_time=shot.source_times).cut(frames)


def snap_video_to_model(video: np.ndarray, profile: ModelProfile) -> np.ndarray:
    """`snap_to_model` for a video or (T, H, W) masks: cropped alike, with the nearest frames repeated."""
    width, height = profile.size_near(video.shape[2], video.shape[1])
    frames = profile.frames_from(len(video))
    if video.shape[:3] == (frames, height, width):
        return video
    fit = fit_image if video.ndim == 4 else fit_map
    nearest_frames = np.linspace(0.5, len(video) - 0.5, frames).astype(int)
    return np.stack([fit(video[frame], width, height) for frame in nearest_frames])
