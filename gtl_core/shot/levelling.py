"""Standing a plan level, once the tilt and roll of its photo's camera are known."""

import numpy as np

from ..geometry import poses
from .keys import Key, path_through, values_through
from .moves.base import Aimed
from .plan import Plan

START = np.zeros(1)


def levelled(plan: Plan, attitude: tuple[float, float]) -> Plan:
    """With the camera starting at this tilt and roll. Targets and subjects stay on what they marked in the photo."""
    turn = np.array([0, *attitude]) - values_through(plan.camera, START)[0, 3:] * (0, 1, 1)
    camera = [
        key.model_copy(update={"rotation": tuple((key.rotation + turn).tolist())}) for key in plan.camera or [Key()]
    ]
    change = path_through(camera, START)[0] @ poses.invert(path_through(plan.camera, START)[0])

    def carried(point: tuple[float, float, float]) -> tuple[float, ...]:
        return tuple(poses.transform(change, np.array(point)).tolist())

    subjects = [
        subject.model_copy(
            update={"keys": [key.model_copy(update={"position": carried(key.position)}) for key in subject.keys]}
        )
        for subject in plan.subjects
    ]
    moves = [
        move.model_copy(update={"point": carried(move.point)}) if isinstance(move, Aimed) and move.point else move
        for move in plan.moves
    ]
    return plan.model_copy(update={"camera": camera, "subjects": subjects, "moves": moves})
