"""Which of the shipped templates film a photo, and whether a ComfyUI has what each of them needs."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import PureWindowsPath
from typing import Any

from gtl_core import moves

from .graph import Catalogue, Graph, live_nodes

WEIGHTS_SUFFIX = ".safetensors"
# A template's own direction, which makes way for the standard shots.
DIRECTION = ("GTLSubject", "GTLSubjectFromMask", *(f"GTL{name}" for name in moves.__all__))


@dataclass(frozen=True)
class TriedTemplate:
    name: str  # the template's
    graph: Graph | None  # from the photo to the take, with a camera that stands still; None if anything is lacking
    files: list[str] = field(default_factory=list)  # the weights that it loads, without their folders
    lacking: list[str] = field(default_factory=list)  # kinds of node, or files


def file_name(path: str) -> str:
    """Whichever system the server runs on."""
    return PureWindowsPath(path).name


def find_routes(
    templates: Mapping[str, Any], catalogue: Catalogue, substitutes: Mapping[str, str]
) -> list[TriedTemplate]:
    """`substitutes` gives, for the name of a published file, that of the file to use in its place."""
    return [
        _route(name, workflow, catalogue, substitutes)
        for name, workflow in templates.items()
        if _films_a_photo(name, workflow)
    ]


def _take_of(name: str, workflow: dict[str, Any]) -> str | None:
    saves = (node for node in live_nodes(workflow) if node["type"] == "SaveVideo")
    return next((str(node["id"]) for node in saves if node["widgets_values"][0] == f"gtl/{name}"), None)


def _films_a_photo(name: str, workflow: dict[str, Any]) -> bool:
    """One photo, with depth, along one shot that is made of moves."""
    kinds = [node["type"] for node in live_nodes(workflow)]
    counts = {"LoadImage": 1, "GTLDepth": 1, "GTLScene": 1, "GTLShot": 1, "LoadVideo": 0}
    return all(kinds.count(kind) == count for kind, count in counts.items()) and _take_of(name, workflow) is not None


def _route(name: str, workflow: dict[str, Any], catalogue: Catalogue, substitutes: Mapping[str, str]) -> TriedTemplate:
    unknown = sorted({node["type"] for node in live_nodes(workflow)} - catalogue.keys())
    if unknown:
        return TriedTemplate(name, None, lacking=[f"the node {kind}, from a newer ComfyUI" for kind in unknown])
    graph = Graph.of(workflow, catalogue)
    for key in graph.find(*DIRECTION):
        graph.bypass(key)
    graph.keep_only([str(_take_of(name, workflow))])
    files, lacking = _choose_files(graph, substitutes)
    return TriedTemplate(name, None if lacking else graph, files, lacking)


def _choose_files(graph: Graph, substitutes: Mapping[str, str]) -> tuple[list[str], list[str]]:
    """Points each loader at its file, in whichever subfolder that is. Gives the files found, and those lacking."""
    found, lacking = set(), set()
    for key in graph.nodes:
        for widget, offered in graph.choices(key).items():
            published = graph.inputs(key).get(widget)
            if not isinstance(published, str) or not published.endswith(WEIGHTS_SUFFIX):
                continue
            wanted = file_name(substitutes.get(published, published))
            path = next((path for path in offered if file_name(path).lower() == wanted.lower()), None)
            if path is None:
                lacking.add(wanted)
            else:
                found.add(wanted)
                graph.inputs(key)[widget] = path
    return sorted(found), sorted(lacking)
