"""The graphs of Wan 2.1, and of Wan 2.2 with its two models."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from . import weights
from .graph import Blueprint, Wire
from .sampling import FastSwitch, Lora, checked, prompts
from .stages import Fitted, seed, take
from .weights import Weights

SLOW_STEPS = 20
Patch = Callable[[Wire, Wire], Wire]  # from a model and its VAE to the model with a control


@dataclass(frozen=True)
class Recipe:
    """Unless a comment says otherwise, the settings are those of ComfyUI's own template for the model."""

    models: Sequence[Weights]  # one, or the high-noise one and then the low-noise one
    speed_loras: Sequence[Weights] = ()  # one for each
    speed_strength: float = 1
    fast_steps: int = 4
    cfg: float = 6  # without a speed LoRA
    shift: float = 8
    sampler: str = "uni_pc"
    handover: tuple[int, int] = (2, 10)  # the low-noise model's first step, fast and slow


def _wan22(name: str) -> Recipe:
    return Recipe(
        weights.wan22(f"wan2.2_{name}_{{}}_14B_fp8_scaled"), weights.WAN22_I2V_SPEED, cfg=3.5, sampler="euler"
    )


VACE = Recipe([weights.wan21("wan2.1_vace_1.3B_fp16")], [weights.CAUSVID], speed_strength=0.7)
FUN_CAMERA_21 = Recipe([weights.wan21("wan2.1_fun_camera_v1.1_1.3B_bf16")])
ATI = Recipe([weights.ATI], cfg=3)
WANMOVE = Recipe([weights.WANMOVE], [weights.LIGHTX2V], fast_steps=6, sampler="er_sde")
I2V_21 = Recipe([weights.wan21("wan2.1_i2v_480p_14B_fp16")], [weights.LIGHTX2V], fast_steps=6)  # WanMove's steps
I2V_22 = replace(_wan22("i2v"), shift=5)
FUN_CAMERA_22 = _wan22("fun_camera")
FUN_CONTROL = _wan22("fun_control")
# Its maker's (aigc-apps/VideoX-Fun, 804a425), who takes 50 steps and hands over at the first sigma below 0.875.
FUN_VACE = replace(_wan22("fun_vace"), speed_loras=weights.WAN22_T2V_SPEED, cfg=5, shift=12, handover=(3, 13))


def load_text_encoder_and_vae(b: Blueprint) -> tuple[Wire, Wire]:
    add = b["Models"].add
    return add("CLIPLoader", clip_name=weights.UMT5, type="wan"), add("VAELoader", vae_name=weights.WAN_VAE)


class Wan:
    """Loads a recipe's models. Given what they are to film, it checks them against that."""

    def __init__(self, b: Blueprint, recipe: Recipe, fitted: Fitted | None, patch: Patch | None = None) -> None:
        self.b, self.recipe, self.seed = b, recipe, seed(b)
        self.fast = FastSwitch(b, recipe.fast_steps, SLOW_STEPS) if recipe.speed_loras else None
        if not self.fast:
            b.steps = str(SLOW_STEPS)
        add = b["Models"].add
        titles = ["High-noise model", "Low-noise model"] if len(recipe.models) == 2 else [None]
        loaded = [add("UNETLoader", title, unet_name=file) for title, file in zip(titles, recipe.models, strict=True)]
        self.clip, self.vae = load_text_encoder_and_vae(b)
        self.models = []
        for number, model in enumerate(loaded):
            model = patch(model, self.vae) if patch else model
            if fitted:
                model, self.vae = checked(b, fitted, model, self.vae)
            if self.fast:
                model = self.fast.model(model, Lora(recipe.speed_loras[number], recipe.speed_strength))
            self.models.append(add("ModelSamplingSD3", model=model, shift=recipe.shift))

    def seen(self, image: Wire) -> dict[str, Any]:
        """Wan 2.1's image models get their first frame twice."""
        clip_vision = self.b["Models"].add("CLIPVisionLoader", clip_name=weights.CLIP_VISION)
        features = self.b["Sample"].add("CLIPVisionEncode", clip_vision=clip_vision, image=image, crop="none")
        return {"start_image": image, "clip_vision_output": features}

    def settings(self) -> dict[str, Any]:
        steps, cfg = SLOW_STEPS, self.recipe.cfg
        pace = (self.fast.steps(), self.fast.number("CFG", 1, cfg)) if self.fast else (steps, cfg)
        return {"steps": pace[0], "cfg": pace[1], "sampler_name": self.recipe.sampler, "scheduler": "simple"}

    def film(self, fitted: Fitted, kind: str, **control: Any) -> None:
        """`kind` is the core node that makes the conditioning and the latent, and `control` its own inputs."""
        b = self.b
        asked = b["Sample"].add(kind, **prompts(b, self.clip, fitted.text), vae=self.vae, **fitted.size, **control)
        latent = self._sampled(asked["latent"], asked.named("positive", "negative") | self.settings())
        take(b, fitted.staging, b["Take"].add("VAEDecode", samples=latent, vae=self.vae), fitted.node["fps"])

    def _sampled(self, latent: Wire, settings: dict[str, Any]) -> Wire:
        add = self.b["Sample"].add
        if len(self.models) == 1:
            return add("KSampler", model=self.models[0], latent_image=latent, seed=self.seed, **settings)
        assert self.fast
        handover = self.fast.number("Second model's first step", *self.recipe.handover)["INT"]
        stages: list[dict[str, Any]] = [
            {"add_noise": "enable", "end_at_step": handover, "return_with_leftover_noise": "enable"},
            {"add_noise": "disable", "start_at_step": handover, "return_with_leftover_noise": "disable"},
        ]
        stages[0]["noise_seed"] = self.seed
        for model, stage in zip(self.models, stages, strict=True):
            latent = add("KSamplerAdvanced", model=model, latent_image=latent, **settings, **stage)
        return latent


def film_by_vace(b: Blueprint, fitted: Fitted, recipe: Recipe = VACE) -> None:
    guide = fitted.node
    Wan(b, recipe, fitted).film(fitted, "WanVaceToVideo", control_video=guide["guide"], control_masks=guide["mask"])
