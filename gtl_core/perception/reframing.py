"""A shot copied from a clip, brought to the size, timing, scale and lens that it is to be filmed at."""

import math
from dataclasses import replace

import numpy as np

from ..geometry import lens
from ..geometry.pictures import sparse
from ..guidance.fitting import NOTICEABLE, seconds_of
from ..metrics.camera import reach
from ..notes import Note
from ..scene.framing import size_for
from ..scene.model import Scene
from ..shot import optics
from ..shot.model import DEFAULT_HEIGHT, DEFAULT_WIDTH, Shot
from .cameras.solve import Solve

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


def _nearness(depths: np.ndarray) -> float:
    """The mean inverse depth, which is how far the picture shifts as the camera travels. Strays count for little."""
    inverse = 1 / depths[depths > 0].astype(float)
    return float(np.minimum(inverse, np.quantile(inverse, 0.95)).mean()) if inverse.size else 0.0


def with_same_parallax(shot: Shot, solve: Solve, scene: Scene) -> tuple[Shot, list[Note]]:
    """Scaled so that the move does to the photo what it did to the clip, however far away each is."""
    seen = next((points[:, 2] for _, points in solve.landmarks if len(points)), np.empty(0))
    own, photos = _nearness(seen), _nearness(sparse(scene.depth))
    if not (own and photos and reach(shot.camera_to_world)):
        return shot, []
    shot = shot.scaled(own / photos)
    travel = f"so the camera moves {reach(shot.camera_to_world):.2f} m to keep the clip's parallax"
    return shot, [Note(f"The photo is about {1 / photos:.3g} m away, {travel}.", "keep_parallax")]


def reframed(shot: Shot, width: int, height: int, scene: Scene | None) -> tuple[Shot, list[Note]]:
    """0 keeps the clip's side. A scene gives its lens and, unless a size was asked for, its shape."""
    size, own = (width or shot.width, height or shot.height), shot.focal_length[0] * shot.width / max(shot.size)
    takes_shape = scene is not None and (width, height) in ((0, 0), (DEFAULT_WIDTH, DEFAULT_HEIGHT))
    result = shot.resized(*(size_for(scene.size, size) if scene and takes_shape else size))
    notes = []
    if result.size != size:
        result = optics.starting_with_lens(result, lens.of_photo(own, *result.size))
        notes.append(f"The shot is {result.width}x{result.height}, the picture's shape.")
    elif (cropped := 1 - math.prod(size) / math.prod(shot.size) / lens.cover_scale(shot.size, size) ** 2) > NOTICEABLE:
        notes.append(f"{size[0]}x{size[1]} crops {cropped:.0%} of the clip's {shot.width}x{shot.height} frame.")
    if scene is not None and (photos := scene.focal_length) is not None:
        result = scene.lend_lens(result)
        if abs(photos / own - 1) > SAME_LENS:
            notes.append(
                f"The shot takes the photo's {photos:.0f} mm lens in place of the clip's {own:.0f} mm. The move keeps "
                f"its degrees, so it crosses the picture {'faster' if photos > own else 'more slowly'}."
            )
    return result, list(map(Note, notes))
