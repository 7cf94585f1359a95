"""One plate as each camera of a shot would see it.

There are two passes. Each patch is first drawn, at its true size, into a z-buffer that records which patch wins. Each
pixel's ray is then met with its winner's plane, and the picture is sampled there. The first pass leaves no cracks and
the second no stair-steps.
"""

import math
from threading import Lock
from typing import NamedTuple

import numpy as np
import torch

from ...geometry import lens
from ...scene.plate import Plate
from ...shot.model import Shot
from ..spec import SPEC
from . import kernels
from .carriers import WORLD, carrier_motions, carrier_presence, moving_subjects
from .geometry import Geometry
from .pyramid import Pyramid
from .sides import SPACING
from .zbuffer import Fragments, LineBuffer, PatchBuffer

SUBJECT_LEAD = 1.001  # so that a subject cut from a flat scene slides over it, not through it
SIDE_LEAD = 1.01  # a side hides only what is this much farther, and so not its own front
PROBES_ACROSS = 32  # points of the plate by which a frame's magnification is judged
MOST_PATCHES = 6_000_000  # in one geometry, which takes about 100 bytes a patch to prepare


class Drawing(NamedTuple):
    color: torch.Tensor  # (H, W, 3) uint8, meaningless in the holes
    depth: torch.Tensor  # (H, W) m, 0 in the holes
    cover: torch.Tensor  # (H, W) the inverse depth of the nearest thing, even if only its side is there; else 0


