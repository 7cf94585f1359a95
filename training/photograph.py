"""A real photograph with measured depth, which needs no download."""

import numpy as np

from gtl_core import Scene
from gtl_core.geometry import lens

CREDIT = (
    "The motorcycle and its depth are from the Middlebury 2014 stereo data (Scharstein et al.), through scikit-image."
)
# The stereo rig's calibration, at the size that scikit-image ships.
FOCAL_LENGTH, DISPARITY_OFFSET, BASELINE = 994.978, 31.086, 0.193001  # px, px, m


def motorcycle() -> Scene:
    from skimage import data

    photo, _, disparity = data.stereo_motorcycle()
    depth = (FOCAL_LENGTH * BASELINE / (disparity + DISPARITY_OFFSET)).astype(np.float32)
    height, width = depth.shape
    return Scene(photo, depth, lens.pinhole(FOCAL_LENGTH, FOCAL_LENGTH, width / 2, height / 2))
