"""Templates and blueprints in the form in which ComfyUI's front end saves a workflow."""

from collections.abc import Iterator
from itertools import count
from typing import Any, NamedTuple

from gtl_training.trial.graph import INPUTS_ID, OUTPUTS_ID

from .catalogue import GROWING, MATCHING, SEED_CONTROL
from .graph import ACTIVE, Blueprint, Graph, PlacedNode, Template, Wire
from .layout import GAP, SOCKET, Bounds, is_folded, laid_out, note_bounds, size_of
from .manual import note, summary

Saved = dict[str, Any]

END_WIDTH = 140  # px, of the lists of a subgraph's inputs and outputs
# What App mode shows of these kinds. Of a subgraph, it shows the whole face.
APP_WIDGETS = {"LoadImage": ("image",), "LoadVideo": ("file",), "GTLDirector": ("move", "marks", "amount", "seconds")}
APP_OUTPUTS = ("SaveVideo", "PreviewImage")


class Link(NamedTuple):
    id: int
    origin_id: int
    origin_slot: int
    target_id: int
    target_slot: int
    type: str


class Writer:
    """Writes one file, in which no two nodes and no two links have the same number."""

    def __init__(self) -> None:
        self.ids: dict[PlacedNode, int] = {}
        self._numbers: Iterator[int] = count(1)

    def file(self, places: dict[PlacedNode, Bounds], extra: Saved, *notes: Saved) -> Saved:
        blueprints = [node.inside for node in places if node.inside]
        for node in (*places, *(node for blueprint in blueprints for node in blueprint.nodes)):
            self.ids[node] = len(self.ids) + 2  # the note is the first
        nodes, links = self._nodes(places, {})
        subgraphs = [self._subgraph(blueprint) for blueprint in blueprints]
        last = {"last_node_id": max(self.ids.values()), "last_link_id": next(self._numbers) - 1}
        for subgraph in subgraphs:
            subgraph["state"] |= {"lastNodeId": last["last_node_id"], "lastLinkId": last["last_link_id"]}
        saved = last | {"nodes": [*notes, *nodes], "links": links, "groups": []}
        definitions = {"definitions": {"subgraphs": subgraphs}} if subgraphs else {}
        return saved | definitions | {"config": {}, "extra": extra, "version": 0.4}

    def _subgraph(self, blueprint: Blueprint) -> Saved:
        self.ids[blueprint.face] = INPUTS_ID
        layout = laid_out(blueprint)
        nodes, links = self._nodes(layout.nodes, blueprint.outputs)

        def ports(wires: dict[str, Wire], end: str, number: int) -> list[Saved]:
            at_end = [link for link in links if getattr(link, f"{end}_id") == number]
            return [
                {"id": blueprint.id_of(f"{end}/{name}"), "name": name, "type": wire.type}
                | {"linkIds": [link.id for link in at_end if getattr(link, f"{end}_slot") == slot]}
                for slot, (name, wire) in enumerate(wires.items())
            ]

        inputs = Wire(blueprint.face).named(*blueprint.kind.sockets, *blueprint.kind.widgets)
        assert list(inputs) == list(blueprint.face.kind.outputs), f"{blueprint.name} is given a socket after a widget"
        right = max(bounds.x + bounds.width for bounds in layout.groups.values())
        return {
            "id": blueprint.id_of(),
            "version": 1,
            "state": {"lastGroupId": len(layout.groups), "lastRerouteId": 0},
            "revision": 0,
            "config": {},
            "name": blueprint.title,
            "category": "GTL",
            "description": summary(blueprint),
            "inputNode": {
                "id": INPUTS_ID,
                "bounding": (-END_WIDTH - 2 * GAP, 0, END_WIDTH, SOCKET * (len(inputs) + 2)),
            },
            "outputNode": {"id": OUTPUTS_ID, "bounding": (right + 2 * GAP, 0, END_WIDTH, SOCKET * 5)},
            "inputs": ports(inputs, "origin", INPUTS_ID),
            "outputs": ports(blueprint.outputs, "target", OUTPUTS_ID),
            "widgets": [],
            "nodes": nodes,
            "groups": [
                {"id": number, "title": title, "bounding": bounds, "color": "#3f789e", "flags": {}}
                for number, (title, bounds) in enumerate(layout.groups.items(), 1)
            ],
            "links": [link._asdict() for link in links],
            "extra": {},
        }

    def _nodes(self, places: dict[PlacedNode, Bounds], outputs: dict[str, Wire]) -> tuple[list[Saved], list[Link]]:
        links: list[Link] = []

        def linked(wire: Wire | None, target: int, slot: int) -> int | None:
            if wire is None:
                return None
            links.append(Link(next(self._numbers), self.ids[wire.node], wire.slot, target, slot, wire.type))
            return links[-1].id

        inputs = {
            node: [
                each | {"link": linked(node.wires.get(each["name"]), self.ids[node], slot)}
                for slot, each in enumerate(_inputs(node))
            ]
            for node in places
        }
        for slot, wire in enumerate(outputs.values()):
            linked(wire, OUTPUTS_ID, slot)
        return [self._node(node, bounds, inputs[node], links) for node, bounds in places.items()], links

    def _node(self, node: PlacedNode, bounds: Bounds, inputs: list[Saved], links: list[Link]) -> Saved:
        leaving = [link for link in links if link.origin_id == self.ids[node]]
        outputs = [
            {"name": name, "type": Wire(node, slot).type}
            | {"links": [link.id for link in leaving if link.origin_slot == slot] or None}
            for slot, name in enumerate(node.kind.outputs)
        ]
        saved = _placed(self.ids[node], node.kind.name, bounds)
        saved |= {"mode": node.mode, "inputs": inputs, "outputs": outputs}
        if node.inside:  # the face's values are kept in the widgets that it shows
            saved |= {"properties": {"proxyWidgets": self._shown(node.inside)}, "widgets_values": []}
        else:  # the front end offers to download these files when they are missing
            models = [{"name": file.name, "url": file.url, "directory": file.folder} for file in node.weights]
            saved["properties"] = {"Node name for S&R": node.kind.name} | ({"models": models} if models else {})
            saved["widgets_values"] = [node.value(name) for name in node.kind.widgets]
        saved["flags"] = {"collapsed": True} if is_folded(node) else {}
        return saved | ({"title": node.title} if node.title else {})

    def _shown(self, blueprint: Blueprint) -> list[tuple[str, str]]:
        """The node and the widget behind each widget of the face."""
        takers = {wire: (str(self.ids[node]), name) for node in blueprint.nodes for name, wire in node.wires.items()}
        return [takers[Wire(blueprint.face)[name]] for name in blueprint.kind.widgets]

    def app(self, graph: Graph) -> Saved:
        live = [node for node in graph.nodes if node.mode == ACTIVE]
        inputs = [
            (str(self.ids[node]), name)
            for node in live
            for name in (node.kind.widgets if node.inside else APP_WIDGETS.get(node.kind.name, ()))
        ]
        return {"inputs": inputs, "outputs": [str(self.ids[node]) for node in live if node.kind.name in APP_OUTPUTS]}


