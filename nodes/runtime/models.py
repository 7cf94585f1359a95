"""What kind of model is on a wire, and whether a VAE belongs with it."""

from pathlib import Path
from typing import Any

import torch
from comfy.model_patcher import ModelPatcher
from comfy.patcher_extension import WrappersMP
from comfy.sd import VAE

from ...gtl_core import InputError
from ...gtl_core.guidance.model_kinds import ModelKind, VaeKind, identify
from ...gtl_core.wan.experts import expert_in_file_name

PURE_NOISE = 0.99  # the sigma from which a sampler begins a take


def kind_of(model: ModelPatcher) -> ModelKind | None:
    return identify(model.model.model_config.unet_config)


def name_of(model: ModelPatcher) -> str:
    kind = kind_of(model)
    return kind.name if kind else type(model.model.model_config).__name__


def is_of_kind(vae: VAE, kind: VaeKind) -> bool:
    # Only core's full VAEs can be judged by where their class lives: not preview VAEs, nor those of other packs.
    package = type(getattr(vae, "first_stage_model", vae)).__module__
    of_another_family = package.startswith("comfy.ldm.") and not package.startswith(kind.package)
    return vae.latent_channels == kind.channels and not of_another_family


def check_vae(vae: VAE, model: ModelPatcher) -> None:
    """Refuses a VAE whose latents the model cannot read. A model of an unknown kind may have any."""
    kind = kind_of(model)
    if kind is not None and not is_of_kind(vae, kind.vae):
        raise InputError(f"This VAE does not belong with the model, which is {kind.name}. Load {kind.vae.name}.")


def file_name(model: ModelPatcher) -> str | None:
    """Core's loaders keep the path, to load the model again. Other packs' loaders may not."""
    arguments = model.cached_patcher_init[1] if model.cached_patcher_init else ()
    return Path(arguments[0]).name if arguments and isinstance(arguments[0], str) else None


def kept_in_its_place(model: ModelPatcher) -> ModelPatcher:
    """Wan 2.2's low-noise expert refuses to take the first one's steps. Only its file's name tells it from that."""
    name = file_name(model) or ""
    if expert_in_file_name(name) != "low_noise":
        return model

    def refuse(
        executor: Any, noise: Any, latent: Any, sampler: Any, sigmas: torch.Tensor, *args: Any, **more: Any
    ) -> Any:
        if sigmas[0] >= PURE_NOISE and sigmas[-1] > 0:
            raise InputError(
                f"The first sampler has Wan 2.2's low-noise model, {name}, so the take would not follow the shot. "
                "Swap the two models: the high-noise one goes first."
            )
        return executor(noise, latent, sampler, sigmas, *args, **more)

    checked = model.clone()
    checked.add_wrapper_with_key(WrappersMP.OUTER_SAMPLE, "gtl_expert", refuse)
    return checked
