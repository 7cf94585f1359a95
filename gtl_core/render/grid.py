"""The camera condition: coloured cubes that stand still in the world (A.2)."""

from collections.abc import Iterator
from functools import cache

import cv2
import numpy as np

from ..geometry import boxes, lens
from ..shot.model import Shot
from .backends import Backend, gl_canvas
from .color_field import cube_colors
from .raster import convex_coverage
from .spec import SPEC
from .video import EVERY_FRAME, collect, to_uint8


@cache
def _neighbourhood() -> np.ndarray:
    """(N, 3) cells that can be in range of a camera within half a cell of the origin."""
    reach = SPEC.cube_range[1] / SPEC.cube_spacing + np.sqrt(3) / 2
    cells = np.indices((2 * int(reach) + 1,) * 3).reshape(3, -1).T - int(reach)
    return cells[np.linalg.norm(cells, axis=1) <= reach].astype(float)


def visible_cubes(camera_to_world: np.ndarray, intrinsics: np.ndarray, width: int, height: int) -> np.ndarray:
    """(N, 3) grid coordinates of the cubes to draw, farthest first."""
    rotation, position = camera_to_world[:3, :3], camera_to_world[:3, 3]
    cells = _neighbourhood() + np.round(position / SPEC.cube_spacing)
    offsets = cells * SPEC.cube_spacing - position

    u, v, z = intrinsics @ rotation.T
    inward = np.stack([u, width * z - u, v, height * z - v])  # the normals of the view's four sides
    half_extent = SPEC.cube_edge / 2 * np.abs(inward).sum(axis=1, keepdims=True)
    in_view = (inward @ offsets.T > -half_extent).all(axis=0) & (offsets @ z > SPEC.cube_edge)

    # Many cubes are equally far; rounding lets the grid's order break those ties, the same way every time.
    distances = np.linalg.norm(offsets[in_view], axis=1).round(6)
    in_range = (distances >= SPEC.cube_range[0]) & (distances <= SPEC.cube_range[1])
    nearest = np.argsort(distances[in_range], kind="stable")[: SPEC.max_cubes]
    return cells[in_view][in_range][nearest[::-1]].astype(int)


def _draw(corners: np.ndarray, colors: np.ndarray, intrinsics: np.ndarray, width: int, height: int) -> np.ndarray:
    """Paint (N, 8, 3) cubes, given in the camera's frame, in order."""
    planes = np.zeros((3, height, width), np.float32)
    shapes = convex_coverage(lens.project(intrinsics, corners), boxes.EDGES, width, height)
    for color, ((rows, columns), coverage) in zip(colors.astype(np.float32)[..., None, None], shapes, strict=True):
        patch = planes[:, rows, columns]
        patch += (color - patch) * coverage
    return cv2.merge(list(to_uint8(planes)))


def camera_grid_frames(shot: Shot, backend: Backend = "numpy", frames: slice = EVERY_FRAME) -> Iterator[np.ndarray]:
    shot = shot.from_first_camera()
    widest = lens.magnify(shot.intrinsics, 1 / shot.zoom, shot.size, shot.size)
    with gl_canvas(backend, *shot.size) as canvas:
        for frame in range(shot.frames)[frames]:
            camera, intrinsics = shot.camera_to_world[frame], shot.intrinsics[frame]
            cells = visible_cubes(camera, widest[frame], *shot.size)
            corners = (cells[:, None] * SPEC.cube_spacing + boxes.CORNERS * SPEC.cube_edge - camera[:3, 3]) @ camera[
                :3, :3
            ]
            if canvas:
                yield canvas.boxes(corners, cube_colors(cells), intrinsics)[0]
            else:
                yield _draw(corners, cube_colors(cells), intrinsics, *shot.size)


def render_camera_grid(shot: Shot, backend: Backend = "numpy") -> np.ndarray:
    return collect(camera_grid_frames(shot, backend), shot)
