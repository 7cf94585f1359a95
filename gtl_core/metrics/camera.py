"""How far one camera path is from another (Appendix B). Both are first taken relative to their own frame 0."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.transform import Rotation

from ..errors import InputError
from ..geometry import poses

LEAST_TRUE_TRAVEL = 0.05  # m; more than a handheld camera sways
LEAST_PREDICTED_TRAVEL = 0.01  # m, or the units of a scene that is a few units away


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
    ours[:, :3, 3] *= fitted_scale(ours, true)
    return camera_translation_error(ours, true)


def reach(path: np.ndarray) -> float:
    """A (T, 4, 4) path's greatest distance from where it began."""
    return float(np.linalg.norm(path[:, :3, 3] - path[0, :3, 3], axis=1).max())


def fitted_scale(predicted: np.ndarray, truth: np.ndarray) -> float:
    """The factor that makes one path reach as far as the other, or 1 if either hardly travels.

    Such a path has no shape to fit. Scaling would shrink travel that was not asked for to nothing, or blow a still
    camera's noise up into a move.
    """
    if reach(truth) < LEAST_TRUE_TRAVEL or reach(predicted) < LEAST_PREDICTED_TRAVEL:
        return 1.0
    return reach(truth) / reach(predicted)
