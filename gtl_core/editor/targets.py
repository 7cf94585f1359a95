"""What each of a plan's moves aims at, and whether the camera's keys spoil that aim."""

from dataclasses import dataclass

import numpy as np

from ..geometry import poses
from ..host import cancellable
from ..notes import WarningNote
from ..scene.model import Scene
from ..shot.keys import path_through
from ..shot.model import Shot
from ..shot.moves import Crane, DollyZoom, Orbit
from ..shot.moves.base import Aimed, Timed
from ..shot.moves.order import in_order
from ..shot.plan import Plan
from .draft import before_moves, key_origins

NOTICEABLE_DRIFT = 2.0  # degrees, or a thirtieth of the frame at 35 mm


@dataclass(frozen=True)
class Aim:
    points: np.ndarray  # (T, 3) in the world
    first_frame: int  # of the move


def targets_of(plan: Plan, scene: Scene | None) -> list[Aim | None]:
    """One for each of the plan's moves, given the moves that are applied before it."""
    shot = before_moves(plan, scene)
    targets = {}
    for move in cancellable(in_order(plan.moves)):
        if isinstance(move, Aimed):
            first = move.first_frame(shot) if isinstance(move, Timed) else 0
            targets[id(move)] = Aim(move.target(shot, first), first)
        if move.department != "source":
            shot = move.apply(shot)
    return [targets.get(id(move)) for move in plan.moves]


def _drift(camera_to_world: np.ndarray, points: np.ndarray) -> float:
    """The most degrees by which the cameras see the points away from where the first camera sees the first."""
    seen = poses.transform(poses.invert(camera_to_world), points)
    sines = np.linalg.norm(np.cross(seen, seen[0]), axis=1)
    return float(np.degrees(np.arctan2(sines, seen @ seen[0])).max())


def drift_notes(plan: Plan, shot: Shot, scene: Scene | None) -> list[WarningNote]:
    """A move about a target holds it only where the keys beneath the move would have held it."""
    if len(plan.camera) < 2:
        return []
    keyed = key_origins(plan, scene)[0] @ path_through(plan.camera, shot.times)
    notes = []
    for move, target in zip(cancellable(plan.moves), targets_of(plan, scene), strict=True):
        if target is None or not isinstance(move, Orbit | Crane | DollyZoom):
            continue
        span = slice(target.first_frame, int(np.ceil(move.end * (shot.frames - 1))) + 1)
        drift = _drift(shot.camera_to_world[span], target.points[span])
        by_the_keys = _drift(keyed[span], target.points[target.first_frame])
        if min(drift, by_the_keys) > NOTICEABLE_DRIFT:
            name = move.kind.replace("_", " ")
            notes.append(
                WarningNote(
                    f"The camera's keys move it as well, so the {name}'s target slides {drift:.0f}° across the "
                    "frame. To hold the target, keep only the camera's first key."
                )
            )
    return list(dict.fromkeys(notes))
