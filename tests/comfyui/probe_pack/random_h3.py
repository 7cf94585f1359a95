"""MiniMax H3's transformer, built small."""

import torch

from .random_models import ON_META
from .random_weights import random_weights, save

SIZES = {
    "hidden_size": 128,
    "num_layers": 2,
    "token_refiner_num_layers": 1,
    "num_attention_heads": 1,
    "ffn_hidden_size": 32,
    "text_dim": 96,
    "time_embed_hidden_size": 32,
    "time_embed_dim": 16,
}


def h3_transformer(name):
    from comfy.ldm.minimax.model import MiniMaxH3Model  # from ComfyUI 0.30

    weights = random_weights(MiniMaxH3Model(**SIZES, **ON_META))
    weights["rope.inv_freq"] = torch.logspace(0, -4, len(weights["rope.inv_freq"]))
    save(weights, "diffusion_models", name)
