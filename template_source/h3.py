"""The graphs of MiniMax H3."""

from typing import Any

from . import weights
from .graph import Blueprint, Wire
from .sampling import FastSwitch, Lora, checked
from .stages import Fitted, seed, take
from .wan import Patch
from .weights import Weights

SPEED_LORAS = {weights.H3_FIRST_FRAME: weights.H3_FIRST_FRAME_SPEED, weights.H3_REFERENCE: weights.H3_REFERENCE_SPEED}


class H3:
    def __init__(self, b: Blueprint, file: Weights, fitted: Fitted, patch: Patch | None = None) -> None:
        self.b, self.fitted, self.seed, self.fast = b, fitted, seed(b), FastSwitch(b, 8, 20)
        add = b["Models"].add
        model = add("UNETLoader", unet_name=file)
        self.clip = add("CLIPLoader", clip_name=weights.QWEN, type="minimax")
        vae = add("VAELoader", "Video VAE", vae_name=weights.H3_VIDEO_VAE)
        self.audio_vae = add("VAELoader", "Audio VAE", vae_name=weights.H3_AUDIO_VAE)
        model, self.vae = checked(b, fitted, patch(model, vae) if patch else model, vae)
        self.model = self.fast.model(model, Lora(SPEED_LORAS[file]))

    def asked(self, kind: str, **pictures: Any) -> Wire:
        """Its outputs are the conditioning and the latent."""
        inputs = {"clip": self.clip, "vae": self.vae, "prompt": self.fitted.text, **self.fitted.size, **pictures}
        return self.b["Sample"].add(kind, **inputs)

    def film(self, asked: Wire, conditioning: Wire | None = None) -> None:
        add = self.b["Sample"].add
        sampled = add(
            "SamplerCustomAdvanced",
            sigmas=add("BasicScheduler", model=self.model, scheduler="simple", steps=self.fast.steps()),
            noise=add("RandomNoise", noise_seed=self.seed),
            guider=add("BasicGuider", model=self.model, conditioning=conditioning or asked),
            sampler=add("KSamplerSelect", sampler_name="res_multistep"),
            latent_image=asked["LATENT"],
        )
        sound = self.b["Take"].add("VAEDecodeAudio", samples=sampled, vae=self.audio_vae)
        frames = self.b["Take"].add("VAEDecode", samples=sampled, vae=self.vae)
        take(self.b, self.fitted.staging, frames, self.fitted.node["fps"], sound)
