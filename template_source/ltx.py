"""The graphs of LTX-2.3. One checkpoint serves them all, with the distilled LoRA, as in Lightricks' own workflows."""

from typing import Any

from . import weights
from .sampling import NEGATIVE, FastSwitch, Lora, calculated, checked, prompts
from .stages import Fitted, take
from .template import Template, Wire

FAST_SIGMAS = "1.0, 0.99375, 0.9875, 0.98125, 0.975, 0.909375, 0.725, 0.421875, 0.0"
ENLARGING_SIGMAS = "0.85, 0.725, 0.4219, 0.0"
SLOW_STEPS = 30


class Ltx:
    def __init__(self, t: Template, fitted: Fitted, control: Lora | None = None, speed_strength: float = 0.5) -> None:
        self.t, self.fitted = t, fitted
        self.fast = FastSwitch(t, FAST_SIGMAS.count(","), SLOW_STEPS)
        add = t["Models"].add
        checkpoint = add("CheckpointLoaderSimple", ckpt_name=weights.LTX)
        self.clip = add("LTXAVTextEncoderLoader", text_encoder=weights.GEMMA, ckpt_name=weights.LTX)
        self.audio_vae = add("LTXVAudioVAELoader", ckpt_name=weights.LTX)
        self.controlled = control.applied(t, "Control LoRA", checkpoint) if control else checkpoint
        model, self.vae = checked(t, fitted, self.controlled, checkpoint["VAE"])
        self.model = self.fast.model(model, Lora(weights.LTX_SPEED, speed_strength))
        self.speed_model = self.model.node.wires["on_true"]

    def prompts(self, negative: str = NEGATIVE) -> Wire:
        encoded = prompts(self.t, self.clip, self.fitted.text, negative)
        return self.t["Sample"].add("LTXVConditioning", **encoded, frame_rate=self.fitted.node["fps"])

    def empty(self, **size: Wire) -> Wire:
        return self.t["Sample"].add("EmptyLTXVLatentVideo", **self.fitted.size | size)

    def starting_from(self, image: Wire, latent: Wire, strength: float = 1, group: str = "Sample") -> Wire:
        return self.t[group].add("LTXVImgToVideoInplace", vae=self.vae, image=image, latent=latent, strength=strength)

    def with_guide(self, asked: Wire, latent: Wire, video: Wire, title: str | None = None, **more: Any) -> Wire:
        conditioning = asked.named("positive", "negative")
        add = self.t["Sample"].add
        return add("LTXVAddGuide", title, **conditioning, vae=self.vae, latent=latent, image=video, **more)

    def sampler(self, name: str, title: str | None = None) -> Wire:
        return self.t["Sample"].add("KSamplerSelect", title, sampler_name=name)

    def sampled(self, asked: Wire, video: Wire, sampler: Wire) -> Wire:
        """Its outputs are the video's latent and the sound's."""
        t, add, size = self.t, self.t["Sample"].add, self.fitted.size
        rate = calculated(t, "Whole frame rate", "round(a)", self.fitted.node["fps"])["INT"]
        sound = add("LTXVEmptyLatentAudio", audio_vae=self.audio_vae, frames_number=size["length"], frame_rate=rate)
        # Given the latent, the scheduler would shift by its size: by 277 at 1280x704. Lightricks gives it none.
        slow = add("LTXVScheduler", "Slow steps", steps=SLOW_STEPS)
        fast = add("ManualSigmas", "Fast steps", sigmas=FAST_SIGMAS)
        sigmas, cfg = self.fast.choice("Sample", "Steps", fast, slow), self.fast.number("CFG", 1, 3)
        guider = add("CFGGuider", model=self.model, cfg=cfg, **asked.named("positive", "negative"))
        self._how = {"noise": add("RandomNoise"), "sampler": sampler}
        return self._pass("Sample", video, sound, guider, sigmas)

    def enlarged(self, asked: Wire, small: Wire, first_frame: Wire) -> Wire:
        """A second pass at twice the size, always with the speed LoRA."""
        upscaler = self.t["Models"].add("LatentUpscaleModelLoader", model_name=weights.LTX_UPSCALER)
        add = self.t["Enlarge"].add
        video = add("LTXVLatentUpsampler", samples=small, upscale_model=upscaler, vae=self.vae)
        video = self.starting_from(first_frame, video, group="Enlarge")
        guider = add("CFGGuider", model=self.speed_model, cfg=1, **asked.named("positive", "negative"))
        self.t.sampling_steps += f", then {ENLARGING_SIGMAS.count(',')}"
        return self._pass("Enlarge", video, small["audio_latent"], guider, add("ManualSigmas", sigmas=ENLARGING_SIGMAS))

    def _pass(self, group: str, video: Wire, sound: Wire, guider: Wire, sigmas: Wire) -> Wire:
        add = self.t[group].add
        both = add("LTXVConcatAVLatent", video_latent=video, audio_latent=sound)
        both = add("SamplerCustomAdvanced", **self._how, guider=guider, sigmas=sigmas, latent_image=both)
        return add("LTXVSeparateAVLatent", av_latent=both)

    def finish(self, sampled: Wire, guides: Wire | None = None) -> None:
        """A video that is filmed again keeps its own sound."""
        add, staging, video = self.t["Take"].add, self.fitted.staging, sampled
        if guides:
            video = add("LTXVCropGuides", latent=video, **guides.named("positive", "negative"))["latent"]
        sound = None
        if not staging.sound:
            sound = add("LTXVAudioVAEDecode", samples=sampled["audio_latent"], audio_vae=self.audio_vae)
        frames = add(
            "VAEDecodeTiled", samples=video, vae=self.vae, tile_size=768, temporal_size=4096, temporal_overlap=64
        )
        take(self.t, staging, frames, self.fitted.node["fps"], sound)


def film_by_crossview(t: Template, fitted: Fitted) -> None:
    """As in its maker's workflow (cseti007/ComfyUI-CrossViewWarp), up to the pass that enlarges the take."""
    ltx = Ltx(t, fitted, Lora(weights.LTX_CROSSVIEW), speed_strength=0.6)
    t.tips[-1] += " The maker's second, enlarging pass is left out."
    asked = ltx.prompts(negative="text, subtitles, logo, watermark, signature")
    asked = ltx.with_guide(asked, ltx.empty(), fitted.node["guide"], "Add the warp")
    asked = ltx.with_guide(asked, asked["latent"], fitted.node["source"], "Add the source")
    # The maker samples only the fast way. CFG++ is made for a CFG near 1, so the slow way has the plain sampler.
    samplers = ltx.sampler("euler_ancestral_cfg_pp", "Fast sampler"), ltx.sampler("euler_ancestral", "Slow sampler")
    ltx.finish(ltx.sampled(asked, asked["latent"], ltx.fast.choice("Sample", "Sampler", *samplers)), asked)
