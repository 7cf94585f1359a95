"""Between videos and the normalised latents that the transformer sees."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch

from gtl_core.wan.patch_codec import PatchCodec

Transform = Callable[[torch.Tensor], torch.Tensor]


@dataclass(frozen=True)
class Codec:
    """`to_latent` and `to_video` work on batches (B, C, T, H, W), with videos from -1 to 1."""

    module: torch.nn.Module
    to_latent: Transform
    to_video: Transform

    def _ready(self, tensor: torch.Tensor) -> torch.Tensor:
        return tensor[None].to(next(self.module.parameters()))

    @torch.no_grad()
    def encode(self, video: torch.Tensor) -> torch.Tensor:
        """(T, H, W, 3) from 0 to 1, to (16, t, h, w)."""
        return self.to_latent(self._ready(video.permute(3, 0, 1, 2) * 2 - 1))[0].float().cpu()

    @torch.no_grad()
    def decode(self, latent: torch.Tensor) -> np.ndarray:
        """(16, t, h, w) to (T, H, W, 3) uint8."""
        video = self.to_video(self._ready(latent))[0].permute(1, 2, 3, 0).float()
        return ((video.clamp(-1, 1) + 1) * 127.5).round().byte().contiguous().cpu().numpy()


def patch_codec(codec: PatchCodec) -> Codec:
    return Codec(codec, codec.encode, codec.decode)


def wan_codec(vae: Any) -> Codec:
    """Of an AutoencoderKLWan."""
    mean, deviation = (torch.tensor(vae.config[name]).view(1, -1, 1, 1, 1) for name in ("latents_mean", "latents_std"))
    return Codec(
        vae.requires_grad_(False).eval(),
        lambda video: (vae.encode(video).latent_dist.mode() - mean.to(video)) / deviation.to(video),
        lambda latent: vae.decode(latent * deviation.to(latent) + mean.to(latent)).sample,
    )
