"""Templates and blueprints as their descriptions build them: groups of wired nodes, and what to tell a person."""

from __future__ import annotations

import inspect
import uuid
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from .catalogue import MATCHING, TEXT_BOX, Kinds, NodeKind, Widget
from .weights import Weights

ACTIVE, BYPASSED = 0, 4
FACE = "face"  # the kind of the node whose outputs are a subgraph's inputs
OLDEST_COMFYUI = (0, 28)
NEWER_NODES = {"WanUni3CControlnetApply": (0, 29), "MiniMaxH3AddGuide": (0, 33), "MiniMaxH3FunControlNetApply": (0, 35)}


@dataclass(eq=False)
class PlacedNode:
    kind: NodeKind
    inputs: dict[str, Any]  # by name, a Wire, some Weights or a widget's value
    title: str | None
    mode: int = ACTIVE
    inside: Blueprint | None = None  # of a subgraph's node
    is_folded: bool = False

    @property
    def wires(self) -> dict[str, Wire]:
        return {name: value for name, value in self.inputs.items() if isinstance(value, Wire)}

    @property
    def weights(self) -> list[Weights]:
        return [value for value in self.inputs.values() if isinstance(value, Weights)]

    def value(self, widget: str) -> Any:
        """As a workflow stores it. A widget that is shown on a subgraph's face keeps that one's value."""
        given = self.inputs.get(widget)
        if isinstance(given, Wire):
            shown = given.node.kind.widgets.get(given.name) if given.node.kind.name == FACE else None
            given = shown and shown.default
        if isinstance(given, Weights):
            return given.name
        return self.kind.widgets[widget].default if given is None else given


@dataclass(frozen=True)
class Wire:
    """One output of a node. `wire["mask"]` is another of the same node."""

    node: PlacedNode
    slot: int = 0

    def __getitem__(self, name: str) -> Wire:
        if name not in self.node.kind.outputs:
            raise KeyError(f"{self.node.kind.name} has no output {name}. It has {', '.join(self.node.kind.outputs)}.")
        return Wire(self.node, list(self.node.kind.outputs).index(name))

    def turned(self, mode: int) -> Wire:
        self.node.mode = mode
        return self

    def named(self, *names: str) -> dict[str, Wire]:
        """For a node whose inputs are named as these outputs are."""
        return {name: self[name] for name in names}

    @property
    def name(self) -> str:
        return list(self.node.kind.outputs)[self.slot]

    @property
    def type(self) -> str:
        kind = list(self.node.kind.outputs.values())[self.slot]
        if kind != MATCHING:
            return kind
        return next(wire.type for name, wire in self.node.wires.items() if self.node.kind.sockets.get(name) == kind)


@dataclass
class Group:
    kinds: Kinds
    nodes: list[PlacedNode] = field(default_factory=list)

    def add(self, kind: str | Description, title: str | None = None, /, **inputs: object) -> Wire:
        """A node, or a blueprint's subgraph. Gives its first output. An input that is None keeps its default."""
        if isinstance(kind, str) and kind not in self.kinds:
            raise KeyError(f"{kind} is not recorded. Give the address of a running ComfyUI that has it.")
        inside = None if isinstance(kind, str) else Blueprint(kind, self.kinds)
        known = inside.kind if inside else self.kinds[str(kind)]
        if unknown := {name.partition(".")[0] for name in inputs} - {*known.sockets, *known.widgets}:
            raise KeyError(
                f"{kind} has no input {', '.join(unknown)}. If that is new, give a running ComfyUI's address."
            )
        given = {name: value for name, value in inputs.items() if value is not None}
        self.nodes.append(PlacedNode(known, given, title, inside=inside))
        return Wire(self.nodes[-1])


@dataclass(frozen=True)
class Description:
    """`build` adds the nodes. Its docstring is a heading, and then what it is for."""

    build: Callable[[Any], object]
    facts: tuple[str, ...]  # for the manual's table


class Descriptions(list[Description]):
    def add(self, *facts: str) -> Callable[[Callable[[Any], object]], Description]:
        def added(build: Callable[[Any], object]) -> Description:
            self.append(Description(build, facts))
            return self[-1]

        return added


class Graph:
    def __init__(self, description: Description, kinds: Kinds) -> None:
        self.name, self.facts = description.build.__name__, description.facts
        self.heading, _, opening = (inspect.getdoc(description.build) or "").partition("\n\n")
        self.opening = " ".join(opening.split())
        self.groups: dict[str, Group] = {}  # from left to right
        self._kinds = kinds
        description.build(self)

    def __getitem__(self, title: str) -> Group:
        """The group of this title. A new one stands to the right of the others."""
        return self.groups.setdefault(title, Group(self._kinds))

    @property
    def nodes(self) -> Iterator[PlacedNode]:
        return (node for group in self.groups.values() for node in group.nodes)

    @property
    def blueprints(self) -> list[Blueprint]:
        return [node.inside for node in self.nodes if node.inside]

    @property
    def all_nodes(self) -> list[PlacedNode]:
        """With those in its subgraphs."""
        return [node for graph in (self, *self.blueprints) for node in graph.nodes]

    @property
    def weights(self) -> list[Weights]:
        return list(dict.fromkeys(weights for node in self.all_nodes for weights in node.weights))

    @property
    def comfyui(self) -> tuple[int, int]:
        """The oldest that has all its nodes, and reads all its weights."""
        needs = [NEWER_NODES.get(node.kind.name) for node in self.all_nodes] + [file.since for file in self.weights]
        return max([OLDEST_COMFYUI, *filter(None, needs)])


class Template(Graph):
    def __init__(self, description: Description, kinds: Kinds) -> None:
        self.steps: list[str] = []  # the note's numbered list
        self.tips: list[str] = []  # its paragraphs after that
        super().__init__(description, kinds)


class Blueprint(Graph):
    """A subgraph. Templates hold copies of it, and a search for nodes finds it by its title."""

    def __init__(self, description: Description, kinds: Kinds) -> None:
        self.face = PlacedNode(NodeKind(FACE, {}, {}, {}), {}, None)
        self.outputs: dict[str, Wire] = {}
        self.steps = ""  # of sampling, for the manual's table
        self.trial_format: Mapping[str, float] | None = None  # GTL Shot's widgets, if `gtl trial` films through it
        super().__init__(description, kinds)
        self.title = f"GTL {self.heading}"

    def given(self, name: str, kind: str, default: Any = None) -> Wire:
        """One of its inputs. With a default, it is a widget on its face, and must be wired to one widget inside."""
        self.face.kind.outputs[name] = kind
        if default is not None:
            widget = Widget(kind, default)
            self.face.kind.widgets[name] = widget._replace(height=3 * TEXT_BOX) if kind == "STRING" else widget
        return Wire(self.face)[name]

    def id_of(self, part: str = "") -> str:
        return str(uuid.uuid5(uuid.NAMESPACE_OID, f"gtl/{self.name}/{part}"))

    @property
    def kind(self) -> NodeKind:
        widgets = self.face.kind.widgets
        sockets = {name: kind for name, kind in self.face.kind.outputs.items() if name not in widgets}
        return NodeKind(self.id_of(), sockets, widgets, {name: wire.type for name, wire in self.outputs.items()})
