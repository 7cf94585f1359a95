"""The order in which moves give what was meant, whatever order they were written in.

A source video is steadied and retimed first, since every other move goes on top of it. Subjects move next, since the
camera may aim at them, and focus comes last, since it measures from the camera.
Camera moves keep their written order, but for the pairs below that spoil each other.
"""

from collections.abc import Sequence

from .base import Aimed, Move, Timed
from .camera import Crane, Dolly, Handheld, LookAt, Orbit, Pan, Roll, Tilt, Travel
from .lens import DollyZoom, Focus, Zoom
from .source import Retime
from .subject import Carry, Follow


def in_order(moves: Sequence[Move]) -> list[Move]:
    # Stabilise works in the video's own time. Each Retime must come before those that start later, or it shifts them.
    source = [move for move in moves if move.department == "source"]
    source.sort(key=lambda move: move.start if isinstance(move, Retime) else -1)
    subjects = [move for move in moves if move.department == "subject"]
    camera: list[Move] = []
    for move in moves:
        if move.department == "camera":
            camera = _with_camera_move(camera, move)
    return [*source, *subjects, *camera, *_focus_in_order([move for move in moves if move.department == "focus"])]


def overlap(one: Timed, other: Timed) -> bool:
    return one.start < other.end and other.start < one.end


def subject_of(move: Move) -> str:
    """The name of the subject that the move concerns, or an empty one."""
    return getattr(move, "subject", "")


def pushes_in_during(move: Move, arc: Move) -> bool:
    """Whether `move` runs along the lens while `arc` turns it. Only a track laid before the arc turns with it."""
    return isinstance(move, Dolly | DollyZoom) and isinstance(arc, Orbit | Crane) and overlap(move, arc)


def aims_elsewhere(move: Move, look: LookAt) -> bool:
    """Whether the move names a target of its own that is not the Look At's."""
    if not isinstance(move, Aimed) or not move.has_named_target:
        return False
    return (move.subject or move.point) != (look.subject or look.point)


def _focus_in_order(moves: list[Move]) -> list[Move]:
    """By time, after the first Focus, which the others start from."""
    opening = next((move for move in moves if isinstance(move, Focus)), None)
    return sorted(moves, key=lambda move: (move is not opening, getattr(move, "start", 0), not isinstance(move, Focus)))


def _with_camera_move(ordered: list[Move], move: Move) -> list[Move]:
    undone = [other for other in ordered if _undoes(move, other)]
    result = [other for other in ordered if not _undoes(move, other)]
    earliest = max((index + 1 for index, other in enumerate(result) if _waits_for(move, other)), default=0)
    places = (index for index in range(earliest, len(result)) if _goes_before(move, result[index]))
    result.insert(next(places, len(result)), move)
    for other in undone:
        result = _with_camera_move(result, other)
    return result


def _undoes(move: Move, other: Move) -> bool:
    """Whether `move` sets outright what `other` only adds to, and so would wipe it out by coming later."""
    if isinstance(move, Follow):
        circles_it = isinstance(other, Orbit | Crane) and other.subject == move.subject
        return circles_it or isinstance(other, Travel | DollyZoom | LookAt | Handheld)
    if isinstance(move, LookAt):
        return isinstance(other, Handheld)
    return isinstance(move, Zoom) and isinstance(other, DollyZoom) and overlap(move, other)


def _waits_for(move: Move, other: Move) -> bool:
    """Whether `move` may not be taken back past `other`."""
    if isinstance(other, Carry):
        return subject_of(move) == other.subject
    if isinstance(other, LookAt) and isinstance(move, Timed) and move.end > other.start:
        return aims_elsewhere(move, other)
    return _undoes(other, move)


def _goes_before(move: Move, other: Move) -> bool:
    """Whether `other` must see what `move` does."""
    if isinstance(other, Carry):
        return not isinstance(move, Carry)
    if not isinstance(move, Timed) or not isinstance(other, Timed):
        return False
    if move.end <= other.start or pushes_in_during(move, other):
        return True
    takes_its_heading = isinstance(other, Travel | DollyZoom | Orbit | Crane)
    return isinstance(move, Pan | Tilt | Roll) and takes_its_heading and move.start < other.start
