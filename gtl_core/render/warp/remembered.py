"""Remembered plates, drawn into what a scene's own warp leaves open.

A video's frames are blended where they share a surface, and lose their outlines (`shared`). Here each
plate is warped whole and the oldest wins, since a model would paint over every crack, differently in each window.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from ...geometry import lens, poses
from ...scene.plate import Plate
from ...shot.model import Shot
from ..spec import SPEC
from .plate_warp import PlateWarp
from .shared import CLEARLY_NEARER, Pixels
from .view import View

MOST_LAYERS = 4  # in one frame
KEPT_WARPS = 8  # prepared and in memory
PROBES_ACROSS = 64  # points of each plate, by which the plates are chosen
FEWEST_PROBES = 3  # that a plate must add to be worth drawing


class RememberedPlates:
    """For the frames of one shot. Plates are of the still world, and are given oldest first."""

    def __init__(self, shot: Shot, thickness: float | None) -> None:
        self._shot = still_world = Shot(*shot.size, shot.fps, shot.camera_to_world, shot.intrinsics)
        self._warp_of = lru_cache(KEPT_WARPS)(lambda plate: PlateWarp(plate, still_world, thickness))
        self._probes: dict[Plate, np.ndarray] = {}

    def completed(self, view: View, frame: int, own: Plate, plates: Sequence[Plate]) -> View:
        """`view` is the warp of the plate `own`, which wins wherever it can be seen."""
        probes = {plate: self._probes_in(frame, plate) for plate in plates}
        layers: dict[Plate, View] = {}
        result = replace(view, cover=None)
        while probes and len(layers) < MOST_LAYERS:
            gains = {plate: _adds_to(result, pixels) for plate, pixels in probes.items()}
            best = max(gains, key=gains.__getitem__)
            if gains[best] < FEWEST_PROBES:
                break
            del probes[best]
            layers[best] = self._drawn(best, frame)
            result = self._stacked(view, frame, own, {plate: layers[plate] for plate in plates if plate in layers})
        return result

    def _probes_in(self, frame: int, plate: Plate) -> Pixels:
        """Where some of a plate's points fall in this frame."""
        if plate not in self._probes:
            self._probes[plate] = poses.transform(plate.camera_to_world, plate.sample_points(PROBES_ACROSS))
        points = poses.transform(poses.invert(self._shot.camera_to_world[frame]), self._probes[plate])
        points = points[points[:, 2] > SPEC.near_plane]
        pixels = lens.project(self._shot.intrinsics[frame], points)
        on_screen = ((pixels >= 0) & (pixels < self._shot.size)).all(axis=1)
        columns, rows = pixels[on_screen].astype(int).T
        return Pixels(rows, columns, points[on_screen, 2])

    def _drawn(self, plate: Plate, frame: int) -> View:
        return self._warp_of(plate).view(frame)

    def _stacked(self, view: View, frame: int, own: Plate, layers: dict[Plate, View]) -> View:
        # The camera that stood nearest knows best where a thing's unseen side hides what the others show.
        here = self._shot.camera_to_world[frame, :3, 3]
        cover = layers[min(layers, key=lambda plate: np.linalg.norm(plate.camera_to_world[:3, 3] - here))].cover
        assert cover is not None
        color, depth = view.color.copy(), view.depth.copy()
        for layer in layers.values():
            is_open = (depth == 0) & (cover * layer.depth < CLEARLY_NEARER)
            rows, columns = np.nonzero(~layer.holes & (is_open | (CLEARLY_NEARER * layer.depth < depth)))
            pixels = Pixels(rows, columns, layer.depth[rows, columns])
            hides_own = view.depth[rows, columns] > 0
            hides_own[hides_own] = pixels.chosen(hides_own).seen_through_by(own, self._shot, frame)
            shown = rows[~hides_own], columns[~hides_own]
            color[shown], depth[shown] = layer.color[shown], layer.depth[shown]
        painted = view.painted and replace(
            view.painted,
            color=np.where(depth[..., None] > 0, color, view.painted.color),
            depth=np.where(depth > 0, depth, view.painted.depth),
        )
        return View(color, depth, painted=painted)


def _adds_to(view: View, pixels: Pixels) -> int:
    """How many of these points lie in the view's holes, or before what it shows."""
    shown = view.depth[pixels.rows, pixels.columns]
    return int(np.count_nonzero((shown == 0) | (CLEARLY_NEARER * pixels.depth < shown)))
