"""How far one video's subjects are from another's, as masks, boxes and tracked points (Eq. 5 to 8)."""

from typing import NamedTuple

import numpy as np
from scipy.spatial.transform import Rotation

from ..errors import InputError
from ..geometry import lens, poses
from ..shot.model import Shot

PAIRS = 2  # the paper's M


def mean_iou(predicted: np.ndarray, truth: np.ndarray) -> float:
    """Eq. 5, for (T, H, W) masks. A frame in which both are empty agrees fully."""
    if predicted.shape != truth.shape:
        raise InputError(f"The masks have shapes {predicted.shape} and {truth.shape}. Give them the same size.")
    both, either = (join(predicted, truth).sum(axis=(1, 2)) for join in (np.logical_and, np.logical_or))
    return float(np.where(either > 0, both / np.maximum(either, 1), 1).mean())


class BoxErrors(NamedTuple):
    centre: float  # Eq. 6, in percent of the diagonal
    rotation: float  # Eq. 7, in degrees
    pairs: int
    frames: int  # in which every paired box is present


def _as_seen(shot: Shot) -> tuple[np.ndarray, np.ndarray]:
    """The (K, T, 2) centres on screen, NaN where absent or behind, and (K, T, 3, 3) rotations in the camera."""
    to_camera = poses.invert(shot.camera_to_world) @ np.stack([box.object_to_world for box in shot.objects])
    present = np.stack([box.present for box in shot.objects]) & (to_camera[..., 2, 3] > 0)
    centres = np.where(present[..., None], to_camera[..., :3, 3], np.nan)
    return lens.project(shot.intrinsics, centres), to_camera[..., :3, :3]


def _greedy_pairs(distances: np.ndarray, most: int) -> list[tuple[int, int]]:
    """The closest two tracks, then the closest of the rest. `distances` is (K, L, T)."""
    shared = np.isfinite(distances).sum(axis=2)
    costs = np.where(shared > 0, np.nansum(distances, axis=2) / np.maximum(shared, 1), np.inf)
    pairs: list[tuple[int, int]] = []
    while len(pairs) < most and np.isfinite(costs).any():
        row, column = divmod(int(costs.argmin()), costs.shape[1])
        costs[row], costs[:, column] = np.inf, np.inf
        pairs.append((row, column))
    return pairs


def box_errors(predicted: Shot, truth: Shot, most: int = PAIRS) -> BoxErrors:
    """Each shot's boxes are taken as its own camera sees them, so the two need not share a world."""
    if (predicted.size, predicted.frames) != (truth.size, truth.frames):
        raise InputError("The shots differ in size or length. Resize and resample one to match the other.")
    if not (predicted.objects and truth.objects):
        raise InputError(
            f"There are {len(predicted.objects)} subjects to compare with {len(truth.objects)}. Both need one."
        )
    (centres, rotations), (true_centres, true_rotations) = _as_seen(predicted), _as_seen(truth)
    distances = np.linalg.norm(centres[:, None] - true_centres, axis=-1)
    ours, theirs = np.array(_greedy_pairs(distances, most), int).reshape(-1, 2).T
    common = np.isfinite(distances[ours, theirs]).all(axis=0)
    if not (len(ours) and common.any()):
        raise InputError("There is no frame in which all the matched subjects are present in both.")
    turns = rotations[ours][:, common] @ true_rotations[theirs][:, common].swapaxes(-1, -2)
    return BoxErrors(
        float(100 * distances[ours, theirs][:, common].mean() / np.hypot(*truth.size)),
        float(np.degrees(Rotation.from_matrix(turns.reshape(-1, 3, 3)).magnitude().mean())),
        len(ours),
        int(common.sum()),
    )


def trajectory_error(predicted: np.ndarray, truth: np.ndarray, width: int, height: int) -> float:
    """Eq. 8, for (T, N, 2) pixels, in percent of the diagonal. A point counts while neither track is NaN."""
    if predicted.shape != truth.shape:
        raise InputError(f"The tracks have shapes {predicted.shape} and {truth.shape}. Follow the same points in both.")
    distances = np.linalg.norm(predicted - truth, axis=-1)
    if not np.isfinite(distances[1:]).any():
        raise InputError("No point could be followed in both videos. Use videos with texture.")
    return float(100 * np.nanmean(distances) / np.hypot(width, height))
