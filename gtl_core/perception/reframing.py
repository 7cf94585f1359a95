"""A shot copied from a clip, brought to the size, timing and lens that it is to be filmed at."""

from dataclasses import replace

from ..guidance.fitting import NOTICEABLE, seconds_of
from ..notes import Note
from ..scene.model import Scene
from ..shot.model import Shot

SAME_PACE = 0.03  # a share of the move's duration
SAME_LENS = 0.05  # a share of the focal length


def retimed(shot: Shot, frames: int, fps: float) -> tuple[Shot, list[Note]]:
    """0 frames keeps the move's seconds, and 0 fps the clip's rate."""
    fps = fps or shot.fps
    same_pace = max(2, round(seconds_of(shot) * fps) + 1)
    result = replace(shot.resampled(frames or same_pace), fps=fps)
    if (result.frames, result.fps) == (shot.frames, shot.fps):
        return result, []
    before, after = seconds_of(shot), seconds_of(result)
    note = f"The clip's move takes {before:.2f} s, and the shot's {after:.2f} s: {result.frames} frames at {fps:g} fps."
    if result.frames == same_pace or abs(after / before - 1) <= SAME_PACE:
        return result, [Note(note)]
    pace = f"plays at {before / after:.2f} times its speed" if after else "is lost"
    return result, [Note(f"{note} So the move {pace}; with frames at 0 or {same_pace}, it would keep it.", "frames")]


def resized(shot: Shot, width: int, height: int) -> tuple[Shot, list[Note]]:
    """0 keeps the clip's."""
    result = shot.resized(width or shot.width, height or shot.height)
    narrower, wider = sorted((shot.width / shot.height, result.width / result.height))
    if (cropped := 1 - narrower / wider) <= NOTICEABLE:
        return result, []
    crop = f"{result.width}x{result.height} crops {cropped:.0%} of the clip's {shot.width}x{shot.height} frame"
    return result, [Note(f"{crop}. The move keeps its metres and degrees.")]


def with_scenes_lens(shot: Shot, scene: Scene) -> tuple[Shot, list[Note]]:
    if scene.intrinsics is None:
        return shot, [Note("The scene's lens is not known, so the shot keeps the clip's.", "scene")]
    result = scene.lend_lens(shot)
    own, photos = shot.focal_length[0], result.focal_length[0]
    if abs(photos / own - 1) < SAME_LENS:
        return result, []
    return result, [
        Note(
            f"The shot takes the photo's {photos:.0f} mm lens in place of the clip's {own:.0f} mm. The move keeps its "
            f"metres and degrees, so it crosses the picture {'faster' if photos > own else 'more slowly'}."
        )
    ]
