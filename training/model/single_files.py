"""The three files of a ComfyUI installation, read into diffusers and transformers."""

import json
from pathlib import Path
from typing import Any

import sentencepiece
import torch
from accelerate import init_empty_weights
from diffusers import AutoencoderKLWan
from diffusers.loaders.single_file_utils import convert_wan_vae_to_diffusers
from transformers import UMT5Config, UMT5EncoderModel

from gtl_core import InputError
from gtl_core.wan.weights import Weights, read_weights

from .text import TextEncoder, umt5_encoder

SCALE_SUFFIXES = (".scale_weight", ".weight_scale")  # ComfyUI's older and newer names
# What it keeps beside them, only to compute in fp8.
FOR_FP8_SUFFIXES = ("scaled_fp8", ".scale_input", ".input_scale", ".comfy_quant")


def read_stored(path: Path) -> Weights:
    return {name.removeprefix("model.diffusion_model."): value for name, value in read_weights(path)[0].items()}


def stated_heads(path: Path) -> int | None:
    """From the metadata by which a file overrides what ComfyUI detects."""
    return json.loads(read_weights(path)[1].get("config", "{}")).get("transformer", {}).get("num_heads")


def read_unscaled(path: Path, dtype: torch.dtype) -> Weights:
    """A file's weights, with scaled fp8 multiplied out into `dtype`: as stored, it computes nonsense."""
    weights = {name: value for name, value in read_stored(path).items() if not name.endswith(FOR_FP8_SUFFIXES)}
    scales = {
        f"{name.rpartition('.')[0]}.weight": weights.pop(name)
        for name in list(weights)
        if name.endswith(SCALE_SUFFIXES)
    }
    has_integers = any(name.endswith(".weight") and not value.is_floating_point() for name, value in weights.items())
    if has_integers or any(scale.numel() != 1 for scale in scales.values()):
        raise InputError(f"{path.name} is quantised in blocks or to integers. Use an fp16, bf16 or fp8 file.")
    return weights | {name: (weights[name].float() * scale.float()).to(dtype) for name, scale in scales.items()}


def load_vae(path: Path) -> Any:
    weights = read_weights(path)[0]
    if "decoder.head.0.gamma" not in weights or "decoder.upsamples.0.residual.0.gamma" not in weights:
        raise InputError(f"{path.name} is not the Wan 2.1 VAE. Choose wan_2.1_vae.safetensors.")
    vae = AutoencoderKLWan(base_dim=len(weights["decoder.head.0.gamma"]))
    vae.load_state_dict(convert_wan_vae_to_diffusers(weights))
    return vae


def load_text_encoder(path: Path, device: torch.device, dtype: torch.dtype, offloaded: bool) -> TextEncoder:
    weights = read_unscaled(path, dtype)
    if "spiece_model" not in weights:
        raise InputError(f"{path.name} holds no tokenizer. Choose ComfyUI's own umt5_xxl file.")
    tokenizer = sentencepiece.SentencePieceProcessor(model_proto=weights["spiece_model"].numpy().tobytes())
    attention = "encoder.block.0.layer.0.SelfAttention"
    buckets, heads = weights[f"{attention}.relative_attention_bias.weight"].shape
    config = UMT5Config(
        vocab_size=len(weights["shared.weight"]),
        d_model=weights["shared.weight"].shape[1],
        d_kv=len(weights[f"{attention}.q.weight"]) // heads,
        d_ff=len(weights["encoder.block.0.layer.1.DenseReluDense.wi_0.weight"]),
        num_layers=sum(name.endswith("SelfAttention.q.weight") for name in weights),
        num_heads=heads,
        relative_attention_num_buckets=buckets,
    )
    with init_empty_weights():
        model = UMT5EncoderModel(config)
    state = {name: weights[name].to(dtype) for name in model.state_dict() if "embed_tokens" not in name}
    model.load_state_dict(state | {"encoder.embed_tokens.weight": state["shared.weight"]}, assign=True)
    return umt5_encoder(model, tokenizer.encode, tokenizer.eos_id(), device, offloaded)
