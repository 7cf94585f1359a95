"""One box as one camera sees it: clipped edges and per-pixel depth."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..geometry import boxes, lens, poses
from ..shot.model import Shot
from .raster import Window
from .spec import SPEC


@dataclass(frozen=True)
class BoxView:
    object_to_camera: np.ndarray  # (4, 4)
    size: np.ndarray  # (3,)
    intrinsics: np.ndarray  # (3, 3)

    @classmethod
    def all_in(cls, shot: Shot, frame: int) -> list[BoxView]:
        """The boxes that are present in a frame and not wholly behind the camera."""
        to_camera, intrinsics = poses.invert(shot.camera_to_world[frame]), shot.intrinsics[frame]
        present = (box for box in shot.objects if box.present[frame])
        views = (cls(to_camera @ box.object_to_world[frame], box.size, intrinsics) for box in present)
        return [view for view in views if view.corners[:, 2].max() > SPEC.near_plane]

    @property
    def corners(self) -> np.ndarray:
        return boxes.corners(self.object_to_camera, self.size)

    def edges(self) -> tuple[np.ndarray, np.ndarray]:
        """The numbers (E,) of the edges in front of the near plane, and their (E, 2, 3) ends, cut at it."""
        ends = self.corners[boxes.EDGES]
        numbers = np.flatnonzero(ends[..., 2].max(axis=1) > SPEC.near_plane)
        ends, others = ends[numbers], ends[numbers, ::-1]
        behind = np.maximum(SPEC.near_plane - ends[..., 2:], 0)
        return numbers, ends + (others - ends) * behind / np.where(behind > 0, others[..., 2:] - ends[..., 2:], 1)

    def bounds(self) -> np.ndarray:
        """[[left, top], [right, bottom]] in pixels, which may lie outside the picture."""
        pixels = lens.project(self.intrinsics, self.edges()[1].reshape(-1, 3))
        return np.stack([pixels.min(axis=0), pixels.max(axis=0)])

    def window(self, width: int, height: int, margin: float = 0) -> Window:
        """The picture's pixels within `margin` of the box."""
        grown = self.bounds() + np.array([[-margin], [margin + 1]])
        (left, top), (right, bottom) = np.floor(np.clip(grown, 0, (width, height))).astype(int).tolist()
        return slice(top, bottom), slice(left, right)

    def depth(self, window: Window) -> np.ndarray:
        """z of the nearest surface beyond the near plane at each pixel's centre; infinite beside the box."""
        to_box = poses.invert(self.object_to_camera)
        rays = (to_box[:3, :3] @ np.linalg.inv(self.intrinsics)).astype(np.float32)
        y, x = (np.arange(span.start, span.stop, dtype=np.float32) + 0.5 for span in window)
        enter, leave = np.full((2, len(y), len(x)), [[[-np.inf]], [[np.inf]]], np.float32)
        with np.errstate(divide="ignore", invalid="ignore"):
            for ray, origin, half in zip(rays, to_box[:3, 3].tolist(), (self.size / 2).tolist(), strict=True):
                per_metre = 1 / (ray[0] * x + (ray[1] * y + ray[2])[:, None])
                one, other = (-half - origin) * per_metre, (half - origin) * per_metre
                np.maximum(enter, np.minimum(one, other), out=enter)
                np.minimum(leave, np.maximum(one, other), out=leave)
        depth = np.where(enter >= SPEC.near_plane, enter, leave)
        depth[~(enter <= leave) | (leave < SPEC.near_plane)] = np.inf
        return depth
