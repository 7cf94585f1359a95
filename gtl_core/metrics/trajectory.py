"""How far the same points drift apart in two videos."""

import numpy as np

from ..errors import InputError


def trajectory_error(predicted: np.ndarray, truth: np.ndarray, width: int, height: int) -> float:
    """Eq. 8, for (T, N, 2) pixels, in percent of the diagonal. A point counts while neither track is NaN."""
    if predicted.shape != truth.shape:
        raise InputError(f"The tracks have shapes {predicted.shape} and {truth.shape}. Follow the same points in both.")
    distances = np.linalg.norm(predicted - truth, axis=-1)
    if not np.isfinite(distances[1:]).any():
        raise InputError("No point could be followed in both videos. Use videos with texture.")
    return float(100 * np.nanmean(distances) / np.hypot(width, height))
