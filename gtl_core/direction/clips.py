"""A clip as a scene, from whatever is known of it. What is not known of its camera is found."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from ..errors import InputError
from ..formats.reel import Reel
from ..formats.spool import Chosen
from ..geometry import lens
from ..notes import Note
from ..perception.cameras.tracked import Priors
from ..perception.reference import reference_camera
from ..perception.tracks import WORKING_SIDE
from ..render.video import unwatched
from ..scene.depth import Depth
from ..scene.framing import sensor_for
from ..scene.model import Scene
from ..scene.video import Frames, Progress, Recording, VideoScene, check_maps, typical_distance, video_scene
from ..shot import optics
from ..shot.model import Shot
from .flat_camera import flat_camera

PLANE = 5.0  # m to a clip that has no depth


def clip_scene(
    reel: Reel,
    depth: Depth | float = PLANE,
    source: Shot | None = None,
    masks: Frames | None = None,
    focal_length: float | None = None,
    thickness: float | None = None,
    progress: Progress = unwatched,
) -> tuple[VideoScene, list[Note]]:
    """A number for `depth` is a flat picture that many metres away. `source` is the camera that filmed the clip.

    Maps and a camera may have one entry for each of the file's pictures, or for each of the reel's even frames.
    """
    if len(reel) == 1:
        raise InputError("The clip has one frame. Load it as a photo.")
    depths = _in_step(depth.metres, reel) if isinstance(depth, Depth) else np.full((len(reel), 1, 1), depth, np.float32)
    masks, notes = None if masks is None else _in_step(masks, reel), reel.notes
    check_maps(reel, depths, masks)
    if source is None:
        estimate = depth.intrinsics if isinstance(depth, Depth) else None
        mm = focal_length or (lens.DEFAULT_FOCAL_LENGTH if estimate is None else lens.photo_focal_length(estimate))
        tripod = Shot.still(*reel.size, len(reel), reel.fps, mm, sensor_for(reel.size, lens.FULL_FRAME))
        source = flat_camera(reel, tripod, typical_distance(depths[0]) or PLANE, progress)
        notes.append(Note(f"The clip's camera {'stands still' if source is tripod else 'was tracked'}."))
        if np.size(depths[0]) == 1:
            return VideoScene.of_recording(Recording(reel, depths, source, np.ones(len(reel)), sound=reel.sound)), notes
        if source is not tripod:
            source = _solved(reel, depths, source, bool(focal_length) or estimate is not None)
        source = _levelled(source, Scene(reel[0], depths[0], source.intrinsics[0]))
    elif focal_length:
        source = optics.starting_with_lens(source, lens.of_photo(focal_length, *source.size))
    if source.frames != len(reel) != len(reel.pictures):
        source = source.resampled(len(reel.pictures)).cut(reel.clock.numbers)
    scene, found = video_scene(
        reel, depths, source, masks, thickness, fps=reel.fps, sound=reel.sound, progress=progress
    )
    return scene, notes + found


def _in_step(maps: Frames, reel: Reel) -> Frames:
    return Chosen(maps, reel.clock.numbers) if len(maps) == len(reel.pictures) != len(reel) else maps


def _solved(reel: Reel, depths: Frames, flat: Shot, knows_lens: bool) -> Shot:
    """With its parallax, which a flat picture's camera lacks. That one stays where the solve is in doubt."""
    small = reel.reduced(WORKING_SIDE[1])
    priors = Priors(flat.resized(*small.size).intrinsics[0] if knows_lens else None, depths)
    with suppress(InputError):
        if not (solve := reference_camera(small, priors, None, PLANE)).is_doubtful:
            return solve.shot(reel.fps, smoothing=0).resized(*reel.size)
    return flat


def _levelled(source: Shot, first: Scene) -> Shot:
    """So that a move round the subject keeps the horizon."""
    attitude = first.attitude_for(source.cut([0]))
    return source if attitude is None else replace(first, attitude=attitude).lend_attitude(source)
