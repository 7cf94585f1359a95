"""The graphs of LTX. One checkpoint serves all of 2.3's, with the distilled LoRA, as in Lightricks' own workflows."""

from typing import Any

from . import weights
from .graph import Blueprint, Wire
from .sampling import NEGATIVE, FastSwitch, Lora, calculated, checked, prompts
from .stages import Fitted, seed, take

FAST_SIGMAS = "1.0, 0.99375, 0.9875, 0.98125, 0.975, 0.909375, 0.725, 0.421875, 0.0"
ENLARGING_SIGMAS = "0.85, 0.725, 0.4219, 0.0"
SLOW_STEPS = 30


class Ltx:
    """What the versions share. A subclass loads the models, and says how they are guided."""

    model: Wire
    controlled: Wire  # the model with the control's LoRA alone
    clip: Wire
    vae: Wire
    audio_vae: Wire

    def __init__(self, b: Blueprint, fitted: Fitted) -> None:
        self.b, self.fitted, self.seed = b, fitted, seed(b)

    def guider_and_sigmas(self, asked: Wire) -> tuple[Wire, Wire]:
        raise NotImplementedError

    def prompts(self, negative: str = NEGATIVE) -> Wire:
        encoded = prompts(self.b, self.clip, self.fitted.text, negative)
        return self.b["Sample"].add("LTXVConditioning", **encoded, frame_rate=self.fitted.node["fps"])

    def empty(self, **size: Wire) -> Wire:
        return self.b["Sample"].add("EmptyLTXVLatentVideo", **self.fitted.size | size)

    def starting_from(self, image: Wire, latent: Wire, strength: float = 1, group: str = "Sample") -> Wire:
        return self.b[group].add("LTXVImgToVideoInplace", vae=self.vae, image=image, latent=latent, strength=strength)

    def with_guide(self, asked: Wire, latent: Wire, video: Wire, title: str | None = None, **more: Any) -> Wire:
        conditioning = asked.named("positive", "negative")
        add = self.b["Sample"].add
        return add("LTXVAddGuide", title, **conditioning, vae=self.vae, latent=latent, image=video, **more)

    def sampler(self, name: str, title: str | None = None) -> Wire:
        return self.b["Sample"].add("KSamplerSelect", title, sampler_name=name)

    def sampled(self, asked: Wire, video: Wire, sampler: Wire) -> Wire:
        """Its outputs are the video's latent and the sound's."""
        b, add, size = self.b, self.b["Sample"].add, self.fitted.size
        rate = calculated(b, "Whole frame rate", "round(a)", self.fitted.node["fps"])["INT"]
        sound = add("LTXVEmptyLatentAudio", audio_vae=self.audio_vae, frames_number=size["length"], frame_rate=rate)
        self._how = {"noise": add("RandomNoise", noise_seed=self.seed), "sampler": sampler}
        return self._pass("Sample", video, sound, *self.guider_and_sigmas(asked))

    def film_along_the_guide(self, **more: Any) -> None:
        """From the photo, in one pass, by an IC-LoRA."""
        parameters = self.b["Models"].add("GetICLoRAParameters", iclora_model=self.controlled)
        guide = self.fitted.node
        asked, latent = self.prompts(), self.starting_from(guide["start_image"], self.empty())
        asked = self.with_guide(asked, latent, guide["guide"], iclora_parameters=parameters, **more)
        self.finish(self.sampled(asked, asked["latent"], self.sampler("euler_ancestral")), asked)

    def _pass(self, group: str, video: Wire, sound: Wire, guider: Wire, sigmas: Wire) -> Wire:
        add = self.b[group].add
        both = add("LTXVConcatAVLatent", video_latent=video, audio_latent=sound)
        both = add("SamplerCustomAdvanced", **self._how, guider=guider, sigmas=sigmas, latent_image=both)
        return add("LTXVSeparateAVLatent", av_latent=both)

    def finish(self, sampled: Wire, guides: Wire | None = None) -> None:
        add, staging, video = self.b["Take"].add, self.fitted.staging, sampled
        if guides:
            video = add("LTXVCropGuides", latent=video, **guides.named("positive", "negative"))["latent"]
        sound = add("LTXVAudioVAEDecode", samples=sampled["audio_latent"], audio_vae=self.audio_vae)
        frames = add(
            "VAEDecodeTiled", samples=video, vae=self.vae, tile_size=768, temporal_size=4096, temporal_overlap=64
        )
        take(self.b, staging, frames, self.fitted.node["fps"], sound)


