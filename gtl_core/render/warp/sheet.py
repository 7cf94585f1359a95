"""A sheet of patches, as any camera sees it. `plain.py` says what it all amounts to.

A plate's pixel p = (x, y, 1) of inverse depth w lands on the screen's pixel q = (u, v, 1) by

    H p + e w = r q                                                                                   (1)

H is the homography of what is infinitely far, e is the parallax, and r is the point's new depth over its old one.

There are two passes. Each patch is first drawn, at its true size, into a z-buffer that records which patch wins. Each
pixel's ray is then met with its winner's plane. The first pass leaves no cracks and the second no stair-steps.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...host import cancellable
from ..spec import SPEC
from .carriers import UNKNOWN, WORLD
from .surface import Surface
from .zbuffer import PatchBuffer

OVERLAP = 0.03  # px; so that rounding opens no seam
LARGEST_PATCH = 48.0  # px from its centre
MOST_DRIFT = 0.75  # px; a patch whose place is less sure than this would fly between two surfaces, and is dropped
MOST_STRETCH = 3.0  # times its own size that parallax may add to a patch, before it is a streak
SUBJECT_LEAD = 1.001  # so that a subject cut from a flat scene slides over it, not through it
PATCHES_AT_ONCE = 2**16  # their temporaries stay in the processor's cache


@dataclass(frozen=True)
class Camera:
    """One frame's view of a plate's pixel grid."""

    motions: dict[int, np.ndarray]  # the (3, 4) [H | e] of each carrier that is there
    size: tuple[int, int]
    zoom: float  # the screen's focal length over the grid's

    @property
    def centres(self) -> tuple[np.ndarray, np.ndarray]:
        """The (W,) u and the (H, 1) v of the screen's pixels."""
        u, v = (np.arange(side, dtype=np.float32) + 0.5 for side in self.size)
        return u, v[:, None]

    @property
    def parallax(self) -> float:
        """About how many pixels the world shifts for each 1/m of inverse depth, halfway to the screen's border."""
        *sideways, forward = self.motions[WORLD][:, 3]
        half = np.array(self.size) / 2
        return float(np.max(np.abs(sideways - forward * half) + abs(forward) * half / 2))

    def moved(self, carrier: int, x: np.ndarray, y: np.ndarray, w: np.ndarray) -> tuple[np.ndarray, ...]:
        """Eq. 1 solved: u, v, 1/r, and the new inverse depth, which is 0 behind the camera."""
        ru, rv, r = (a * x + b * y + e * w + c for a, b, c, e in self.motions[carrier].tolist())
        scale = 1 / np.maximum(r, 1e-9)
        return ru * scale, rv * scale, scale, w * scale * (r > SPEC.near_plane * w)

    def rays(self, carrier: int, u: np.ndarray, v: np.ndarray) -> tuple[list[np.ndarray], list[float]]:
        """d = H⁻¹ q and b = H⁻¹ e. By Eq. 1, a ray's point of inverse depth t is at p = (d - b t) r, where w = t r."""
        rows = self._backs[carrier]
        return [a * u + (b * v + c) for a, b, c, _ in rows], [row[3] for row in rows]

    @cached_property
    def _backs(self) -> dict[int, list[list[float]]]:
        return {
            carrier: np.linalg.solve(motion[:, :3], np.column_stack([np.eye(3), motion[:, 3]])).tolist()
            for carrier, motion in self.motions.items()
        }


class Winners(NamedTuple):
    """(H, W) each."""

    inverse_depth: np.ndarray  # on screen; 0 where there is no patch
    numbers: np.ndarray  # counted from 1
    streaked: np.ndarray  # bool: the patch is stretched so far that its picture is a guess


