"""A box for anything that has masks and depth."""

import numpy as np
from scipy.spatial.transform import Rotation

from ... import limits
from ...errors import InputError
from ...geometry import lens, poses
from ...geometry.pictures import fit_map
from ...host import cancellable
from ...scene.depth import is_known
from ...scene.subject_box import box_around
from ...scene.video import Frames
from ...shot.model import BoxTrack, Shot
from ..smoothing import smooth_poses
from ..tracks import sample, track_corners
from .linking import filled_track

FEWEST_PIXELS, FEWEST_POINTS = 16, 6
MOST_POINTS = 4000
OUTLIER_FENCE = 2.0  # interquartile ranges


def _lifted(pixels: np.ndarray, depth: Frames, shot: Shot, frame: int) -> np.ndarray:
    """(N, 3) world points."""
    points = lens.unproject(shot.intrinsics[frame], pixels, sample(depth[frame], pixels, shot.size).astype(float))
    return poses.transform(shot.camera_to_world[frame], points)


def _turn(before: np.ndarray, after: np.ndarray) -> np.ndarray:
    """The rotation between two (N, 3) sets of the same points, refitted without those that fit worst."""
    kept = np.ones(len(before), bool)
    for _ in range(3):
        one, other = before - before[kept].mean(axis=0), after - after[kept].mean(axis=0)
        turn = Rotation.align_vectors(other[kept], one[kept])[0]
        misses = np.linalg.norm(turn.apply(one) - other, axis=1)
        kept = misses <= 2 * np.median(misses) + 1e-9
    return turn.as_matrix()


def _turns(video: Frames, masks: np.ndarray, depth: Frames, shot: Shot) -> np.ndarray:
    """(T, 3, 3) from frame 0, by the points followed on the subject. A plain subject keeps its heading."""
    tracks = [
        seen.where(sample(mask, seen.pixels, shot.size))
        for seen, mask in zip(track_corners(video, masks), masks, strict=True)
    ]
    turns = [np.eye(3)]
    key = 0  # measured from a frame some way back, since every change of that frame adds its error for good
    for frame in cancellable(range(1, shot.frames)):
        if len(tracks[frame].also_in(tracks[key]).numbers) < max(FEWEST_POINTS, len(tracks[key].numbers) / 2):
            key = frame - 1
        if len((shared := tracks[frame].also_in(tracks[key])).numbers) < FEWEST_POINTS:
            turns.append(turns[-1])
        else:
            before, after = (_lifted(tracks[at].also_in(shared).pixels, depth, shot, at) for at in (key, frame))
            turns.append(_turn(before, after) @ turns[key])
    return np.stack(turns)


def _centre(points: np.ndarray, rotation: np.ndarray, size: np.ndarray, camera: np.ndarray) -> np.ndarray:
    """Of a box that holds the points. Only its near sides show, so any room to spare lies behind them."""
    low, high = np.percentile(points @ rotation, (0.5, 99.5), axis=0)
    away = (points.mean(axis=0) - camera) @ rotation
    return rotation @ ((low + high) / 2 + np.clip(2 * away / np.linalg.norm(away), -1, 1) * (size - (high - low)) / 2)


def _surface(mask: np.ndarray, depth: Frames, shot: Shot, frame: int) -> np.ndarray:
    """The subject's points, without the background that its mask spills onto."""
    pixels = np.argwhere(mask)[:: 1 + mask.sum() // MOST_POINTS, ::-1] + 0.5
    metres = sample(depth[frame], pixels, shot.size).astype(float)
    lower, upper = np.percentile(metres, (25, 75))
    return _lifted(
        pixels[np.abs(metres - np.clip(metres, lower, upper)) <= OUTLIER_FENCE * (upper - lower)], depth, shot, frame
    )


def box_from_masks(video: Frames, masks: np.ndarray, depth: Frames, shot: Shot, name: str) -> BoxTrack | None:
    """`masks` are (T, H, W) bool and `depth` (T, h, w) in the shot's units. None if they never overlap."""
    masks, given = np.empty_like(masks), masks
    areas = np.zeros(len(masks), int)
    for frame, (mask, values) in enumerate(zip(cancellable(given), depth, strict=True)):
        masks[frame] = mask & fit_map(is_known(values), *shot.size)
        areas[frame] = np.count_nonzero(masks[frame])
    if not (frames := np.flatnonzero(areas >= FEWEST_PIXELS)).size:
        return None
    whole = ~(masks[:, (0, -1)].any(axis=(1, 2)) | masks[:, :, (0, -1)].any(axis=(1, 2)))
    best = frames[np.argmax((areas * np.where(whole, 1, 0.01))[frames])]
    metres = fit_map(depth[best], *shot.size).astype(np.float32)
    pose, size = box_around(masks[best], metres, shot.intrinsics[best], shot.camera_to_world[best])
    turns = _turns(video, masks, depth, shot)
    rotations = turns[frames] @ turns[best].T @ pose[:3, :3]
    centres = [
        _centre(_surface(masks[frame], depth, shot, frame), rotation, size, shot.camera_to_world[frame, :3, 3])
        for frame, rotation in zip(cancellable(frames.tolist()), rotations, strict=True)
    ]
    to_camera = poses.invert(shot.camera_to_world[frames]) @ poses.pose(rotations, centres)
    to_camera, present = filled_track(frames, to_camera, shot.frames, shot.fps)
    return BoxTrack(shot.camera_to_world @ smooth_poses(to_camera, shot.fps), size, name, present)


def boxes_from_masks(
    video: Frames, numbers: np.ndarray, depth: Frames, shot: Shot
) -> tuple[list[BoxTrack], np.ndarray]:
    """A box for each number above 0 in (T, H, W) masks, and the masks with k + 1 for box k."""
    present = [number for number in np.unique(numbers).tolist() if number]
    if len(present) > limits.MAX_SUBJECTS:
        raise InputError(
            f"The masks hold {len(present)} values, and each is taken for a subject. "
            f"Give at most {limits.MAX_SUBJECTS}, or white on black."
        )
    boxes, renumbered = [], np.zeros(numbers.shape, np.uint8)
    for number in present:
        if box := box_from_masks(video, numbers == number, depth, shot, f"object {number}"):
            boxes.append(box)
            renumbered[numbers == number] = len(boxes)
    return boxes, renumbered
