"""Six-degree-of-freedom keys, and the smooth path through them."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated

import numpy as np
from pydantic import AfterValidator, Field
from scipy.interpolate import CubicHermiteSpline, PchipInterpolator

from .. import limits
from ..geometry import poses
from ..records import Record, Vector


class Key(Record):
    time: float = Field(0.0, ge=0, le=1)  # 0 is the first frame, 1 the last
    position: Vector = (0.0, 0.0, 0.0)  # m
    rotation: Vector = (0.0, 0.0, 0.0)  # pan, tilt and roll in degrees; 360 is a whole turn
    ease: bool = False  # come to rest here


def _in_order(keys: list[Key]) -> list[Key]:
    ordered = sorted(keys, key=lambda key: key.time)
    for key, following in pairwise(ordered):
        if following.time - key.time < 1e-9:
            raise ValueError(f"two keys are at time {key.time:g}; move or delete one")
    return ordered


Keys = Annotated[list[Key], Field(max_length=limits.MAX_KEYS), AfterValidator(_in_order)]


def values_through(keys: Sequence[Key], times: np.ndarray) -> np.ndarray:
    """(T, 6) positions and rotations, with continuous velocity and no overshoot; the first and last keys hold."""
    values = np.array([(*key.position, *key.rotation) for key in keys or [Key()]])
    if len(values) == 1:
        return np.repeat(values, len(times), axis=0)
    knots = [key.time for key in keys]
    with np.errstate(over="ignore"):  # between keys that hardly differ, the slope rightly comes out as 0
        velocities = PchipInterpolator(knots, values)(knots, 1) * [[not key.ease] for key in keys]
    return CubicHermiteSpline(knots, values, velocities)(np.clip(times, knots[0], knots[-1]))


def path_through(keys: Sequence[Key], times: np.ndarray) -> np.ndarray:
    """(T, 4, 4) poses along `values_through`."""
    path = values_through(keys, times)
    return poses.pose(poses.from_pan_tilt_roll(path[:, 3:]), path[:, :3])
