"""A sampler that holds a guide through its first steps, and then hands over to the sampler that a person chose."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import comfy.samplers
import torch

from ...gtl_core.guidance.steering.hold import held_steps, noised
from ...gtl_core.guidance.steering.schedule import Schedule

StepCallback = Callable[[int, torch.Tensor, torch.Tensor, int], None]  # step, clean latent, latent, all steps


@dataclass(frozen=True)
class HeldLatents:
    """All have the layout of the latent that is sampled."""

    guide: torch.Tensor  # the encoded warp, normalised for the model
    restarted: torch.Tensor  # bool: where sampling begins from the noised guide
    held: torch.Tensor  # bool: where it is kept on the guide


class SteeredSampler(comfy.samplers.Sampler):
    """The held steps are Euler's. The chosen sampler begins afresh after them, because a multistep one would
    otherwise extrapolate from predictions that the guide had overruled."""

    def __init__(
        self, chosen: comfy.samplers.Sampler, latents: HeldLatents, schedule: Schedule, given_sigma: float
    ) -> None:
        """`given_sigma` is the first noise level of the schedule as it was before it was fitted to the range."""
        self.chosen, self.latents, self.given_sigma = chosen, latents, given_sigma
        self.opening_steps, self.steps = schedule.opening_steps, schedule.opening_steps + schedule.held_steps

    def sample(
        self,
        guider: Any,
        sigmas: torch.Tensor,
        extra_args: dict[str, Any],
        callback: StepCallback | None,
        noise: torch.Tensor,
        latent_image: torch.Tensor,
        denoise_mask: torch.Tensor | None = None,
        disable_pbar: bool = False,
    ) -> torch.Tensor:
        def report(step: int, clean: torch.Tensor, latent: torch.Tensor) -> None:
            if callback is not None:
                callback(step, clean, latent, len(sigmas) - 1)

        def report_free_step(step: int, clean: torch.Tensor, latent: torch.Tensor, free_steps: int) -> None:
            report(self.steps + step, clean, latent)

        # Core's own wrapper keeps what a noise mask protects, such as a first frame that is given in place.
        model = comfy.samplers.KSamplerX0Inpaint(guider, sigmas)
        model.latent_image, model.noise = latent_image, noise

        def denoise(latent: torch.Tensor, sigma: torch.Tensor) -> torch.Tensor:
            return model(latent, sigma.repeat(len(latent)), **extra_args | {"denoise_mask": denoise_mask})

        sampling = guider.inner_model.model_sampling
        noise_scale = getattr(sampling, "noise_scale", 1.0)
        guide = self.latents.guide.to(noise)
        whole, valid = self.latents.restarted.to(noise.device), self.latents.held.to(noise.device)
        held = [whole if step < self.opening_steps else valid for step in range(self.steps)]
        start = self._start(noise * noise_scale, latent_image, guide, sigmas[0])
        for step, (latent, clean) in enumerate(held_steps(denoise, start, sigmas[: self.steps + 1], guide, held)):
            report(step, clean, latent)

        free = sigmas[self.steps :]
        if len(free) == 1:
            return sampling.inverse_noise_scaling(free[0], latent)
        # A sampler begins by mixing its noise with its latent image. With this noise, that gives our latent.
        leftover = (latent - (1 - free[0]) * latent_image) / (free[0] * noise_scale)
        return self.chosen.sample(
            guider, free, extra_args, report_free_step, leftover, latent_image, denoise_mask, disable_pbar
        )

    def _start(
        self, noise: torch.Tensor, latent_image: torch.Tensor, guide: torch.Tensor, sigma: torch.Tensor
    ) -> torch.Tensor:
        restarted = self.latents.restarted.to(noise.device)
        if noise.any():
            return noised(torch.where(restarted, guide, latent_image), noise, sigma)
        # With no noise of its own, this sampler carries on from another, whose latent serves as the noise.
        as_noise = latent_image * (1 - self.given_sigma) / self.given_sigma
        return torch.where(restarted, noised(guide, as_noise, sigma), as_noise * sigma)
