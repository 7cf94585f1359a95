"""Moves that are added one at a time, as nodes add them, and yet evaluated together in the right order.

A Shot holds only frames. The chain that made one is remembered beside it for as long as that very object lives, so a
changed copy is never mistaken for it.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

import numpy as np

from ..notes import WarningNote
from .model import Shot
from .moves import Follow, Handheld, LookAt, Move, Pan, Tilt
from .moves.conflicts import conflicts, depends_on
from .moves.order import aims_elsewhere, in_order

_chains: WeakKeyDictionary[Shot, Chain] = WeakKeyDictionary()
_warnings: WeakKeyDictionary[Shot, list[WarningNote]] = WeakKeyDictionary()


@dataclass(frozen=True)
class BakedMove:
    """A move that is part of a chain's base, and so cannot be evaluated again."""

    move: Move
    baked_by: str  # the name of the step that kept only its frames


@dataclass(frozen=True)
class Chain:
    base: Shot
    moves: tuple[Move, ...] = ()  # as written
    baked: tuple[BakedMove, ...] = ()
    baked_warnings: tuple[WarningNote, ...] = ()

    def evaluate(self) -> Shot:
        shot = replace(self.base)  # a copy, or a chain with no moves would keep its own key alive
        warnings = [*self.baked_warnings, *self._too_late()]
        ordered = in_order(self.moves)
        look: tuple[LookAt, np.ndarray] | None = None  # the Look At in force, and its target
        for index, move in enumerate(ordered):
            moved = move.apply(shot)
            warnings += conflicts(move, shot, ordered[:index])
            if isinstance(move, LookAt):
                look = move, move.target(shot, move.first_frame(shot))
            elif look is not None and _ends_the_look(move, look[0]):
                look = None
            elif look is not None and _moved_the_camera(shot, moved) and not isinstance(move, Handheld):
                moved = look[0].hold(shot, moved, look[1])
            shot = moved
        _chains[shot] = self
        _warnings[shot] = list(dict.fromkeys(warnings))
        return shot

    def _too_late(self) -> Iterator[WarningNote]:
        for fixed in self.baked:
            for move in self.moves:
                belongs_before = in_order([fixed.move, move])[0] is not fixed.move
                if belongs_before and depends_on(fixed.move, move):
                    yield WarningNote(
                        f"{fixed.move.title()} does not take account of {move.title()}, because {fixed.baked_by} "
                        f"stands between them. Put {move.title()} before {fixed.baked_by}."
                    )


def _ends_the_look(move: Move, look: LookAt) -> bool:
    return isinstance(move, Pan | Tilt | Follow) or (move.department == "camera" and aims_elsewhere(move, look))


def _moved_the_camera(before: Shot, after: Shot) -> bool:
    return not np.array_equal(before.camera_to_world[:, :3, 3], after.camera_to_world[:, :3, 3])


def with_move(shot: Shot, move: Move) -> Shot:
    """As `move.apply(shot)`, but with the shot's earlier moves evaluated again around this one."""
    chain = _chains.get(shot, Chain(shot))
    return replace(chain, moves=(*chain.moves, move)).evaluate()


def warnings_of(shot: Shot) -> list[WarningNote]:
    """What the moves that made this shot, in a plan or a chain, could not honour."""
    return list(_warnings.get(shot, ()))


def continue_chain(before: Shot, after: Shot, step: str) -> None:
    """Remember that `step`, which is not a move, made `after` from `before`."""
    chain = _chains.get(before)
    if chain is None or after in _chains:
        return
    if _only_adds_subjects(before, after):
        added = after.objects[len(before.objects) :]
        _chains[after] = replace(chain, base=replace(chain.base, objects=(*chain.base.objects, *added)))
    else:
        baked = (*chain.baked, *(BakedMove(move, step) for move in chain.moves))
        _chains[after] = Chain(replace(after), baked=baked, baked_warnings=tuple(warnings_of(before)))
    _warnings[after] = warnings_of(before)


def _only_adds_subjects(before: Shot, after: Shot) -> bool:
    names = ("size", "fps", "sensor_width", "camera_to_world", "intrinsics", "focus_distance", "bokeh_strength")
    same_camera = all(np.array_equal(getattr(before, name), getattr(after, name)) for name in (*names, "source_time"))
    return same_camera and after.objects[: len(before.objects)] == before.objects