class Ltx23(Ltx):
    def __init__(self, b: Blueprint, fitted: Fitted, control: Lora | None = None, speed_strength: float = 0.5) -> None:
        super().__init__(b, fitted)
        self.fast = FastSwitch(b, FAST_SIGMAS.count(","), SLOW_STEPS)
        add = b["Models"].add
        checkpoint = add("CheckpointLoaderSimple", ckpt_name=weights.LTX)
        self.clip = add("LTXAVTextEncoderLoader", text_encoder=weights.GEMMA, ckpt_name=weights.LTX)
        self.audio_vae = add("LTXVAudioVAELoader", ckpt_name=weights.LTX)
        self.controlled = control.applied(b, "Control LoRA", checkpoint) if control else checkpoint
        model, self.vae = checked(b, fitted, self.controlled, checkpoint["VAE"])
        self.model = self.fast.model(model, Lora(weights.LTX_SPEED, speed_strength))
        self.speed_model = self.model.node.wires["on_true"]

    def guider_and_sigmas(self, asked: Wire) -> tuple[Wire, Wire]:
        add = self.b["Sample"].add
        # Given the latent, the scheduler would shift by its size: by 277 at 1280x704. Lightricks gives it none.
        slow = add("LTXVScheduler", "Slow steps", steps=SLOW_STEPS)
        fast = add("ManualSigmas", "Fast steps", sigmas=FAST_SIGMAS)
        sigmas, cfg = self.fast.choice("Sample", "Steps", fast, slow), self.fast.number("CFG", 1, 3)
        return add("CFGGuider", model=self.model, cfg=cfg, **asked.named("positive", "negative")), sigmas

    def enlarged(self, asked: Wire, small: Wire, first_frame: Wire) -> Wire:
        """A second pass at twice the size, always with the speed LoRA."""
        upscaler = self.b["Models"].add("LatentUpscaleModelLoader", model_name=weights.LTX_UPSCALER)
        add = self.b["Enlarge"].add
        video = add("LTXVLatentUpsampler", samples=small, upscale_model=upscaler, vae=self.vae)
        video = self.starting_from(first_frame, video, group="Enlarge")
        guider = add("CFGGuider", model=self.speed_model, cfg=1, **asked.named("positive", "negative"))
        self.b.steps += f", then {ENLARGING_SIGMAS.count(',')}"
        return self._pass("Enlarge", video, small["audio_latent"], guider, add("ManualSigmas", sigmas=ENLARGING_SIGMAS))


class Ltx25(Ltx):
    """Its model is distilled, so it has no slow way."""

    def __init__(self, b: Blueprint, fitted: Fitted, control: Lora) -> None:
        super().__init__(b, fitted)
        b.steps = str(FAST_SIGMAS.count(","))
        add = b["Models"].add
        self.controlled = control.applied(b, "Control LoRA", add("UNETLoader", unet_name=weights.LTX25))
        self.clip = add("CLIPLoader", clip_name=weights.GEMMA4, type="ltxv")
        vae = add("VAELoader", "Video VAE", vae_name=weights.LTX25_VIDEO_VAE)
        self.audio_vae = add("VAELoader", "Audio VAE", vae_name=weights.LTX25_AUDIO_VAE)
        self.model, self.vae = checked(b, fitted, self.controlled, vae)

    def guider_and_sigmas(self, asked: Wire) -> tuple[Wire, Wire]:
        add, prompts = self.b["Sample"].add, asked.named("positive", "negative")
        guider = add("LTXVDualCFGGuider", model=self.model, video_cfg=1, audio_cfg=1, **prompts)
        return guider, add("ManualSigmas", sigmas=FAST_SIGMAS)


def film_by_crossview(b: Blueprint, fitted: Fitted) -> None:
    """As in its maker's workflow (cseti007/ComfyUI-CrossViewWarp, 3266a83), up to the pass that enlarges the take."""
    ltx = Ltx23(b, fitted, Lora(weights.LTX_CROSSVIEW), speed_strength=0.6)
    asked = ltx.prompts(negative="text, subtitles, logo, watermark, signature")
    asked = ltx.with_guide(asked, ltx.empty(), fitted.node["guide"], "Add the warp")
    asked = ltx.with_guide(asked, asked["latent"], fitted.node["source"], "Add the source")
    # The maker samples only the fast way. CFG++ is made for a CFG near 1, so the slow way has the plain sampler.
    samplers = ltx.sampler("euler_ancestral_cfg_pp", "Fast sampler"), ltx.sampler("euler_ancestral", "Slow sampler")
    ltx.finish(ltx.sampled(asked, asked["latent"], ltx.fast.choice("Sample", "Sampler", *samplers)), asked)
