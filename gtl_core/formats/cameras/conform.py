"""From a file's poses to the shot that was asked for: its range, timing, world, scale and lens."""

from dataclasses import replace

import numpy as np

from ... import limits
from ...errors import InputError
from ...geometry import lens, poses
from ...notes import WarningNote
from ...shot import optics
from ...shot.model import DEFAULT_FPS, Shot
from .axes import WORLD_TURNS
from .reading import Reading
from .source import CameraFile

STILL = 1e-6  # a path shorter than this, in the file's units, is rounding noise
SAME_PACE = 0.01
UPRIGHT = 0.7  # the cosine of about 45°
LEVEL = 0.1  # the sine of about 6°
USUAL_DIP = 0.4  # the tangent of about 20°; cameras look down far more often than up


def conform(reading: Reading, source: CameraFile) -> Shot:
    options = source.options
    shot = _retimed(reading, _chosen_range(reading, source), source)
    if options.reverse:
        shot = shot.cut(np.arange(shot.frames)[::-1])
    if not options.boxes:
        shot = replace(shot, objects=())
    shot = _in_metres(_upright(shot, reading, source), reading, source)
    if options.focal_length is None:
        return shot
    source.note(f"The lens starts at {options.focal_length:g} mm on a {shot.sensor_width:.4g} mm sensor, as asked.")
    return optics.starting_with_lens(shot, lens.from_focal_length(options.focal_length, *shot.size, shot.sensor_width))


def path_length(shot: Shot) -> float:
    return float(np.linalg.norm(np.diff(shot.camera_to_world[:, :3, 3], axis=0), axis=1).sum())


def _chosen_range(reading: Reading, source: CameraFile) -> np.ndarray:
    count, asked = reading.shot.frames, (source.options.first_frame, source.options.last_frame)
    first, last = (index + count if index < 0 else index for index in asked)
    if not 0 <= first <= last < count:
        raise InputError(
            f"Frames {asked[0]} to {asked[1]} were asked for, but {source.name} has frames 0 to {count - 1}. "
            "Give a first and a last frame among those, in that order; -1 is the file's last."
        )
    if last - first + 1 < count:
        source.note(f"Kept frames {first} to {last}, of 0 to {count - 1}.")
    return np.arange(first, last + 1)


def _retimed(reading: Reading, kept: np.ndarray, source: CameraFile) -> Shot:
    """Unless frames or speed says otherwise, the move keeps its seconds, at any frame rate and across any gaps."""
    options = source.options
    fps = options.fps or reading.fps or DEFAULT_FPS
    has_gaps = _note_gaps(reading, kept, source)
    is_other_rate = abs(fps / (reading.fps or fps) - 1) > SAME_PACE
    if options.speed is None and (options.frames == len(kept) or not (options.frames or has_gaps or is_other_rate)):
        if not (options.fps or reading.fps):
            source.note(f"The file gives no frame rate; assumed {DEFAULT_FPS:g} fps.")
        _note_pace(reading, (len(kept) - 1) / (reading.fps or fps), len(kept), fps, source)
        return replace(reading.shot.cut(kept), fps=fps)
    if options.frames or options.speed:
        fps = options.fps or DEFAULT_FPS
    stamps = _usable_stamps(reading, kept, source)
    frames_a_stamp = 1 if reading.stamps_are_frames else (len(stamps) - 1) / (stamps[-1] - stamps[0] or 1)
    first, last = stamps[kept[0]], stamps[kept[-1]]
    seconds = (last - first) * frames_a_stamp / (reading.fps or fps)
    at = first + (last - first) * _progress(reading, seconds, fps, source)
    rates = f"and from {reading.fps:g} to {fps:g} fps" if reading.fps and reading.fps != fps else f"at {fps:g} fps"
    source.note(f"Resampled the poses from {len(kept)} to {len(at)} frames, {rates}.")
    shot = reading.evaluate(at) if reading.evaluate else reading.shot.at_frames(np.interp(at, stamps[kept], kept))
    return replace(shot, fps=fps)


def _note_pace(reading: Reading, seconds: float, frames: int, fps: float, source: CameraFile) -> None:
    if reading.fps and seconds and frames > 1 and abs((frames - 1) / fps / seconds - 1) > SAME_PACE:
        source.note(
            f"In the {frames} frames that were asked for, the move of {seconds:.3g} s at {reading.fps:g} fps takes "
            f"{(frames - 1) / fps:.3g} s at {fps:g} fps."
        )


