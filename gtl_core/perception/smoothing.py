"""The Gaussian filter of A.2, for rotations and positions alike."""

import numpy as np
from scipy.spatial.transform import Rotation

from ..geometry import poses
from ..host import cancellable

WINDOW = 0.5  # s, from -3σ to +3σ


def _kernel(frame: int, frames: int, window: float) -> tuple[np.ndarray, np.ndarray]:
    """The frames around one, and their weights. `window` is in frames.

    These read off a weighted straight line. Mid-clip that is the plain Gaussian; at the ends it does not lag.
    """
    reach = int(window / 2)
    around = np.arange(max(0, frame - reach), min(frames, frame + reach + 1))
    roots = np.exp(-0.25 * ((around - frame) / (window / 6)) ** 2)
    return around, np.linalg.pinv(np.stack([roots, roots * (around - frame)], axis=1))[0] * roots


def smooth_values(values: np.ndarray, fps: float, seconds: float = WINDOW) -> np.ndarray:
    """(T,) or (T, D)."""
    if seconds * fps < 2:
        return values
    kernels = (_kernel(frame, len(values), seconds * fps) for frame in range(len(values)))
    return np.array([weights @ values[around] for around, weights in kernels])


def smooth_poses(matrices: np.ndarray, fps: float, seconds: float = WINDOW) -> np.ndarray:
    """(T, 4, 4). Rotations are averaged in the tangent space of each frame's own."""
    if seconds * fps < 2:
        return matrices
    rotations, smooth = Rotation.from_matrix(matrices[:, :3, :3].copy()), []
    for frame in cancellable(range(len(matrices))):
        around, weights = _kernel(frame, len(matrices), seconds * fps)
        turns = (rotations[frame].inv() * rotations[around]).as_rotvec()
        smooth.append((rotations[frame] * Rotation.from_rotvec(weights @ turns)).as_matrix())
    return poses.pose(smooth, smooth_values(matrices[:, :3, 3], fps, seconds))
