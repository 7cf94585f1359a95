"""From a take to the shot that was asked for: its range, timing, world, scale and lens."""

from dataclasses import replace

import numpy as np

from ... import limits
from ...errors import InputError
from ...geometry import lens, poses
from ...shot import optics
from ...shot.model import DEFAULT_FPS, Shot
from .axes import WORLD_TURNS
from .source import CameraFile
from .take import Take

STILL = 1e-6  # a path shorter than this, in the file's units, is rounding noise
SAME_PACE = 0.01
UPRIGHT = 0.7  # the cosine of about 45°


def conform(take: Take, source: CameraFile) -> Shot:
    options = source.options
    shot = _retimed(take, _chosen_range(take, source), source)
    if options.reverse:
        shot = shot.cut(np.arange(shot.frames)[::-1])
    if not options.boxes:
        shot = replace(shot, objects=())
    shot = _in_metres(_upright(shot, take, source), take, source)
    if options.focal_length is None:
        return shot
    source.note(f"The lens starts at {options.focal_length:g} mm on a {shot.sensor_width:.4g} mm sensor, as asked.")
    return optics.starting_with_lens(shot, lens.from_focal_length(options.focal_length, *shot.size, shot.sensor_width))


def path_length(shot: Shot) -> float:
    return float(np.linalg.norm(np.diff(shot.camera_to_world[:, :3, 3], axis=0), axis=1).sum())


def _chosen_range(take: Take, source: CameraFile) -> np.ndarray:
    count, asked = take.shot.frames, (source.options.first_frame, source.options.last_frame)
    first, last = (index + count if index < 0 else index for index in asked)
    if not 0 <= first <= last < count:
        raise InputError(
            f"Frames {asked[0]} to {asked[1]} were asked for, but {source.name} has frames 0 to {count - 1}. "
            "Give a first and a last frame among those, in that order; -1 is the file's last."
        )
    if last - first + 1 < count:
        source.note(f"Kept frames {first} to {last}, of 0 to {count - 1}.")
    return np.arange(first, last + 1)


def _retimed(take: Take, kept: np.ndarray, source: CameraFile) -> Shot:
    options = source.options
    is_kept_whole = options.speed is None and options.frames in (None, len(kept))
    _note_gaps(take, kept, source, are_filled=not is_kept_whole)
    if is_kept_whole:
        return replace(take.shot.cut(kept), fps=_rate_of_poses(take, source))
    stamps = _usable_stamps(take, kept, source)
    fps = options.fps or DEFAULT_FPS
    frames_a_stamp = 1 if take.stamps_are_frames else (len(stamps) - 1) / (stamps[-1] - stamps[0] or 1)
    first, last = stamps[kept[0]], stamps[kept[-1]]
    at = first + (last - first) * _progress(take, (last - first) * frames_a_stamp / (take.fps or fps), fps, source)
    rates = f"and from {take.fps:g} to {fps:g} fps" if take.fps and take.fps != fps else f"at {fps:g} fps"
    source.note(f"Resampled the poses from {len(kept)} to {len(at)} frames, {rates}.")
    shot = take.evaluate(at) if take.evaluate else take.shot.at_frames(np.interp(at, stamps[kept], kept))
    return replace(shot, fps=fps)


def _rate_of_poses(take: Take, source: CameraFile) -> float:
    """The frame rate of a shot that has one frame for each of the file's poses."""
    asked = source.options.fps
    if not (asked or take.fps):
        source.note(f"The file gives no frame rate; assumed {DEFAULT_FPS:g} fps.")
    elif asked and take.fps and abs(asked / take.fps - 1) > SAME_PACE and take.shot.frames > 1:
        source.warn(
            f"The file is at {take.fps:g} fps and the shot at {asked:g} fps, so the move plays at "
            f"{asked / take.fps:.0%} of its speed. Set fps to {take.fps:g}, or speed to 1, to keep its pace."
        )
    return asked or take.fps or DEFAULT_FPS


def _note_gaps(take: Take, kept: np.ndarray, source: CameraFile, are_filled: bool) -> None:
    if take.stamps is None or not take.stamps_are_frames:
        return
    steps = np.diff(take.stamps[kept]).round()
    if not (missing := (steps[steps > 1] - 1).sum()):
        return
    gap = f"The file has no pose for {missing:.0f} of its frames; the longest gap follows pose {kept[steps.argmax()]}."
    if are_filled:
        source.note(f"{gap} The camera crosses each gap in a straight line, at its own pace.")
    else:
        source.warn(f"{gap} The camera jumps there: set frames to {len(kept) + missing:.0f} to fill the gaps.")