class Sheet:
    """The pixels of a surface that have a carrier. `corner` is the x and y at which its maps begin."""

    def __init__(self, surface: Surface, carrier: np.ndarray, corner: tuple[int, int] = (0, 0)) -> None:
        parts = [np.flatnonzero(carrier == number) for number in range(WORLD, carrier.max() + 1)]
        pixels = np.concatenate([[0], *parts])  # the number 0 is no patch's
        ends = np.cumsum([1, *map(len, parts)]).tolist()
        self.spans = {number: range(ends[number], ends[number + 1]) for number, part in enumerate(parts) if len(part)}
        y, x = np.divmod(pixels.astype(np.int32), carrier.shape[1])
        x, y = (values.astype(np.float32) + (start + 0.5) for values, start in zip((x, y), corner, strict=True))
        maps = surface.inverse_depth, surface.spread, surface.uncertainty, surface.slope_x, surface.slope_y
        w, spread, uncertainty, slope_x, slope_y = (values.take(pixels) for values in maps)
        self._patches = np.stack([x, y, w, spread, uncertainty])
        self._planes = [x, y, slope_x, slope_y, w - slope_x * x - slope_y * y]  # centres, and the n for which w = n·p
        self.carriers = np.where(np.arange(len(pixels)), carrier.take(pixels), UNKNOWN).astype(np.int8)

    def winners(self, camera: Camera, behind: np.ndarray | None = None) -> Winners:
        """With `behind`, an (H, W) inverse depth, only patches that lie farther than that are drawn."""
        buffer = PatchBuffer(*camera.size)
        for carrier in self.spans.keys() & camera.motions.keys():
            span = self.spans[carrier]
            for start in cancellable(span[::PATCHES_AT_ONCE]):
                self._draw(buffer, camera, carrier, start, min(start + PATCHES_AT_ONCE, span.stop), behind)
        inverse_depth, numbers = buffer.nearest()
        return Winners(inverse_depth, numbers >> 1, (numbers & 1).astype(bool))

    def _draw(
        self, buffer: PatchBuffer, camera: Camera, carrier: int, start: int, stop: int, behind: np.ndarray | None
    ) -> None:
        """Each patch as the rectangle around it on screen."""
        x, y, w, spread, uncertainty = self._patches[:, start:stop]
        u, v, scale, inverse_depth = camera.moved(carrier, x, y, w)
        numbers, (width, height) = np.arange(2 * start, 2 * stop, 2, dtype=np.int32), camera.size
        if carrier != WORLD:
            inverse_depth *= SUBJECT_LEAD
        shown = (np.abs(u - width / 2) < width / 2 + LARGEST_PATCH) & (inverse_depth > 0)
        shown &= np.abs(v - height / 2) < height / 2 + LARGEST_PATCH
        if behind is not None:
            shown &= inverse_depth < behind[v.clip(0, height - 1).astype(int), u.clip(0, width - 1).astype(int)]
        if behind is not None or np.count_nonzero(shown) < 0.7 * len(shown):
            arrays = u, v, scale, inverse_depth, spread, uncertainty, numbers
            u, v, scale, inverse_depth, spread, uncertainty, numbers = (values[shown] for values in arrays)

        *rows, last = camera.motions[carrier].tolist()
        spans, parallaxes = [], []
        for position, row in zip((u, v), rows, strict=True):
            # By the quotient rule, du/dx = (H[0, 0] - u H[2, 0]) / r, and alike for y and w, and for v.
            by_x, by_y, by_w = (np.abs(position * last[k] - row[k]) for k in (0, 1, 3))
            reach = ((by_x + by_y + by_w * spread) * scale * 0.5 + OVERLAP).clip(max=LARGEST_PATCH)
            position -= 0.5  # pixel centres are now whole numbers
            spans.append((np.ceil(position - reach), np.floor(position + reach)))
            parallaxes.append(by_w)
        parallax = np.maximum(*parallaxes)
        inverse_depth *= parallax * uncertainty * scale < MOST_DRIFT
        buffer.draw(spans[0], spans[1], inverse_depth, numbers + (parallax * spread >= MOST_STRETCH * camera.zoom))

    def trace(self, camera: Camera, numbers: np.ndarray, u: np.ndarray, v: np.ndarray) -> list[np.ndarray]:
        """Where on the grid each ray meets the plane of its patch: x, y, and whether it meets the front.

        The arguments broadcast together. Putting a ray's point in w = n·p gives t = n·d / (1 + n·b).
        """
        *centres, nx, ny, nz = (table.take(numbers) for table in self._planes)
        leeway = 1 + 0.5 / camera.zoom  # a ray that only grazes its patch's plane is kept this close to the patch
        places: list[np.ndarray] = []
        for carrier in sorted(self.spans.keys() & camera.motions.keys()) or [WORLD]:
            d, b = camera.rays(carrier, u, v)
            facing = nx * b[0] + ny * b[1] + nz * b[2] + 1
            with np.errstate(all="ignore"):
                t = (nx * d[0] + ny * d[1] + nz * d[2]) / facing
                scale = 1 / (d[2] - t * b[2])
                x, y = (
                    np.fmin(np.fmax((d[k] - t * b[k]) * scale, at - leeway), at + leeway)
                    for k, at in enumerate(centres)
                )
            # Slopes are noisy, so a patch counts as turned away only if one that faced the plate's camera would be too.
            traced = [x, y, (facing > 0) | (d[2] > 0)]
            if places:
                rides_on_it = self.carriers.take(numbers) == carrier
                traced = [np.where(rides_on_it, own, other) for own, other in zip(traced, places, strict=True)]
            places = traced
        return places
