"""Plücker rays, which Wan Fun-Camera follows."""

from collections.abc import Iterable

import numpy as np
import torch
from einops import rearrange

from .. import limits
from ..profiles import WAN
from ..shot.model import Shot


def camera_embedding(rays: Iterable[np.ndarray], shot: Shot) -> torch.Tensor:
    """The rays of a shot of 4n+1 frames as ComfyUI's WAN_CAMERA_EMBEDDING, (1, 24, n+1, H, W)."""
    limits.check_video_fits(shot.width, shot.height, 2 * shot.frames)
    groups = torch.empty(
        6, WAN.latent.time_stride, (shot.frames - 1) // WAN.latent.time_stride + 1, shot.height, shot.width
    )
    for frame, frame_rays in enumerate(rays):
        group, place = divmod(frame + WAN.latent.time_stride - 1, WAN.latent.time_stride)
        groups[:, slice(place, place + 1) if frame else slice(None), group] = torch.from_numpy(frame_rays)[:, None]
    return rearrange(groups, "c f t h w -> 1 (c f) t h w")
