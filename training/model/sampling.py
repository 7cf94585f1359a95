"""From noise to a latent video, with diffusers' schedulers."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import torch
from diffusers import FlowMatchEulerDiscreteScheduler, UniPCMultistepScheduler
from tqdm import tqdm

from gtl_core import InputError
from gtl_core.profiles import WAN
from gtl_core.wan import sampling_defaults as defaults

from .transformer import TIMESTEPS, predict

# Noisy latents and their (B,) noise levels, to the velocity ε − x.
Velocity = Callable[[torch.Tensor, torch.Tensor], torch.Tensor]


@dataclass(frozen=True)
class Sampling:
    steps: int = defaults.STEPS
    cfg: float = defaults.CFG
    shift: float = defaults.SHIFT
    sampler: Literal["unipc", "euler"] = "unipc"
    strength: float = 1.0  # of the adapter's hints

    def scheduler(self, device: torch.device) -> Any:
        if self.sampler == "unipc":
            scheduler = UniPCMultistepScheduler(
                prediction_type="flow_prediction", use_flow_sigmas=True, flow_shift=self.shift
            )
            scheduler.set_timesteps(self.steps, device)
        else:
            scheduler = FlowMatchEulerDiscreteScheduler(shift=self.shift)
            scheduler.set_timesteps(device=device, sigmas=np.linspace(1, 0, self.steps + 1)[:-1].tolist())
        scheduler.set_begin_index(0)  # it would otherwise look steps up by their rounded times, which can repeat
        return scheduler


@dataclass(frozen=True)
class Phase:
    """The steps down to a noise level. `velocity` is entered for just those, so a model can come and go with it."""

    least_noise: float
    velocity: AbstractContextManager[Velocity]


def noise_for(context: torch.Tensor, seed: int) -> torch.Tensor:
    """Drawn on the CPU, as ComfyUI does, so that a seed means the same on every device and in both."""
    shape = (len(context), WAN.latent.channels, *context.shape[2:])
    return torch.randn(shape, generator=torch.Generator().manual_seed(seed))


def guided_velocity(
    model: Any, context: torch.Tensor, text: torch.Tensor, negative_text: torch.Tensor, settings: Sampling
) -> Velocity:
    """With classifier-free guidance. The model gets as much of the context as it has channels for."""
    dtype, hints = model.patch_embedding.weight.dtype, {}
    control = None
    if hasattr(model, "vace_blocks"):
        control = context[:, : model.vace_patch_embedding.in_channels].to(dtype)
        hints["control_hidden_states_scale"] = control.new_full((len(model.vace_blocks),), settings.strength)
    guided = settings.cfg != 1 and not torch.equal(text, negative_text)

    def velocity(latent: torch.Tensor, sigma: torch.Tensor) -> torch.Tensor:
        prompted = predict(model, latent.to(dtype), sigma, text.to(dtype), control, **hints)
        if not guided:
            return prompted
        unprompted = predict(model, latent.to(dtype), sigma, negative_text.to(dtype), control, **hints)
        return torch.lerp(unprompted, prompted, settings.cfg)

    return velocity


@torch.no_grad()
def denoise(
    phases: Sequence[Phase], noise: torch.Tensor, settings: Sampling, progress: bool = False, checked: bool = True
) -> torch.Tensor:
    """One schedule through all the phases, from the noisiest. `checked` stops as soon as the latent is not finite."""
    scheduler, latent = settings.scheduler(noise.device), noise
    remaining = list(scheduler.timesteps)
    with tqdm(desc="Sampling", total=len(remaining), disable=None if progress else True) as bar:
        for phase in phases:
            timesteps = [timestep for timestep in remaining if timestep >= phase.least_noise * TIMESTEPS]
            remaining = remaining[len(timesteps) :]
            if not timesteps:
                continue
            with phase.velocity as velocity:
                for timestep in timesteps:
                    sigma = (timestep / TIMESTEPS).expand(len(latent))
                    latent = scheduler.step(velocity(latent, sigma), timestep, latent).prev_sample
                    if checked:
                        _check_finite(latent, float(sigma[0]))
                    bar.update()
    return latent


def _check_finite(latent: torch.Tensor, sigma: float) -> None:
    if not latent.isfinite().all():
        raise InputError(
            f"The latent is no longer finite at noise level {sigma:.2f}, so the video would be black. "
            "float16 can overflow: use bfloat16 or float32. If you do already, the model or the adapter is damaged."
        )
