"""Which cubes of the grid cameras see, and their outlines. A cell is a cube's (3,) whole grid coordinates."""

import itertools
from functools import cache
from typing import NamedTuple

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
    return np.ascontiguousarray(cells[:, np.linalg.norm(cells, axis=0) <= reach], np.float32)


class Cubes(NamedTuple):
    """Those that several cameras see: camera by camera, and farthest first."""

    cameras: np.ndarray  # (N,) numbers
    cells: np.ndarray  # (3, N)
    offsets: np.ndarray  # (3, N) m from the camera, along the world's axes
    # (N,) steps along the axes from the camera's cell. A ray only steps outwards, so a cube hides only higher layers.
    layers: np.ndarray


def _in_view(positions: np.ndarray, projections: np.ndarray, width: int, height: int) -> np.ndarray:
    """(T, N) flags on the neighbourhood's cubes that are partly in the picture and wholly ahead of the camera."""
    # A point p from the camera lands on the pixel (u·p, v·p) / (z·p). So the view's sides have these inward normals.
    u, v, z = projections.swapaxes(0, 1)
    normals = np.stack([u, width * z - u, v, height * z - v, z], axis=1)  # (T, 5, 3)
    least = -SPEC.cube_edge / 2 * np.abs(normals).sum(axis=2)  # a centre may be outside by as much as a corner reaches
    least[:, -1] = SPEC.cube_edge
    least_for_cells = (least[..., None] + normals @ positions[..., None]) / SPEC.cube_spacing  # (T, 5, 1)
    return (normals.astype(np.float32) @ _neighbourhood() > least_for_cells.astype(np.float32)).all(axis=1)


def _nearest(cameras: np.ndarray, distances: np.ndarray) -> np.ndarray:
    """Of (M,) cubes in order of camera, the numbers of those that each camera keeps, farthest first."""
    # Many cubes are equally far; rounding lets the grid's order break those ties, the same way every time.
    micrometres = np.rint(distances * 1e6).astype(np.int64)
    near, far = (round(metres * 1e6) for metres in SPEC.cube_range)
    numbers = np.flatnonzero((micrometres >= near) & (micrometres <= far))
    cameras = cameras.take(numbers)
    # By camera, then by falling distance, then by falling number. One key sorts far quicker than three.
    order = np.argsort((cameras * far - micrometres.take(numbers)) * len(distances) - numbers)
    camera_stops = np.bincount(cameras).cumsum()
    is_kept = np.arange(len(order)) >= camera_stops.take(cameras) - SPEC.max_cubes
    return numbers.take(order[is_kept])


def visible_cubes(camera_to_world: np.ndarray, intrinsics: np.ndarray, width: int, height: int) -> Cubes:
    """For (T, 4, 4) cameras with (T, 3, 3) lenses."""
    own_cells = np.round(camera_to_world[:, :3, 3] / SPEC.cube_spacing)
    positions = camera_to_world[:, :3, 3] - own_cells * SPEC.cube_spacing  # (T, 3)
    projections = intrinsics @ camera_to_world[:, :3, :3].swapaxes(1, 2)
    in_view = _in_view(positions, projections, width, height)
    cameras, neighbours = np.divmod(np.flatnonzero(in_view), in_view.shape[1])  # (M,)
    steps = _neighbourhood().take(neighbours, axis=1).astype(int)  # (3, M)
    offsets = steps * SPEC.cube_spacing - positions.T.take(cameras, axis=1)

    kept = _nearest(cameras, np.linalg.norm(offsets, axis=0))
    cameras, steps, offsets = (values.take(kept, axis=-1) for values in (cameras, steps, offsets))
    cells = steps + own_cells.astype(int).T.take(cameras, axis=1)
    return Cubes(cameras, cells, offsets, np.abs(steps).sum(axis=0))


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


def outlines(cubes: Cubes, projections: np.ndarray) -> np.ndarray:
    """(2, 6, N) pixels around the cubes. Each of the (T, 3, 3) projections takes an offset to a homogeneous pixel."""
    half_edge = SPEC.cube_edge / 2
    sides = 1 + (cubes.offsets < -half_edge) - (cubes.offsets > half_edge)  # (3, N) of 0, 1 and 2
    silhouettes = np.ravel_multi_index((cubes.cameras, *sides), (len(projections), 3, 3, 3))
    # Projection is linear, so a camera's 27 silhouettes need projecting only once.
    shapes = np.einsum("tij,jps->ipts", projections, _silhouettes()).reshape(3, OUTLINE_CORNERS, -1)
    centres = np.einsum("ijn,jn->in", np.moveaxis(projections, 0, -1).take(cubes.cameras, axis=2), cubes.offsets)
    homogeneous = shapes.take(silhouettes, axis=2)  # (3, 6, N)
    homogeneous += centres[:, None]
    return homogeneous[:2] / homogeneous[2]
