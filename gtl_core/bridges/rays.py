"""Plücker rays, which Wan Fun-Camera follows."""

from collections.abc import Iterable, Iterator

import numpy as np
import torch
from einops import rearrange

from .. import limits
from ..geometry import lens
from ..shot.model import Shot
from ..wan.context import TIME_STRIDE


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


def camera_embedding(rays: Iterable[np.ndarray], shot: Shot) -> torch.Tensor:
    """The rays of a shot of 4n+1 frames as ComfyUI's WAN_CAMERA_EMBEDDING, (1, 24, n+1, H, W)."""
    limits.check_video_fits(shot.width, shot.height, 2 * shot.frames)
    groups = torch.empty(6, TIME_STRIDE, (shot.frames - 1) // TIME_STRIDE + 1, shot.height, shot.width)
    for frame, frame_rays in enumerate(rays):
        group, place = divmod(frame + TIME_STRIDE - 1, TIME_STRIDE)
        groups[:, slice(place, place + 1) if frame else slice(None), group] = torch.from_numpy(frame_rays)[:, None]
    return rearrange(groups, "c f t h w -> 1 (c f) t h w")
