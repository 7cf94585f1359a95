"""A shot that ends as it begins, in pose and in speed."""

from dataclasses import replace

import numpy as np
from scipy.spatial.transform import Rotation

from ..errors import InputError
from ..geometry import poses
from ..notes import Note
from .model import BoxTrack, Shot

FEWEST_FRAMES = 5
LARGEST_GAP = 0.25  # of the farthest that a track gets from its start; a wider gap is not bent shut
CLOSING_SHARE = 1 / 3  # of the shot, over which its end is bent
NOTICEABLE_DEGREES, NOTICEABLE_METRES = 0.5, 0.02


def closed_loop(shot: Shot) -> tuple[Shot, list[Note]]:
    """The shot with its last frame equal to its first, so a looping video leaves that frame out. And what changed.

    A track that comes back, or nearly, has its end bent to meet its start. Any other goes out and back.
    """
    if shot.frames < FEWEST_FRAMES:
        raise InputError(f"The shot has {shot.frames} frames, too few for a loop. Give it at least {FEWEST_FRAMES}.")
    out_and_back = shot.at_frames((1 - np.cos(2 * np.pi * shot.times)) / 2 * (shot.frames - 1))
    turned_back: list[str] = []

    def closed_values(name: str, own: np.ndarray, returning: np.ndarray) -> np.ndarray:
        if not _comes_back(own):
            turned_back.append(name)
            own = returning
        return own + _correction(own[0] - own[-1], _speed_gap(own), len(own))

    def closed_poses(name: str, own: np.ndarray, returning: np.ndarray) -> np.ndarray:
        if not (_comes_back(own[:, :3, :3], slack=0.1) and _comes_back(own[:, :3, 3], slack=0.1)):
            turned_back.append(name)
            return returning
        return _bent_shut(own)

    def closed_positive(name: str, own: np.ndarray | None, returning: np.ndarray | None) -> np.ndarray | None:
        if own is None or returning is None:
            return None
        return np.clip(closed_values(name, own, returning), own.min() / 2, None)

    def closed_box(box: BoxTrack, returning: BoxTrack) -> BoxTrack:
        moved = closed_poses(repr(box.name), box.object_to_world, returning.object_to_world)
        returns = box.present[0] == box.present[-1] and repr(box.name) not in turned_back
        return replace(box, object_to_world=moved, present=box.present if returns else returning.present)

    closed = replace(
        shot,
        camera_to_world=closed_poses("the camera", shot.camera_to_world, out_and_back.camera_to_world),
        intrinsics=closed_values("the zoom", shot.intrinsics, out_and_back.intrinsics),
        focus_distance=closed_positive("the focus", shot.focus_distance, out_and_back.focus_distance),
        bokeh_strength=closed_positive("the blur", shot.bokeh_strength, out_and_back.bokeh_strength),
        objects=tuple(map(closed_box, shot.objects, out_and_back.objects)),
    )
    notes = [] if "the camera" in turned_back else _bending_notes(shot, closed)
    if turned_back:
        notes.append(Note(f"For the shot to loop, these go out in its first half and back: {', '.join(turned_back)}."))
    return closed, notes


def _comes_back(values: np.ndarray, slack: float = 0) -> bool:
    """`slack` is a gap that counts as none, if the track wanders at all, as a handheld camera's does."""
    distances = np.linalg.norm((values - values[0]).reshape(len(values), -1), axis=1)
    wanders = distances[-1] < 0.99 * distances.max()
    return bool(distances[-1] <= LARGEST_GAP * distances.max() + slack * wanders + 1e-9)


def _speed_gap(values: np.ndarray) -> np.ndarray:
    """The first frame's change a frame, less the last frame's."""
    speeds = np.gradient(values, axis=0, edge_order=2)
    return speeds[0] - speeds[-1]


def _correction(gap: np.ndarray, speed_gap: np.ndarray, frames: int) -> np.ndarray:
    """(T, ...) a cubic Hermite curve that leaves 0 smoothly, and ends at `gap` with the slope `speed_gap`."""
    span = max(CLOSING_SHARE * (frames - 1), 2)
    t = np.clip(1 - np.arange(frames)[::-1] / span, 0, 1)
    return np.multiply.outer(t * t * (3 - 2 * t), gap) + np.multiply.outer(span * t * t * (t - 1), speed_gap)


def _bent_shut(matrices: np.ndarray) -> np.ndarray:
    """Of (T, 4, 4) poses. The turn is corrected first, since that changes the axis of the speed at the end."""
    frames, positions = len(matrices), matrices[:, :3, 3]
    rotations = Rotation.from_matrix(np.array(matrices[:, :3, :3]))
    gap = (rotations[0] * rotations[-1].inv()).as_rotvec()
    rotations = Rotation.from_rotvec(_correction(gap, np.zeros(3), frames)) * rotations
    ends = Rotation.concatenate([rotations[:3], rotations[-3:]])
    speed_gap = _speed_gap((ends * rotations[0].inv()).as_rotvec())
    rotations = Rotation.from_rotvec(_correction(np.zeros(3), speed_gap, frames)) * rotations
    moved = positions + _correction(positions[0] - positions[-1], _speed_gap(positions), frames)
    return poses.pose(rotations.as_matrix(), moved)


def _bending_notes(shot: Shot, closed: Shot) -> list[Note]:
    change = poses.invert(shot.camera_to_world) @ closed.camera_to_world
    degrees = np.degrees(Rotation.from_matrix(change[:, :3, :3]).magnitude().max())
    metres = np.linalg.norm(change[:, :3, 3], axis=1).max()
    if degrees < NOTICEABLE_DEGREES and metres < NOTICEABLE_METRES:
        return []
    bent = f"the end of the camera's path was bent by up to {degrees:.1f}° and {metres:.2f} m"
    return [Note(f"To close the loop, {bent}. A path that ends where it starts, at the same speed, is kept.")]
