"""A template as its description builds it: groups of wired nodes, and what its note tells a person to do."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from .catalogue import MATCHING, Kinds, NodeKind
from .weights import Weights

ACTIVE, MUTED, BYPASSED = 0, 2, 4
OLDEST_COMFYUI = (0, 28)
NEWER_NODES = {"WanUni3CControlnetApply": (0, 29), "MiniMaxH3AddGuide": (0, 33), "MiniMaxH3FunControlNetApply": (0, 35)}


@dataclass(eq=False)
class PlacedNode:
    kind: NodeKind
    inputs: dict[str, Any]  # by name, a Wire, some Weights or a widget's value
    title: str | None
    mode: int = ACTIVE

    @property
    def wires(self) -> dict[str, Wire]:
        return {name: value for name, value in self.inputs.items() if isinstance(value, Wire)}

    @property
    def weights(self) -> list[Weights]:
        return [value for value in self.inputs.values() if isinstance(value, Weights)]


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
    def type(self) -> str:
        kind = list(self.node.kind.outputs.values())[self.slot]
        if kind != MATCHING:
            return kind
        return next(wire.type for name, wire in self.node.wires.items() if self.node.kind.sockets.get(name) == kind)


@dataclass
class Group:
    kinds: Kinds
    nodes: list[PlacedNode] = field(default_factory=list)

    def add(self, kind: str, title: str | None = None, /, **inputs: object) -> Wire:
        """Gives the node's first output. An input that is left out or None keeps its default."""
        if kind not in self.kinds:
            raise KeyError(f"{kind} is not recorded. Give the address of a running ComfyUI that has it.")
        known = self.kinds[kind]
        if unknown := {name.partition(".")[0] for name in inputs} - {*known.sockets, *known.widgets}:
            raise KeyError(
                f"{kind} has no input {', '.join(unknown)}. If that is new, give a running ComfyUI's address."
            )
        given = {name: value for name, value in inputs.items() if value is not None}
        self.nodes.append(PlacedNode(known, given, title))
        return Wire(self.nodes[-1])


@dataclass(frozen=True)
class Description:
    """`build` adds the nodes. Its name is the template's, and its docstring is the heading and opening of the note."""

    build: Callable[[Template], object]
    # The rest is for the manual's table.
    purpose: str
    model: str
    download: str


class Descriptions(list[Description]):
    def add(self, purpose: str, model: str, download: str) -> Callable[[Callable[[Template], object]], None]:
        return lambda build: self.append(Description(build, purpose, model, download))


class Template:
    def __init__(self, description: Description, kinds: Kinds) -> None:
        self.description, self.name = description, description.build.__name__
        self.heading, _, opening = (inspect.getdoc(description.build) or "").partition("\n\n")
        self.opening = " ".join(opening.split())
        self.groups: dict[str, Group] = {}  # from left to right
        self.steps: list[str] = []  # the note's numbered list
        self.tips: list[str] = []  # its paragraphs after that
        self.sampling_steps = ""  # for the manual's table
        self._kinds = kinds
        description.build(self)

    def __getitem__(self, title: str) -> Group:
        """The group of this title. A new one stands to the right of the others."""
        return self.groups.setdefault(title, Group(self._kinds))

    @property
    def nodes(self) -> Iterator[PlacedNode]:
        return (node for group in self.groups.values() for node in group.nodes)

    @property
    def weights(self) -> list[Weights]:
        return list(dict.fromkeys(weights for node in self.nodes for weights in node.weights))

    @property
    def comfyui(self) -> tuple[int, int]:
        """The oldest that has all its nodes, and reads all its weights."""
        needs = [NEWER_NODES.get(node.kind.name) for node in self.nodes] + [weights.since for weights in self.weights]
        return max([OLDEST_COMFYUI, *filter(None, needs)])
