"""The periodic colour field that tells cubes apart (Eq. 1 and 2)."""

from fractions import Fraction
from functools import cache
from pathlib import Path

import numpy as np
from scipy.spatial import KDTree

from ..spec import SPEC

EPSILON = 1e-8
# 0.8 m over 10 m is 2/25, so cube centres meet the field at only 25 places along each axis.
REPEAT = Fraction(SPEC.cube_spacing / SPEC.color_period).limit_denominator(1000).denominator


@cache
def anchors() -> tuple[np.ndarray, np.ndarray]:
    """(269, 3) positions in the unit cube and (269, 3) colours from 0 to 255."""
    table = np.loadtxt(Path(__file__).with_name("anchors.csv"), delimiter=",")
    return table[:, :3], table[:, 3:]


def color_at(points: np.ndarray) -> np.ndarray:
    """(N, 3) metres to (N, 3) RGB."""
    positions, colors = anchors()
    distances, nearest = KDTree(positions, boxsize=1).query(points / SPEC.color_period % 1, SPEC.color_neighbours)
    weights = 1 / (distances + EPSILON) - 1 / (distances[:, -1:] + EPSILON)
    return np.einsum("nk,nkc->nc", weights / weights.sum(axis=1, keepdims=True), colors[nearest])


@cache
def _table() -> np.ndarray:
    cells = np.moveaxis(np.indices((REPEAT,) * 3), 0, -1)
    return color_at(cells.reshape(-1, 3) * SPEC.cube_spacing).round().astype(np.uint8).reshape(cells.shape)


def cube_colors(cells: np.ndarray) -> np.ndarray:
    """(N, 3) integer grid coordinates to (N, 3) uint8 RGB."""
    return _table()[tuple((cells % REPEAT).T)]
