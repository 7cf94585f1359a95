"""Moves in film terms and real units. Each is a record in a shot file and a function from Shot to Shot."""

from typing import Annotated, get_args

from pydantic import Field

from .around import Crane, Orbit
from .base import Move
from .focus import Focus, RackFocus
from .follow import Carry, Follow
from .handheld import Handheld
from .source import Retime, Stabilise
from .subject import MoveSubject
from .travel import Dolly, Pedestal, Truck
from .turn import LookAt, Pan, Roll, Tilt
from .zoom import DollyZoom, Zoom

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
