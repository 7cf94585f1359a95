"""Moves in film terms and real units. Each is a record in a shot file and a function from Shot to Shot."""

from typing import Annotated, get_args

from pydantic import Field

from .base import Move
from .camera import Crane, Dolly, Handheld, LookAt, Orbit, Pan, Pedestal, Roll, Tilt, Truck
from .lens import DollyZoom, Focus, RackFocus, Zoom
from .source import Retime, Stabilise
from .subject import Carry, Follow, MoveSubject

AnyMove = Annotated[
    Pan
    | Tilt
    | Roll
    | Dolly
    | Truck
    | Pedestal
    | Crane
    | Orbit
    | LookAt
    | Follow
    | Carry
    | Handheld
    | Zoom
    | DollyZoom
    | Focus
    | RackFocus
    | MoveSubject
    | Stabilise
    | Retime,
    Field(discriminator="kind"),
]

__all__ = ["AnyMove", "Move", *(move.__name__ for move in get_args(get_args(AnyMove)[0]))]
