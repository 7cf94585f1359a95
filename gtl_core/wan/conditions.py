"""A shot's conditions as an adapter's spec asks for them: the paper's own, or one of its two ablations (4.6)."""

from __future__ import annotations

import numpy as np
from einops import rearrange

from ..deferred import torch
from ..profiles import WAN
from ..render.conditions.box_view import box_views
from ..render.conditions.rays import plucker_rays
from ..render.conditions.streams import STREAMS
from ..render.spec import ConditionSpec
from ..render.video import Progress, collect, unwatched
from ..shot.model import Shot

RAY_GAIN = 3.0  # brings directions and moments near the unit variance of latents


def ray_latent(shot: Shot) -> torch.Tensor:
    """Six channels do not fit a video, so the rays skip the VAE: two frames of each four, at the latent's size."""
    small = shot.resized(shot.width // WAN.latent.space_stride, shot.height // WAN.latent.space_stride)
    rays = torch.from_numpy(np.stack(list(plucker_rays(small))))
    pairs = torch.cat([rays[:1], rays[:: WAN.latent.time_stride // 2]])
    latent = RAY_GAIN * rearrange(pairs, "(t pair) c h w -> (pair c) t h w", pair=2)
    return torch.cat([latent, latent.new_zeros(WAN.latent.channels - len(latent), *latent.shape[1:])])


def mask_video(shot: Shot) -> np.ndarray:
    """White where a box is: its outline, with no depth and no edges."""
    video = np.zeros((shot.frames, shot.height, shot.width, 3), np.uint8)
    for picture, views in zip(video, box_views(shot), strict=True):
        for view in views:
            window = view.window(*shot.size)
            picture[window][view.inverse_depth(window) > 0] = 255
    return video


def style(name: str, spec: ConditionSpec) -> object:
    """The part of the spec that one stream depends on."""
    return [getattr(spec, name, None), spec.model_dump(exclude={"camera", "objects"})]


def condition(name: str, shot: Shot, spec: ConditionSpec, progress: Progress = unwatched) -> np.ndarray | torch.Tensor:
    """A video, or a tensor that is a latent already."""
    if name == "camera" and spec.camera == "rays":
        return ray_latent(shot)
    if name == "objects" and spec.objects == "mask":
        return mask_video(shot)
    return collect(progress(STREAMS[name](shot), shot.frames), shot)