class PlateWarp:
    """Prepares a plate once, for any number of frames. `thickness` is in metres; None guesses it from the outlines."""

    def __init__(self, plate: Plate, shot: Shot, device: torch.device, thickness: float | None = None) -> None:
        self.plate, self.shot, self.device, self.thickness = plate, shot, device, thickness
        self.subjects = moving_subjects(plate, shot)
        self._motions = carrier_motions(plate, shot, self.subjects)
        self._presence = carrier_presence(shot, self.subjects)
        self._own_lens = lens.fit(plate.intrinsics, plate.size, shot.size)  # with which the plate fills a frame
        self._pyramid = Pyramid(plate, self._own_lens, device)
        self._probes = plate.sample_points(PROBES_ACROSS)
        self._geometries: dict[int, Geometry] = {}
        self._lock = Lock()

        width, height = self._pyramid.grid(0).size
        finest_map = max(values.size for values in (plate.depth, *plate.masks.values()))
        useful_patches = min(finest_map, plate.size[0] * plate.size[1], MOST_PATCHES)
        self._finest_geometry = max(0, math.floor(math.log(useful_patches / (width * height), 4) + 1e-6))

    def magnification(self, frame: int) -> float:
        """How much larger than the plate's own lens this frame shows it, in the parts that it enlarges most."""
        motion, intrinsics = self._motions[WORLD, frame], self.shot.intrinsics[frame]
        zoom = intrinsics[0, 0] / self._own_lens[0, 0]
        moved = self._probes @ motion[:3, :3].T + motion[:3, 3]
        ahead = moved[:, 2] > SPEC.near_plane
        pixels = lens.project(intrinsics, moved[ahead])
        on_screen = ((pixels >= 0) & (pixels <= self.shot.size)).all(axis=1)
        closer = (self._probes[ahead, 2] / moved[ahead, 2])[on_screen]
        return float(zoom * (np.quantile(closer, 0.75) if len(closer) else 1))

    def geometry(self, magnification: float = 1) -> Geometry:
        """With patches of one or two pixels on screen, as far as the depth and the masks have that much detail."""
        level = min(max(0, math.floor(math.log2(magnification) + 1e-6)), self._finest_geometry)
        with self._lock:
            if level not in self._geometries:
                grid = self._pyramid.grid(level)
                self._geometries[level] = Geometry(self.plate, grid, self.subjects, self.thickness, self.device)
            return self._geometries[level]

    def draw(self, frame: int, fragments: Fragments) -> Drawing:
        magnification = self.magnification(frame)
        x, y, depth, cover = self.locate(frame, magnification, fragments)
        return Drawing(self._pyramid.colors(x, y, self.geometry(magnification).grid, magnification), depth, cover)

    def locate(self, frame: int, magnification: float, fragments: Fragments) -> list[torch.Tensor]:
        """(H, W) each: the x and y on the geometry's grid that each pixel shows, and a drawing's depth and cover."""
        geometry = self.geometry(magnification)
        motions = {
            layer.carrier: self._pixel_motion(layer.carrier, frame, geometry)
            for layer in geometry.layers
            if self._presence[layer.carrier, frame]
        }
        inverse_depth, numbers = self._nearest_patches(frame, geometry, motions, fragments)
        is_patch = numbers.sign().mul(inverse_depth.sign())
        cover = inverse_depth
        if any(layer.sides.shape[1] for layer in geometry.layers):
            patch_size = magnification * self._own_lens[0, 0] / geometry.grid.intrinsics[0, 0]
            sides = self._nearest_sides(geometry, motions, max(SPACING, round(SPACING * patch_size)), fragments)
            is_patch *= torch.sub(sides, inverse_depth, alpha=SIDE_LEAD).le_(0)
            cover = torch.maximum(cover, sides)
        x, y, is_front = self._places_in_plate(numbers, geometry, motions)
        depth = is_patch.mul_(is_front).div_(inverse_depth.clamp(min=1e-30))
        return [x, y, depth, cover]

    def _pixel_motion(self, carrier: int, frame: int, geometry: Geometry) -> np.ndarray:
        """(3, 4): the [H | e] of `kernels`."""
        to_screen = self.shot.intrinsics[frame] @ self._motions[carrier, frame, :3]
        return np.column_stack([to_screen[:, :3] @ np.linalg.inv(geometry.grid.intrinsics), to_screen[:, 3]])

    def _nearest_patches(
        self, frame: int, geometry: Geometry, motions: dict[int, np.ndarray], fragments: Fragments
    ) -> tuple[torch.Tensor, torch.Tensor]:
        buffer = PatchBuffer(*self.shot.size, fragments)
        zoom = float(self.shot.intrinsics[frame, 0, 0] / geometry.grid.intrinsics[0, 0])
        for layer in geometry.layers:
            if layer.carrier in motions and (region := layer.on_screen(motions[layer.carrier], self.shot.size)):
                lead = 1 if layer.carrier == WORLD else SUBJECT_LEAD
                for patches in geometry.bands(layer, region):
                    kernels.draw_patches(buffer, patches, motions[layer.carrier].tolist(), zoom, lead)
        return buffer.nearest()

    def _nearest_sides(
        self, geometry: Geometry, motions: dict[int, np.ndarray], cell: int, fragments: Fragments
    ) -> torch.Tensor:
        buffer = LineBuffer(*self.shot.size, cell, fragments)
        for layer in geometry.layers:
            if layer.carrier in motions and layer.sides.shape[1]:
                kernels.draw_sides(buffer, layer.sides, motions[layer.carrier].tolist())
        return buffer.nearest()

    def _places_in_plate(
        self, numbers: torch.Tensor, geometry: Geometry, motions: dict[int, np.ndarray]
    ) -> list[torch.Tensor]:
        def of_winners(table: torch.Tensor) -> torch.Tensor:
            return table.index_select(0, numbers.flatten()).view_as(numbers)

        u = torch.arange(self.shot.width, device=self.device) + 0.5
        v = torch.arange(self.shot.height, device=self.device)[:, None] + 0.5
        planes = [of_winners(table) for table in geometry.planes]
        places = None
        for carrier, motion in motions.items():
            back = np.linalg.inv(motion[:, :3]) @ np.column_stack([np.eye(3), motion[:, 3]])
            traced = kernels.trace(u, v, planes, back.tolist())
            if places is not None:
                rides_on_it = of_winners(geometry.carriers) == carrier
                traced = [own.where(rides_on_it, other) for own, other in zip(traced, places, strict=True)]
            places = traced
        return places or [torch.zeros_like(planes[0])] * 3
