"""What will film a Director's shot, read from the graph as it is queued. A node cannot see what comes after it."""

from typing import Any

import nodes as comfyui_nodes

from ...gtl_core.direction.filmers import FILMERS
from ...gtl_core.guidance.targets import NO_MODEL
from ...gtl_core.profiles import WAN
from ..runtime.wiring import SHOT, Wiring
from .director import AUTO


def _filmer(wiring: Wiring, director: str) -> str:
    """A route or a family that a later node names. A model that is only known once it loads is taken as the paper's."""
    later = wiring.after([director], SHOT)
    for widget in ("route", "model", "filmed_by"):
        for key in sorted(later):
            if isinstance(name := wiring.nodes[key].inputs.get(widget), str) and name in FILMERS:
                return name
    return WAN.name if later & (wiring.directors | wiring.of_kind("GTLSteer")) else NO_MODEL.name


def choose_filmers(request: dict[str, Any]) -> dict[str, Any]:
    prompt = request.get("prompt") or {}
    if any(entry.get("class_type") == "GTLDirector" for entry in prompt.values()):
        wiring = Wiring(prompt, comfyui_nodes.NODE_CLASS_MAPPINGS)
        for key in wiring.of_kind("GTLDirector"):
            if wiring.nodes[key].inputs.get("filmed_by") == AUTO:
                prompt[key]["inputs"]["filmed_by"] = _filmer(wiring, key)
    return request
