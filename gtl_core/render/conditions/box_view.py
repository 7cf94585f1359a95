"""A shot's boxes as its cameras see them: edges on screen and depth at each pixel."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...geometry import boxes, lens, poses
from ...shot.model import BoxTrack, Shot
from ...shot.window import Window
from ..rectangles import Rectangle
from ..spec import SPEC
from . import box_depth, raster

CHUNK = 128  # frames whose geometry is worked out together


@dataclass(frozen=True)
class BoxView:
    """One box in one frame."""

    corners: np.ndarray  # (8, 3) m, in the camera's frame
    bounds: np.ndarray  # [[left, top], [right, bottom]] in pixels, which may lie outside the picture
    edges: np.ndarray  # the numbers of those that reach beyond the near plane, farthest first
    strokes: np.ndarray  # (12, 4, 2): the outline of every edge, for `raster.paint`
    front_faces: np.ndarray  # (N, 3), as `box_depth` keeps them
    back_faces: np.ndarray  # (6 - N, 3)

    @cached_property
    def farthest(self) -> float:
        """The depth of the farthest corner, in metres."""
        return float(self.corners[:, 2].max())

    @cached_property
    def rectangle(self) -> Rectangle:
        """The pixels that the box may cover, in the picture or outside it."""
        (left, top), (right, bottom) = self.bounds.tolist()
        rows = slice(math.floor(top), math.floor(bottom) + 1)
        columns = slice(math.floor(left), math.floor(right) + 1)
        return Rectangle(rows, columns)

    def window(self, width: int, height: int, margin: int = 0) -> Rectangle:
        """The picture's pixels within `margin` of the box."""
        return self.rectangle.grown(margin).intersection(Rectangle.whole(width, height))

    def inverse_depth(self, area: Rectangle) -> np.ndarray:
        """(h, w): 1/z of the nearest surface beyond the near plane at each pixel's centre; 0 beside the box."""
        cut_by_near_plane = self.corners[:, 2].min() < SPEC.near_plane
        return box_depth.inverse_depth(self.front_faces, self.back_faces, area, cut_by_near_plane)


def _cut_at_near_plane(ends: np.ndarray) -> np.ndarray:
    """(..., 2, 3) ends of edges. An end short of the near plane slides along its edge to meet it."""
    to_other_end = ends[..., ::-1, :] - ends
    shortfall = np.maximum(SPEC.near_plane - ends[..., 2:], 0)
    rise = np.maximum(to_other_end[..., 2:], shortfall)
    cut = ends + to_other_end * np.divide(shortfall, rise, out=np.zeros_like(rise), where=shortfall > 0)
    cut[..., 2] = np.maximum(cut[..., 2], SPEC.near_plane)
    return cut


def _views_of(box: BoxTrack, shot: Shot, frames: list[int]) -> Iterator[BoxView | None]:
    """The box in each of T frames, or None where it is absent or wholly behind the camera."""
    box_to_camera = poses.invert(shot.camera_to_world[frames]) @ box.object_to_world[frames]  # (T, 4, 4)
    intrinsics = shot.intrinsics[frames]
    corners = boxes.corners(box_to_camera, box.size)  # (T, 8, 3)
    faces, faces_camera = box_depth.face_planes(box_to_camera, box.size, intrinsics)

    ends = corners[:, boxes.EDGES]  # (T, 12, 2, 3)
    shown = (ends[..., 2].max(axis=2) > SPEC.near_plane) & box.present[frames, None]  # (T, 12)
    # Rounding lets the edges' own order break ties, the same way every time.
    distances = np.linalg.norm(ends.sum(axis=2), axis=-1).round(6)  # (T, 12)
    far_to_near = np.argsort(-distances, kind="stable")

    pixels = lens.project(intrinsics[:, None, None], _cut_at_near_plane(ends))  # (T, 12, 2, 2)
    top_left = pixels.min(axis=(1, 2), initial=np.inf, where=shown[..., None, None])
    bottom_right = pixels.max(axis=(1, 2), initial=-np.inf, where=shown[..., None, None])
    bounds = np.stack([top_left, bottom_right], axis=1)  # (T, 2, 2)
    thickness = SPEC.box_edge_width * shot.width * shot.zoom[frames, None]  # (T, 1) px
    strokes = raster.strokes(pixels, thickness, *shot.size)

    for index, (order, front) in enumerate(zip(far_to_near, faces_camera, strict=True)):
        edges = order[shown[index, order]]
        view = BoxView(corners[index], bounds[index], edges, strokes[index], faces[index, front], faces[index, ~front])
        yield view if len(edges) else None


def box_views(window: Shot | Window) -> Iterator[list[BoxView]]:
    """For each frame, the boxes that are present and not wholly behind the camera."""
    window = Window.of(window)
    for first in range(0, len(window.frames), CHUNK):
        frames = list(window.frames[first : first + CHUNK])
        tracks = [list(_views_of(box, window.shot, frames)) for box in window.shot.objects]
        for index in range(len(frames)):
            yield [view for track in tracks if (view := track[index])]
