"""One node for each move. Its widgets, limits and tooltips are the move's own fields."""

from collections.abc import Iterator
from typing import Any, Literal, get_args, get_origin

import numpy as np
from comfy_api.latest import io
from pydantic.fields import FieldInfo

from ...gtl_core import Shot, moves
from ...gtl_core.errors import validating
from ...gtl_core.notes import Note
from ...gtl_core.shot.chain import chain_of, with_move
from ...gtl_core.shot.moves.base import Aimed, Timed
from ..runtime.feedback import output
from ..runtime.node import Node
from ..runtime.sockets import PointSocket, ShotSocket, shot_input

# Prompts that were saved without these still run.
OPTIONAL: dict[type[moves.Move], tuple[str, ...]] = {
    moves.Focus: tuple(Timed.model_fields),
    moves.Stabilise: ("crop", "distance"),
}
# A preset's name is left to the Director, so that it is found first.
SEARCH_ALIASES: dict[type[moves.Move], list[str]] = {
    moves.Pan: ["turn camera", "yaw"],
    moves.Tilt: ["look up", "look down", "pitch"],
    moves.Roll: ["canted", "barrel roll", "rotate camera"],
    moves.Dolly: ["pull back", "move forward", "move back", "track in", "fly through"],
    moves.Truck: ["slide", "slider", "crab", "move left", "move right", "sideways"],
    moves.Pedestal: ["boom", "move up", "move down", "raise camera", "lower camera"],
    moves.Crane: ["jib", "boom up", "boom down", "drone", "rise"],
    moves.Orbit: ["arc", "circle", "turntable", "rotate around", "360"],
    moves.LookAt: ["aim", "point at", "centre", "center", "track target"],
    moves.Follow: ["tracking shot", "chase", "steadicam", "lead"],
    moves.Carry: ["snorricam", "body mount", "car mount", "selfie", "attach to camera"],
    moves.Handheld: ["shake", "shaky cam", "wobble", "sway", "documentary"],
    moves.Zoom: ["focal length"],
    moves.DollyZoom: ["vertigo", "hitchcock", "zolly", "contra zoom"],
    moves.Focus: ["depth of field", "dof", "aperture", "f-stop", "bokeh", "blur background", "follow focus"],
    moves.RackFocus: ["focus pull", "pull focus", "shift focus", "refocus"],
    moves.MoveSubject: ["walk", "blocking", "move object", "animate", "trajectory"],
    moves.Stabilise: ["stabilize", "steady", "smooth camera", "remove shake", "lock off"],
    moves.Retime: ["slow motion", "freeze", "reverse", "speed ramp", "time remap"],
}


def _input(name: str, field: FieldInfo, optional: bool) -> io.Input:
    if name == "point":
        return PointSocket.Input(name, optional=True, tooltip=field.description)
    common = {"default": field.default, "tooltip": field.description, "optional": optional}
    if get_origin(field.annotation) is Literal:
        return io.Combo.Input(name, options=list(get_args(field.annotation)), **common)
    if field.annotation is str:
        return io.String.Input(name, **common)
    least, greatest = (
        next(getattr(rule, end) for rule in field.metadata if hasattr(rule, end)) for end in ("ge", "le")
    )
    if field.annotation is int:
        return io.Int.Input(name, min=least, max=greatest, **common)
    return io.Float.Input(name, min=least, max=greatest, step=0.01, **common)


def _what_it_did(move: moves.Move, before: Shot, after: Shot) -> Iterator[str]:
    if isinstance(move, Aimed) and move.subject and move.point is not None:
        yield f"The target is {move.subject!r}, in place of the point."
    elif isinstance(move, Aimed) and move.has_named_target and "distance" in move.model_dump(exclude_defaults=True):
        yield f"The target is {repr(move.subject) if move.subject else 'the point'}, in place of the distance."
    if isinstance(move, moves.Stabilise) and not np.ptp(chain_of(before).base.camera_to_world, axis=0).any():
        yield "The camera that the chain starts from already stands still."
    first, last = after.source_times.min(), after.source_times.max()
    if isinstance(move, moves.Retime) and last - first <= 0.995:
        yield f"The shot shows the video from {first:.0%} to {last:.0%} of its length."
    # A later node may settle these, so they become warnings or a stop only where the shot is filmed.
    known, now = ([chain.problem, *map(str, chain.warnings)] for chain in map(chain_of, (before, after)))
    yield from (f"So far: {text}" for text in now if text and text not in known)


def _node(move: type[moves.Move]) -> type[Node]:
    # Saved workflows store widgets by position: the move's own, then its target, then its timing.
    shared = [name for base in (Aimed, Timed) if issubclass(move, base) for name in base.model_fields]
    widgets = [*(name for name in move.model_fields if name not in ("kind", *shared)), *shared]
    optional = OPTIONAL.get(move, ())

    class MoveNode(Node):
        __doc__, title, aliases = move.__doc__, move.title(), SEARCH_ALIASES[move]
        inputs = (shot_input(), *(_input(name, move.model_fields[name], name in optional) for name in widgets))
        outputs = (ShotSocket.Output(display_name="shot"),)

        @classmethod
        def execute(cls, shot: Shot, **values: Any) -> io.NodeOutput:
            with validating(cls.title):
                step = move(**values)
            moved = with_move(shot, step)
            return output(moved, notes=[Note(text) for text in _what_it_did(step, shot, moved)])

    return MoveNode


MOVE_NODES = [_node(move) for move in SEARCH_ALIASES]
