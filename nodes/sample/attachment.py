"""The adapter as a ComfyUI model, and its attachment to a stock Wan MODEL."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import comfy.model_management
import comfy.model_patcher
import comfy.ops
import torch
from comfy.ldm.wan.model import VaceWanAttentionBlock
from comfy.patcher_extension import WrappersMP

from ...gtl_core import InputError
from ...gtl_core.notes import Note, WarningNote
from ...gtl_core.profiles import WAN
from ...gtl_core.wan.adapter import Adapter, AdapterInfo
from ...gtl_core.wan.backbone import PATCH, Backbone
from ...gtl_core.wan.context import CHANNELS
from ..runtime.models import name_of
from .vace_stack import video_size

KEY = "gtl_adapter"  # of the wrapper, the additional model and the attachment on a MODEL
CONTEXT = "gtl_context"  # in a conditioning, and so among the transformer's arguments
PATCHER = "gtl_patcher"  # among the transformer's arguments
VACE_MEMORY_FACTOR = 1.2  # what core allows for a context branch, over a T2V model's needs


class ContextBranch(torch.nn.Module):
    """Made of core's own blocks, so that it is offloaded, cast and attended to as the backbone is."""

    def __init__(self, info: AdapterInfo, dtype: torch.dtype, device: torch.device) -> None:
        super().__init__()
        size, operations = info.backbone, comfy.ops.manual_cast
        settings = {"operations": operations, "device": device, "dtype": dtype}
        self.vace_patch_embedding = operations.Conv3d(
            CHANNELS, size.dim, PATCH, PATCH, device=device, dtype=torch.float32
        )
        self.vace_blocks = torch.nn.ModuleList(
            VaceWanAttentionBlock(
                "t2v_cross_attn",
                size.dim,
                size.ffn_dim,
                size.heads,
                cross_attn_norm=True,
                block_id=n,
                operation_settings=settings,
            )
            for n in range(len(info.layers))
        )


@dataclass(frozen=True)
class LoadedAdapter:
    info: AdapterInfo
    patcher: Any

    @classmethod
    def of(cls, adapter: Adapter, dtype: torch.dtype | None = None) -> LoadedAdapter:
        adapter.info.check_conditions()
        return cls(adapter.info, _branch_patcher(adapter, dtype))


def _branch_patcher(adapter: Adapter, dtype: torch.dtype | None, disable_dynamic: bool = False) -> Any:
    offload = comfy.model_management.unet_offload_device()
    branch = ContextBranch(adapter.info, dtype or adapter.weights["vace_blocks.0.ffn.0.weight"].dtype, offload)
    comfy.model_management.archive_model_dtypes(branch)
    kind = comfy.model_patcher.ModelPatcher if disable_dynamic else comfy.model_patcher.CoreModelPatcher
    patcher = kind(branch, comfy.model_management.get_torch_device(), offload)
    branch.load_state_dict(dict(adapter.weights), assign=patcher.is_dynamic() and dtype is None)
    patcher.cached_patcher_init = (_branch_patcher, (adapter, dtype))  # how ComfyUI makes a copy for another GPU
    return patcher


def adapter_of(model: Any) -> AdapterInfo | None:
    return model.get_attachment(KEY)


def wan_config(model: Any) -> dict[str, Any]:
    """What ComfyUI detected the model to be, which is the same whichever loader and quantisation it came through."""
    config = model.model.model_config.unet_config
    if config.get("image_model") != "wan2.1" or config.get("model_type") not in ("t2v", "vace"):
        raise InputError(f"The model is {name_of(model)}. Load Wan 2.1 T2V or VACE, or those of Wan 2.2.")
    if config["in_dim"] != WAN.latent.channels:
        raise InputError(
            f"The model takes {config['in_dim']} input channels, so it is an I2V, Fun or 5B one. "
            "Load Wan 2.1 T2V or VACE."
        )
    return config


class Hints:
    """One forward pass of a context branch, run a block at a time beside the backbone's."""

    def __init__(self, branch: Any, layers: Sequence[int], context: torch.Tensor, strength: float) -> None:
        self.branch, self.layers, self.strength = branch, layers, strength
        self.state = branch.vace_patch_embedding(context.float()).to(context.dtype).flatten(2).transpose(1, 2)

    def patch(self, number: int, other: Callable[..., Any] | None, args: dict[str, Any], extra: dict[str, Any]) -> Any:
        """Stands for one backbone block. `other` is what another node has put in its place, if any."""
        hint, self.state = self.branch.vace_blocks[number](
            self.state,
            x=args["img"],
            e=args["vec"],
            freqs=args["pe"],
            context=args["txt"],
            transformer_options=args["transformer_options"],
        )
        result = other(args, extra) if other else extra["original_block"](args)
        return {**result, "img": torch.add(result["img"], hint, alpha=self.strength)}


def _name_the_patcher(executor: Any, *args: Any, **kwargs: Any) -> torch.Tensor:
    """Each GPU has its own copy of the model and of the adapter, and only this outer call knows which is running."""
    return executor(*args, **kwargs, **{PATCHER: executor.class_obj.current_patcher})


