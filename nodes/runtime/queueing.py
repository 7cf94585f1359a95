"""What is done as a graph is queued, before any of it runs and whatever of it is cached."""

import logging
import uuid
from typing import Any

from server import PromptServer

import nodes as comfyui_nodes

from .plugging import plug_in
from .wiring import Wiring, faults

BYPASSED = 4  # a node's mode in a workflow


def on_queued(request: dict[str, Any]) -> dict[str, Any]:
    """Faults of the wiring go to the log, the run's history and the page. The page also learns whose run it is."""
    prompt = request.get("prompt") or {}
    if not any(str(entry.get("class_type")).startswith("GTL") for entry in prompt.values()):
        return request
    workflow = (request.get("extra_data", {}).get("extra_pnginfo") or {}).get("workflow") or {}
    bypassed_steers = [
        str(node["id"])
        for node in workflow.get("nodes", ())
        if (node["type"], node.get("mode")) == ("GTLSteer", BYPASSED)
    ]
    wiring = Wiring(prompt, comfyui_nodes.NODE_CLASS_MAPPINGS)
    for steer in sorted(wiring.of_kind("GTLSteer")):
        if "model" not in wiring.nodes[steer].inputs:
            plug_in(prompt, wiring, steer)
            wiring = Wiring(prompt, comfyui_nodes.NODE_CLASS_MAPPINGS)

    warnings: dict[str, list[str]] = {}
    for key, warning in dict.fromkeys(faults(wiring, bypassed_steers)):
        logging.warning("GTL: node %s: %s", key, warning.text)
        warnings.setdefault(key, []).append(warning.text)
    if warnings:
        request.setdefault("extra_data", {})["gtl_warnings"] = warnings

    if client := request.get("client_id"):
        request["prompt_id"] = request.get("prompt_id") or str(uuid.uuid4())  # as ComfyUI would, but only later
        message = {"prompt_id": request["prompt_id"], "workflow_id": workflow.get("id"), "warnings": warnings}
        PromptServer.instance.send_sync("gtl_queued", message, client)
    return request
