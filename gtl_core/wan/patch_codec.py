"""The miniature's stand-in for Wan's VAE: the same latent shape, from principal components of 4x8x8 patches."""

from __future__ import annotations

from collections.abc import Sequence

import torch
from einops import rearrange
from torch import nn
from torch.nn import functional

from .backbone import LATENT_CHANNELS
from .context import SPACE_STRIDE, TIME_STRIDE

PATCH_VALUES = 3 * TIME_STRIDE * SPACE_STRIDE**2
STRIDES = {"f": TIME_STRIDE, "y": SPACE_STRIDE, "x": SPACE_STRIDE}
# The decoder is fitted as if latents carried this much error, as generated ones do; it then hides patch borders.
DECODER_NOISE = 0.1


def _patches(video: torch.Tensor) -> torch.Tensor:
    """(B, 3, 4n+1, H, W) to (B, n+1, h, w, 768). As in Wan, the first frame has a latent frame to itself."""
    padded = torch.cat([video[:, :, :1].expand(-1, -1, TIME_STRIDE - 1, -1, -1), video], dim=2)
    return rearrange(padded, "b c (t f) (h y) (w x) -> b t h w (c f y x)", **STRIDES)


def _with_fine_contrast(video: torch.Tensor) -> torch.Tensor:
    """Brightened by its contrast at a period of four pixels along both axes.

    Sixteen linear components cannot see a checkerboard of 30 cells across 64 pixels, and so not its blur either.
    Pictures have next to nothing at that frequency.
    """
    x = functional.pad(video, (2, 2, 2, 2, 0, 0), mode="replicate")
    x = 2 * x[..., 2:-2] - x[..., 4:] - x[..., :-4]
    x = 2 * x[..., 2:-2, :] - x[..., 4:, :] - x[..., :-4, :]
    return video + x.abs() / 8


def _neighbourhoods(latent: torch.Tensor) -> torch.Tensor:
    """(B, 16, t, h, w) to (B, t, h, w, 144): each latent pixel with the eight around it."""
    windows = functional.pad(latent, (1, 1, 1, 1, 0, 0), mode="replicate").unfold(3, 3, 1).unfold(4, 3, 1)
    return rearrange(windows, "b c t h w y x -> b t h w (c y x)")


class PatchCodec(nn.Module):
    """Videos are (B, 3, T, H, W) from -1 to 1. Latents have zero mean and unit variance overall."""

    def __init__(self) -> None:
        super().__init__()
        self.analysis = nn.Linear(PATCH_VALUES, LATENT_CHANNELS)
        self.synthesis = nn.Linear(9 * LATENT_CHANNELS, PATCH_VALUES)
        self.requires_grad_(False)

    def encode(self, video: torch.Tensor) -> torch.Tensor:
        return self.analysis(_patches(_with_fine_contrast(video))).movedim(-1, 1)

    def decode(self, latent: torch.Tensor) -> torch.Tensor:
        patches = self.synthesis(_neighbourhoods(latent))
        return rearrange(patches, "b t h w (c f y x) -> b c (t f) (h y) (w x)", **STRIDES)[:, :, TIME_STRIDE - 1 :]

    @classmethod
    def fitted(cls, videos: Sequence[torch.Tensor]) -> PatchCodec:
        """In closed form, from (3, T, H, W) videos."""
        codec = cls()
        patches = torch.cat([_patches(video[None]).flatten(0, -2) for video in videos])
        mean = patches.mean(dim=0)
        variances, directions = torch.linalg.eigh(torch.cov(patches.T).double())
        deviations = variances.flip(0)[:LATENT_CHANNELS].clamp(min=1e-12).sqrt()
        # Halfway to whitening: coarse components still lead, but fine ones are not lost in the noise.
        basis = (directions.flip(1)[:, :LATENT_CHANNELS] / (deviations * deviations.mean()).sqrt()).T.float()
        codec.analysis.load_state_dict({"weight": basis, "bias": -basis @ mean})

        inputs = torch.cat([_neighbourhoods(codec.encode(video[None])).flatten(0, -2) for video in videos])
        centred = inputs - inputs.mean(dim=0)
        gram = centred.T @ centred / len(inputs) + DECODER_NOISE**2 * torch.eye(inputs.shape[1])
        weight = torch.linalg.solve(gram, centred.T @ (patches - mean) / len(inputs)).T
        codec.synthesis.load_state_dict({"weight": weight, "bias": mean - weight @ inputs.mean(dim=0)})
        return codec
