"""Video models with random weights, in a server's model folders, and the nodes that load them."""

import json
import zlib
from dataclasses import replace

from comfy_server import node

# Core recognises UMT5 by its 24 layers and their inner width.
TEXT = {"d_ff": 10240, "num_layers": 24, "d_model": 8, "d_kv": 4, "num_heads": 2, "vocab_size": 64}
TEXT |= {"model_type": "umt5", "dense_act_fn": "gelu_pytorch_tanh", "is_gated_act": True}
SMALL = {"dim": 128, "ffn_dim": 64, "layers": 4, "vace_layers": 2}
# The class of each published transformer, by the first of these that its file's name holds.
KINDS = {
    "minimax_h3": "h3",
    "ti2v_5b": "wan22_5b",
    "wan2.2_fun_vace": "wan22_vace",
    "wan2.2_fun_control": "wan22_control",
    "wan2.2_fun_camera": "wan22_camera",
    "wan2.2_i2v": "wan22_i2v",
    "wan2.2_t2v": "wan22_t2v",
    "vace": "vace",
    "t2v": "t2v",
    "fun_camera": "camera",
    "i2v": "i2v",
    "wanmove": "i2v",
}
SMALL_VAES = {"wan2.2_vae": "wan22", "h3_video_vae": "h3", "h3_audio_vae": "h3_audio"}
# A layer that each family's LoRA changes, and its width.
LORA_LAYERS = {
    "wan": ("blocks.0.self_attn.o", 128),
    "ltx": ("transformer_blocks.0.attn1.to_out.0", 64),
    "h3": ("blocks.0.attn.out_proj", 128),
    "gtl-conditions": ("transformer_blocks.0.attn1.to_out.0", 64),
}


def _by_name(table, name, default=None):
    return next((value for word, value in table.items() if word in name.lower()), default)


class Models:
    def __init__(self, comfy, vae_dim=4, text=TEXT, **sizes):
        self.comfy, self.text, self.sizes = comfy, text, SMALL | sizes
        self._make("vae", name="vae.safetensors", dim=vae_dim)
        self._make("text_encoder", name="umt5.safetensors", config=text)
        self.vae = node("VAELoader", vae_name="vae.safetensors")
        self.clip = node("ProbeTextEncoder", name="umt5.safetensors", config=json.dumps(text))
        self.stand_in_clip = node("ProbeStandInText")  # for LTX and H3

    def _make(self, what, **options):
        self.comfy.run(node("ProbeMakeModel", what=what, options=json.dumps(options)))

    def _made(self, what, folder, stem, **options):
        path = self.comfy.models / folder / f"{stem}.safetensors"
        if not path.exists():
            self._make(what, name=path.name, **options)
        return path

    def file(self, kind, stem=None):
        """`kind` is one of KINDS' values. With "_low" after it, it is Wan 2.2's second expert."""
        stem = stem or kind
        if kind == "h3":
            return self._made("h3_transformer", "diffusion_models", stem)
        sizes = self.sizes | {"text_dim": self.text["d_model"]}
        return self._made("transformer", "diffusion_models", stem, kind=kind, **sizes)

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

    def small_vae(self, kind):
        """`kind` is one of SMALL_VAES' values."""
        return node("ProbeSmallVAE", vae_name=self._made("small_vae", "vae", kind, kind=kind).name, kind=kind)

    def ltx(self):
        """Its outputs are the model, nothing, and the video VAE."""
        return node("CheckpointLoaderSimple", ckpt_name=self._made("ltx_checkpoint", "checkpoints", "ltx").name)

    def ltx_audio_vae(self):
        return node("LTXVAudioVAELoader", **self.ltx().inputs)

    def ltx_upscaler(self):
        path = self._made("ltx_upscaler", "latent_upscale_models", "ltx_upscaler")
        return node("LatentUpscaleModelLoader", model_name=path.name)

    def uni3c(self):
        return node("ModelPatchLoader", name=self._made("uni3c", "model_patches", "uni3c", dim=self.sizes["dim"]).name)

    def lora(self, published):
        """The name of a LoRA for the family that this name speaks of. "ref0.5" in it halves an LTX guide."""
        layer, width = _by_name(LORA_LAYERS, published, LORA_LAYERS["wan"])
        metadata = {"reference_downscale_factor": "2" if "ref0.5" in published else "1"}
        seed, stem = zlib.crc32(published.encode()), f"tiny {published.removesuffix('.safetensors')}"
        return self._made("lora", "loras", stem, layer=layer, width=width, seed=seed, metadata=metadata).name

    def stand_in(self, class_type, inputs):
        """The node that takes the place of a loader of published weights, or None if this is no such loader."""
        match class_type:
            case "UNETLoader" if "ltx" in inputs["unet_name"]:
                return self.ltx()
            case "VAELoader" if "ltx" in inputs["vae_name"]:
                video_vae = node("ProbeAfter", value=self.ltx()[2], after=self.ltx())
                return self.ltx_audio_vae() if "audio" in inputs["vae_name"] else video_vae
            case "UNETLoader":
                name = inputs["unet_name"]
                kind = _by_name(KINDS, name) + ("_low" if "low_noise" in name else "")
                file = self.file(kind, f"tiny {name.removesuffix('.safetensors')}")  # GTL Check Model reads the name
                return node(class_type, unet_name=file.name, weight_dtype="default")
            case "VAELoader":
                kind = _by_name(SMALL_VAES, inputs["vae_name"])
                return self.small_vae(kind) if kind else self.vae
            case "CLIPLoader":
                return self.clip if inputs["type"] == "wan" else self.stand_in_clip
            case "LTXAVTextEncoderLoader":
                return self.stand_in_clip
            case "CheckpointLoaderSimple":
                return self.ltx()
            case "LTXVAudioVAELoader":
                return self.ltx_audio_vae()
            case "LatentUpscaleModelLoader":
                return self.ltx_upscaler()
            case "ModelPatchLoader":
                return self.uni3c()
            case "LoraLoaderModelOnly":
                return node(class_type, **inputs | {"lora_name": self.lora(inputs["lora_name"])})
        return None

    def swapped(self, prompt):
        """An API graph with a stand-in for each loader of a video model's parts."""
        result = {}
        for key, entry in prompt.items():
            if stand_in := self.stand_in(entry["class_type"], entry["inputs"]):
                result |= self.comfy.prompt(replace(stand_in, id=key))
            else:
                result[key] = entry
        return result
