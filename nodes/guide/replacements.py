"""Stored workflows and API prompts that have a To node get GTL Guide in its place, by ComfyUI's node replacement."""

from typing import Any, NamedTuple

from comfy_api.latest import ComfyAPI, io
from server import PromptServer

from ...gtl_core.guidance.encode.encoder import MASK_MARGIN
from .guide import GuideNode

SHARED = ("start_image", "width", "height", "length", "fps", "shot")


class Replaced(NamedTuple):
    route: str  # none if its widget `control` chose that
    widgets: tuple[str, ...]
    outputs: tuple[str, ...]  # by GTL Guide's names


REPLACED = {
    "GTLToVACE": Replaced("", ("control", "mask_margin"), ("guide", "mask", *SHARED)),
    "GTLToUni3C": Replaced("Wan 2.1 Uni3C", (), ("guide", *SHARED)),
    "GTLToFunCamera": Replaced(
        "Wan 2.1 Fun-Camera", ("units_per_metre",), ("camera_conditions", *SHARED, "cameractrl_poses")
    ),
    "GTLToWanMove": Replaced("Wan 2.1 WanMove", ("points",), ("tracks", *SHARED)),
    "GTLToATI": Replaced("Wan 2.1 ATI", ("points",), ("track_text", *SHARED)),
}


async def register_replacements() -> None:
    outputs = [output.display_name for output in GuideNode.define_schema().outputs]
    for old_id, old in REPLACED.items():
        carried = {"route" if name == "control" else name: name for name in ("scene", "shot", *old.widgets)}
        constants = {"route": old.route, "units_per_metre": 1}
        inputs: list[dict[str, Any]] = [{"new_id": new, "old_id": name} for new, name in carried.items()]
        inputs += [{"new_id": new, "set_value": value} for new, value in constants.items() if new not in carried]
        moved = [{"old_idx": index, "new_idx": outputs.index(name)} for index, name in enumerate(old.outputs)]
        await ComfyAPI().node_replacement.register(io.NodeReplace("GTLGuide", old_id, list(old.widgets), inputs, moved))
    PromptServer.instance.add_on_prompt_handler(_ready_for_replacing)


def _ready_for_replacing(request: dict[str, Any]) -> dict[str, Any]:
    """A replacement computes no value, and fails on a node that lacks `_meta` or an optional input.

    `web/replacements.js` does the same for a workflow.
    """
    for node in request.get("prompt", {}).values():
        if node.get("class_type") in REPLACED:
            node.setdefault("_meta", {})
        if node.get("class_type") == "GTLToVACE":
            node["inputs"] = {"mask_margin": MASK_MARGIN, **node["inputs"]}
            if isinstance(control := node["inputs"].get("control"), str) and ":" not in control:
                node["inputs"]["control"] = f"Wan 2.1 VACE: {control}"
    return request
