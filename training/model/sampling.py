"""From noise to a latent video, with diffusers' schedulers."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import torch
from diffusers import FlowMatchEulerDiscreteScheduler, UniPCMultistepScheduler
from tqdm import tqdm

from gtl_core.profiles import WAN
from gtl_core.wan import sampling_defaults as defaults

from .transformer import predict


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


def noise_for(context: torch.Tensor, seed: int) -> torch.Tensor:
    """Drawn on the CPU, as ComfyUI does, so that a seed means the same on every device and in both."""
    shape = (len(context), WAN.latent.channels, *context.shape[2:])
    return torch.randn(shape, generator=torch.Generator().manual_seed(seed))


@torch.no_grad()
def sample(
    model: Any,
    noise: torch.Tensor,
    context: torch.Tensor,
    text: torch.Tensor,
    negative_text: torch.Tensor,
    settings: Sampling,
    progress: bool = False,
) -> torch.Tensor:
    """All are batches on the model's device."""
    dtype = model.patch_embedding.weight.dtype
    scheduler = settings.scheduler(noise.device)
    scale = torch.full((len(model.vace_blocks),), settings.strength, dtype=dtype, device=noise.device)
    guided = settings.cfg != 1 and not torch.equal(text, negative_text)
    latent, context = noise, context.to(dtype)
    for timestep in tqdm(scheduler.timesteps, "Sampling", disable=None if progress else True):
        sigma = (timestep / 1000).expand(len(latent))
        velocity, *unprompted = (
            predict(model, latent.to(dtype), sigma, prompt.to(dtype), context, control_hidden_states_scale=scale)
            for prompt in ([text, negative_text] if guided else [text])
        )
        if unprompted:
            velocity = torch.lerp(unprompted[0], velocity, settings.cfg)
        latent = scheduler.step(velocity, timestep, latent).prev_sample
    return latent
