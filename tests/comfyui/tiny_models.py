"""Wan's parts with random weights, in a server's model folders, and the nodes that load them."""

import json

from comfy_server import node

# Core recognises UMT5 by its 24 layers and their inner width.
TEXT = {"d_ff": 10240, "num_layers": 24, "d_model": 8, "d_kv": 4, "num_heads": 2, "vocab_size": 64}
TEXT |= {"model_type": "umt5", "dense_act_fn": "gelu_pytorch_tanh", "is_gated_act": True}
SMALL = {"dim": 128, "ffn_dim": 64, "layers": 4, "vace_layers": 2}


class Models:
    def __init__(self, comfy, vae_dim=4, text=TEXT, **sizes):
        self.comfy, self.text, self.sizes = comfy, text, SMALL | sizes
        self._make("vae", name="vae.safetensors", dim=vae_dim)
        self._make("text_encoder", name="umt5.safetensors", config=text)
        self.vae = node("VAELoader", vae_name="vae.safetensors")
        self.clip = node("ProbeTextEncoder", name="umt5.safetensors", config=json.dumps(text))

    def _make(self, what, **options):
        self.comfy.run(node("ProbeMakeModel", what=what, options=json.dumps(options)))

    def file(self, kind):
        path = self.comfy.models / "diffusion_models" / f"{kind}.safetensors"
        if not path.exists():
            self._make("transformer", name=path.name, kind=kind, text_dim=self.text["d_model"], **self.sizes)
        return path

    def files(self, kind):
        """As a training config names them."""
        vae, text = (
            self.comfy.models / "vae" / "vae.safetensors",
            self.comfy.models / "text_encoders" / "umt5.safetensors",
        )
        return {"transformer": self.file(kind), "vae": vae, "text_encoder": text}

    def model(self, kind, **options):
        return node("UNETLoader", unet_name=self.file(kind).name, **options)

    def prompt(self, text):
        return node("CLIPTextEncode", clip=self.clip, text=text)
