"""The corners and edges of a box, in the one order that fixes each edge's hue."""

import itertools

import numpy as np

# Corner i has the signs of i's three bits: x is the highest.
CORNERS = np.array(list(itertools.product((-0.5, 0.5), repeat=3)))
# The four edges along x, then y, then z.
EDGES = np.array([(corner, corner | bit) for bit in (4, 2, 1) for corner in range(8) if not corner & bit])
# The six sides, anticlockwise from outside.
SIDES = np.array([(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)])
TRIANGLES = SIDES[:, (0, 1, 2, 0, 2, 3)].reshape(-1, 3)


def corners(poses: np.ndarray, size: np.ndarray) -> np.ndarray:
    """(..., 4, 4) poses of a box's centre and its (3,) size to (..., 8, 3) corners."""
    return (CORNERS * size) @ np.swapaxes(poses[..., :3, :3], -1, -2) + poses[..., None, :3, 3]
