"""What kind of model is on a wire, and whether a VAE belongs with it."""

from pathlib import Path

from comfy.model_patcher import ModelPatcher
from comfy.sd import VAE
from comfy_api.latest import io
from comfy_execution.graph_utils import ExecutionBlocker

from ...gtl_core import InputError
from ...gtl_core.guidance.model_kinds import ModelKind, ModelNeed, VaeKind, identify
from ...gtl_core.guidance.targets import ROUTES
from ...gtl_core.notes import Note, WarningNote
from ..runtime.feedback import output
from ..runtime.sockets import CATEGORY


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


def file_name(model: ModelPatcher) -> str | None:
    """Core's loaders keep the path, to load the model again. Other packs' loaders may not."""
    arguments = model.cached_patcher_init[1] if model.cached_patcher_init else ()
    return Path(arguments[0]).name if arguments and isinstance(arguments[0], str) else None


def _doubts(model: ModelPatcher, need: ModelNeed, route: str) -> list[Note]:
    """These are warnings and no errors, since a LoRA can be merged into a file, and a file renamed."""
    notes = []
    if need.lora and not model.patches:
        notes.append(f"No LoRA changes this model, so it will not follow the shot. Load the {need.lora} LoRA first.")
    options = model.model_options.get("transformer_options", {})
    if need.add_on and not (options.get("patches") or options.get("patches_replace")):
        notes.append(f"This model has no ControlNet, so it will not follow the shot. Apply {need.add_on} before this.")
    file = file_name(model)
    if file is not None and need.file_word not in file.lower():
        notes.append(
            f"The file {file} does not have {need.file_word!r} in its name, so it may be a relative of the model for "
            f"{route} that has the same layers and other training. Check that it is the right file."
        )
    return [WarningNote(note) for note in notes]


class CheckModel(io.ComfyNode):
    @classmethod
    def define_schema(cls) -> io.Schema:
        return io.Schema(
            node_id="GTLCheckModel",
            display_name="GTL Check Model",
            category=CATEGORY,
            description="Stops a run whose model or VAE would ignore the shot, before any time is spent on sampling.",
            inputs=[
                io.Model.Input("model", tooltip="After the control's LoRA or ControlNet, and before any speed LoRA."),
                io.Combo.Input("route", options=list(ROUTES), tooltip="Choose it, or connect GTL Guide's route."),
                io.Vae.Input("vae", optional=True, tooltip="The video VAE."),
            ],
            outputs=[
                io.Model.Output(display_name="model"),
                io.Vae.Output(display_name="vae", tooltip="Use this one, so that nothing encodes before the check."),
            ],
        )

    @classmethod
    def execute(cls, model: ModelPatcher, route: str, vae: VAE | None = None) -> io.NodeOutput:
        need = ROUTES[route].model
        assert need.kind is not None
        if kind_of(model) is not need.kind:
            raise InputError(
                f"The route {route!r} needs {need.kind.name}, but the model is {name_of(model)}, which would not "
                "follow the shot. Load the model that the route names, or choose the route for this model."
            )
        if vae is not None:
            check_vae(vae, model)
        no_vae = ExecutionBlocker("GTL Check Model has no VAE to pass on. Connect one to its vae input.")
        return output(model, no_vae if vae is None else vae, notes=_doubts(model, need, route))
