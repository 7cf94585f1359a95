"""Wan's transformer in diffusers, built from weights with Wan's original names."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import torch
from accelerate import init_empty_weights
from diffusers import WanTransformer3DModel, WanVACETransformer3DModel

from gtl_core import InputError
from gtl_core.profiles import WAN
from gtl_core.wan.backbone import HEAD_SIZE, PATCH, Backbone, block_shapes
from gtl_core.wan.context import CHANNELS, VACE_CHANNELS, slot_channels
from gtl_core.wan.weights import Weights

from .low_memory import FP8, store_in_fp8
from .names import to_wan

EMBEDDING = "vace_patch_embedding"
TIMESTEPS = 1000  # Wan is told the noise level times this


@dataclass(frozen=True)
class Architecture:
    backbone: Backbone
    text_dim: int
    adapter_layers: tuple[int, ...]
    has_vace: bool = False
    time_dim: int = 256

    @classmethod
    def of(cls, weights: Mapping[str, torch.Tensor], name: str, heads: int | None = None) -> Architecture:
        """From the shapes, which do not tell the number of heads. Without it, they have Wan's size."""
        if "head.modulation" not in weights or "patch_embedding.weight" not in weights:
            raise InputError(f"{name} does not hold a Wan transformer. Choose a file from diffusion_models.")
        dim, channels = weights["patch_embedding.weight"].shape[:2]
        check_text_to_video(channels, name)
        layers, vace = (sum(k.startswith(p) and k.endswith("modulation") for k in weights) for p in ("blocks", "vace"))
        backbone = Backbone(
            dim=dim, ffn_dim=len(weights["blocks.0.ffn.0.weight"]), heads=heads or dim // HEAD_SIZE, layers=layers
        )
        adapter_layers = tuple(range(0, layers, layers // vace)) if vace else backbone.adapter_layers
        return cls(backbone, weights["text_embedding.0.weight"].shape[1], adapter_layers, bool(vace))

    def blank(self, context_channels: int | None) -> Any:
        """With random weights; without a context branch if `context_channels` is None."""
        sizes = {
            "num_attention_heads": self.backbone.heads,
            "attention_head_dim": self.backbone.dim // self.backbone.heads,
            "ffn_dim": self.backbone.ffn_dim,
            "num_layers": self.backbone.layers,
            "text_dim": self.text_dim,
            "freq_dim": self.time_dim,
        }
        if context_channels is None:
            return WanTransformer3DModel(**sizes)
        return WanVACETransformer3DModel(
            **sizes, vace_layers=list(self.adapter_layers), vace_in_channels=context_channels
        )


def check_text_to_video(channels: int, name: str) -> None:
    if channels != WAN.latent.channels:
        raise InputError(
            f"{name} takes {channels} input channels, so it is an I2V, Fun or Wan 2.2 5B model. "
            "Use a T2V or VACE model: Wan 2.1, or Wan 2.2 A14B."
        )


def is_adapter(name: str) -> bool:
    """In either naming."""
    return name.startswith("vace_")


def build(
    architecture: Architecture, weights: Mapping[str, torch.Tensor], dtype: torch.dtype, fp8: bool = False
) -> Any:
    """A frozen model. Weights that already have their type are shared, not copied.

    `fp8` stores the backbone's blocks in half the memory, and still computes in `dtype`.
    """
    embedding = weights.get(f"{EMBEDDING}.weight")
    with init_empty_weights(include_buffers=False):
        model = architecture.blank(None if embedding is None else embedding.shape[1])
    state = {}
    for name, blank in model.named_parameters():
        if to_wan(name) not in weights:
            raise InputError(f"The model lacks the weight {to_wan(name)}. Download it again.")
        stored_as = dtype
        if any(part in model._keep_in_fp32_modules for part in name.split(".")):
            stored_as = torch.float32
        elif fp8 and name.startswith("blocks.") and blank.ndim == 2:
            stored_as = FP8  # at once, so that main memory never holds a second copy in `dtype`
        state[name] = weights[to_wan(name)].to(stored_as)
    model.requires_grad_(False).eval().load_state_dict(state, assign=True)
    if fp8:
        store_in_fp8(model.blocks, dtype)
    return model


def wan_weights(model: torch.nn.Module) -> Weights:
    return {to_wan(name): weight for name, weight in model.state_dict().items()}


def initial_adapter(architecture: Architecture, weights: Mapping[str, torch.Tensor], seed: int = 0) -> Weights:
    """An adapter that changes nothing yet: stock VACE with zeros for the new channels, if the model has VACE.

    Otherwise its blocks copy the backbone's, its hints are zero and its input embedding is random, but for the
    streams of boxes and depth of field, which stay silent until a stage trains them.
    """
    dim = architecture.backbone.dim
    embedding = torch.zeros(dim, CHANNELS, *PATCH)
    if architecture.has_vace:
        embedding[:, :VACE_CHANNELS] = weights[f"{EMBEDDING}.weight"]
        return {name: weight for name, weight in weights.items() if is_adapter(name)} | {
            f"{EMBEDDING}.weight": embedding
        }

    used = embedding[:, : slot_channels("camera").stop]
    bound = used[0].numel() ** -0.5
    used.copy_(torch.empty(used.shape).uniform_(-bound, bound, generator=torch.Generator().manual_seed(seed)))
    adapter = _linear(EMBEDDING, embedding) | _linear("vace_blocks.0.before_proj", torch.eye(dim))
    for block, layer in enumerate(architecture.adapter_layers):
        adapter |= _linear(f"vace_blocks.{block}.after_proj", torch.zeros(dim, dim))
        for name in block_shapes(architecture.backbone):
            adapter[f"vace_blocks.{block}.{name}"] = weights[f"blocks.{layer}.{name}"].clone()
    return adapter


def _linear(name: str, weight: torch.Tensor) -> Weights:
    return {f"{name}.weight": weight, f"{name}.bias": torch.zeros(len(weight))}


def predict(
    model: Any, noisy: torch.Tensor, sigma: torch.Tensor, text: torch.Tensor, context: torch.Tensor | None, **extra: Any
) -> torch.Tensor:
    """The velocity ε − x at (B,) noise levels, in fp32."""
    control = {} if context is None else {"control_hidden_states": context}
    return model(noisy, TIMESTEPS * sigma, text, **control, **extra, return_dict=False)[0].float()
