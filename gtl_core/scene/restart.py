"""Making a shot's moves again from another first frame, and saying what changed."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ..geometry import lens, poses
from ..notes import Note
from ..shot.chain import Chain
from ..shot.model import Shot
from ..shot.moves.base import Aimed
from .framing import Size, even, sensor_for, size_for
from .plate import Plate

SAME_ATTITUDE = 0.01  # degrees


def attitude_of(shot: Shot) -> np.ndarray:
    """The first frame's tilt and roll, in degrees."""
    return poses.to_pan_tilt_roll(shot.camera_to_world[:1, :3, :3])[0, 1:]


def is_tilted_from(shot: Shot, attitude: ArrayLike) -> bool:
    return bool(np.abs(attitude_of(shot) - attitude).max() > SAME_ATTITUDE)


def stands_still(shot: Shot) -> bool:
    return not np.ptp(shot.camera_to_world, axis=0).any()


def with_attitude(shot: Shot, attitude: tuple[float, float] | None) -> Shot:
    """With the camera's whole path turned about its start. The subjects stay where they are."""
    if attitude is None or not is_tilted_from(shot, attitude):
        return shot
    first = shot.camera_to_world[0]
    pan = poses.to_pan_tilt_roll(first[None, :3, :3])[0, 0]
    turned = poses.pose(poses.from_pan_tilt_roll((pan, *attitude)), first[:3, 3])
    return replace(shot, camera_to_world=turned @ poses.invert(first) @ shot.camera_to_world)


def with_even_sides(shot: Shot) -> Shot:
    return shot if even(shot.size) == shot.size else shot.resized(*even(shot.size))


def shaped_like(shot: Shot, photo: Size) -> Shot:
    """A shot with one lens and no focus, with as many pixels and the same focal length."""
    if (size := size_for(photo, shot.size)) == shot.size:
        return shot
    sensor = sensor_for(size, shot.sensor_width)
    intrinsics = lens.from_focal_length(shot.focal_length[0], *size, sensor)
    return replace(shot, width=size[0], height=size[1], intrinsics=intrinsics, sensor_width=sensor)


def restarted(chain: Chain, base: Shot, plate_of: Callable[[Shot], Plate]) -> Shot:
    """From a new base. Targets and subjects keep their pixel of the photo and their depth."""
    before, after = plate_of(chain.base), plate_of(base)
    stretch = np.linalg.inv(after.intrinsics) @ before.intrinsics
    carry = after.camera_to_world @ poses.pose(stretch, (0, 0, 0)) @ poses.invert(before.camera_to_world)
    boxes = [
        replace(
            box,
            object_to_world=poses.pose(box.object_to_world[:, :3, :3], poses.transform(carry, box.centres)),
            size=box.size * stretch.diagonal(),
        )
        for box in base.objects
    ]
    moves = [
        move.model_copy(update={"point": tuple(poses.transform(carry, np.array(move.point)).tolist())})
        if isinstance(move, Aimed) and move.point
        else move
        for move in chain.moves
    ]
    return replace(chain, base=replace(base, objects=tuple(boxes)), moves=tuple(moves), size_is_free=False).evaluate()


def change_notes(before: Shot, after: Shot, focal_length: float | None) -> list[Note]:
    """What a scene did to a shot's start. `focal_length` is the scene's, if it has one."""
    notes = []
    if after.size != before.size:
        why = "as video codecs need even sides" if after.size == even(before.size) else "the picture's shape"
        notes.append(Note(f"The shot is {after.width}x{after.height}, {why}."))
    if after.frames != before.frames:
        notes.append(Note(f"The shot has {after.frames} frames, to last as long as the video."))
    if focal_length and not np.isclose(after.focal_length[0], before.focal_length[0], rtol=1e-3):
        notes.append(Note(f"The shot starts with the photo's lens: {focal_length:.1f} mm, as on full frame."))
    if is_tilted_from(after, attitude_of(before)):
        tilt, roll = attitude_of(after).round(1) + 0
        notes.append(Note(f"The shot starts at the photo's tilt of {tilt}° and roll of {roll}°, to move level."))
    return notes
