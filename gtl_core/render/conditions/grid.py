"""The camera condition: coloured cubes that stand still in the world (A.2)."""

import itertools
from collections.abc import Iterator
from functools import cache

import cv2
import numpy as np

from ...geometry import boxes, lens
from ...shot.model import Shot
from ...shot.window import Window
from ..spec import SPEC
from ..video import collect
from . import raster
from .backends import Backend, gl_canvas
from .color_field import cube_colors


@cache
def _neighbourhood() -> np.ndarray:
    """(3, N) cells that can be in range of a camera within half a cell of the origin."""
    reach = SPEC.cube_range[1] / SPEC.cube_spacing + np.sqrt(3) / 2
    cells = np.indices((2 * int(reach) + 1,) * 3).reshape(3, -1) - int(reach)
    return np.ascontiguousarray(cells[:, np.linalg.norm(cells, axis=0) <= reach], float)


@cache
def _outlines() -> np.ndarray:
    """(3, 6, 27): the corners around a cube's silhouette, for a camera below, beside or above it on each axis."""
    outlines = []
    for side in itertools.product((-1, 0, 1), repeat=3):
        offsets = boxes.CORNERS - 2 * np.array(side if any(side) else (0, 0, 1))
        *across, along = (offsets @ np.linalg.svd(offsets.mean(axis=0)[None])[2][::-1].T).T
        order = cv2.convexHull((across / along).T.astype(np.float32), returnPoints=False).ravel()
        outlines.append(boxes.CORNERS[np.pad(order, (0, 6 - len(order)), mode="edge")])
    return np.ascontiguousarray(np.transpose(outlines)) * SPEC.cube_edge


def visible_cubes(camera_to_world: np.ndarray, intrinsics: np.ndarray, width: int, height: int) -> np.ndarray:
    """(N, 3) grid coordinates of the cubes to draw, farthest first."""
    home = np.round(camera_to_world[:3, 3] / SPEC.cube_spacing)
    position = camera_to_world[:3, 3] - home * SPEC.cube_spacing

    u, v, z = intrinsics @ camera_to_world[:3, :3].T
    inward = np.array([u, width * z - u, v, height * z - v, z])  # the normals of the view's four sides, and its axis
    least = np.append(-SPEC.cube_edge / 2 * np.abs(inward[:4]).sum(axis=1), SPEC.cube_edge) + inward @ position
    in_view = np.logical_and.reduce(inward @ _neighbourhood() > least[:, None] / SPEC.cube_spacing)
    cells = _neighbourhood().compress(in_view, axis=1)

    # Many cubes are equally far; rounding lets the grid's order break those ties, the same way every time.
    distances = np.linalg.norm(cells * SPEC.cube_spacing - position[:, None], axis=0).round(6)
    in_range = np.flatnonzero((distances >= SPEC.cube_range[0]) & (distances <= SPEC.cube_range[1]))
    nearest = in_range[np.argsort(distances[in_range], kind="stable")[: SPEC.max_cubes]]
    return (cells.T[nearest[::-1]] + home).astype(int)


def _draw(offsets: np.ndarray, colors: np.ndarray, projection: np.ndarray, width: int, height: int) -> np.ndarray:
    """Paint cubes, (N, 3) metres from the camera along the world's axes, in order."""
    scale = raster.oversampling(width, height)
    sides = (1 + (offsets < -SPEC.cube_edge / 2) - (offsets > SPEC.cube_edge / 2)) @ (9, 3, 1)
    corners = np.tensordot(projection, _outlines().take(sides.astype(int), axis=2) + offsets.T[:, None], 1)
    picture = np.zeros((scale * height, scale * width, 3), np.uint8)
    raster.paint(picture, raster.shapes(scale * corners[:2] / corners[2]), colors.astype(float).tolist())
    return raster.reduced(picture, (width, height))


def camera_grid_frames(window: Shot | Window, backend: Backend = "numpy") -> Iterator[np.ndarray]:
    window = Window.of(window).from_first_camera()
    shot = window.shot
    widest = lens.magnify(shot.intrinsics, 1 / shot.zoom, shot.size, shot.size)
    with gl_canvas(backend, *shot.size) as canvas:
        for frame in window.frames:
            camera, intrinsics = shot.camera_to_world[frame], shot.intrinsics[frame]
            cells = visible_cubes(camera, widest[frame], *shot.size)
            offsets, rotation = cells * SPEC.cube_spacing - camera[:3, 3], camera[:3, :3]
            if canvas:
                corners = (offsets[:, None] + boxes.CORNERS * SPEC.cube_edge) @ rotation
                yield canvas.boxes(corners, cube_colors(cells), intrinsics)[0]
            else:
                yield _draw(offsets, cube_colors(cells), intrinsics @ rotation.T, *shot.size)


def render_camera_grid(shot: Shot, backend: Backend = "numpy") -> np.ndarray:
    return collect(camera_grid_frames(shot, backend), shot)
