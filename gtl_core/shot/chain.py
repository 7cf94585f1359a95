"""Moves that are added one at a time, as nodes add them, and yet evaluated together in the right order."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from ..errors import InputError
from ..host import cancellable
from ..notes import WarningNote
from .model import Shot
from .moves import Follow, Handheld, LookAt, Move, Pan, Tilt
from .moves.conflicts import conflicts, depends_on
from .moves.order import aims_elsewhere, in_order, subject_of


@dataclass(frozen=True)
class Chain:
    """How a shot was made. The shot carries it."""

    base: Shot
    moves: tuple[Move, ...] = ()  # as written
    size_is_free: bool = False  # nobody chose the base's size, so a photo may
    baked: tuple[tuple[Move, str], ...] = ()  # moves in the base, each with the step that kept only its frames
    baked_warnings: tuple[WarningNote, ...] = ()
    # What `evaluate` found.
    warnings: tuple[WarningNote, ...] = ()
    problem: str = ""  # why a move is left out of the frames; a later one may still supply what it lacks

    def evaluate(self, partly: bool = False) -> Shot:
        """`partly` leaves out a move that cannot be made, and `check_complete` then says why."""
        shot, problem = self.base, ""
        warnings = [*self.baked_warnings, *self._too_late()]
        ordered = in_order(self.moves)
        look: tuple[LookAt, np.ndarray] | None = None  # the Look At in force, and its target
        for index, move in enumerate(cancellable(ordered)):
            try:
                moved = move.apply(shot)
            except InputError as error:
                if not partly:
                    raise
                problem = problem or str(error)
                continue
            warnings += conflicts(move, shot, ordered[:index])
            if isinstance(move, LookAt):
                look = move, move.target(shot, move.first_frame(shot))
            elif look is not None and _ends_the_look(move, look[0]):
                look = None
            elif look is not None and _moved_the_camera(shot, moved) and not isinstance(move, Handheld):
                moved = look[0].hold(shot, moved, look[1])
            shot = moved
        return shot.carrying(replace(self, warnings=tuple(dict.fromkeys(warnings)), problem=problem))

    def _too_late(self) -> Iterator[WarningNote]:
        for (fixed, step), move in product(self.baked, self.moves):
            if in_order([fixed, move])[0] is not fixed and depends_on(fixed, move):
                yield WarningNote(
                    f"{fixed.title()} does not take account of {move.title()}, because {step} stands between them. "
                    f"Put {move.title()} before {step}."
                )


def _ends_the_look(move: Move, look: LookAt) -> bool:
    return isinstance(move, Pan | Tilt | Follow) or (move.department == "camera" and aims_elsewhere(move, look))


def _moved_the_camera(before: Shot, after: Shot) -> bool:
    return not np.array_equal(before.camera_to_world[:, :3, 3], after.camera_to_world[:, :3, 3])


def chain_of(shot: Shot) -> Chain:
    """A shot that no moves made is its own base."""
    return shot.chain if isinstance(shot.chain, Chain) else Chain(shot)


def with_move(shot: Shot, move: Move) -> Shot:
    """As `move.apply(shot)`, but with the shot's earlier moves evaluated again around this one."""
    if name := subject_of(move):
        shot.subject(name)  # no later move can supply a subject, so its absence is refused here
    chain = chain_of(shot)
    return replace(chain, moves=(*chain.moves, move)).evaluate(partly=True)


def check_complete(shot: Shot) -> None:
    """For where a chain ends, and no later move can supply what an earlier one lacks."""
    if problem := chain_of(shot).problem:
        raise InputError(problem)


def warnings_of(shot: Shot) -> list[WarningNote]:
    """What the moves that made this shot, in a plan or a chain, could not honour."""
    return list(chain_of(shot).warnings)


def continue_chain(before: Shot, after: Shot, step: str) -> Shot:
    """`after`, knowing that `step`, which is not a move, made it from `before`."""
    if before.chain is None or after.chain is not None:
        return after
    chain = chain_of(before)
    if _only_adds_subjects(before, after):
        added = after.objects[len(before.objects) :]
        return after.carrying(replace(chain, base=replace(chain.base, objects=(*chain.base.objects, *added))))
    check_complete(before)
    baked = (*chain.baked, *((move, step) for move in chain.moves))
    return Chain(after, baked=baked, baked_warnings=chain.warnings).evaluate()


def _only_adds_subjects(before: Shot, after: Shot) -> bool:
    names = ("size", "fps", "sensor_width", "camera_to_world", "intrinsics", "focus_distance", "bokeh_strength")
    same_camera = all(np.array_equal(getattr(before, name), getattr(after, name)) for name in (*names, "source_time"))
    return same_camera and after.objects[: len(before.objects)] == before.objects
