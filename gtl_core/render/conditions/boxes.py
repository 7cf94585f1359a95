"""The object condition: boxes filled with their depth, their edges in twelve hues (A.3)."""

from __future__ import annotations

import colorsys
import math
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

import cv2
import numpy as np

from ...geometry import boxes, poses
from ...host import cancellable
from ...shot.model import Shot
from ...shot.window import Window
from ..rectangles import Rectangle
from ..spec import SPEC
from ..video import collect
from . import raster
from .backends import Backend, gl_canvas
from .box_view import BoxView, box_views

if TYPE_CHECKING:
    from .gl import GLCanvas

EDGE_COLORS = 255 * np.array([colorsys.hsv_to_rgb(k / len(boxes.EDGES), 1, 1) for k in range(len(boxes.EDGES))])


class BoxPatch(NamedTuple):
    """A box, with its depth in the part of the picture that it and its edges may cover."""

    view: BoxView
    area: Rectangle
    inverse_depth: np.ndarray  # (h, w); 0 beside the box


def depth_bounds(shot: Shot) -> tuple[float, float]:
    """The depths shown brightest and darkest: 1 m and 10 m, widened to any box's least and greatest distance."""
    near, far = SPEC.box_depth_range
    for box in shot.objects:
        cameras = poses.transform(poses.invert(box.object_to_world), shot.camera_to_world[:, :3, 3])  # (T, 3)
        to_nearest_point = np.maximum(np.abs(cameras) - box.size / 2, 0)
        to_farthest_corner = np.abs(cameras) + box.size / 2
        near = np.linalg.norm(to_nearest_point, axis=1).min(initial=near, where=box.present)
        far = np.linalg.norm(to_farthest_corner, axis=1).max(initial=far, where=box.present)
    return near, far


def _greys(inverse_depth: np.ndarray, bounds: tuple[float, float]) -> np.ndarray:
    """(h, w, 3) greys, linear in depth; meaningless beside the box."""
    near, far = bounds
    near_grey, far_grey = SPEC.box_greys
    slope = (far_grey - near_grey) / (far - near)
    grey = cv2.convertScaleAbs(cv2.divide(slope, inverse_depth), beta=near_grey - slope * near)
    return cv2.cvtColor(grey, cv2.COLOR_GRAY2RGB)


def _hidden(patch: BoxPatch, others: list[BoxPatch], edge_reach: int) -> np.ndarray | None:
    """(h, w) uint8: 1 where another box is in front of this one. None if that is nowhere."""
    in_front = None  # the others' greatest inverse depth
    for other in others:
        shared = patch.area.intersection(other.area)
        theirs = other.inverse_depth[shared.within(other.area)]
        if shared.area and theirs.max() > 1 / patch.view.farthest:
            in_front = np.zeros_like(patch.inverse_depth) if in_front is None else in_front
            part = in_front[shared.within(patch.area)]
            np.maximum(part, theirs, out=part)
    if in_front is None:
        return None

    # An edge stands out from its box, and takes the depth of the faces beside it.
    own = patch.inverse_depth
    nearby = cv2.dilate(own, np.ones((2 * edge_reach + 1,) * 2, np.uint8))
    with_edges = cv2.copyTo(own, (own > 0).view(np.uint8), nearby)
    return (in_front > with_edges).view(np.uint8)


def _paint(part: np.ndarray, patch: BoxPatch, bounds: tuple[float, float]) -> None:
    """Paint one box on its part of the picture. It never hides its own edges."""
    on_box = (patch.inverse_depth > 0).view(np.uint8)
    cv2.copyTo(_greys(patch.inverse_depth, bounds), on_box, part)
    edges = patch.view.edges
    corner = patch.area.columns.start, patch.area.rows.start
    raster.paint(part, raster.moved(patch.view.strokes[edges], corner), EDGE_COLORS[edges])


def _draw(picture: np.ndarray, patches: list[BoxPatch], bounds: tuple[float, float], edge_reach: int) -> None:
    """Far boxes come first. Where an earlier box is in front after all, its pixels are put back."""
    for number, patch in enumerate(cancellable(patches)):
        part = picture[patch.area]
        hidden = _hidden(patch, patches[:number], edge_reach)
        before = None if hidden is None else part.copy()
        _paint(part, patch, bounds)
        if hidden is not None:
            cv2.copyTo(before, hidden, part)


def _inverse_depth(view: BoxView, area: Rectangle, intrinsics: np.ndarray, canvas: GLCanvas | None) -> np.ndarray:
    if canvas is None:
        return view.inverse_depth(area)
    _, depth = canvas.boxes(view.corners[None], np.zeros((1, 3)), intrinsics)
    return 1 / depth[area]


def object_box_frames(window: Shot | Window, backend: Backend = "numpy") -> Iterator[np.ndarray]:
    window = Window.of(window).from_first_camera()
    width, height = window.shot.size
    scale = raster.oversampling(width, height) if window.shot.objects else 1
    shot = window.shot.resized(scale * width, scale * height)
    bounds = depth_bounds(shot)
    with gl_canvas(backend, *shot.size) as canvas:
        for frame, views in zip(window.frames, box_views(replace(window, shot=shot)), strict=True):
            thickness = SPEC.box_edge_width * shot.width * shot.zoom[frame]
            edge_reach = math.floor(min(thickness / 2 + 2, shot.width))  # px from the box, anti-aliasing included
            patches = []
            for view in cancellable(sorted(views, key=lambda view: -view.farthest)):
                area = view.window(*shot.size, margin=edge_reach + 1)
                if area.area:
                    patches.append(BoxPatch(view, area, _inverse_depth(view, area, shot.intrinsics[frame], canvas)))
            picture = np.zeros((shot.height, shot.width, 3), np.uint8)
            _draw(picture, patches, bounds, edge_reach)
            yield raster.reduced(picture, (width, height))


def render_object_boxes(shot: Shot, backend: Backend = "numpy") -> np.ndarray:
    return collect(object_box_frames(shot, backend), shot)
