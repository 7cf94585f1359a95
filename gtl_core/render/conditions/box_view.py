"""A shot's boxes as its cameras see them: edges on screen and depth at each pixel."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...geometry import boxes, lens, poses
from ...geometry.pictures import Region
from ...shot.model import BoxTrack, Shot
from ...shot.window import Window
from ..spec import SPEC
from . import raster

CHUNK = 128  # frames whose geometry is worked out together


@dataclass(frozen=True)
class BoxView:
    corners: np.ndarray  # (8, 3) in the camera's frame
    bounds: np.ndarray  # [[left, top], [right, bottom]] in pixels, which may lie outside the picture
    edges: np.ndarray  # the numbers of those in front of the near plane, farthest first
    strokes: np.ndarray  # of all twelve, for `raster.paint`
    # Each face's plane as (a, b, c), with inverse depth a·x + b·y + c at pixel (x, y).
    front_faces: np.ndarray
    back_faces: np.ndarray

    @cached_property
    def least_nearness(self) -> float:
        return float(1 / self.corners[:, 2].max())

    def window(self, width: int, height: int, margin: float = 0) -> Region:
        """The picture's pixels within `margin` of the box."""
        rows, columns = (
            slice(int(min(max(low - margin, 0), side)), int(min(max(high + margin + 1, 0), side)))
            for (low, high), side in zip(self.bounds.T[::-1].tolist(), (height, width), strict=True)
        )
        return rows, columns

    def nearness(self, window: Region) -> np.ndarray:
        """1/z of the nearest surface beyond the near plane at each pixel's centre; 0 beside the box."""
        y, x = (np.arange(span.start + 0.5, span.stop, dtype=np.float32) for span in window)
        nearest, front, back = 1 / SPEC.near_plane, self.front_faces, self.back_faces
        if self.corners[:, 2].min() >= SPEC.near_plane:
            enter = _extreme(np.minimum, front, y, x)
            return np.multiply(enter, _all_positive((front[:, None] - back).reshape(-1, 3), y, x), out=enter)
        leave = _extreme(np.maximum, back, y, x)
        enter = _extreme(np.minimum, front, y, x) if len(front) else np.full_like(leave, np.inf)
        return np.where((enter >= leave) & (leave <= nearest), np.where(enter <= nearest, enter, leave), 0).clip(0)


def _extreme(choose: np.ufunc, planes: np.ndarray, y: np.ndarray, x: np.ndarray) -> np.ndarray:
    """(H, W): the least or greatest of (N, 3) functions a·x + b·y + c."""
    rows = planes[:, None, ::2] + y[:, None] * planes[:, None, 1:2] * np.array([0, 1], np.float32)
    first, *others = rows @ np.array([x, np.ones_like(x)])
    for other in others:
        choose(first, other, out=first)
    return first


def _all_positive(planes: np.ndarray, y: np.ndarray, x: np.ndarray) -> np.ndarray:
    """(H, W) bool for the same functions. Each bounds a row's span on one side."""
    a, b, c = planes.T[..., None]
    crossing = (b * y + c) / -np.where(a == 0, np.float32(1e-20), a)
    left, right = crossing.max(0, initial=-np.inf, where=a >= 0), crossing.min(0, initial=np.inf, where=a < 0)
    return (x >= left[:, None]) & (x <= right[:, None])


def _views(shot: Shot, box: BoxTrack, frames: list[int]) -> Iterator[BoxView | None]:
    to_camera, intrinsics = (
        poses.invert(shot.camera_to_world[frames]) @ box.object_to_world[frames],
        shot.intrinsics[frames],
    )
    corners = boxes.corners(to_camera, box.size)
    ends = corners[:, boxes.EDGES]
    shown = (ends[..., 2].max(axis=2) > SPEC.near_plane) & box.present[frames, None]
    behind, step = np.maximum(SPEC.near_plane - ends[..., 2:], 0), ends[:, :, ::-1] - ends
    cut = ends + step * behind / np.where(step[..., 2:] > 0, step[..., 2:], 1)
    pixels = lens.project(intrinsics[:, None, None], np.where(shown[..., None, None], cut, 1))
    among = {"axis": (1, 2), "where": shown[..., None, None]}
    bounds = np.stack([pixels.min(initial=np.inf, **among), pixels.max(initial=-np.inf, **among)], axis=1)
    strokes = raster.strokes(pixels, SPEC.box_edge_width * shot.width * shot.zoom[frames, None], *shot.size)
    order = np.argsort(-np.linalg.norm(ends.sum(axis=2), axis=-1).round(6), kind="stable")

    normals = np.concatenate([to_camera[:, :3, :3], -to_camera[:, :3, :3]], axis=2).transpose(0, 2, 1)
    offsets = poses.rotate(normals, to_camera[:, :3, 3]) + np.tile(box.size / 2, 2)
    offsets[np.abs(offsets) < 1e-9] = 1e-9  # seen exactly edge on
    faces = (normals @ np.linalg.inv(intrinsics) / offsets[..., None]).astype(np.float32)
    for at, (edges, front) in enumerate(zip(order, offsets < 0, strict=True)):
        edges = edges[shown[at, edges]]
        yield (
            BoxView(corners[at], bounds[at], edges, strokes[at], faces[at, front], faces[at, ~front])
            if len(edges)
            else None
        )


def box_views(window: Shot | Window) -> Iterator[list[BoxView]]:
    """For each frame, the boxes that are present and not wholly behind the camera."""
    window = Window.of(window)
    shot, numbers = window.shot, window.frames
    for first in range(0, len(numbers), CHUNK):
        chunk = list(numbers[first : first + CHUNK])
        for _, *views in zip(chunk, *(_views(shot, box, chunk) for box in shot.objects), strict=True):
            yield [view for view in views if view]
