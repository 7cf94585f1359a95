"""The parts of a model's blueprint that no model decides: what it is given, its prompt, its guide and its take."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from .graph import Blueprint, Wire

SHOWN_NO_VIDEO = ("Fun-Camera", "WanMove", "ATI")  # how the routes of rays and tracks end


@dataclass(frozen=True)
class Staging:
    """What is to be filmed."""

    scene: Wire
    shot: Wire
    follows_focus: bool = False  # whether the model itself does


@dataclass(frozen=True)
class Fitted:
    """A staging at a model's size, rate and length."""

    staging: Staging  # with the fitted shot
    node: Wire  # GTL Guide or GTL Fit To Model
    route: Wire | str  # for GTL Check Model
    text: Wire | str

    @property
    def size(self) -> dict[str, Any]:
        length = "length" if "length" in self.node.node.kind.outputs else "frames"
        return self.node.named("width", "height") | {"length": self.node[length]}


def staged(b: Blueprint, trial_format: Mapping[str, float] | None = {}) -> Staging:
    b.trial_format = trial_format
    return Staging(b.given("scene", "GTL_SCENE"), b.given("shot", "GTL_SHOT"))


def prompt(b: Blueprint) -> Wire:
    return b.given("prompt", "STRING", "")


def seed(b: Blueprint) -> Wire:
    return b.given("seed", "INT", 0)


def guided(b: Blueprint, staging: Staging, route: Wire | str, trigger: str = "") -> Fitted:
    """For a trained control. A `trigger` is the whole prompt."""
    add = b["Guide"].add
    guide = add("GTLGuide", scene=staging.scene, shot=staging.shot, route=route)
    text = trigger or add("GTLDescribeShot", shot=guide["shot"], prompt=prompt(b))
    if not (isinstance(route, str) and route.endswith(SHOWN_NO_VIDEO)):
        b.outputs["guide"] = add("CreateVideo", "What the model is shown", images=guide["guide"], fps=guide["fps"])
    return Fitted(replace(staging, shot=guide["shot"]), guide, guide["route"], text)


def fitted_to(b: Blueprint, staging: Staging, family: str, route: str = "") -> Fitted:
    """For a model that is steered, or has an adapter."""
    add = b["For the model"].add
    fit = add("GTLFitToModel", shot=staging.shot, model=family)
    return Fitted(replace(staging, shot=fit), fit, route, add("GTLDescribeShot", shot=fit, prompt=prompt(b)))


def steered(b: Blueprint, fitted: Fitted, model: Wire, vae: Wire, **sides: Wire) -> Wire:
    staging = fitted.staging
    return b["Steer"].add("GTLSteer", model=model, vae=vae, scene=staging.scene, shot=staging.shot, **sides)


def take(b: Blueprint, staging: Staging, frames: Wire, fps: Wire, sound: Wire | None = None) -> None:
    """A model's frames get the shot's focus, which no stock model follows. A video keeps its own sound."""
    add, filmed = b["Take"].add, {"scene": staging.scene, "shot": staging.shot}
    frames = frames if staging.follows_focus else add("GTLApplyBokeh", images=frames, **filmed)
    sound = add("GTLSourceAudio", **filmed, otherwise=sound)
    b.outputs = {"video": add("CreateVideo", images=frames, fps=fps, audio=sound)} | b.outputs
