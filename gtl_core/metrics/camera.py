"""How far one camera path is from another (Appendix B). Both are first taken relative to their own frame 0."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.transform import Rotation

from ..errors import InputError
from ..geometry import poses


def _paths(predicted: ArrayLike, truth: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    ours, true = np.asarray(predicted, dtype=float), np.asarray(truth, dtype=float)
    poses.check_rigid(ours, "The predicted path")
    poses.check_rigid(true, "The true path")
    if len(ours) != len(true):
        raise InputError(f"The paths have {len(ours)} and {len(true)} frames. Resample one to match the other.")
    return poses.relative_to_first(ours), poses.relative_to_first(true)


def camera_translation_error(predicted: ArrayLike, truth: ArrayLike) -> float:
    """Eq. 3, for (T, 4, 4) paths: percent of the largest true displacement, or centimetres below 1 m."""
    ours, true = (path[:, :3, 3] for path in _paths(predicted, truth))
    return float(100 * np.linalg.norm(ours - true, axis=1).mean() / max(np.linalg.norm(true, axis=1).max(), 1))


def camera_rotation_error(predicted: ArrayLike, truth: ArrayLike) -> float:
    """Eq. 4, for (T, 4, 4) paths, in degrees."""
    ours, true = (Rotation.from_matrix(path[:, :3, :3]) for path in _paths(predicted, truth))
    return float(np.degrees((ours * true.inv()).magnitude()).mean())


def path_shape_error(predicted: ArrayLike, truth: ArrayLike) -> float:
    """Eq. 3 once the predicted path is scaled to reach as far as the true one. It is not in the paper."""
    ours, true = _paths(predicted, truth)
    reach, true_reach = (np.linalg.norm(path[:, :3, 3], axis=1).max() for path in (ours, true))
    ours[:, :3, 3] *= true_reach / reach if reach else 0
    return camera_translation_error(ours, true)
