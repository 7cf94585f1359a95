"""Wirings that run without an error and yet ignore the shot. No node can see them: it takes the whole graph."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ...gtl_core.notes import WarningNote

SHOT, MODEL = {"GTL_SHOT"}, {"MODEL", "GUIDER"}
ANY_TYPE = {"*", "COMFY_MATCHTYPE_V3"}  # of a switch, which passes on whatever it is given
# A node of the pack that gives only these shapes a shot or tells of it, and does not yet use it.
PREPARATION = {*SHOT, "GTL_SCENE", "GTL_POINT", "INT", "FLOAT", "STRING"}
STEERING_ROUTE = "image-to-video"  # how GTL Check Model's routes for steering end

Fault = tuple[str, WarningNote]  # with the id of the node concerned


@dataclass(frozen=True)
class WiredNode:
    kind: str
    inputs: Mapping[str, Any]
    outputs: tuple[str, ...]  # their types
    is_output: bool


class Wiring:
    """A graph in ComfyUI's API form. `classes` has each kind of node."""

    def __init__(self, prompt: Mapping[str, Any], classes: Mapping[str, Any]) -> None:
        self.nodes = {}
        for key, entry in prompt.items():
            if known := classes.get(entry.get("class_type")):
                outputs, is_output = tuple(map(str, known.RETURN_TYPES)), getattr(known, "OUTPUT_NODE", False)
                self.nodes[key] = WiredNode(entry["class_type"], entry.get("inputs", {}), outputs, is_output)
        self._links = [link for key in self.nodes for link in self._links_into(key)]
        self.running = self.before(key for key, node in self.nodes.items() if node.is_output)
        self.samplers = {key for key in self.running & self.given(MODEL) if _samples(self.nodes[key])}
        # The nodes that make something of a shot, and of those, the ones whose work a sampler gets.
        self.users = {key for key in self.running & self.given(SHOT) if _uses_its_shot(self.nodes[key])}
        self.idle_steers = self.of_kind("GTLSteer") - self.before(self.samplers, MODEL)
        self.directors = self.users & self.before(self.samplers) - self.idle_steers

    def _links_into(self, key: str) -> Iterator[tuple[str, str, str]]:
        """Each one's source, its target and its type. ComfyUI itself refuses one that leads nowhere."""
        for value in self.nodes[key].inputs.values():
            match value:
                case [str(source), int(slot)] if source in self.nodes and 0 <= slot < len(self.nodes[source].outputs):
                    yield source, key, self.nodes[source].outputs[slot]

    def source(self, key: str, name: str) -> str | None:
        """The node that is wired to this input, if one is."""
        match self.nodes[key].inputs.get(name):
            case [str(source), int()] if source in self.nodes:
                return source
        return None

    def takers(self, link: list[Any]) -> list[tuple[str, str]]:
        """The node and the input at each end of an output."""
        return [(key, name) for key, node in self.nodes.items() for name, value in node.inputs.items() if value == link]

    def of_kind(self, *kinds: str) -> set[str]:
        return {key for key, node in self.nodes.items() if node.kind in kinds}

    def given(self, types: Collection[str]) -> set[str]:
        """The nodes that a wire of one of these types leads to, directly or through switches."""
        given = {target for _, target, kind in self._links if kind in types}
        return _reached(given, [(source, target) for source, target, kind in self._links if kind in ANY_TYPE])

    def before(self, ends: Iterable[str], types: Collection[str] | None = None) -> set[str]:
        """These nodes, and those that lead to them along wires of these types, or of any."""
        return _reached(ends, [(target, source) for source, target in self._wires(types)])

    def after(self, starts: Iterable[str], types: Collection[str] | None = None) -> set[str]:
        return _reached(starts, self._wires(types))

    def _wires(self, types: Collection[str] | None) -> list[tuple[str, str]]:
        return [(source, target) for source, target, kind in self._links if not types or kind in {*types, *ANY_TYPE}]


def _reached(starts: Iterable[str], steps: Iterable[tuple[str, str]]) -> set[str]:
    onward = defaultdict(list)
    for start, end in steps:
        onward[start].append(end)
    reached, waiting = set(), list(starts)
    while waiting:
        if (key := waiting.pop()) not in reached:
            reached.add(key)
            waiting += onward[key]
    return reached


def _samples(node: WiredNode) -> bool:
    return bool({"LATENT", "IMAGE"} & {*node.outputs}) and "MODEL" not in node.outputs


def _uses_its_shot(node: WiredNode) -> bool:
    return node.is_output or not {*node.outputs} <= PREPARATION | ANY_TYPE


def faults(wiring: Wiring, bypassed_steers: Collection[str]) -> list[Fault]:
    """A bypassed node is no part of the graph that runs, so only a workflow can tell of one."""
    return [*_unsteered(wiring, bypassed_steers), *_moves_left_out(wiring)]


def _unsteered(wiring: Wiring, bypassed_steers: Collection[str]) -> Iterator[Fault]:
    concerned: Collection[str] = wiring.idle_steers
    if not concerned and not wiring.directors:
        checks = wiring.of_kind("GTLCheckModel") & wiring.running
        for_steering = [key for key in checks if str(wiring.nodes[key].inputs.get("route")).endswith(STEERING_ROUTE)]
        concerned = bypassed_steers or for_steering
    warning = WarningNote(
        "The sampler's model does not come through GTL Steer, so the take will not follow the shot. "
        "Turn GTL Steer on, and connect its model to the first sampler."
    )
    return ((key, warning) for key in sorted(concerned) if wiring.samplers)


def _moves_left_out(wiring: Wiring) -> Iterator[Fault]:
    """Where a model films the shot, a move that reaches only the previz is left out too."""
    previzes = wiring.of_kind("GTLRenderTake", "GTLReproject") - wiring.directors if wiring.directors else set()
    filmed = wiring.before(wiring.users - previzes, SHOT)
    warning = WarningNote(
        "The take will not have this move, because the shot is taken from before it. "
        "Connect the last move's shot to the nodes that film it, or mute this one.",
        about="shot",
    )
    for key in sorted(wiring.after(filmed, SHOT) - filmed):
        if {*wiring.nodes[key].outputs} == SHOT:
            yield key, warning
