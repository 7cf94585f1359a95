"""Plücker rays: the camera condition of Fun-Camera, and of one of the paper's ablations."""

from collections.abc import Iterator

import numpy as np

from ...geometry import lens
from ...shot.model import Shot


def plucker_rays(shot: Shot, units_per_metre: float = 1.0) -> Iterator[np.ndarray]:
    """(6, H, W) a frame: each pixel's moment o×d, then its direction d, in the frame of camera 0."""
    shot = shot.from_first_camera()
    x, y = lens.pixel_centres(*shot.size).reshape(-1, 2).T
    pixels = np.stack([x, y, np.ones_like(x)]).astype(np.float32)
    for camera, intrinsics in zip(shot.camera_to_world, shot.intrinsics, strict=True):
        directions = (camera[:3, :3] @ np.linalg.inv(intrinsics)).astype(np.float32) @ pixels
        directions /= np.linalg.norm(directions, axis=0)
        cross_origin = np.cross(np.eye(3), camera[:3, 3] * units_per_metre).astype(np.float32)
        yield np.concatenate([cross_origin @ directions, directions]).reshape(6, shot.height, shot.width)
