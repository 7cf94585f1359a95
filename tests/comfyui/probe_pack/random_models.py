"""Model files with random weights, made from ComfyUI's own classes and so under its own names."""

import io
import json
from pathlib import Path

import comfy.ops
import comfy.text_encoders.t5
import folder_paths
import sentencepiece
import torch
from comfy.ldm.wan import model as wan
from comfy.ldm.wan.vae import WanVAE
from safetensors.torch import save_file

CLASSES = {
    "t2v": (wan.WanModel, {}),
    "vace": (wan.VaceWanModel, {"vace_in_dim": 96}),
    "i2v": (wan.WanModel, {"model_type": "i2v", "in_dim": 36}),
    "camera": (wan.CameraWanModel, {"in_dim": 32}),
}


def _save(module, folder, name, dtype=torch.float32, metadata=None, **more):
    """A weight's values depend on its name alone, so that models share those they have in common."""
    weights = {}
    for key, value in module.state_dict().items():
        noise = torch.randn(
            value.shape, generator=torch.Generator().manual_seed(int.from_bytes(key.encode(), "big") % 999983)
        )
        is_gain = "gamma" in key or ("norm" in key and key.endswith("weight"))
        noise *= 10 if key == "conv1.weight" else 1  # or the VAE's latents would hardly depend on the picture
        weights[key] = (1 + 0.1 * noise if is_gain else noise * max(value[0].numel(), 16) ** -0.5).to(dtype)
    path = Path(folder_paths.models_dir) / folder / name
    path.parent.mkdir(exist_ok=True)
    save_file(weights | more, path, metadata)


def transformer(name, kind, dim, ffn_dim, layers, vace_layers, text_dim, dtype="float32"):
    model_class, options = CLASSES[kind]
    options = options | ({"vace_layers": vace_layers} if kind == "vace" else {})
    sizes = {"dim": dim, "ffn_dim": ffn_dim, "num_heads": dim // 128, "num_layers": layers, "text_dim": text_dim}
    model = model_class(**sizes, **options, device="meta", operations=comfy.ops.disable_weight_init)
    _save(
        model,
        "diffusion_models",
        name,
        getattr(torch, dtype),
        {"config": json.dumps({"transformer": {"text_dim": text_dim}})},
    )


def vae(name, dim):
    _save(WanVAE(dim=dim, z_dim=16, temperal_downsample=[False, True, True]), "vae", name)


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
    _save(
        model, "text_encoders", name, spiece_model=torch.frombuffer(bytearray(tokenizer.getvalue()), dtype=torch.uint8)
    )


def make(what, options):
    {"transformer": transformer, "vae": vae, "text_encoder": text_encoder}[what](**json.loads(options))
    return ()
