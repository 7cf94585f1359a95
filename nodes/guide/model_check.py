"""Stopping a run whose model, LoRA or ControlNet is not the route's."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from comfy.model_patcher import ModelPatcher
from comfy.sd import VAE
from comfy_api.latest import io
from comfy_execution.graph_utils import ExecutionBlocker, is_link

from ...gtl_core import InputError
from ...gtl_core.guidance.targets import ROUTES, Target
from ...gtl_core.notes import Note
from ..runtime.feedback import output
from ..runtime.models import check_vae, file_name, kept_in_its_place, kind_of, name_of
from ..runtime.node import Node

BYPASS = "If the file is right and only its name is not, rename it or bypass this node."


def _has_word(file: str, word: str) -> bool:
    """Whatever stands between its parts, and in any case."""
    return bool(re.search(word.replace("-", "[-_ ]?") + "(?![a-z])", file, re.IGNORECASE))


def _loras_before(prompt: Mapping[str, Any], node_id: str) -> list[str]:
    """A model does not remember the files that patched it, but the graph does."""
    names, seen, waiting = [], set(), [prompt.get(node_id, {}).get("inputs", {}).get("model")]
    while waiting:
        if is_link(link := waiting.pop()) and link[0] not in seen:
            seen.add(link[0])
            inputs = prompt.get(link[0], {}).get("inputs", {})
            names += [value for name, value in inputs.items() if "lora" in name and isinstance(value, str)]
            waiting += inputs.values()
    return names


def _checked_lora(model: ModelPatcher, target: Target, loras: Sequence[str]) -> list[Note]:
    """It may also be merged into the model's own file."""
    needed = target.model.lora
    if not needed or _has_word(file_name(model) or "", needed):
        return []
    if not model.patches:
        raise InputError(f"No LoRA changes this model, so it would not follow the shot. Load the {needed} LoRA first.")
    if any(_has_word(name, needed) for name in loras):
        return []
    others = {route.model.lora for route in ROUTES.values()} - {""}
    if wrong := [name for name in loras if any(_has_word(name, other) for other in others)]:
        raise InputError(f"{wrong[0]} is another control's LoRA, and {target.name} needs the {needed} one. {BYPASS}")
    return [Note(f"No LoRA's name says {needed}, so the one that is loaded is taken to be that.", "model")]


def _checked_file(model: ModelPatcher, target: Target) -> list[Note]:
    """Some models have the same layers as their relatives, and other training."""
    need, file = target.model, file_name(model)
    if file is None or not need.file_word or _has_word(file, need.file_word):
        return []
    if any(_has_word(file, word) for word in need.relatives):
        raise InputError(f"{file} is not the model for {target.name}, whose name has {need.file_word!r}. {BYPASS}")
    return [Note(f"{file} is taken to be the model for {target.name}, though it is not named so.", "model")]


class CheckModel(Node):
    """Stops a run whose model or VAE would ignore the shot, before any time is spent on sampling."""

    title = "Check Model"
    needs_own_id = True
    inputs = (
        io.Model.Input("model", tooltip="After the control's LoRA or ControlNet, and before any speed LoRA."),
        io.Combo.Input("route", options=list(ROUTES), tooltip="Choose it, or connect GTL Guide's route."),
        io.Vae.Input("vae", optional=True, tooltip="The video VAE."),
    )
    outputs = (
        io.Model.Output(display_name="model"),
        io.Vae.Output(display_name="vae", tooltip="Use this one, so that nothing encodes before the check."),
    )

    @classmethod
    def execute(cls, model: ModelPatcher, route: str, vae: VAE | None = None) -> io.NodeOutput:
        target = ROUTES[route]
        need = target.model
        assert need.kind is not None
        if kind_of(model) is not need.kind:
            raise InputError(
                f"The route {route!r} needs {need.kind.name}, but the model is {name_of(model)}, which would not "
                "follow the shot. Load the model that the route names, or choose the route for this model."
            )
        if vae is not None:
            check_vae(vae, model)
        options = model.model_options.get("transformer_options", {})
        if need.add_on and not (options.get("patches") or options.get("patches_replace")):
            raise InputError(
                f"This model has no ControlNet, so it would not follow the shot. Apply {need.add_on} first."
            )
        loras = _loras_before(cls.hidden.prompt, cls.hidden.unique_id)
        notes = _checked_lora(model, target, loras) + _checked_file(model, target)
        no_vae = ExecutionBlocker("GTL Check Model has no VAE to pass on. Connect one to its vae input.")
        return output(kept_in_its_place(model), no_vae if vae is None else vae, notes=notes)
