"""From each frame's bodies to one steady box a person."""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.spatial.transform import Rotation

from ... import limits
from ...geometry import poses
from ...host import cancellable
from ...shot.model import BoxTrack, Shot
from ..smoothing import WINDOW, smooth_poses, smooth_values
from .torso import Body, Torso, torso_of

Track = dict[int, Torso]  # by frame

REACH, SPEED = 0.4, 3.0  # m, and m/s more for the time since a person was last seen
DEPTH_TRUST = 0.3  # a step along the line of sight counts for this share, as distance is the least certain
MEMORY = 1.5  # s for which a hidden person is expected back
LONGEST_GAP = 0.5  # s; a person lost for longer is absent meanwhile
FEWEST_SECONDS = 0.3  # a briefer track is a false detection
FLIP = np.radians(60)


def _expected(track: Track, frame: int) -> np.ndarray:
    """Where a person will be if they go on as they went, which keeps apart two who cross."""
    recent = list(track)[-4:]
    first, last = (track[at].to_camera[:3, 3] for at in (recent[0], recent[-1]))
    return last + (last - first) * (1, 1, 0) * (frame - recent[-1]) / max(recent[-1] - recent[0], 1)


def _by_proximity(frames: Sequence[Sequence[Torso]], fps: float) -> list[Track]:
    tracks: list[Track] = []
    for frame, torsos in enumerate(frames):
        recent = [track for track in tracks if frame - max(track) <= max(MEMORY * fps, 1)]
        expected = np.reshape([_expected(track, frame) for track in recent], (-1, 1, 3))
        steps = np.reshape([torso.to_camera[:3, 3] for torso in torsos], (1, -1, 3)) - expected
        distances, taken = np.linalg.norm(steps * (1, 1, DEPTH_TRUST), axis=2), set()
        for row, column in zip(*linear_sum_assignment(distances), strict=True):
            if distances[row, column] < REACH + SPEED * (frame - max(recent[row])) / fps:
                recent[row][frame] = torsos[column]
                taken.add(column)
        tracks += [{frame: torso} for column, torso in enumerate(torsos) if column not in taken]
    return tracks


def _by_identity(frames: Sequence[Sequence[Torso]]) -> list[Track]:
    tracks: dict[int | None, Track] = {}
    for frame, torsos in enumerate(frames):
        for torso in torsos:
            tracks.setdefault(torso.identity, {})[frame] = torso
    return list(tracks.values())


def _without_flips(track: Track, fps: float) -> Track:
    """Body models mistake left for right for a few frames at a time. Those disagree with most of their neighbours."""
    frames = np.array(list(track))
    rotations = Rotation.from_matrix(np.stack([torso.to_camera[:3, :3] for torso in track.values()]))
    kept = {}
    for index, frame in enumerate(cancellable(frames.tolist())):
        around = np.flatnonzero(np.abs(frames - frame) <= max(2, fps * WINDOW / 2))
        if np.median((rotations[index].inv() * rotations[around]).magnitude()) < FLIP:
            kept[frame] = track[frame]
    return kept


def filled_track(frames: np.ndarray, matrices: np.ndarray, count: int, fps: float) -> tuple[np.ndarray, np.ndarray]:
    """Poses at some rising frames, as a pose in each of `count` frames and whether the subject is there."""
    present = np.isin(np.arange(count), frames)
    for start, gap in zip(frames, np.diff(frames), strict=False):
        present[start : start + gap] |= gap - 1 <= LONGEST_GAP * fps
    return poses.interpolate_poses(matrices, frames, np.arange(count)), present


def _box(track: Track, shot: Shot, name: str) -> BoxTrack:
    """Smoothed as the camera sees it, so that the box stays on the person whatever the camera's own error."""
    matrices = np.stack([torso.to_camera for torso in track.values()])
    to_camera, present = filled_track(np.array(list(track)), matrices, shot.frames, shot.fps)
    to_camera = smooth_poses(to_camera, shot.fps)
    distance = to_camera[:, 2, 3].copy()
    to_camera[:, :3, 3] *= (smooth_values(distance, shot.fps, 2 * WINDOW) / distance)[:, None]
    size = np.median([torso.size for torso in track.values()], axis=0)
    return BoxTrack(shot.camera_to_world @ to_camera, size, name, present)


def torso_boxes(bodies: Iterable[Sequence[Body]], shot: Shot, most: int = limits.MAX_SUBJECTS) -> list[BoxTrack]:
    """From each frame's bodies. Those who fill most of the picture for longest come first."""
    frames = [
        [torso for body in found if (torso := torso_of(body, intrinsics))]
        for found, intrinsics in zip(cancellable(bodies), shot.intrinsics, strict=True)
    ]
    named = all(torso.identity is not None for torsos in frames for torso in torsos)
    tracks = [
        _without_flips(track, shot.fps)
        for track in (_by_identity(frames) if named else _by_proximity(frames, shot.fps))
    ]
    tracks = [track for track in tracks if len(track) >= min(FEWEST_SECONDS * shot.fps, shot.frames / 2)]
    tracks.sort(key=lambda track: -sum(1 / torso.to_camera[2, 3] for torso in track.values()))
    return [_box(track, shot, f"person {number}") for number, track in enumerate(tracks[:most], 1)]
