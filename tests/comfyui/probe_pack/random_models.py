"""Wan's parts, built small."""

import io
import json

import comfy.ops
import comfy.text_encoders.t5
import sentencepiece
import torch
from comfy.ldm.wan import model as wan
from comfy.ldm.wan.vae import WanVAE

from .random_weights import random_weights, save

ON_META = {"device": "meta", "operations": comfy.ops.disable_weight_init}
CLASSES = {
    "t2v": (wan.WanModel, {}),
    "vace": (wan.VaceWanModel, {"vace_in_dim": 96}),
    "i2v": (wan.WanModel, {"model_type": "i2v", "in_dim": 36}),
    "camera": (wan.CameraWanModel, {"in_dim": 32}),
    # Wan 2.2 has no CLIP vision, so its classes are built as those for text are.
    "wan22_t2v": (wan.WanModel, {}),
    "wan22_i2v": (wan.WanModel, {"in_dim": 36}),
    "wan22_vace": (wan.VaceWanModel, {"vace_in_dim": 96}),
    "wan22_control": (wan.WanModel, {"in_dim": 52, "in_dim_ref_conv": 16}),
    "wan22_camera": (wan.CameraWanModel, {"model_type": "camera_2.2", "in_dim": 36}),
    "wan22_5b": (wan.WanModel, {"in_dim": 48, "out_dim": 48}),
}


def transformer(name, kind, dim, ffn_dim, layers, vace_layers, text_dim, dtype="float32"):
    """`kind` is one of CLASSES. With "_low" after it, it is the second expert, which has other weights."""
    model_class, options = CLASSES[kind.removesuffix("_low")]
    if model_class is wan.VaceWanModel:
        options = options | {"vace_layers": vace_layers}
    sizes = {"dim": dim, "ffn_dim": ffn_dim, "num_heads": dim // 128, "num_layers": layers, "text_dim": text_dim}
    model = model_class(**sizes, **options, **ON_META)
    weights = random_weights(model, dtype=getattr(torch, dtype), seed=int(kind.endswith("_low")))
    save(weights, "diffusion_models", name, {"config": json.dumps({"transformer": {"text_dim": text_dim}})})


def vae(name, dim):
    save(random_weights(WanVAE(dim=dim, z_dim=16, temperal_downsample=[False, True, True])), "vae", name)


def uni3c(name, dim):
    from comfy.ldm.wan.uni3c import WanUni3CControlnet  # from ComfyUI 0.29

    sizes = {"conv_out_dim": dim, "time_embed_dim": dim, "out_proj_dim": dim}
    patch = WanUni3CControlnet(**sizes, dim=192, ffn_dim=32, num_layers=2, mid_channels=32, **ON_META)
    save(random_weights(patch), "model_patches", name)


def text_encoder(name, config):
    tokenizer = io.BytesIO()
    sentences = ["the quick brown fox jumps over a lazy dog, twice.", "A room with marbled walls and a red block."]
    special = {"pad_id": 0, "eos_id": 1, "bos_id": 2, "unk_id": 3}
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(sentences),
        model_writer=tokenizer,
        vocab_size=40,
        hard_vocab_limit=False,
        minloglevel=2,
        **special,
    )
    model = comfy.text_encoders.t5.T5(config, torch.float32, "meta", comfy.ops.disable_weight_init)
    vocabulary = torch.frombuffer(bytearray(tokenizer.getvalue()), dtype=torch.uint8)
    save(random_weights(model) | {"spiece_model": vocabulary}, "text_encoders", name)
