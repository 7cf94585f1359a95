"""The graphs of MiniMax H3."""

from typing import Any

from . import weights
from .sampling import FastSwitch, Lora, checked
from .stages import Fitted, take
from .template import Template, Wire
from .wan import Patch
from .weights import Weights

SPEED_LORAS = {weights.H3_FIRST_FRAME: weights.H3_FIRST_FRAME_SPEED, weights.H3_REFERENCE: weights.H3_REFERENCE_SPEED}


class H3:
    def __init__(self, t: Template, file: Weights, fitted: Fitted, patch: Patch | None = None) -> None:
        self.t, self.fitted, self.fast = t, fitted, FastSwitch(t, 8, 20)
        add = t["Models"].add
        model = add("UNETLoader", unet_name=file)
        self.clip = add("CLIPLoader", clip_name=weights.QWEN, type="minimax")
        vae = add("VAELoader", "Video VAE", vae_name=weights.H3_VIDEO_VAE)
        self.audio_vae = add("VAELoader", "Audio VAE", vae_name=weights.H3_AUDIO_VAE)
        model, self.vae = checked(t, fitted, patch(model, vae) if patch else model, vae)
        self.model = self.fast.model(model, Lora(SPEED_LORAS[file]))

    def asked(self, kind: str, **pictures: Any) -> Wire:
        """Its outputs are the conditioning and the latent."""
        inputs = {"clip": self.clip, "vae": self.vae, "prompt": self.fitted.text, **self.fitted.size, **pictures}
        return self.t["Sample"].add(kind, **inputs)

    def film(self, asked: Wire, conditioning: Wire | None = None) -> None:
        add = self.t["Sample"].add
        sampled = add(
            "SamplerCustomAdvanced",
            sigmas=add("BasicScheduler", model=self.model, scheduler="simple", steps=self.fast.steps()),
            noise=add("RandomNoise"),
            guider=add("BasicGuider", model=self.model, conditioning=conditioning or asked),
            sampler=add("KSamplerSelect", sampler_name="res_multistep"),
            latent_image=asked["LATENT"],
        )
        sound = self.t["Take"].add("VAEDecodeAudio", samples=sampled, vae=self.audio_vae)
        frames = self.t["Take"].add("VAEDecode", samples=sampled, vae=self.vae)
        take(self.t, self.fitted.staging, frames, self.fitted.node["fps"], sound)
