"""Which of the shipped templates film a photo, and whether a ComfyUI has what each of them needs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import PureWindowsPath
from typing import Any

from gtl_core import InputError, moves

from .client import Client
from .graph import Catalogue, Graph, declared, live_nodes

# A template's own direction, which makes way for the standard shots.
DIRECTION = ("GTLSubject", "GTLSubjectFromMask", *(f"GTL{name}" for name in moves.__all__))


@dataclass
class Candidate:
    name: str  # the template's
    graph: Graph  # from the photo to the take, with a camera that stands still
    files: set[str] = field(default_factory=set)  # the weights that it loads, without their folders
    lacking: set[str] = field(default_factory=set)  # kinds of node, or files


def routes_on(client: Client, names: Sequence[str] | None, substitutes: Mapping[str, str]) -> list[Candidate]:
    """All of this ComfyUI's, or those named. `substitutes` gives the file to use in place of a published one."""
    catalogue = client.get("/object_info")
    if "GTLShot" not in catalogue:
        raise InputError("This ComfyUI does not have Gen Through the Lens. Install the pack in it, and restart it.")
    templates = client.templates(catalogue["GTLShot"]["python_module"].removeprefix("custom_nodes."))
    known = [name for name, workflow in templates.items() if _films_a_photo(workflow)]
    if unknown := [name for name in names or () if name not in known]:
        raise InputError(f"There is no route named {', '.join(unknown)}. Choose from: {', '.join(known)}.")
    values = [
        value for workflow in templates.values() for node in workflow["nodes"] for value in node["widgets_values"]
    ]
    if unknown := [name for name in substitutes if name not in values]:
        raise InputError(f"No template loads {', '.join(unknown)}. Give the published name first, then that of yours.")
    return [_candidate(name, templates[name], catalogue, substitutes) for name in known if not names or name in names]


def _films_a_photo(workflow: dict[str, Any]) -> bool:
    """With depth, along a shot that is made of moves."""
    kinds = {node["type"] for node in live_nodes(workflow)}
    return {"GTLDepth", "GTLScene", "GTLShot"} <= kinds and "LoadVideo" not in kinds


def _candidate(name: str, workflow: dict[str, Any], catalogue: Catalogue, substitutes: Mapping[str, str]) -> Candidate:
    if unknown := {node["type"] for node in live_nodes(workflow)} - catalogue.keys():
        return Candidate(name, Graph({}, {}), lacking={f"the node {kind}, from a newer ComfyUI" for kind in unknown})
    graph = Graph.of(workflow, catalogue)
    for key in graph.find(*DIRECTION):
        graph.bypass(key)
    graph.keep_only([key for key in graph.find("SaveVideo") if graph.inputs(key)["filename_prefix"] == f"gtl/{name}"])
    candidate = Candidate(name, graph)
    for node in graph.nodes.values():  # each loader is pointed at its file, in whichever subfolder that is
        for widget, kind, options in declared(catalogue[node["class_type"]]["input"]):
            if str(published := node["inputs"].get(widget)).endswith(".safetensors"):
                wanted = PureWindowsPath(substitutes.get(published, published)).name  # which reads either slash
                offered = kind if isinstance(kind, list) else options.get("options", ())
                paths = [path for path in offered if PureWindowsPath(path).name.lower() == wanted.lower()]
                node["inputs"][widget] = paths[0] if paths else None
                (candidate.files if paths else candidate.lacking).add(wanted)
    return candidate