def template_file(template: Template) -> Saved:
    layout, text, writer = laid_out(template), note(template), Writer()
    saved_note = _placed(1, "MarkdownNote", note_bounds(text, layout)) | {"mode": 0, "inputs": [], "outputs": []}
    saved_note |= {"properties": {}, "color": "#432", "bgcolor": "#653", "title": "Read me", "widgets_values": [text]}
    saved = writer.file(layout.nodes, {"ds": {"scale": 0.85, "offset": [90, 60]}}, saved_note)
    saved["extra"]["linearData"] = writer.app(template)
    return saved


def blueprint_file(blueprint: Blueprint) -> Saved:
    node = PlacedNode(blueprint.kind, {}, None, inside=blueprint)
    route = {"name": blueprint.name, "format": blueprint.trial_format}
    extra = {} if blueprint.trial_format is None else {"gtl_trial": route}
    return Writer().file({node: Bounds(0, 0, *size_of(node))}, extra)


def _placed(number: int, kind: str, bounds: Bounds) -> Saved:
    return {"id": number, "type": kind, "pos": bounds[:2], "size": bounds[2:], "flags": {}, "order": number - 1}


def _inputs(node: PlacedNode) -> list[Saved]:
    """Every socket, and then the widgets up to the last that is wired. A subgraph lists all of its face.

    ComfyUI 0.28 finds a link's end in a blueprint by its number alone, so none before it may be left out.
    """
    wires = node.wires
    inputs: list[Saved] = []
    for name, kind in node.kind.sockets.items():
        if kind == GROWING:
            grown = [each for each in wires if each.startswith(f"{name}.")]
            inputs += [{"name": each, "label": each.partition(".")[2], "type": wires[each].type} for each in grown]
        else:
            inputs.append({"name": name, "type": wires[name].type if kind == MATCHING else kind})
    names = [name for name in node.kind.widgets if name != SEED_CONTROL]
    while names and not node.inside and names[-1] not in wires:
        names.pop()
    return inputs + [{"name": name, "type": node.kind.widgets[name].type, "widget": {"name": name}} for name in names]
