"""Which of the shipped blueprints film a photo, and whether a ComfyUI has what each of them needs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import PureWindowsPath
from typing import Any

from gtl_core import InputError

from .client import Client
from .graph import Catalogue, Graph, declared, subgraph_of

Blueprint = dict[str, Any]

SCENE = "GTL Photo to scene"  # the blueprint that every route begins with
NO_MODEL, NO_MODEL_FORMAT = "start_here", {"frames": 72, "fps": 24}


@dataclass
class Candidate:
    name: str
    graph: Graph  # from the photo to the take, with a camera that stands still
    files: set[str] = field(default_factory=set)  # the weights that it loads, without their folders
    lacking: set[str] = field(default_factory=set)  # kinds of node, or files


def routes_on(client: Client, names: Sequence[str] | None, substitutes: Mapping[str, str]) -> list[Candidate]:
    """All of this ComfyUI's, or those named. `substitutes` gives the file to use in place of a published one."""
    catalogue = client.get("/object_info")
    if "GTLShot" not in catalogue:
        raise InputError("This ComfyUI does not have Gen Through the Lens. Install the pack in it, and restart it.")
    blueprints = client.blueprints(catalogue["GTLShot"]["python_module"])
    if SCENE not in blueprints:
        raise InputError("This ComfyUI's Gen Through the Lens is older than this gtl. Update the pack, and restart it.")
    models = {mark["name"]: each for each in blueprints.values() if (mark := each["extra"].get("gtl_trial"))}
    known = [NO_MODEL, *sorted(models)]
    if unknown := [name for name in names or () if name not in known]:
        raise InputError(f"There is no route named {', '.join(unknown)}. Choose from: {', '.join(known)}.")
    nodes = [node for blueprint in blueprints.values() for node in subgraph_of(blueprint)["nodes"]]
    if unknown := [name for name in substitutes if not any(name in node["widgets_values"] for node in nodes)]:
        raise InputError(f"No route loads {', '.join(unknown)}. Give the published name first, then that of yours.")
    chosen = [name for name in known if not names or name in names]
    return [_candidate(name, blueprints[SCENE], models.get(name), catalogue, substitutes) for name in chosen]


def still_take(to_scene: Blueprint, model: Blueprint | None, catalogue: Catalogue) -> Graph:
    """A photo, its scene, a shot of its shape that has no move, and the saved take."""
    graph = Graph({}, catalogue)
    photo = graph.add("photo", "LoadImage")
    scene = graph.add_subgraph("scene", subgraph_of(to_scene), image=photo)["scene"]
    size = model["extra"]["gtl_trial"]["format"] if model else NO_MODEL_FORMAT
    shot = graph.add("still", "GTLShot", scene=scene, **size, shape="the scene's")
    if model:
        given = {"image": photo, "scene": scene, "shot": shot, "prompt": graph.add("words", "PrimitiveStringMultiline")}
        video = graph.add_subgraph("model", subgraph_of(model), **given)["video"]
    else:
        graph.add("model", "GTLRenderTake", scene=scene, shot=shot)
        video = ["model", graph.output_types("model").index("VIDEO")]
    graph.add("save", "SaveVideo", video=video)
    graph.keep_only(["save"])
    return graph


def _candidate(
    name: str, to_scene: Blueprint, model: Blueprint | None, catalogue: Catalogue, substitutes: Mapping[str, str]
) -> Candidate:
    if model and (unknown := {node["type"] for node in subgraph_of(model)["nodes"]} - catalogue.keys()):
        return Candidate(name, Graph({}, {}), lacking={f"the node {kind}, from a newer ComfyUI" for kind in unknown})
    graph = still_take(to_scene, model, catalogue)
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
