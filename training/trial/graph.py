"""A saved workflow as the graph that ComfyUI runs, and the edits that a trial makes to it."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

Link = list[Any]  # a node's id, and the number of one of its outputs
Catalogue = dict[str, Any]  # ComfyUI's `/object_info`: each kind of node, with its inputs and outputs

DYNAMIC_COMBO = "COMFY_DYNAMICCOMBO_V3"
WIDGET_TYPES = ("INT", "FLOAT", "STRING", "BOOLEAN", "COMBO", DYNAMIC_COMBO)
SEED_NAMES = ("seed", "noise_seed")


def live_nodes(workflow: dict[str, Any]) -> list[dict[str, Any]]:
    """Not those that are muted or bypassed: in a template, these are extras that no wire passes through."""
    return [node for node in workflow["nodes"] if node["type"] != "MarkdownNote" and not node["mode"]]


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


def _widget_values(inputs: dict[str, Any], saved: Iterator[Any], prefix: str = "") -> dict[str, Any]:
    """A workflow stores widgets' values by position alone. Widgets that are newer than it take their defaults."""
    values = {}
    for name, kind, options in declared(inputs):
        if not is_widget(kind, options):
            continue
        value = values[prefix + name] = next(saved, options.get("default"))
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

    @classmethod
    def of(cls, workflow: dict[str, Any], catalogue: Catalogue) -> "Graph":
        """The workflow has no subgraphs, and the catalogue has all its kinds of node."""
        saved = live_nodes(workflow)
        ids = {node["id"] for node in saved}
        links = {link[0]: [str(link[1]), link[2]] for link in workflow["links"] if link[1] in ids}
        graph = cls({}, catalogue)
        for node in saved:
            inputs = _widget_values(catalogue[node["type"]]["input"], iter(node["widgets_values"]))
            inputs |= {socket["name"]: links[socket["link"]] for socket in node["inputs"] if socket["link"] in links}
            graph.add(str(node["id"]), node["type"], **inputs)
        return graph

    def add(self, key: str, kind: str, /, **inputs: Any) -> Link:
        """Widgets that are not given take their defaults. Gives the node's first output."""
        self.nodes[key] = {
            "class_type": kind,
            "inputs": _widget_values(self.catalogue[kind]["input"], iter(())) | inputs,
        }
        return [key, 0]

    def find(self, *kinds: str) -> list[str]:
        return [key for key, node in self.nodes.items() if node["class_type"] in kinds]

    def inputs(self, key: str) -> dict[str, Any]:
        return self.nodes[key]["inputs"]

    def output_types(self, key: str) -> list[str]:
        return self.catalogue[self.nodes[key]["class_type"]]["output"]

    def consumers(self, link: Link) -> list[tuple[str, str]]:
        """The node and the input at each end of an output."""
        return [(key, name) for key in self.nodes for name, value in self.inputs(key).items() if value == link]

    def bypass(self, key: str) -> None:
        """Removes a node, and joins what each of its outputs fed to its first input of that type."""
        sources = [value for value in self.inputs(key).values() if isinstance(value, list)]
        for slot, kind in enumerate(self.output_types(key)):
            source = next((link for link in sources if self.output_types(link[0])[link[1]] == kind), None)
            for consumer, name in self.consumers([key, slot]):
                if source is None:
                    del self.inputs(consumer)[name]
                else:
                    self.inputs(consumer)[name] = list(source)
        del self.nodes[key]

    def keep_only(self, ends: Collection[str]) -> None:
        """Removes every node that these do not depend on."""
        needed, waiting = set(), list(ends)
        while waiting:
            key = waiting.pop()
            if key not in needed:
                needed.add(key)
                waiting += [value[0] for value in self.inputs(key).values() if isinstance(value, list)]
        self.nodes = {key: node for key, node in self.nodes.items() if key in needed}