@dataclass(frozen=True)
class Wrapper:
    """Patches the blocks when the transformer is called, not when the graph is built: by then every later node has
    had its turn, and none can overwrite these."""

    info: AdapterInfo
    strength: float
    start_percent: float
    end_percent: float

    def acts_at(self, sigma: float, model_sampling: Any) -> bool:
        start, end = map(model_sampling.percent_to_sigma, (self.start_percent, self.end_percent))
        return bool(self.strength) and end <= sigma <= start

    def __call__(self, executor: Any, *args: Any, **kwargs: Any) -> torch.Tensor:
        context, patcher = kwargs.pop(CONTEXT, None), kwargs.pop(PATCHER)
        _check_context(context, args[0])
        place = next(index for index, value in enumerate(args) if isinstance(value, dict))
        options = args[place]
        branches = _stock_hints(executor.class_obj, kwargs)
        if self.acts_at(options["sigmas"].max().item(), patcher.model.model_sampling):
            (adapter,) = patcher.get_additional_models_with_key(KEY)
            branches.append(Hints(adapter.model, self.info.layers, context, self.strength))

        replaced = options.get("patches_replace", {})
        blocks = dict(replaced.get("dit", {}))
        for hints in branches:
            for number, layer in enumerate(hints.layers):
                blocks["double_block", layer] = partial(hints.patch, number, blocks.get(("double_block", layer)))
        patched = {**options, "patches_replace": {**replaced, "dit": blocks}}
        return executor(*args[:place], patched, *args[place + 1 :], **kwargs)


def idle_notes(model: Any, sigmas: torch.Tensor) -> list[Note]:
    """A warning if the model has an adapter that none of these steps will use."""
    sampling = model.get_model_object("model_sampling")
    for wrapper in model.get_wrappers(WrappersMP.DIFFUSION_MODEL, KEY):
        if not any(wrapper.acts_at(sigma, sampling) for sigma in sigmas[:-1].tolist()):
            remedy = "Raise its strength, or widen start_percent to end_percent."
            return [WarningNote(f"The adapter is off in every step, so the photo and the shot are ignored. {remedy}")]
    return []


def _stock_hints(transformer: Any, arguments: dict[str, Any]) -> list[Hints]:
    """A VACE model's own branch is switched off under an adapter. Here it runs for what WanVaceToVideo added."""
    if "vace_context" not in arguments:
        return []
    layers = range(0, len(transformer.blocks), len(transformer.blocks) // len(transformer.vace_blocks))
    contexts = zip(arguments["vace_context"].unbind(1), arguments["vace_strength"], strict=True)
    return [Hints(transformer, layers, context, strength) for context, strength in contexts if strength]


def _with_vaces_memory(executor: Any, *args: Any, **kwargs: Any) -> torch.Tensor:
    """ComfyUI sets memory aside before it applies a model's patches, so the factor cannot be one of them."""
    base = executor.class_obj.model_patcher.model
    own = base.memory_usage_factor
    base.memory_usage_factor = own * VACE_MEMORY_FACTOR
    try:
        return executor(*args, **kwargs)
    finally:
        base.memory_usage_factor = own


def _check_context(context: torch.Tensor | None, latent: torch.Tensor) -> None:
    if context is None:
        raise InputError(
            "The model has a GTL adapter, but a conditioning has no shot in it. "
            "Pass both positive and negative through GTL Conditioning, or use GTL Sampler."
        )
    if context.shape[2:] != latent.shape[2:]:
        raise InputError(
            f"The shot has {video_size(context.shape[2:])}, but the latent has {video_size(latent.shape[2:])}. "
            "Sample the latent from GTL Conditioning."
        )


def attach(model: Any, adapter: LoadedAdapter, strength: float, start_percent: float, end_percent: float) -> Any:
    """A clone of the MODEL; any adapter that it had is replaced."""
    config = wan_config(model)
    adapter.info.check_fits(
        Backbone(dim=config["dim"], ffn_dim=config["ffn_dim"], heads=config["num_heads"], layers=config["num_layers"])
    )
    if end_percent < start_percent:
        raise InputError(f"end_percent ({end_percent:g}) is before start_percent ({start_percent:g}). Swap them.")
    patched = model.clone()
    is_vace = config["model_type"] == "vace"
    wrappers = {
        WrappersMP.APPLY_MODEL: _name_the_patcher,
        WrappersMP.DIFFUSION_MODEL: Wrapper(adapter.info, strength, start_percent, end_percent),
    }
    if not is_vace:
        wrappers[WrappersMP.OUTER_SAMPLE] = _with_vaces_memory
    for kind, wrapper in wrappers.items():
        patched.remove_wrappers_with_key(kind, KEY)
        patched.add_wrapper_with_key(kind, KEY, wrapper)
    patched.set_additional_models(KEY, [adapter.patcher])
    patched.set_attachments(KEY, adapter.info)
    if is_vace:  # the adapter takes the place of the model's own context branch
        patched.add_object_patch("diffusion_model.vace_layers_mapping", {})
    return patched
