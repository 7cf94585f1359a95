"""One node for each move. Its widgets, limits and tooltips are the move's own fields."""

from typing import Any, Literal, get_args, get_origin

from comfy_api.latest import io
from pydantic.fields import FieldInfo

from ..gtl_core import Shot, moves
from ..gtl_core.errors import validating
from .sockets import CATEGORY, PointSocket, ShotSocket, shot_input

TIMING = ("start", "end", "easing")
TARGET = ("distance", "subject", "point")
# Saved workflows store widgets by position, so a new one goes at the end of its line.
WIDGETS: dict[type[moves.Move], tuple[str, ...]] = {
    moves.Pan: ("degrees", *TIMING),
    moves.Tilt: ("degrees", *TIMING),
    moves.Roll: ("degrees", *TIMING),
    moves.Dolly: ("metres", *TIMING),
    moves.Truck: ("metres", *TIMING),
    moves.Pedestal: ("metres", *TIMING),
    moves.Crane: ("metres", *TARGET, *TIMING),
    moves.Orbit: ("degrees", *TARGET, *TIMING),
    moves.LookAt: (*TARGET, *TIMING),
    moves.Follow: ("subject",),
    moves.Carry: ("subject",),
    moves.Handheld: ("degrees", "metres", "frequency", "pattern"),
    moves.Zoom: ("focal_length", *TIMING),
    moves.DollyZoom: ("metres", *TARGET, *TIMING),
    moves.Focus: ("f_stop", *TARGET),
    moves.RackFocus: (*TARGET, *TIMING),
    moves.MoveSubject: ("subject", "right", "up", "away", "turn", "pitch", "bank", *TIMING),
}


def _input(name: str, field: FieldInfo) -> io.Input:
    if name == "point":
        return PointSocket.Input(name, optional=True, tooltip=field.description)
    common = {"default": field.default, "tooltip": field.description}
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


def _node(move: type[moves.Move], widgets: tuple[str, ...]) -> type[io.ComfyNode]:
    title = move.model_fields["kind"].default.replace("_", " ").title()

    class MoveNode(io.ComfyNode):
        @classmethod
        def define_schema(cls) -> io.Schema:
            return io.Schema(
                node_id=f"GTL{move.__name__}",
                display_name=f"GTL {title}",
                category=CATEGORY,
                description=move.__doc__,
                inputs=[shot_input(), *(_input(name, move.model_fields[name]) for name in widgets)],
                outputs=[ShotSocket.Output(display_name="shot")],
            )

        @classmethod
        def execute(cls, shot: Shot, **values: Any) -> io.NodeOutput:
            with validating(title):
                return io.NodeOutput(move(**values).apply(shot))

    return MoveNode


NODES = [_node(move, widgets) for move, widgets in WIDGETS.items()]
