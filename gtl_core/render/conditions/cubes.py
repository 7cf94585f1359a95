"""Which cubes of the grid a camera sees, and their outlines. A cell is a cube's (3,) whole grid coordinates."""

import itertools
from functools import cache

import cv2
import numpy as np

from ...geometry import boxes
from ..spec import SPEC

OUTLINE_CORNERS = 6  # the most that a cube's silhouette has


@cache
def _neighbourhood() -> np.ndarray:
    """(3, N) cells that can be in range of a camera within half a cell of the origin."""
    reach = SPEC.cube_range[1] / SPEC.cube_spacing + np.sqrt(3) / 2
    cells = np.indices((2 * int(reach) + 1,) * 3).reshape(3, -1) - int(reach)
    return np.ascontiguousarray(cells[:, np.linalg.norm(cells, axis=0) <= reach], float)


def _in_view(position: np.ndarray, projection: np.ndarray, width: int, height: int) -> np.ndarray:
    """(N,) flags on the neighbourhood's cubes that are partly in the picture and wholly ahead of the camera."""
    # A point p from the camera lands on the pixel (u·p, v·p) / (z·p). So the view's sides have these inward normals.
    u, v, z = projection
    normals = np.array([u, width * z - u, v, height * z - v, z])  # (5, 3), with the axis last
    least = -SPEC.cube_edge / 2 * np.abs(normals).sum(axis=1)  # a centre may be outside by as much as a corner reaches
    least[-1] = SPEC.cube_edge
    least_for_cells = (least + normals @ position) / SPEC.cube_spacing
    return np.logical_and.reduce(normals @ _neighbourhood() > least_for_cells[:, None])


def visible_cubes(camera_to_world: np.ndarray, intrinsics: np.ndarray, width: int, height: int) -> np.ndarray:
    """(N, 3) cells of the cubes to draw, farthest first."""
    own_cell = np.round(camera_to_world[:3, 3] / SPEC.cube_spacing)
    position = camera_to_world[:3, 3] - own_cell * SPEC.cube_spacing
    projection = intrinsics @ camera_to_world[:3, :3].T
    cells = _neighbourhood().compress(_in_view(position, projection, width, height), axis=1)  # (3, n)

    # Many cubes are equally far; rounding lets the grid's order break those ties, the same way every time.
    distances = np.linalg.norm(cells * SPEC.cube_spacing - position[:, None], axis=0).round(6)
    near, far = SPEC.cube_range
    in_range = np.flatnonzero((distances >= near) & (distances <= far))
    nearest = in_range[np.argsort(distances[in_range], kind="stable")[: SPEC.max_cubes]]
    return (cells.T[nearest[::-1]] + own_cell).astype(int)


def _silhouette(camera: np.ndarray) -> np.ndarray:
    """(6, 3): the corners around a unit cube's outline as seen from a point, in order. The last may repeat."""
    rays = boxes.CORNERS - camera
    # The first axis of the decomposition points at the cube, and the other two span a picture.
    axes = np.linalg.svd(-camera[None])[2]
    along, *across = axes @ rays.T
    picture_points = (across / along).T.astype(np.float32)  # (8, 2)
    order = cv2.convexHull(picture_points, returnPoints=False).ravel()
    return boxes.CORNERS[np.pad(order, (0, OUTLINE_CORNERS - len(order)), mode="edge")]


@cache
def _silhouettes() -> np.ndarray:
    """(3, 6, 27) m. They depend only on whether the camera is before, beside or beyond the cube on each axis."""
    sides = itertools.product((-1, 0, 1), repeat=3)
    cameras = [2 * np.array(side if any(side) else (0, 0, 1)) for side in sides]  # none is inside a cube
    return np.transpose([_silhouette(camera) for camera in cameras]) * SPEC.cube_edge


def outlines(offsets: np.ndarray, projection: np.ndarray) -> np.ndarray:
    """(2, 6, N) pixels around cubes that lie (N, 3) metres from the camera along the world's axes.
    The (3, 3) projection takes such an offset to a homogeneous pixel."""
    half_edge = SPEC.cube_edge / 2
    sides = 1 + (offsets < -half_edge) - (offsets > half_edge)  # (N, 3) of 0, 1 and 2
    numbers = np.ravel_multi_index(tuple(sides.T), (3, 3, 3))
    corners = _silhouettes().take(numbers, axis=2) + offsets.T[:, None]  # (3, 6, N)
    homogeneous = (projection @ corners.reshape(3, -1)).reshape(corners.shape)
    return homogeneous[:2] / homogeneous[2]
