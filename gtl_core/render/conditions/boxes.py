"""The object condition: boxes filled with their depth, their edges in twelve hues (A.3)."""

import colorsys
from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from ...geometry import boxes, poses
from ...geometry.pictures import Region
from ...shot.model import Shot
from ...shot.window import Window
from ..spec import SPEC
from ..video import collect
from . import raster
from .backends import Backend, gl_canvas
from .box_view import BoxView, box_views

EDGE_COLORS = 255 * np.array([colorsys.hsv_to_rgb(k / len(boxes.EDGES), 1, 1) for k in range(len(boxes.EDGES))])


def depth_bounds(shot: Shot) -> tuple[float, float]:
    """The depths shown brightest and darkest: 1 m and 10 m, widened to any box's least and greatest distance."""
    near, far = SPEC.box_depth_range
    for box in shot.objects:
        cameras = np.abs(poses.transform(poses.invert(box.object_to_world), shot.camera_to_world[:, :3, 3]))
        near = np.linalg.norm(np.maximum(cameras - box.size / 2, 0), axis=1).min(initial=near, where=box.present)
        far = np.linalg.norm(cameras + box.size / 2, axis=1).max(initial=far, where=box.present)
    return near, far


def _filled(nearness: np.ndarray, bounds: tuple[float, float]) -> np.ndarray:
    """(H, W, 3) greys; meaningless where the nearness is 0."""
    slope = (SPEC.box_greys[1] - SPEC.box_greys[0]) / (bounds[1] - bounds[0])
    grey = cv2.convertScaleAbs(cv2.divide(slope, nearness), beta=SPEC.box_greys[0] - slope * bounds[0])
    return cv2.cvtColor(grey, cv2.COLOR_GRAY2RGB)


def _draw(
    picture: np.ndarray, layers: list[tuple[BoxView, Region, np.ndarray]], bounds: tuple[float, float], rim: int
) -> None:
    """Far boxes first. A box never hides its own edges, only those of others. Edges stand out `rim` pixels."""
    for number, (view, window, nearness) in enumerate(layers):
        part, hidden = picture[window], []
        for _, other_window, other in layers[:number]:
            if (shared := _overlap(window, other_window)) and other[shared[1]].max() > view.least_nearness:
                own = nearness[shared[0]]
                reaching = np.where(
                    own > 0, own, cv2.dilate(nearness, np.ones((2 * rim + 1,) * 2, np.uint8))[shared[0]]
                )
                hidden.append((shared[0], part[shared[0]].copy(), other[shared[1]] > reaching))
        cv2.copyTo(_filled(nearness, bounds), (nearness > 0).view(np.uint8), part)
        raster.paint(
            part, view.strokes[view.edges], EDGE_COLORS[view.edges].tolist(), (window[1].start, window[0].start)
        )
        for at, before, covered in hidden:
            cv2.copyTo(before, covered.view(np.uint8), part[at])


def _overlap(one: Region, other: Region) -> list[Region] | None:
    """What two windows share, within each."""
    spans = [(max(a.start, b.start), min(a.stop, b.stop)) for a, b in zip(one, other, strict=True)]
    if any(start >= stop for start, stop in spans):
        return None
    (top, bottom), (left, right) = spans
    return [np.s_[top - y.start : bottom - y.start, left - x.start : right - x.start] for y, x in (one, other)]


def object_box_frames(window: Shot | Window, backend: Backend = "numpy") -> Iterator[np.ndarray]:
    window = Window.of(window)
    shot = window.shot
    size, scale = shot.size, raster.oversampling(*shot.size) if shot.objects else 1
    shot = shot.from_first_camera().resized(scale * shot.width, scale * shot.height)
    bounds, rims = depth_bounds(shot), np.minimum(SPEC.box_edge_width * shot.width * shot.zoom / 2 + 2, shot.width)
    with gl_canvas(backend, *shot.size) as canvas:
        for frame, views in zip(window.frames, box_views(replace(window, shot=shot)), strict=True):
            layers = []
            for view in sorted(views, key=lambda view: view.least_nearness):
                region = view.window(*shot.size, margin=rims[frame])
                if all(span.stop > span.start for span in region):
                    drawn = (
                        canvas.boxes(view.corners[None], np.zeros((1, 3)), shot.intrinsics[frame]) if canvas else None
                    )
                    layers.append((view, region, 1 / drawn[1][region] if drawn else view.nearness(region)))
            picture = np.zeros((shot.height, shot.width, 3), np.uint8)
            _draw(picture, layers, bounds, int(rims[frame]))
            yield raster.reduced(picture, size)


def render_object_boxes(shot: Shot, backend: Backend = "numpy") -> np.ndarray:
    return collect(object_box_frames(shot, backend), shot)
