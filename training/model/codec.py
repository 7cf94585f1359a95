"""Between videos and the normalised latents that the transformer sees."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch

from gtl_core import InputError
from gtl_core.wan.patch_codec import PatchCodec

Transform = Callable[[torch.Tensor], torch.Tensor]


@dataclass(frozen=True)
class Codec:
    """`to_latent` and `to_video` work on fp32 batches (B, C, T, H, W), with videos from -1 to 1."""

    module: Any
    to_latent: Transform
    to_video: Transform

    @property
    def _device(self) -> torch.device:
        return next(self.module.parameters()).device

    @torch.no_grad()
    def encode(self, video: torch.Tensor) -> torch.Tensor:
        """(T, H, W, 3) from 0 to 1, to (16, t, h, w)."""
        batch = video.to(self._device).permute(3, 0, 1, 2)[None] * 2 - 1
        return self.to_latent(batch)[0].cpu()

    @torch.no_grad()
    def decode(self, latent: torch.Tensor, tiled: bool = False) -> np.ndarray:
        """(16, t, h, w) to (T, H, W, 3) uint8. Blended tiles take far less memory; only Wan's VAE has them."""
        self.module.use_tiling = tiled
        try:
            video = self.to_video(latent[None].to(self._device))[0].permute(1, 2, 3, 0)
        finally:
            self.module.use_tiling = False  # it would tile the encoder too
        if not video.isfinite().all():
            raise InputError("The VAE gave values that are not finite. Decode in float32, or download the VAE again.")
        return video.clamp_(-1, 1).add_(1).mul_(127.5).round_().byte().contiguous().cpu().numpy()


def patch_codec(codec: PatchCodec) -> Codec:
    return Codec(codec, codec.encode, codec.decode)


def wan_codec(vae: Any, device: torch.device, dtype: torch.dtype) -> Codec:
    """Of an AutoencoderKLWan, which computes in `dtype`."""
    mean, deviation = (torch.tensor(vae.config[name]).view(1, -1, 1, 1, 1) for name in ("latents_mean", "latents_std"))
    torch.nn.Module.to(vae, device, dtype)  # diffusers' own `to` warns of any change of type

    def to_latent(video: torch.Tensor) -> torch.Tensor:
        latent = vae.encode(video.to(dtype)).latent_dist.mode().float()
        return (latent - mean.to(latent)) / deviation.to(latent)

    def to_video(latent: torch.Tensor) -> torch.Tensor:
        return vae.decode((latent * deviation.to(latent) + mean.to(latent)).to(dtype)).sample.float()

    return Codec(vae.requires_grad_(False).eval(), to_latent, to_video)
