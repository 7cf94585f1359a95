"""The miniature's stand-in for Wan's VAE: the same latent shape, from 14 principal components and the motion."""

from __future__ import annotations

from collections.abc import Sequence

import torch
from einops import rearrange, reduce
from torch import nn
from torch.nn import functional

from ..profiles import WAN

CELL, FRAMES = WAN.latent.space_stride, WAN.latent.time_stride  # of one latent pixel
COMPONENTS = WAN.latent.channels - 2
PLANES = 3 * FRAMES  # colours times the frames of one latent frame
SMOOTHING = 3.0  # px; without it, components change abruptly as a small cube crosses a patch
MOTION_SMOOTHING, MOTION_WINDOW, MOTION_UNIT = 2.0, 7.0, 2.5  # px
TILE = 2 * CELL  # each latent pixel paints a tile that overlaps its neighbours', so there are no seams
DECODER_NOISE = 0.3  # the decoder is fitted as if latents carried this much error, as generated ones do
# What turns a jump after frame 0 into a straight line, by frame. A video's first frame stays as it is.
RAMP = {-1: 1 / 8, 0: 3 / 8, 1: -3 / 8, 2: -1 / 8}
FIRST_RAMP = {1: -3 / 5, 2: -1 / 5}


def _grouped(video: torch.Tensor) -> torch.Tensor:
    """(B, C, 4n+1, H, W) to (B, n+1, 4C, H, W). As in Wan, the first frame has a latent frame to itself."""
    padded = torch.cat([video[:, :, :1].expand(-1, -1, FRAMES - 1, -1, -1), video], dim=2)
    return rearrange(padded, "b c (t f) h w -> b t (c f) h w", f=FRAMES)


def _windows(planes: torch.Tensor, size: int, stride: int) -> torch.Tensor:
    """(B, t, C, H, W) to (B, t, h, w, C·size²), centred on each cell of `stride` pixels."""
    margin = (size - stride) // 2
    padded = functional.pad(planes, (margin,) * 4 + (0, 0), mode="replicate")
    return rearrange(padded.unfold(3, size, stride).unfold(4, size, stride), "b t c h w y x -> b t h w (c y x)")


def _blurred(pictures: torch.Tensor, sigma: float, stride: int = 1) -> torch.Tensor:
    """The Gaussian mean over the last two axes, around each cell of `stride` pixels."""

    def matrix(side: int) -> torch.Tensor:
        pixels = torch.arange(side).to(pictures)
        centres = pixels[::stride, None] + (stride - 1) / 2
        weights = torch.softmax(-0.5 * ((pixels - centres) / sigma) ** 2, dim=1)
        return weights * (weights > 1e-6)  # denormal numbers are slow

    return matrix(pictures.shape[-2]) @ pictures @ matrix(pictures.shape[-1]).T


def _with_fine_contrast(video: torch.Tensor) -> torch.Tensor:
    """Brightened by its contrast at a period of four pixels along both axes.

    A few linear components cannot see a checkerboard of 30 cells across 64 pixels, and so not its blur either.
    Pictures have next to nothing at that frequency.
    """
    x = functional.pad(video, (2, 2, 2, 2, 0, 0), mode="replicate")
    x = 2 * x[..., 2:-2] - x[..., 4:] - x[..., :-4]
    x = 2 * x[..., 2:-2, :] - x[..., 4:, :] - x[..., :-4, :]
    return video + x.abs() / 8


def _patches(video: torch.Tensor) -> torch.Tensor:
    return _windows(_grouped(_blurred(_with_fine_contrast(video), SMOOTHING)), CELL, CELL)


def _motion(video: torch.Tensor) -> torch.Tensor:
    """(B, t, h, w, 2): Lucas-Kanade flow, summed since the first frame.

    Wan's VAE has the depth to see motion. Linear components do not, nor do two transformer layers learn to in minutes.
    """
    smooth = _blurred(video, MOTION_SMOOTHING)
    change = smooth.diff(dim=2, prepend=smooth[:, :, :1])
    down, right = torch.gradient(smooth - change / 2, dim=(3, 4))
    xx, xy, yy, xt, yt, tt = (
        _blurred((one * other).sum(dim=1), MOTION_WINDOW, CELL)
        for one, other in ((right, right), (right, down), (down, down), (right, change), (down, change), (change,) * 2)
    )
    damping = 1e-4 + 0.03 * (xx + yy) + 0.02 * tt  # the last term keeps a cut from reading as motion
    xx, yy = xx + damping, yy + damping
    flow = torch.stack([xy * yt - yy * xt, xy * xt - xx * yt], dim=1) / (xx * yy - xy * xy)[:, None]
    return reduce(_grouped(flow.cumsum(dim=2)), "b t (c f) h w -> b t h w c", "mean", c=2) / MOTION_UNIT


