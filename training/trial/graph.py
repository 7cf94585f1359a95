"""The graph that ComfyUI runs, built from nodes and from the pack's blueprints."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

Link = list[Any]  # a node's id, and the number of one of its outputs
Catalogue = dict[str, Any]  # ComfyUI's `/object_info`: each kind of node, with its inputs and outputs

DYNAMIC_COMBO = "COMFY_DYNAMICCOMBO_V3"
WIDGET_TYPES = ("INT", "FLOAT", "STRING", "BOOLEAN", "COMBO", DYNAMIC_COMBO)
SEED_NAMES = ("seed", "noise_seed")
INPUTS_ID, OUTPUTS_ID = -10, -20  # by which a subgraph's links name its two ends


def subgraph_of(blueprint: dict[str, Any]) -> dict[str, Any]:
    (subgraph,) = blueprint["definitions"]["subgraphs"]
    return subgraph


def declared(inputs: dict[str, Any]) -> Iterator[tuple[str, Any, dict[str, Any]]]:
    """The name, type and options of each input. An older node's combo has its choices in place of a type."""
    for group in ("required", "optional"):
        for name, (kind, *options) in inputs.get(group, {}).items():
            yield name, kind, options[0] if options else {}


def is_widget(kind: Any, options: dict[str, Any]) -> bool:
    """The type "FLOAT,INT" has a float's widget. Any other type that has a default has some pack's own."""
    has_widget = isinstance(kind, list) or kind.split(",")[0] in WIDGET_TYPES or "default" in options
    return has_widget and not options.get("forceInput")


def has_seed_control(name: str, options: dict[str, Any]) -> bool:
    """Whether the front end stores, after this widget's value, how it steps from one run to the next."""
    return bool(options.get("control_after_generate", name in SEED_NAMES))


def _first_choice(options: dict[str, Any]) -> Any:
    first = next(iter(options.get("options", ())), None)
    return first["key"] if isinstance(first, dict) else first


def _widget_values(inputs: dict[str, Any], saved: Iterator[Any], prefix: str = "") -> dict[str, Any]:
    """A workflow stores widgets' values by position alone. Widgets that are newer than it take their defaults."""
    values = {}
    for name, kind, options in declared(inputs):
        if not is_widget(kind, options):
            continue
        value = values[prefix + name] = next(saved, options.get("default", _first_choice(options)))
        if has_seed_control(name, options):
            next(saved, None)
        if kind == DYNAMIC_COMBO:
            chosen: dict = next((option["inputs"] for option in options["options"] if option["key"] == value), {})
            values |= _widget_values(chosen, saved, f"{prefix}{name}.")
    return {name: value for name, value in values.items() if value is not None}


@dataclass
class Graph:
    nodes: dict[str, dict[str, Any]]  # ComfyUI's API form: by id, each node's `class_type` and `inputs`
    catalogue: Catalogue

    def add(self, key: str, kind: str, /, **inputs: Any) -> Link:
        """Widgets that are not given take their defaults. Gives the node's first output."""
        self.nodes[key] = {
            "class_type": kind,
            "inputs": _widget_values(self.catalogue[kind]["input"], iter(())) | inputs,
        }
        return [key, 0]

    def add_subgraph(self, key: str, subgraph: dict[str, Any], /, **given: Any) -> dict[str, Link]:
        """Its nodes are named as the front end names them. What it has no input for is left out. Gives its outputs."""
        sources, outputs = {}, dict[str, Any]()
        for link in subgraph["links"]:
            origin, slot = link["origin_id"], link["origin_slot"]
            source = given.get(subgraph["inputs"][slot]["name"]) if origin == INPUTS_ID else [f"{key}:{origin}", slot]
            if link["target_id"] == OUTPUTS_ID:
                outputs[subgraph["outputs"][link["target_slot"]]["name"]] = source
            elif source is not None:
                sources[link["id"]] = source
        for node in subgraph["nodes"]:
            inputs = _widget_values(self.catalogue[node["type"]]["input"], iter(node["widgets_values"]))
            inputs |= {each["name"]: sources[each["link"]] for each in node["inputs"] if each["link"] in sources}
            self.add(f"{key}:{node['id']}", node["type"], **inputs)
        return outputs

    def find(self, *kinds: str) -> list[str]:
        return [key for key, node in self.nodes.items() if node["class_type"] in kinds]

    def inputs(self, key: str) -> dict[str, Any]:
        return self.nodes[key]["inputs"]

    def output_types(self, key: str) -> list[str]:
        return self.catalogue[self.nodes[key]["class_type"]]["output"]

    def consumers(self, link: Link) -> list[tuple[str, str]]:
        """The node and the input at each end of an output."""
        return [(key, name) for key in self.nodes for name, value in self.inputs(key).items() if value == link]

    def keep_only(self, ends: Collection[str]) -> None:
        """Removes every node that these do not depend on."""
        needed, waiting = set(), list(ends)
        while waiting:
            key = waiting.pop()
            if key not in needed:
                needed.add(key)
                waiting += [value[0] for value in self.inputs(key).values() if isinstance(value, list)]
        self.nodes = {key: node for key, node in self.nodes.items() if key in needed}
