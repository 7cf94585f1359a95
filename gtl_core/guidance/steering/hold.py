"""The steps during which the guide is held."""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

import torch

Denoiser = Callable[[torch.Tensor, torch.Tensor], torch.Tensor]  # a latent and its noise level, to the clean latent


def noised(clean: torch.Tensor, noise: torch.Tensor, sigma: torch.Tensor | float) -> torch.Tensor:
    return (1 - sigma) * clean + sigma * noise


def held_steps(
    denoise: Denoiser, latent: torch.Tensor, sigmas: torch.Tensor, guide: torch.Tensor, held: Iterable[torch.Tensor]
) -> Iterator[tuple[torch.Tensor, torch.Tensor]]:
    """Euler steps down `sigmas`. Each gives the next latent and the clean latent that it stepped towards.

    `guide` is the encoded warp and `held` is, for each step, true where that is kept. Both broadcast to the latent.

    The published method writes `noised(guide, noise, sigma)` over the held part after each step. A step from there
    towards the guide lands on the same values, since they lie on a straight line. This form needs no copy of the
    noise, so a second sampler, which is given none, can carry on where the first stopped.
    """
    for (sigma, next_sigma), kept in zip(pairwise(sigmas), held, strict=False):
        clean = torch.where(kept, guide, denoise(latent, sigma))
        latent = clean + (latent - clean) * (next_sigma / sigma)
        yield latent, clean
