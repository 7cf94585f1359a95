"""The object condition: boxes filled with their depth, their edges in twelve hues (A.3)."""

import colorsys
from collections.abc import Iterator

import cv2
import numpy as np

from ..geometry import boxes, lens, poses
from ..shot.model import Shot
from .backends import Backend, gl_canvas
from .box_view import BoxView
from .raster import Window, line_coverage
from .spec import SPEC
from .video import EVERY_FRAME, collect, to_uint8

EDGE_COLORS = 255 * np.array([colorsys.hsv_to_rgb(k / len(boxes.EDGES), 1, 1) for k in range(len(boxes.EDGES))])


def depth_bounds(shot: Shot) -> tuple[float, float]:
    """The depths shown brightest and darkest: 1 m and 10 m, widened to any box's least and greatest distance."""
    near, far = SPEC.box_depth_range
    for box in shot.objects:
        cameras = np.abs(poses.transform(poses.invert(box.object_to_world), shot.camera_to_world[:, :3, 3]))
        near = np.linalg.norm(np.maximum(cameras - box.size / 2, 0), axis=1).min(initial=near, where=box.present)
        far = np.linalg.norm(cameras + box.size / 2, axis=1).max(initial=far, where=box.present)
    return near, far


def _fill(depths: list[tuple[Window, np.ndarray]], bounds: tuple[float, float], shot: Shot) -> tuple[np.ndarray, ...]:
    """The picture without edges, and at each pixel the nearest depth and the number of the box that has it."""
    nearest = np.full((shot.height, shot.width), np.inf, np.float32)
    owner, grey = np.zeros((2, shot.height, shot.width), np.uint8)
    for number, (window, depth) in enumerate(depths):
        wins = depth < nearest[window]
        nearest[window][wins], owner[window][wins] = depth[wins], number
        grey[window][wins] = to_uint8(np.interp(depth[wins], bounds, SPEC.box_greys))
    return cv2.cvtColor(grey, cv2.COLOR_GRAY2RGB), nearest, owner


def _draw_edges(views: list[BoxView], thickness: float, picture: np.ndarray, *hiding: np.ndarray) -> None:
    """Far edges first. A box never hides its own edges, only those of others."""
    nearest, owner = hiding
    edges = [(number, *edge) for number, view in enumerate(views) for edge in zip(*view.edges(), strict=True)]
    for number, hue, ends in sorted(edges, key=lambda edge: -np.linalg.norm(edge[2].mean(axis=0)).round(6)):
        at, coverage, along = line_coverage(lens.project(views[number].intrinsics, ends), thickness, *owner.shape[::-1])
        depth = 1 / ((1 - along) / ends[0, 2] + along / ends[1, 2])
        coverage = (coverage * ((owner[at] == number) | (depth <= nearest[at])))[:, None]
        picture[at] = to_uint8(picture[at] * (1 - coverage) + EDGE_COLORS[hue] * coverage)


def object_box_frames(shot: Shot, backend: Backend = "numpy", frames: slice = EVERY_FRAME) -> Iterator[np.ndarray]:
    shot = shot.from_first_camera()
    bounds = depth_bounds(shot)
    with gl_canvas(backend, *shot.size) as canvas:
        for frame in range(shot.frames)[frames]:
            views, depths = BoxView.all_in(shot, frame), []
            for view in views:
                window = view.window(*shot.size)
                drawn = canvas.boxes(view.corners[None], np.zeros((1, 3)), view.intrinsics) if canvas else None
                depths.append((window, drawn[1][window] if drawn else view.depth(window)))
            picture, *hiding = _fill(depths, bounds, shot)
            _draw_edges(views, SPEC.box_edge_width * shot.width * shot.zoom[frame], picture, *hiding)
            yield picture


def render_object_boxes(shot: Shot, backend: Backend = "numpy") -> np.ndarray:
    return collect(object_box_frames(shot, backend), shot)
