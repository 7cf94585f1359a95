"""Whether a model can follow what a conditioning asks, settled when sampling starts.

A conditioning node need not see the model, and the sampler may be a stock one. So the conditioning carries a hook,
which ComfyUI runs with the model, the latent and all that later nodes have added.
"""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import comfy.conds
import comfy.hooks
import torch
from comfy.patcher_extension import WrappersMP, add_wrapper_with_key
from comfy_execution.utils import get_executing_context
from server import PromptServer

from ...gtl_core import InputError
from ...gtl_core.guidance.targets import sampled
from ...gtl_core.notes import Note
from ...gtl_core.profiles import WAN
from ...gtl_core.wan.context import VACE_CHANNELS
from ...gtl_core.wan.controls import GEOMETRY, Control, check_followable
from ...gtl_core.wan.person_boxes import PersonBox
from . import vace_stack
from .attachment import CONTEXT, adapter_of, wan_config
from .miniature import MINIATURE

REQUEST = "gtl_request"  # in a conditioning
PLACE = "gtl_vace_place"  # of our entry in its VACE lists


@dataclass(frozen=True)
class Request:
    """What a conditioning asks of the model."""

    controls: frozenset[Control]
    guided: bool
    person_boxes: frozenset[PersonBox]  # the kinds that its conditions draw
    miniature_vae: bool
    checked: bool = False  # whether the node that made it saw the model, and has given the warnings

    def check(self, model: Any) -> None:
        check_followable(
            adapter_of(model) is not None,
            wan_config(model)["model_type"] == "vace",
            self.guided,
            to_adapt="Add GTL Apply Adapter",
            to_guide="connect GTL Reproject to guide",
        )
        if self.miniature_vae != bool(model.get_attachment(MINIATURE)):
            raise InputError("The miniature's model and VAE work only with each other. Connect both, or neither.")
        adapter = adapter_of(model)
        if not self.checked and adapter and adapter.person_box and self.person_boxes - {adapter.person_box}:
            raise InputError(
                f"This adapter learned people by {adapter.person_box} boxes, but gets the other kind. "
                "Connect the shot and the model to GTL Conditioning, which then draws the right ones."
            )

    def warnings(self, model: Any, latent_shape: Sequence[int]) -> list[Note]:
        adapter = adapter_of(model)
        notes = sampled(adapter).following(*(GEOMETRY if self.guided else ())).unfollowed(self.controls)
        if adapter is None:
            return notes
        height, width = (side * WAN.latent.space_stride for side in latent_shape[-2:])
        return [*notes, *adapter.size_notes(width, height)]


class _SamplingHook(comfy.hooks.TransformerOptionsHook):
    """It does not register itself, so ComfyUI drops it before the first step and batches the prompts as usual."""

    def add_hook_patches(self, model: Any, model_options: dict[str, Any], *unused: Any) -> bool:
        add_wrapper_with_key(WrappersMP.OUTER_SAMPLE, REQUEST, _before_sampling, model_options, is_model_options=True)
        return False


_HOOKS = comfy.hooks.HookGroup()
_HOOKS.add(_SamplingHook())


def with_context(conditioning: list[Any], context: torch.Tensor, request: Request) -> list[Any]:
    """For an adapter, and also beside what WanVaceToVideo has left, for stock VACE."""
    entry = vace_stack.entry_of(context)
    result = []
    for text, values in conditioning:
        place = len(values.get(vace_stack.FRAMES, ()))
        ours = {CONTEXT: comfy.conds.CONDRegular(context)} if context.shape[1] > VACE_CHANNELS else {}
        added = {REQUEST: request, PLACE: place, "model_conds": values.get("model_conds", {}) | ours}
        result.append([text, values | vace_stack.with_entry(values, entry, place) | added])
    return comfy.hooks.set_hooks_for_conditioning(result, _HOOKS)


def reference_frames(conditioning: list[Any], context: torch.Tensor) -> int:
    return max((vace_stack.reference_frames(values, context.shape[2:]) for _, values in conditioning), default=0)


def _before_sampling(executor: Any, noise: torch.Tensor, *args: Any, **kwargs: Any) -> torch.Tensor:
    guider = executor.class_obj
    model = guider.model_patcher
    warnings: list[Note] = []
    # These dictionaries are the sampler's own copies.
    for values in [values for prompt in guider.conds.values() for values in prompt if REQUEST in values]:
        request = values[REQUEST]
        request.check(model)
        _align(values, model, noise.shape[2:])
        warnings += [] if request.checked else request.warnings(model, noise.shape)
    _show_under_the_sampler(list(dict.fromkeys(warnings)))
    return executor(noise, *args, **kwargs)


def _align(values: dict[str, Any], model: Any, latent_shape: Sequence[int]) -> None:
    """Make our context and those of WanVaceToVideo agree with each other and with the latent."""
    place = values[PLACE]
    shape = values[vace_stack.FRAMES][place].shape[2:]
    if len(values[vace_stack.FRAMES]) > 1 and wan_config(model)["model_type"] != "vace":
        raise InputError("This T2V model would ignore WanVaceToVideo. Load Wan VACE, or remove that node.")
    references = vace_stack.reference_frames(values, shape)
    if tuple(latent_shape) != (shape[0] + references, *shape[1:]):
        if references:
            raise InputError("The latent has no room for the reference image. Sample the latent from WanVaceToVideo.")
        raise InputError(
            f"The shot has {vace_stack.video_size(shape)}, but the latent has {vace_stack.video_size(latent_shape)}. "
            "Sample the latent from GTL Conditioning."
        )
    values |= vace_stack.sharing_the_reference(values)
    if adapter_of(model) is None:
        return
    if CONTEXT not in values["model_conds"]:
        raise InputError("The sampler's model has an adapter, but GTL Conditioning's has none. Connect the same one.")
    # The adapter reads our context, so the model's own branch must not add it again.
    values |= vace_stack.with_entry(values, {vace_stack.STRENGTH: 0.0}, place)
    if references:
        context = torch.nn.functional.pad(values["model_conds"][CONTEXT].cond, (0, 0, 0, 0, references, 0))
        reference = values[vace_stack.FRAMES][place][:, : WAN.latent.channels, :references]
        context[:, : WAN.latent.channels, :references] = model.model.process_latent_in(reference)
        values["model_conds"] = values["model_conds"] | {CONTEXT: comfy.conds.CONDRegular(context)}


def _show_under_the_sampler(warnings: list[Note]) -> None:
    """A stock node has no notes, but it does show progress text."""
    for warning in warnings:
        logging.warning("GTL: %s", warning)
    if warnings and (running := get_executing_context()) is not None:
        PromptServer.instance.send_progress_text("\n".join(map(str, warnings)), running.node_id)
