"""A template in the form in which ComfyUI's front end saves a workflow."""

from typing import Any

from .catalogue import GROWING, MATCHING
from .layout import Bounds, is_folded, laid_out, note_bounds
from .manual import note
from .template import PlacedNode, Template, Wire
from .weights import Weights

Saved = dict[str, Any]

GREEN, AMBER, BLUE = "#4b8a5a", "#b58b2a", "#3f789e"
# Green is for what a person gives and gets, amber for the direction, and blue for what can be left alone.
COLORS = dict.fromkeys(("Start here", "Previz", "Take", "Conditions", "Score"), GREEN) | {"Shot": AMBER}
OPENING_VIEW = {"scale": 1, "x": 90, "y": 105}  # for `web/template_view.js`


class Links:
    def __init__(self, ids: dict[PlacedNode, int]) -> None:
        self._ids = ids
        self.saved: list[list[Any]] = []

    def add(self, wire: Wire, node: PlacedNode, slot: int) -> int:
        self.saved.append([len(self.saved) + 1, self._ids[wire.node], wire.slot, self._ids[node], slot, wire.type])
        return len(self.saved)

    def leaving(self, wire: Wire) -> list[int]:
        return [link[0] for link in self.saved if link[1:3] == [self._ids[wire.node], wire.slot]]


def workflow_of(template: Template) -> Saved:
    layout = laid_out(template)
    ids = {node: number for number, node in enumerate(template.nodes, 2)}  # the note is the first
    links = Links(ids)
    inputs = {node: _inputs(node, links) for node in ids}
    nodes = [_note(note(template))]
    nodes += [_node(node, number, layout.nodes[node], inputs[node], links) for node, number in ids.items()]
    groups = [
        {"id": number, "title": title, "bounding": bounds, "color": COLORS.get(title, BLUE), "flags": {}}
        for number, (title, bounds) in enumerate(layout.groups.items(), 1)
    ]
    view = {"scale": OPENING_VIEW["scale"], "offset": [OPENING_VIEW["x"], OPENING_VIEW["y"]]}
    return {
        "last_node_id": len(nodes),
        "last_link_id": len(links.saved),
        "nodes": nodes,
        "links": links.saved,
        "groups": groups,
        "config": {},
        "extra": {"ds": view, "gtl_opening_view": OPENING_VIEW},
        "version": 0.4,
    }


def _placed(number: int, kind: str, bounds: Bounds) -> Saved:
    return {"id": number, "type": kind, "pos": bounds[:2], "size": bounds[2:], "flags": {}, "order": number - 1}


def _note(text: str) -> Saved:
    blank: Saved = {"mode": 0, "inputs": [], "outputs": [], "properties": {}, "color": "#432", "bgcolor": "#653"}
    return _placed(1, "MarkdownNote", note_bounds(text)) | blank | {"title": "Read me", "widgets_values": [text]}


def _node(node: PlacedNode, number: int, bounds: Bounds, inputs: list[Saved], links: Links) -> Saved:
    wires = [Wire(node, slot) for slot in range(len(node.kind.outputs))]
    outputs = [
        {"name": name, "type": wire.type, "links": links.leaving(wire) or None}
        for name, wire in zip(node.kind.outputs, wires, strict=True)
    ]
    # The front end offers to download these when they are missing.
    models = [{"name": file.name, "url": file.url, "directory": file.folder} for file in node.weights]
    saved = _placed(number, node.kind.name, bounds) | {"mode": node.mode, "inputs": inputs, "outputs": outputs}
    saved["properties"] = {"Node name for S&R": node.kind.name} | ({"models": models} if models else {})
    saved["widgets_values"] = [_value(node.inputs.get(name), each.default) for name, each in node.kind.widgets.items()]
    saved["flags"] = {"collapsed": True} if is_folded(node) else {}
    return saved | ({"title": node.title} if node.title else {})


def _value(given: Any, default: Any) -> Any:
    if isinstance(given, Weights):
        return given.name
    return default if given is None or isinstance(given, Wire) else given


def _inputs(node: PlacedNode, links: Links) -> list[Saved]:
    """Every socket, and then those widgets that are wired."""
    wires = node.wires
    inputs: list[Saved] = []
    for name, kind in node.kind.sockets.items():
        if kind == GROWING:
            grown = [each for each in wires if each.startswith(f"{name}.")]
            inputs += [{"name": each, "label": each.partition(".")[2], "type": wires[each].type} for each in grown]
        else:
            inputs.append({"name": name, "type": wires[name].type if kind == MATCHING else kind})
    for name, widget in node.kind.widgets.items():
        if name in wires:
            inputs.append({"name": name, "type": widget.type, "widget": {"name": name}})
    return [
        each | {"link": links.add(wires[each["name"]], node, slot) if each["name"] in wires else None}
        for slot, each in enumerate(inputs)
    ]
