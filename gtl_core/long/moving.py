"""A plate is of the still world, so it must not hold the subjects that move."""

from dataclasses import replace

import cv2
import numpy as np

from ..geometry import boxes, lens, poses
from ..limits import MAX_SIDE
from ..render.spec import SPEC
from ..scene.layers.maps import square
from ..scene.plate import Plate
from ..shot.model import Shot


def moving_outlines(shot: Shot, frame: int, intrinsics: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    """(H, W) bool: what their boxes cover, from this frame's camera with the given lens and picture size."""
    covered = np.zeros(size[::-1], np.uint8)
    for box in shot.objects:
        stands_still = box.present.all() and np.ptp(box.object_to_world, axis=0).max() < 1e-9
        if stands_still or not box.present[frame]:
            continue
        corners = boxes.corners(poses.invert(shot.camera_to_world[frame]) @ box.object_to_world[frame], box.size)
        if corners[:, 2].max() > SPEC.near_plane:
            corners[:, 2] = corners[:, 2].clip(min=SPEC.near_plane)
            pixels = lens.project(intrinsics, corners).clip(-MAX_SIDE, 2 * MAX_SIDE)
            cv2.fillConvexPoly(covered, cv2.convexHull(pixels.astype(np.int32)), 1)
    return cv2.dilate(covered, square(1)) > 0


def without_moving_subjects(plate: Plate, shot: Shot, frame: int) -> Plate:
    """A plate that was taken at this frame, with unknown depth where they are."""
    moving = moving_outlines(shot, frame, plate.intrinsics, plate.size)
    if not moving.any():
        return plate
    depth = cv2.resize(plate.depth.astype(np.float32), plate.size, interpolation=cv2.INTER_NEAREST_EXACT)
    return replace(plate, depth=np.where(moving, 0, depth))
