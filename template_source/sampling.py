"""What the graphs of all model families share: the Fast switch, LoRAs, the check of the model, and the prompts."""

from dataclasses import dataclass
from typing import Any

from .stages import START, Fitted
from .template import Template, Wire
from .weights import Weights

NEGATIVE = (
    "oversaturated, overexposed, subtitles, watermark, compression artefacts, flicker, deformed bodies, "
    "malformed hands, distorted faces, extra limbs"
)


@dataclass(frozen=True)
class Lora:
    weights: Weights
    strength: float = 1

    def applied(self, t: Template, title: str, model: Wire) -> Wire:
        add = t["Models"].add
        return add("LoraLoaderModelOnly", title, model=model, lora_name=self.weights, strength_model=self.strength)


class FastSwitch:
    """One switch that chooses between a speed LoRA with its few steps, and the model's own settings."""

    def __init__(self, t: Template, fast_steps: int, slow_steps: int) -> None:
        self._t, self._steps = t, (fast_steps, slow_steps)
        self._on = t[START].add("PrimitiveBoolean", "Fast", value=True)
        t.sampling_steps = f"{fast_steps} and {slow_steps}"
        t.tips.append(
            f"**Fast** uses the speed LoRA and {fast_steps} steps. Turn it off for {slow_steps} steps without the LoRA."
        )

    def choice(self, group: str, title: str, fast: Wire, slow: Wire) -> Wire:
        return self._t[group].add("ComfySwitchNode", title, switch=self._on, on_true=fast, on_false=slow)

    def number(self, title: str, fast: float, slow: float) -> Wire:
        return calculated(self._t, title, f"{fast} if a else {slow}", self._on)

    def steps(self) -> Wire:
        return self.number("Steps", *self._steps)["INT"]

    def model(self, model: Wire, lora: Lora) -> Wire:
        return self.choice("Models", "With the LoRA if fast", lora.applied(self._t, "Speed LoRA", model), model)


def calculated(t: Template, title: str, expression: str, a: Wire) -> Wire:
    return t["Sample"].add("ComfyMathExpression", title, expression=expression, **{"values.a": a})


def checked(t: Template, fitted: Fitted, model: Wire, vae: Wire) -> tuple[Wire, Wire]:
    check = t["Models"].add("GTLCheckModel", model=model, vae=vae, route=fitted.route)
    return check, check["vae"]


def prompts(t: Template, clip: Wire, text: Wire | str, negative: str = NEGATIVE) -> dict[str, Any]:
    add = t["Sample"].add
    return {
        "positive": add("CLIPTextEncode", "Positive", clip=clip, text=text),
        "negative": add("CLIPTextEncode", "Negative", clip=clip, text=negative),
    }
