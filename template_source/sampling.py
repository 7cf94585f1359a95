"""What the graphs of all model families share: the Fast switch, LoRAs, the check of the model, and the prompts."""

from dataclasses import dataclass
from typing import Any

from .graph import Blueprint, Wire
from .stages import Fitted
from .weights import Weights

NEGATIVE = (
    "oversaturated, overexposed, subtitles, watermark, compression artefacts, flicker, deformed bodies, "
    "malformed hands, distorted faces, extra limbs"
)


@dataclass(frozen=True)
class Lora:
    weights: Weights | Wire  # the second is a person's own, chosen on the face
    strength: float = 1

    def applied(self, b: Blueprint, title: str, model: Wire) -> Wire:
        add = b["Models"].add
        return add("LoraLoaderModelOnly", title, model=model, lora_name=self.weights, strength_model=self.strength)


class FastSwitch:
    """One switch that chooses between a speed LoRA with its few steps, and the model's own settings."""

    def __init__(self, b: Blueprint, fast_steps: int, slow_steps: int) -> None:
        self._b, self._steps = b, (fast_steps, slow_steps)
        self._on = b["Models"].add("PrimitiveBoolean", "Fast", value=b.given("fast", "BOOLEAN", True))
        b.steps = f"{fast_steps}/{slow_steps}"

    def choice(self, group: str, title: str, fast: Wire, slow: Wire) -> Wire:
        return self._b[group].add("ComfySwitchNode", title, switch=self._on, on_true=fast, on_false=slow)

    def number(self, title: str, fast: float, slow: float) -> Wire:
        return calculated(self._b, title, f"{fast} if a else {slow}", self._on)

    def steps(self) -> Wire:
        return self.number("Steps", *self._steps)["INT"]

    def model(self, model: Wire, lora: Lora) -> Wire:
        return self.choice("Models", "With the LoRA if fast", lora.applied(self._b, "Speed LoRA", model), model)


def calculated(b: Blueprint, title: str, expression: str, a: Wire) -> Wire:
    return b["Sample"].add("ComfyMathExpression", title, expression=expression, **{"values.a": a})


def checked(b: Blueprint, fitted: Fitted, model: Wire, vae: Wire) -> tuple[Wire, Wire]:
    check = b["Models"].add("GTLCheckModel", model=model, vae=vae, route=fitted.route)
    return check, check["vae"]


def prompts(b: Blueprint, clip: Wire, text: Wire | str, negative: str = NEGATIVE) -> dict[str, Any]:
    add = b["Sample"].add
    return {
        "positive": add("CLIPTextEncode", "Positive", clip=clip, text=text),
        "negative": add("CLIPTextEncode", "Negative", clip=clip, text=negative),
    }
