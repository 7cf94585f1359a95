"""After Effects: keyframe text in, and a script out. Its axes are ours, in pixels from the composition's corner."""

import numpy as np

PIXELS_PER_METRE = 100.0
ROTATION_ORDER = "XYZ"  # in SciPy's terms: the matrix is Rx Ry Rz


def origin(size: tuple[float, float]) -> np.ndarray:
    """Where the world's origin lies in a composition of this size: at its centre."""
    return np.array([size[0] / 2, size[1] / 2, 0])
