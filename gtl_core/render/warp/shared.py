"""What other plates of a still world add to a frame: the parts that its own plate did not see.

The plates that see a frame best are warped at a low resolution, which finds the surfaces in its holes. Each hole pixel
is then looked up in those plates at full resolution, and takes its colour from those that really show that point.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations

import cv2
import numpy as np

from ...geometry import lens, poses
from ...scene.depth import is_known
from ...scene.layers.maps import square
from ...scene.plate import Plate
from ...shot.model import Shot
from ..spec import SPEC
from .plate_warp import PlateWarp
from .pyramid import sampled
from .view import View

SEARCH_SIDE = 280  # px: the resolution at which surfaces are found
MOST_PLATES, MOST_WITNESSES = 3, 6  # for one frame: that find its surfaces, and that are asked about them
ALIKE = 32  # of 255, in each channel: two plates show the same thing
KEPT_PLATES = 16  # prepared and in memory
PROBES_ACROSS = 48  # points of each plate, by which the plates are chosen
CELLS_ACROSS = 24  # of the frame, in which those points are counted
SECOND_LOOK = 0.05  # of a cell: what one more plate is worth where the holes seem to be filled already
SAME_SURFACE = 0.05  # of the depth
CLEARLY_NEARER = 1.1
OUTLINE_WIDTH = 0.005  # of the longer side
MOST_GAIN = 1.5  # by which a plate's exposure is matched to the frame's


@dataclass(frozen=True)
class Pixels:
    """Some pixels of a frame, each with a depth."""

    rows: np.ndarray  # (N,)
    columns: np.ndarray
    depth: np.ndarray  # m

    def chosen(self, which: np.ndarray) -> Pixels:
        return Pixels(self.rows[which], self.columns[which], self.depth[which])

    def in_plate(self, plate: Plate, shot: Shot, frame: int) -> tuple[np.ndarray, ...]:
        """(N,) each: x and y in the plate, the depth from its camera, and whether that is within its picture."""
        motion = plate.intrinsics @ (poses.invert(plate.camera_to_world) @ shot.camera_to_world[frame])[:3]
        homography = motion[:, :3] @ np.linalg.inv(shot.intrinsics[frame]) @ lens.pinhole(1, 1, 0.5, 0.5)
        columns, rows = self.columns.astype(np.float32), self.rows.astype(np.float32)
        x, y, z = (
            (a * columns + b * rows + c) * self.depth + shift
            for (a, b, c), shift in zip(homography.tolist(), motion[:, 3].tolist(), strict=True)
        )
        x, y = x / np.maximum(z, 1e-6), y / np.maximum(z, 1e-6)
        width, height = plate.size
        return x, y, z, (z > SPEC.near_plane) & (x >= 0) & (x < width) & (y >= 0) & (y < height)

    def seen_by(self, plate: Plate, shot: Shot, frame: int, unmeasured: bool = False) -> tuple[np.ndarray, np.ndarray]:
        """(N,) bool: which of these points the plate shows. And the (M, 3) colours of those.

        With `unmeasured`, they are instead those that fall where the plate has a picture but no depth.
        """
        x, y, z, seen = self.in_plate(plate, shot, frame)
        depth = values_at(plate.depth, x[seen], y[seen], plate.size)
        seen[seen] = ~is_known(depth) if unmeasured else np.abs(depth - z[seen]) < SAME_SURFACE * z[seen]
        return seen, sampled(plate.image, x[seen] - 0.5, y[seen] - 0.5)

    def seen_through_by(self, plate: Plate, shot: Shot, frame: int) -> np.ndarray:
        """(N,) bool: the points at which the plate saw empty space, so that nothing that stands still is there."""
        x, y, z, within = self.in_plate(plate, shot, frame)
        within[within] = CLEARLY_NEARER * z[within] < values_at(plate.depth, x[within], y[within], plate.size)
        return within


def values_at(values: np.ndarray, x: np.ndarray, y: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    """(N,) of a map that spans a picture of this size, at places within that picture."""
    rows, columns = values.shape
    row = (y * (rows / size[1])).astype(np.intp).clip(max=rows - 1)
    column = (x * (columns / size[0])).astype(np.intp).clip(max=columns - 1)
    return values[row, column]


def without_outlines(plate: Plate) -> Plate:
    """With unknown depth on both sides of each edge, where a pixel's colour may be the other side's."""
    depth = np.nan_to_num(plate.depth.astype(np.float32), posinf=0)
    around = square(max(1, round(OUTLINE_WIDTH * max(depth.shape))))
    farthest, nearest = cv2.dilate(depth, around), cv2.erode(np.where(depth > 0, depth, np.inf), around)
    return replace(plate, depth=np.where(farthest / CLEARLY_NEARER < nearest, depth, 0))


class SharedPlates:
    """`plate_of(k)` gives plate k, also one that has left memory. Any of `numbers` may serve any frame.

    Unless a person has `masked` what moves, a plate may hold something that did, and is not believed on its own.
    """

    def __init__(
        self,
        plate_of: Callable[[int], Plate],
        numbers: Sequence[int],
        shot: Shot,
        thickness: float | None,
        masked: bool,
    ) -> None:
        self._shot, self._masked = shot, masked
        step = -(-max(shot.size) // SEARCH_SIDE)
        size = (-(-shot.width // step), -(-shot.height // step))
        shrink = lens.pinhole(size[0] / shot.width, size[1] / shot.height, 0, 0)
        self._small = Shot(*size, shot.fps, shot.camera_to_world, shrink @ shot.intrinsics)

        @lru_cache(KEPT_PLATES)
        def prepared(number: int) -> tuple[Plate, PlateWarp]:
            plate = replace(plate_of(number), frame=0)
            return without_outlines(plate), PlateWarp(plate, self._small, thickness)

        self._prepared = prepared
        self._probes = {number: _world_points(plate_of(number)) for number in numbers}

    def _offer(self, number: int, frame: int, holes: np.ndarray) -> np.ndarray:
        """(cells, cells): roughly what share of each cell of the frame is a hole that this plate has a picture for."""
        shot = self._shot
        camera = shot.camera_to_world[frame]
        in_camera = (self._probes[number] - camera[:3, 3]) @ camera[:3, :3]
        pixels = lens.project(shot.intrinsics[frame], in_camera[in_camera[:, 2] > SPEC.near_plane])
        x, y = pixels[((pixels >= 0) & (pixels < shot.size)).all(axis=1)].astype(int).T
        cells = y * CELLS_ACROSS // shot.height * CELLS_ACROSS + x * CELLS_ACROSS // shot.width
        counts = np.bincount(cells[holes[y, x]], minlength=CELLS_ACROSS**2)
        return counts.reshape(CELLS_ACROSS, CELLS_ACROSS) * (CELLS_ACROSS / PROBES_ACROSS) ** 2

    def _best_for(self, frame: int, holes: np.ndarray, first: Sequence[int]) -> list[int]:
        """After `first`, each is the plate with most to add: points in holes that the plates before it do not show."""
        wanted = cv2.resize(holes.astype(np.float32), (CELLS_ACROSS,) * 2, interpolation=cv2.INTER_AREA)
        offers = {number: self._offer(number, frame, holes) for number in self._probes if number not in first}
        chosen = list(first)
        while offers and len(chosen) < (MOST_PLATES if self._masked else MOST_WITNESSES):
            gains = {number: np.minimum(offer, wanted + SECOND_LOOK).sum() for number, offer in offers.items()}
            if not gains[best := max(gains, key=gains.__getitem__)]:
                break
            chosen.append(best)
            wanted = np.maximum(wanted - offers.pop(best), 0)
        return chosen

    def completed(self, view: View, frame: int, own: Plate, first: Sequence[int] = ()) -> View:
        """The view of the plate `own`, which wins wherever it can be seen, with the others in its holes.

        `first` are the numbers of plates that are known to see this frame well.
        """
        prepared = (
            [self._prepared(number) for number in self._best_for(frame, view.holes, first)] if self._probes else []
        )
        if not prepared:
            return view
        depths = [warp.locate(frame)[2] for _, warp in prepared[:MOST_PLATES]]
        pixels = self._candidates(view, _nearest_surface(depths, self._shot.size), frame, own)

        colors, weights = np.zeros((len(prepared), len(pixels.rows), 3), np.float32), []
        for (plate, _), own_colors in zip(prepared, colors, strict=True):
            seen, shown = pixels.seen_by(plate, self._shot, frame)
            own_colors[seen] = shown * self._exposure_gain(plate, view, frame)
            weights.append(seen * np.float32(self._trust(plate, frame)))
        believed = np.array(weights)
        if not self._masked:
            against = sum(
                pixels.seen_through_by(plate, self._shot, frame) for plate in (own, *(p for p, _ in prepared))
            )
            believed *= _agreed(colors, believed > 0, against)
        sums, total = np.einsum("kn,knc->nc", believed, colors), believed.sum(axis=0)
        found = pixels.chosen(seen := total > 0)
        color, depth = view.color.copy(), view.depth.copy()
        color[found.rows, found.columns] = np.minimum(sums[seen] / total[seen, None] + 0.5, 255)
        depth[found.rows, found.columns] = found.depth
        # Where the own plate lacked only a depth, the others have now given it one, and its picture wins again.
        seen, colors = found.seen_by(own, self._shot, frame, unmeasured=True)
        color[found.rows[seen], found.columns[seen]] = colors
        return View(color, depth)

    def _trust(self, plate: Plate, frame: int) -> float:
        """A plate's errors of depth and pose grow with how far its camera stood, and turned, from this frame's."""
        apart = poses.invert(self._shot.camera_to_world[frame]) @ plate.camera_to_world
        return float(np.linalg.norm(apart - np.eye(4)) + 0.01) ** -3

    def _exposure_gain(self, plate: Plate, view: View, frame: int) -> np.ndarray:
        """(3,) what makes a plate as bright as the view, where both show the same surface."""
        step = max(self._shot.size) // PROBES_ACROSS + 1
        rows, columns = (step * places for places in np.nonzero(view.depth[::step, ::step]))
        seen, colors = Pixels(rows, columns, view.depth[rows, columns]).seen_by(plate, self._shot, frame)
        if len(colors) < PROBES_ACROSS:
            return np.ones(3, np.float32)
        own, other = (
            values.mean(axis=0, dtype=np.float32) + 1 for values in (view.color[rows[seen], columns[seen]], colors)
        )
        return np.clip(own / other, 1 / MOST_GAIN, MOST_GAIN)

    def _candidates(self, view: View, depth: np.ndarray, frame: int, own: Plate) -> Pixels:
        """Holes that are not the side of a nearer thing, and pixels hidden by what lies outside the own plate."""
        is_open = view.holes if view.cover is None else view.holes & (view.cover * depth < CLEARLY_NEARER)
        rows, columns = np.nonzero((depth > 0) & (is_open | (CLEARLY_NEARER * depth < view.depth)))
        pixels = Pixels(rows, columns, depth[rows, columns])
        hides = view.depth[rows, columns] > 0
        hides[hides] = pixels.chosen(hides).in_plate(own, self._shot, frame)[3]
        return pixels.chosen(~hides)


def _agreed(colors: np.ndarray, seen: np.ndarray, against: np.ndarray | int) -> np.ndarray:
    """(K, N) bool: of K plates' (K, N, 3) colours, those that several share, and more than deny them."""
    votes = seen.astype(np.int8)
    for one, other in combinations(range(len(colors)), 2):
        both = np.flatnonzero(seen[one] & seen[other])
        alike = both[(np.abs(colors[one, both] - colors[other, both]) < ALIKE).all(axis=1)]
        votes[one, alike] += 1
        votes[other, alike] += 1
    return (votes > 1) & (2 * votes > seen.sum(axis=0) + against)


def _world_points(plate: Plate) -> np.ndarray:
    return poses.transform(plate.camera_to_world, plate.sample_points(PROBES_ACROSS))


def _nearest_surface(depths: Sequence[np.ndarray], size: tuple[int, int]) -> np.ndarray:
    """The nearest of these small depth maps, enlarged, and reaching a little into its own holes. 0 is none."""
    inverse = np.max([np.divide(1, depth, out=np.zeros_like(depth), where=depth > 0) for depth in depths], axis=0)
    farthest_around = cv2.erode(np.where(inverse > 0, inverse, np.inf), square(1))
    inverse = np.where(inverse > 0, inverse, np.nan_to_num(farthest_around, posinf=0))
    enlarged = cv2.resize(inverse, size, interpolation=cv2.INTER_LINEAR)
    return np.divide(1, enlarged, out=np.zeros_like(enlarged), where=enlarged > 0)
