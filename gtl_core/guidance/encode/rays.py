"""The camera as Wan Fun-Camera takes it: Plücker rays for core's node, and poses for WanVideoWrapper's."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np
from einops import rearrange

from ... import limits
from ...deferred import torch
from ...geometry import poses
from ...host import cancellable
from ...profiles import WAN
from ...render.conditions.rays import plucker_rays
from ...scene.model import Scene
from ...shot.model import Shot
from ..guide import Guide
from .encoder import Encoder, ModelInput, Tuning

# WanVideoWrapper reads focal lengths as shares of a picture of this shape that covers the frame.
CAMERACTRL_ASPECT = 16 / 9


def camera_embedding(rays: Iterable[np.ndarray], shot: Shot) -> torch.Tensor:
    """The rays of a shot of 4n+1 frames as ComfyUI's WAN_CAMERA_EMBEDDING, (1, 24, n+1, H, W)."""
    limits.check_video_fits(shot.width, shot.height, shot.frames, bytes_per_pixel=24)
    stride = WAN.latent.time_stride
    groups = torch.empty(6, stride, (shot.frames - 1) // stride + 1, shot.height, shot.width)
    for frame, frame_rays in enumerate(cancellable(rays)):
        group, place = divmod(frame + stride - 1, stride)
        places = slice(place, place + 1) if frame else slice(None)  # the first frame fills its group
        groups[:, places, group] = torch.from_numpy(frame_rays)[:, None]
    return rearrange(groups, "c f t h w -> 1 (c f) t h w")


def cameractrl_poses(shot: Shot, units_per_metre: float = 1.0) -> list[list[float]]:
    """CAMERACTRL_POSES. A row is the frame's number, fx, fy, cx, cy, two zeros, then world-to-camera as 3x4."""
    covering_width = max(shot.width, shot.height * CAMERACTRL_ASPECT)
    covering_size = np.array([covering_width, covering_width / CAMERACTRL_ASPECT])
    focal_lengths = shot.intrinsics[:, (0, 1), (0, 1)] / covering_size
    centres = shot.intrinsics[:, :2, 2] / shot.size
    world_to_camera = poses.invert(shot.from_first_camera().camera_to_world)[:, :3]
    world_to_camera[..., 3] *= units_per_metre
    columns = [np.arange(shot.frames), focal_lengths, centres, np.zeros_like(centres), world_to_camera.reshape(-1, 12)]
    return np.column_stack(columns).tolist()


def _rays(guide: Guide, scene: Scene, tuning: Tuning) -> ModelInput:
    shot, scale = guide.shot, tuning.units_per_metre
    return ModelInput(rays=camera_embedding(plucker_rays(shot, scale), shot), poses=cameractrl_poses(shot, scale))


RAYS = Encoder(_rays, warp="none", reads=("units_per_metre",))
