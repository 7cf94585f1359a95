"""What kind of model is on a wire, and whether a VAE belongs with it."""

from comfy.model_patcher import ModelPatcher
from comfy.sd import VAE

from ..gtl_core import InputError
from ..gtl_core.bridges.model_kinds import ModelKind, identify

# Hunyuan Video's and Cosmos's latents have the shape of Wan 2.1's, and another meaning.
VAE_PACKAGES = {"wan2.1": "comfy.ldm.wan", "ltxav": "comfy.ldm.lightricks", "minimax_h3": "comfy.ldm.minimax"}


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


def check_vae(vae: VAE, model: ModelPatcher) -> None:
    """Refuses a VAE whose latents the model cannot read."""
    latents = model.get_model_object("latent_format")
    same_shape = (vae.latent_channels, vae.latent_dim) == (latents.latent_channels, latents.latent_dimensions)
    package = type(vae.first_stage_model).__module__
    expected = VAE_PACKAGES.get(model.model.model_config.unet_config.get("image_model"), "")
    # Tiny preview VAEs and other packs' VAEs cannot be judged by where their class lives.
    foreign = package.startswith("comfy.ldm.") and not package.startswith(expected)
    if same_shape and not foreign:
        return
    kind = kind_of(model)
    raise InputError(
        f"This VAE ({vae.latent_channels} latent channels) does not belong with the model, which is {name_of(model)}. "
        f"Load {kind.vae if kind else 'the VAE that was published with the model'}."
    )
