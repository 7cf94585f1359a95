"""What kind of model is on a wire, and whether a VAE belongs with it."""

from comfy.model_patcher import ModelPatcher
from comfy.sd import VAE

from ..gtl_core import InputError
from ..gtl_core.bridges.model_kinds import ModelKind, VaeKind, identify


def kind_of(model: ModelPatcher) -> ModelKind | None:
    return identify(model.model.model_config.unet_config)


def name_of(model: ModelPatcher) -> str:
    kind = kind_of(model)
    return kind.name if kind else type(model.model.model_config).__name__


def family_of(model: ModelPatcher) -> str:
    """The key of the model's profile."""
    kind = kind_of(model)
    if kind is None:
        raise InputError(f"The model is {name_of(model)}, but this needs Wan, LTX-2 or MiniMax H3. Load one of those.")
    return kind.family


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
