"""The camera condition: coloured cubes that stand still in the world (A.2)."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...geometry import boxes, lens
from ...shot.model import Shot
from ...shot.window import Window
from ..parallel import map_frames
from ..spec import SPEC
from ..video import collect
from . import cubes, raster
from .backends import Backend, gl_canvas
from .color_field import cube_colors
from .polygons import Polygons, paint

CHUNK = 36  # frames whose cubes are chosen together
BATCH_PIXELS = 2_400_000  # of the frames that are painted together; more outgrow the processor's cache
BYTES_A_PIXEL = 12  # of a large frame's temporaries


class GridViews(NamedTuple):
    """Of some successive frames."""

    cubes: cubes.Cubes
    colors: np.ndarray  # (N, 3) uint8
    world_to_camera: np.ndarray  # (T, 3, 3) rotations
    intrinsics: np.ndarray  # (T, 3, 3)


def _grid_views(window: Window) -> Iterator[GridViews]:
    shot = replace(window.shot, objects=()).from_first_camera()
    # A zoom is a crop, so the cubes are chosen by what the widest lens sees.
    widest = lens.magnify(shot.intrinsics, 1 / shot.zoom, shot.size, shot.size)
    for start in range(0, len(window.frames), CHUNK):
        frames = list(window.frames[start : start + CHUNK])
        cameras = shot.camera_to_world[frames]
        seen = cubes.visible_cubes(cameras, widest[frames], *shot.size)
        yield GridViews(seen, cube_colors(seen.cells.T), cameras[:, :3, :3].swapaxes(1, 2), shot.intrinsics[frames])


def _batches(window: Window, scale: int) -> Iterator[tuple[int, Polygons]]:
    """How many frames to paint together, and their cubes, on pictures `scale` times the shot's size."""
    length = max(1, BATCH_PIXELS // (window.shot.width * window.shot.height * scale**2))
    for views in _grid_views(window):
        seen, count = views.cubes, len(views.intrinsics)
        corners = cubes.outlines(seen, lens.pinhole(scale, scale, 0, 0) @ views.intrinsics @ views.world_to_camera)
        for start in range(0, count, length):
            own = slice(*np.searchsorted(seen.cameras, (start, start + length)))
            batch = Polygons(corners[..., own], views.colors[own], seen.layers[own], seen.cameras[own] - start)
            yield min(length, count - start), batch


def _painted_frames(window: Window) -> Iterator[np.ndarray]:
    width, height = window.shot.size
    scale = raster.oversampling(width, height)

    def painted(count: int, batch: Polygons) -> list[np.ndarray]:
        pictures = np.empty((count, scale * height, scale * width, 3), np.uint8)
        paint(pictures, batch)
        return [raster.reduced(picture, (width, height)) for picture in pictures]

    for pictures in map_frames(painted, _batches(window, scale), window, bytes_a_pixel=BYTES_A_PIXEL):
        yield from pictures


def camera_grid_frames(window: Shot | Window, backend: Backend = "numpy") -> Iterator[np.ndarray]:
    window = Window.of(window)
    with gl_canvas(backend, *window.shot.size) as canvas:
        if canvas is None:
            yield from _painted_frames(window)
            return
        for views in _grid_views(window):
            for number, (rotation, intrinsics) in enumerate(zip(views.world_to_camera, views.intrinsics, strict=True)):
                own = views.cubes.cameras == number
                corners = (views.cubes.offsets.T[own, None] + boxes.CORNERS * SPEC.cube_edge) @ rotation.T  # (N, 8, 3)
                picture, _ = canvas.boxes(corners, views.colors[own], intrinsics)
                yield picture


def _parts(video: np.ndarray, shot: Shot) -> Iterator[tuple[np.ndarray, Polygons]]:
    start = 0
    for count, batch in _batches(Window.of(shot), scale=1):
        yield video[start : start + count], batch
        start += count


def render_camera_grid(shot: Shot, backend: Backend = "numpy") -> np.ndarray:
    if backend != "numpy" or raster.oversampling(*shot.size) > 1:
        return collect(camera_grid_frames(shot, backend), shot)
    # Painting on the video itself saves copying each frame.
    shot.check_fits_in_memory()
    video = np.empty((shot.frames, shot.height, shot.width, 3), np.uint8)
    list(map_frames(paint, _parts(video, shot), shot, bytes_a_pixel=BYTES_A_PIXEL))
    return video
