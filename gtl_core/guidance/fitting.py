"""The one rule that gives a shot, or a video drawn from one, the size, rate and length that a model takes.

A move keeps its seconds. It is sampled at the model's rate, and its last frame is held up to a length that the model
takes. Stretching it instead would change its pace, and put a re-shot video's sound out of step.
"""

import math
from dataclasses import replace

import numpy as np

from ..geometry.pictures import fit_image, fit_map
from ..notes import Note, WarningNote, warn_of
from ..profiles import ModelProfile, profile_named
from ..shot.model import Shot

NOTICEABLE = 0.1  # a share of the shot's duration, or of its picture
LARGEST_AREA = 2.5  # times the largest trained one
# Models round each side to their own multiple, which changes a picture's shape by up to about this share.
SHAPE_TOLERANCE = 0.04


def fit_to_model(shot: Shot, model: str | ModelProfile, native: bool = False) -> Shot:
    """The same path in the same seconds, at a family's frame rate and at a length and size that it takes.

    The size is the nearest valid one or, with `native`, has the area that the family was trained at. A shot that is
    longer than the family knows is a Python warning.
    """
    fitted, notes = fit(shot, profile_named(model) if isinstance(model, str) else model, native)
    warn_of(notes)
    return fitted


def fit(shot: Shot, profile: ModelProfile, native: bool = False) -> tuple[Shot, list[Note]]:
    """The fitted shot, and what changed."""
    frames = profile.frames_from(frames_of_the_move(shot, profile))
    fitted = _at_rate(shot.resized(*_size_for(shot.size, profile, native)), profile, frames)
    return fitted, [*_change_notes(shot, fitted, profile), *length_notes(frames, profile)]


def fit_to_sampler(shot: Shot, profile: ModelProfile, width: int, height: int, frames: int) -> tuple[Shot, list[Note]]:
    """As `fit`, where a graph has already chosen what is sampled. A move that has no room there is hurried."""
    resized, conflicts = shot.resized(width, height), []
    if frames != shot.frames and frames >= frames_of_the_move(shot, profile):
        fitted = _at_rate(resized, profile, frames)
    else:  # with as many frames as the shot, the graph has taken its length from it, and will play it at its rate
        fitted = replace(resized.resampled(frames), fps=shot.fps if frames == shot.frames else profile.fps or shot.fps)
    if seconds_of(fitted) < (1 - NOTICEABLE) * seconds_of(shot):
        conflicts.append(f"lasts {seconds_of(shot):.3g} s, so its move was hurried. Give both the same length")
    if abs(np.log((width / height) / (shot.width / shot.height))) > SHAPE_TOLERANCE:
        conflicts.append(f"is {shot.width}x{shot.height}, so its framing was cropped. Give both the same shape")
    sampled = f"The sampler makes {width}x{height} for {seconds_of(fitted):.3g} s"
    notes: list[Note] = [WarningNote(f"{sampled}, but the shot {conflict}.") for conflict in conflicts]
    return fitted, [*(notes or _change_notes(shot, fitted, profile)), *length_notes(frames, profile)]


def fit_video(video: np.ndarray, shot: Shot, profile: ModelProfile) -> np.ndarray:
    """A video or (T, H, W) masks with a frame for each of a shot's, fitted as that shot is, by the nearest frames."""
    width, height = _size_for(shot.size, profile)
    moments = _moments(shot, profile, profile.frames_from(frames_of_the_move(shot, profile)))
    nearest = (moments + 0.5).astype(int)
    if shot.size == (width, height):
        return video if np.array_equal(nearest, np.arange(len(video))) else video[nearest]
    cropped = fit_image if video.ndim == 4 else fit_map
    return np.stack([cropped(video[frame], width, height) for frame in nearest])


def seconds_of(shot: Shot) -> float:
    """From the first frame to the last."""
    return (shot.frames - 1) / shot.fps


def frames_of_the_move(shot: Shot, profile: ModelProfile) -> int:
    """At the model's rate, before any is held. A move needs a second frame."""
    return max(round(seconds_of(shot) * (profile.fps or shot.fps)) + 1, min(shot.frames, 2))


def _size_for(size: tuple[int, int], profile: ModelProfile, native: bool = False) -> tuple[int, int]:
    largest = max(map(math.prod, (profile.native_size, *profile.other_sizes)))
    area = math.prod(size)
    wanted = math.prod(profile.native_size) if native else largest if area > LARGEST_AREA * largest else area
    return profile.size_near(*(side * math.sqrt(wanted / area) for side in size))


def _moments(shot: Shot, profile: ModelProfile, frames: int) -> np.ndarray:
    """For each of so many frames, the shot's own frame, which may be fractional."""
    moving = np.linspace(0, shot.frames - 1, frames_of_the_move(shot, profile))
    return np.pad(moving, (0, frames - len(moving)), mode="edge")


def _at_rate(shot: Shot, profile: ModelProfile, frames: int) -> Shot:
    fps, moving = profile.fps or shot.fps, frames_of_the_move(shot, profile)
    shot = replace(shot.resampled(moving), fps=fps) if (moving, fps) != (shot.frames, shot.fps) else shot
    if frames == moving:
        return shot
    return replace(shot, source_time=shot.source_times).cut(np.minimum(np.arange(frames), moving - 1))


def _change_notes(before: Shot, after: Shot, profile: ModelProfile) -> list[Note]:
    notes = []
    if (before.frames, before.fps) != (after.frames, after.fps):
        held = after.frames - frames_of_the_move(before, profile)
        ending = f" The move keeps its seconds, and its end is held for {held} more." if held > 0 else ""
        notes.append(Note(f"{_timing(before)} became {_timing(after)}.{ending}"))
    if before.size != after.size:
        notes.append(Note(f"{before.width}x{before.height} became {after.width}x{after.height}, for {profile.title}."))
    return notes


def _timing(shot: Shot) -> str:
    return f"{shot.frames} frames at {shot.fps:g} fps ({seconds_of(shot):.2f} s)"


def length_notes(frames: int, profile: ModelProfile) -> list[Note]:
    if frames <= profile.trained_frames:
        return []
    return [
        WarningNote(
            f"{frames} frames are sampled at once, but {profile.title} was trained on up to {profile.trained_frames}, "
            "so the take may drift or repeat. Shorten the shot, or sample it in windows of that length: GTL Long "
            "Sampler, GTL Long Shot and gtl generate do."
        )
    ]
