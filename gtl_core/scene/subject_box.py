"""An upright box around the masked part of a depth map."""

import cv2
import numpy as np

from ..geometry import lens, poses
from .depth import is_known

DEPTH_PERCENTILES = (1, 99)
OUTLIER_FENCE = 3.0  # interquartile ranges
LEAST_THICKNESS = 0.5  # of the smaller of width and height, since a photo shows only the near side
LEAST_SIDE = 0.02  # m
FITTED_POINTS = 4000


def _hugging(points: np.ndarray, facing: float) -> np.ndarray:
    """The upright rotation, within 45° of `facing`, whose box has the points closest to its walls.

    The smallest footprint would not do: two visible walls form an L, which a box along its diagonal fits as tightly.
    """
    rotations = poses.from_pan_tilt_roll(np.outer(facing + np.array(sorted(range(-45, 45), key=abs)), (1, 0, 0)))
    footprints = (points[:: len(points) // FITTED_POINTS + 1] @ rotations)[..., ::2]
    low, high = np.percentile(footprints, DEPTH_PERCENTILES, axis=1, keepdims=True)
    gaps = np.minimum(np.abs(footprints - low), np.abs(footprints - high)).min(axis=-1)
    return rotations[gaps.mean(axis=1).round(4).argmin()]


def box_around(
    mask: np.ndarray, depth: np.ndarray, intrinsics: np.ndarray, camera_to_world: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The box's (4, 4) pose and (3,) size. Its front is the side most turned to the camera.

    Masks spill over their subject's outline and depth is smeared there, so the depth comes from well inside.
    """
    mask = mask & is_known(depth)
    core = cv2.erode(mask.astype(np.uint8), np.ones((5, 5), np.uint8)).astype(bool)
    inside = depth[core if core.any() else mask]
    lower, upper = np.percentile(inside, (25, 75))
    fence = OUTLIER_FENCE * (upper - lower) + 0.02 * upper
    near, far = np.percentile(inside[(inside >= lower - fence) & (inside <= upper + fence)], DEPTH_PERCENTILES)
    mask &= (depth >= near - fence) & (depth <= far + fence)
    pixels = lens.pixel_centres(*depth.shape[::-1])[mask]
    points = poses.transform(camera_to_world, lens.unproject(intrinsics, pixels, np.clip(depth[mask], near, far)))

    centre = points.mean(axis=0)
    to_camera = camera_to_world[:3, 3] - centre
    facing = np.degrees(np.arctan2(to_camera[0], to_camera[2]))
    rotation = _hugging(points - centre, facing)

    local = (points - centre) @ rotation
    low, high = local.min(axis=0) - LEAST_SIDE / 2, local.max(axis=0) + LEAST_SIDE / 2
    low[2] = min(low[2], high[2] - LEAST_THICKNESS * (high - low)[:2].min())
    return poses.pose(rotation, centre + rotation @ (low + high) / 2), high - low
