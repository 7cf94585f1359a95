"""Warnings for moves that no order can honour."""

from collections.abc import Iterator, Sequence

import numpy as np

from ...notes import WarningNote
from ..model import Shot
from .base import Aimed, Move
from .camera import Crane, LookAt, Orbit
from .lens import DollyZoom, Focus, RackFocus, Zoom
from .order import pushes_in_during
from .source import Retime
from .subject import Carry, Follow

STILL = 1e-9  # m, or of a rotation matrix's entries


def conflicts(move: Move, shot: Shot, earlier: Sequence[Move]) -> list[WarningNote]:
    """What is lost when `move` is applied to `shot`, which the `earlier` moves made."""
    sentences = [*_with_the_shot(move, shot, earlier), *(text for other in earlier for text in _between(other, move))]
    return [WarningNote(sentence) for sentence in sentences]


def depends_on(fixed: Move, move: Move) -> bool:
    """Whether `fixed` would have come out otherwise, had it seen `move`."""
    if move.department == "subject":
        return getattr(fixed, "subject", None) == getattr(move, "subject", "")
    if fixed.department == "focus" and move.department == "camera":
        return isinstance(fixed, Aimed) and fixed.has_named_target and not isinstance(move, Zoom)
    return True


def _changes(track: np.ndarray) -> bool:
    return bool(np.ptp(track, axis=0).max() > STILL)


def _with_the_shot(move: Move, shot: Shot, earlier: Sequence[Move]) -> Iterator[str]:
    if isinstance(move, Retime):
        times = move.times(shot)
        if (past_the_end := times > 1 + STILL).any():
            yield (
                f"The video runs out in frame {past_the_end.argmax()}, and holds its last picture from there. "
                "Lower Retime's speed or offset."
            )
        if move.offset and times[0] > move.offset + STILL:
            yield (
                f"Retime begins {times[0]:.0%} into the video and not {move.offset:.0%}, for room to reverse. "
                "Raise its offset, or shorten its span."
            )
    if isinstance(move, Follow):
        if not _changes(shot.subject(move.subject).centres):
            yield f"Follow has nothing to follow: {move.subject!r} stands still. Add a Move Subject for it."
        # Follow keeps an arc's turn, and with it the arc.
        on_an_arc = any(isinstance(other, Orbit | Crane) for other in earlier)
        if _changes(shot.camera_to_world[:, :3, 3]) and not on_an_arc:
            yield (
                f"Follow replaces the camera's own path with that of {move.subject!r}. Remove the camera's keys or "
                "the other Follow, or use Look At to turn after the subject from that path."
            )
    if isinstance(move, Carry):
        if not _changes(shot.camera_to_world):
            yield (
                f"Carry has nowhere to take {move.subject!r}: the camera stands still. "
                "Add a camera move, or put Carry after the moves that aim at this subject."
            )
        if _changes(shot.subject(move.subject).object_to_world):
            yield f"Carry replaces the path that {move.subject!r} had. Remove Carry, or the subject's own move."


def _between(other: Move, move: Move) -> Iterator[str]:
    if pushes_in_during(move, other):
        yield (
            f"{move.title()} runs straight while {other.title()} turns the camera, so the target slides across the "
            f"frame. Put {other.title()} after {move.title()}."
        )
    if isinstance(other, Follow) and isinstance(move, Orbit | Crane | DollyZoom) and not move.has_named_target:
        yield (
            f"{move.title()} holds a fixed point {move.distance:g} m ahead, which Follow leaves behind. "
            f"Set its subject to {other.subject!r}."
        )
    if _replaces(move, other):
        yield f"One {move.title()} replaces another that has the same start and end. Remove one, or time them apart."


def _replaces(move: Move, other: Move) -> bool:
    if not isinstance(move, Zoom | LookAt | Focus | RackFocus) or not isinstance(other, type(move)):
        return False
    return (move.start, move.end) == (other.start, other.end)