def _note_gaps(reading: Reading, kept: np.ndarray, source: CameraFile) -> bool:
    """Whether there are any."""
    if reading.stamps is None or not reading.stamps_are_frames:
        return False
    steps = np.diff(reading.stamps[kept]).round()
    if missing := (steps[steps > 1] - 1).sum():
        is_whole = source.options.frames == len(kept) and not source.options.speed
        source.note(
            f"The file has no pose for {missing:.0f} of its frames; the longest gap follows pose "
            f"{kept[steps.argmax()]}. "
            + ("Each pose is one frame, as asked." if is_whole else "The camera crosses each gap at its own pace.")
        )
    return bool(missing)


def _usable_stamps(reading: Reading, kept: np.ndarray, source: CameraFile) -> np.ndarray:
    if (stamps := reading.stamps) is not None and len(kept) > 1:
        steps = np.diff(stamps)
        # A few repeats are a logger's hiccup; many mean that the stamps were rounded or never set.
        if (steps >= 0).all() and (steps[kept[:-1]] > 0).mean() > 0.9 and np.isfinite(steps.sum()):
            return stamps
        source.note("The time stamps do not rise from pose to pose; took the poses as evenly spaced.")
    return stamps if reading.evaluate and stamps is not None else np.arange(reading.shot.frames, dtype=float)


def _progress(reading: Reading, seconds: float, fps: float, source: CameraFile) -> np.ndarray:
    """For each new frame, how far through the chosen range it lies, from 0 to 1."""
    frames, speed = source.options.frames, source.options.speed
    if speed is None:
        if frames is None and not seconds * fps < limits.MAX_FRAMES - 0.5:
            raise InputError(f"At {fps:g} fps the move takes over {limits.MAX_FRAMES:,} frames. Set frames.")
        if frames:
            _note_pace(reading, seconds, frames, fps, source)
        return np.linspace(0, 1, frames or max(round(seconds * fps), int(seconds > 0)) + 1)
    if not reading.fps:
        source.note(f"The file gives no frame rate; speed 1 is one pose a frame, at {fps:g} fps.")
    steps = seconds * fps / speed
    if frames is None and not steps < limits.MAX_FRAMES:
        raise InputError(
            f"At speed {speed:g} the move takes over {limits.MAX_FRAMES:,} frames. Raise speed, or set frames."
        )
    progress = np.arange(frames or int(steps + 1e-3) + 1) / (steps or 1)
    if frames and steps and progress[-1] < 0.99:
        covered = f"At speed {speed:g}, the shot covers {progress[-1]:.0%} of the move. Raise frames to see it all."
        source.add(WarningNote(covered, "frames"))
    elif progress[-1] > 1.01:
        source.note(f"At speed {speed:g}, the move is over by frame {int(np.ceil(steps))}; the camera then holds.")
    progress = np.minimum(progress, 1)
    return 1 - progress[::-1] if source.options.reverse else progress


def _upright(shot: Shot, reading: Reading, source: CameraFile) -> Shot:
    if reading.up == "-y":  # already in our axes, so the file's names for them no longer apply
        return shot
    up = source.options.up or reading.up or "-y"
    if not source.options.up and (own := _likeliest_up(shot, up)) != up:
        if reading.up_is_stated:
            source.note(f"The cameras' own up is {own}, and the format's {up}. If that is not meant, set up to {own}.")
        else:
            source.note(f"The format does not say which way is up; took the cameras' own, {own}. Set up for another.")
            up = own
    return shot if up == "-y" else shot.transformed(WORLD_TURNS[up])


def _likeliest_up(shot: Shot, usual: str) -> str:
    """The format's usual axis, unless the cameras would then lie on their side, hang upside down or face the sky."""
    ups = {axis: poses.UP @ turn[:3, :3] for axis, turn in WORLD_TURNS.items()}
    right, down, forward = shot.camera_to_world[:, :3, :3].transpose(2, 0, 1)
    is_level = np.abs(right @ ups[usual]).mean() < LEVEL
    if is_level and min(down.mean(axis=0) @ ups[usual], forward.mean(axis=0) @ ups[usual]) <= -UPRIGHT:
        return usual
    own_up = -(down + USUAL_DIP * forward).mean(axis=0)
    return max(ups, key=lambda axis: own_up @ ups[axis] - np.abs(right @ ups[axis]).mean())


def _in_metres(shot: Shot, reading: Reading, source: CameraFile) -> Shot:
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
    if not reading.metric and length >= STILL:
        source.note(
            f"The format has no fixed unit; taken as metres, the camera travels {length:.3g} m. "
            "Set scale or travel to change that."
        )
    return shot