def _neighbourhoods(latent: torch.Tensor) -> torch.Tensor:
    """(B, 16, t, h, w) to (B, t, h, w, 127): the components of each latent pixel and the eight around it, and a 1."""
    return functional.pad(_windows(latent[:, :COMPONENTS].transpose(1, 2), 3, 1), (0, 1), value=1)


def deblocked(video: torch.Tensor) -> torch.Tensor:
    """Each latent frame is decoded alone, so a video may stand still within each and jump to the next.

    What a step between two latent frames has over the steps beside it is spread from the middle of one to the middle
    of the other. Steady motion has no such excess, and is left as it is.
    """
    steps, smooth = video.diff(dim=2), video.clone()
    for last in range(0, steps.shape[2], FRAMES):  # the last frame of a latent frame
        beside = [last - 1, last + 1] if last else [last + 1]
        excess = steps[:, :, last] - steps[:, :, beside].mean(dim=2)
        for offset, share in (RAMP if last else FIRST_RAMP).items():
            smooth[:, :, last + offset] += share * excess
    return smooth


class PatchCodec(nn.Module):
    """Videos are (B, 3, T, H, W) from -1 to 1. Latents have about zero mean and unit variance overall."""

    def __init__(self) -> None:
        super().__init__()
        self.analysis = nn.Linear(PLANES * CELL**2, COMPONENTS)
        self.tiles = nn.Parameter(torch.zeros(9 * COMPONENTS + 1, PLANES, TILE, TILE))
        self.requires_grad_(False)

    def encode(self, video: torch.Tensor) -> torch.Tensor:
        return torch.cat([self.analysis(_patches(video)), _motion(video)], dim=-1).movedim(-1, 1)

    def decode(self, latent: torch.Tensor) -> torch.Tensor:
        inputs = rearrange(_neighbourhoods(latent), "b t h w c -> (b t) c h w")
        fade = torch.sin((torch.arange(TILE).to(latent) + 0.5) * torch.pi / TILE) ** 2
        window = torch.outer(fade, fade)[None, None]
        painted, coverage = (
            functional.conv_transpose2d(values, tiles, stride=CELL, padding=CELL // 2)
            for values, tiles in ((inputs, self.tiles * window), (inputs[:1, -1:], window))
        )
        frames = rearrange(painted / coverage, "(b t) (c f) h w -> b c (t f) h w", b=len(latent), f=FRAMES)
        return deblocked(frames[:, :, FRAMES - 1 :])

    @classmethod
    def fitted(cls, videos: Sequence[torch.Tensor]) -> PatchCodec:
        """In closed form, from (3, T, H, W) videos."""
        codec = cls()
        patches = torch.cat([_patches(video[None]).flatten(0, -2) for video in videos])
        variances, directions = torch.linalg.eigh(torch.cov(patches.T).double())
        deviations = variances.flip(0)[:COMPONENTS].clamp(min=1e-12).sqrt()
        # Halfway to whitening: coarse components still lead, but fine ones are not lost in the noise.
        basis = (directions.flip(1)[:, :COMPONENTS] / (deviations * deviations.mean()).sqrt()).T.float()
        codec.analysis.load_state_dict({"weight": basis, "bias": -basis @ patches.mean(dim=0)})

        gram = torch.diag(functional.pad(torch.full((len(codec.tiles) - 1,), DECODER_NOISE**2), (0, 1))) * len(patches)
        moments = torch.zeros_like(codec.tiles).flatten(1)
        for video in videos:
            inputs = _neighbourhoods(codec.encode(video[None])).flatten(0, -2)
            gram += inputs.T @ inputs
            moments += inputs.T @ _windows(_grouped(video[None]), TILE, CELL).flatten(0, -2)
        codec.tiles.copy_(torch.linalg.solve(gram, moments).view_as(codec.tiles))
        return codec
