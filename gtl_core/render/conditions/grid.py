"""The camera condition: coloured cubes that stand still in the world (A.2)."""

from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np

from ...geometry import boxes, lens
from ...shot.model import Shot
from ...shot.window import Window
from ..spec import SPEC
from ..video import collect
from . import cubes, raster
from .backends import Backend, gl_canvas
from .color_field import cube_colors

CHUNK = 9  # frames whose shapes are worked out together


class GridView(NamedTuple):
    """The cubes of one frame, farthest first."""

    offsets: np.ndarray  # (N, 3) m from the camera, along the world's axes
    colors: np.ndarray  # (N, 3) uint8
    camera_rotation: np.ndarray  # (3, 3), to the world
    intrinsics: np.ndarray  # (3, 3)


def _grid_views(window: Window) -> Iterator[GridView]:
    shot = window.from_first_camera().shot
    # A zoom is a crop, so the cubes are chosen by what the widest lens sees.
    widest = lens.magnify(shot.intrinsics, 1 / shot.zoom, shot.size, shot.size)
    for frame in window.frames:
        camera = shot.camera_to_world[frame]
        cells = cubes.visible_cubes(camera, widest[frame], *shot.size)
        offsets = cells * SPEC.cube_spacing - camera[:3, 3]
        yield GridView(offsets, cube_colors(cells), camera[:3, :3], shot.intrinsics[frame])


def _outlines_and_colors(window: Window, scale: int) -> Iterator[tuple[list[np.ndarray], np.ndarray]]:
    """What to paint in each frame, on a picture `scale` times the shot's size."""
    views = _grid_views(window)
    while chunk := list(islice(views, CHUNK)):
        polygons = [cubes.outlines(view.offsets, view.intrinsics @ view.camera_rotation.T) for view in chunk]
        outlines, cube_numbers = raster.shapes(scale * np.concatenate(polygons, axis=2))
        colors = np.concatenate([view.colors for view in chunk])[cube_numbers]
        first_cubes = np.cumsum([0, *(len(view.colors) for view in chunk)])
        for start, stop in pairwise(np.searchsorted(cube_numbers, first_cubes)):
            yield outlines[start:stop], colors[start:stop]


def _painted_frames(window: Window) -> Iterator[np.ndarray]:
    width, height = window.shot.size
    scale = raster.oversampling(width, height)
    for outlines, colors in _outlines_and_colors(window, scale):
        picture = np.zeros((scale * height, scale * width, 3), np.uint8)
        raster.paint(picture, outlines, colors)
        yield raster.reduced(picture, (width, height))


def camera_grid_frames(window: Shot | Window, backend: Backend = "numpy") -> Iterator[np.ndarray]:
    window = Window.of(window)
    with gl_canvas(backend, *window.shot.size) as canvas:
        if canvas is None:
            yield from _painted_frames(window)
            return
        for view in _grid_views(window):
            corners = (view.offsets[:, None] + boxes.CORNERS * SPEC.cube_edge) @ view.camera_rotation  # (N, 8, 3)
            picture, _ = canvas.boxes(corners, view.colors, view.intrinsics)
            yield picture


def render_camera_grid(shot: Shot, backend: Backend = "numpy") -> np.ndarray:
    if backend != "numpy" or raster.oversampling(*shot.size) > 1:
        return collect(camera_grid_frames(shot, backend), shot)
    # Painting on the video itself saves clearing and copying each frame.
    shot.check_fits_in_memory()
    video = np.zeros((shot.frames, shot.height, shot.width, 3), np.uint8)
    for picture, (outlines, colors) in zip(video, _outlines_and_colors(Window.of(shot), 1), strict=True):
        raster.paint(picture, outlines, colors)
    return video