def _usable_stamps(take: Take, kept: np.ndarray, source: CameraFile) -> np.ndarray:
    if (stamps := take.stamps) is not None and len(kept) > 1:
        steps = np.diff(stamps)
        # A few repeats are a logger's hiccup; many mean that the stamps were rounded or never set.
        if (steps >= 0).all() and (steps[kept[:-1]] > 0).mean() > 0.9 and np.isfinite(steps.sum()):
            return stamps
        source.warn("The time stamps do not rise from pose to pose; took the poses as evenly spaced.")
    return stamps if take.evaluate and stamps is not None else np.arange(take.shot.frames, dtype=float)


def _progress(take: Take, seconds: float, fps: float, source: CameraFile) -> np.ndarray:
    """For each new frame, how far through the chosen range it lies, from 0 to 1."""
    frames, speed = source.options.frames, source.options.speed
    if speed is None:
        assert frames is not None
        if take.fps and seconds and frames > 1 and abs((frames - 1) / fps / seconds - 1) > SAME_PACE:
            source.warn(
                f"The move of {seconds:.3g} s at {take.fps:g} fps now takes {(frames - 1) / fps:.3g} s at {fps:g} fps. "
                "To keep its pace, set speed to 1, or do not set frames."
            )
        return np.linspace(0, 1, frames)
    if not take.fps:
        source.note(f"The file gives no frame rate; speed 1 is one pose a frame, at {fps:g} fps.")
    steps = seconds * fps / speed
    if frames is None and not steps < limits.MAX_FRAMES:
        raise InputError(
            f"At speed {speed:g} the move takes over {limits.MAX_FRAMES:,} frames. Raise speed, or set frames."
        )
    progress = np.arange(frames or int(steps + 1e-3) + 1) / (steps or 1)
    if progress[-1] < 0.99:
        source.warn(f"At speed {speed:g}, the shot covers {progress[-1]:.0%} of the move. Raise frames to see it all.")
    elif progress[-1] > 1.01:
        source.note(f"At speed {speed:g}, the move is over by frame {int(np.ceil(steps))}; the camera then holds.")
    progress = np.minimum(progress, 1)
    return 1 - progress[::-1] if source.options.reverse else progress


def _upright(shot: Shot, take: Take, source: CameraFile) -> Shot:
    if take.up == "-y":  # already in our axes, so the file's names for them no longer apply
        return shot
    if not (source.options.up or take.up_is_stated):
        _check_up(shot, take.up, source)
    up = source.options.up or take.up
    return shot.transformed(WORLD_TURNS[up]) if up else shot


def _check_up(shot: Shot, assumed: str | None, source: CameraFile) -> None:
    """A camera is usually held upright, so its own up hints at the world's. One that looks straight down does not."""
    camera_up = -shot.camera_to_world[:, :3, 1].mean(axis=0)
    agreement = {axis: turn[:3, :3] @ camera_up @ poses.UP for axis, turn in WORLD_TURNS.items()}
    likeliest = max(agreement, key=lambda axis: agreement[axis])
    if agreement[assumed or "-y"] >= UPRIGHT:
        return
    if agreement[likeliest] >= UPRIGHT:
        source.warn(
            f"The format does not say which way is up. Took {assumed or '-y'}, but the camera's own up is {likeliest}. "
            f"Unless it looks straight down or lies on its side, set up to {likeliest}, or a later pan will roll."
        )
    elif assumed is None:
        source.warn("The format does not say which way is up, and here it is not -y. Set up before adding moves.")


def _in_metres(shot: Shot, take: Take, source: CameraFile) -> Shot:
    options, length = source.options, path_length(shot)
    if options.travel and length < STILL:
        raise InputError(
            f"A travel of {options.travel:g} m was asked for, but this camera stays in place. Unset travel."
        )
    factor = options.travel / length if options.travel else options.scale or 1.0
    if not np.abs(shot.camera_to_world).max() * max(factor, 1) <= limits.MAX_COORDINATE:
        raise InputError(
            f"{source.name} puts the camera over {limits.MAX_COORDINATE:.0e} m away. Check its numbers and the scale."
        )
    if options.travel or options.scale:
        source.note(f"Scaled by {factor:.4g}: the camera travels {length * factor:.3g} m.")
        return shot.scaled(factor)
    if not take.metric and length >= STILL:
        source.note(
            f"The format has no fixed unit; taken as metres, the camera travels {length:.3g} m. "
            "Set scale or travel to change that."
        )
    return shot
