"""A small ray caster: a painted room with solid boxes in it, and the true depth of every pixel."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gtl_core.geometry import lens, poses


@dataclass(frozen=True)
class Paint:
    """A solid texture: a base colour plus plane waves through space, so that it needs no unwrapping."""

    base: np.ndarray  # (3,) RGB from 0 to 1
    wave_vectors: np.ndarray  # (K, 3) radians a metre
    phases: np.ndarray  # (K,)
    amplitudes: np.ndarray  # (K, 3) RGB

    @classmethod
    def random(
        cls, random: np.random.Generator, base: np.ndarray, wavelengths: tuple[float, float], waves: int, tint: float
    ) -> Paint:
        """`wavelengths` is a range in metres; `tint` is how much the hue varies beside the brightness."""
        directions = random.normal(size=(waves, 3))
        lengths = np.exp(random.uniform(np.log(wavelengths[0]), np.log(wavelengths[1]), (waves, 1)))
        vectors = 2 * np.pi / lengths * directions / np.linalg.norm(directions, axis=1, keepdims=True)
        amplitudes = base * (1 + tint * random.normal(size=(waves, 3))) * 0.5 / np.sqrt(waves)
        return cls(base, vectors, random.uniform(0, 2 * np.pi, waves), amplitudes)

    def at(self, points: np.ndarray) -> np.ndarray:
        """(N, 3) float32 points to (N, 3) colours."""
        waves = np.sin(points @ self.wave_vectors.T.astype(np.float32) + self.phases.astype(np.float32))
        return self.base.astype(np.float32) + waves @ self.amplitudes.astype(np.float32)


@dataclass(frozen=True)
class Solid:
    """A painted box. Seen from inside, it is a room."""

    object_to_world: np.ndarray  # (T, 4, 4)
    size: np.ndarray  # (3,)
    paint: Paint
    face_shades: np.ndarray  # (3, 2): the brightness of the - and + face on each axis
    label: int = 0  # its value in the masks


@dataclass
class CastFrame:
    color: np.ndarray  # (H, W, 3) float from 0 to 1
    depth: np.ndarray  # (H, W) m
    labels: np.ndarray  # (H, W) uint8

    def cover(self, at: np.ndarray, color: np.ndarray, depth: np.ndarray, label: int) -> None:
        self.color[at], self.depth[at], self.labels[at] = color, depth, label


def cast(
    solids: Sequence[Solid], frame: int, camera: np.ndarray, intrinsics: np.ndarray, size: tuple[int, int]
) -> CastFrame:
    rays = lens.unproject(intrinsics, lens.pixel_centres(*size)).astype(np.float32)
    shape = rays.shape[:2]
    result = CastFrame(np.zeros_like(rays), np.full(shape, np.inf, np.float32), np.zeros(shape, np.uint8))
    for solid in solids:
        to_solid = (poses.invert(solid.object_to_world[frame]) @ camera).astype(np.float32)
        directions, origin = np.einsum("ij,hwj->ihw", to_solid[:3, :3], rays), to_solid[:3, 3]
        half = (solid.size / 2).astype(np.float32)
        with np.errstate(divide="ignore", invalid="ignore"):
            one, other = ((side - origin)[:, None, None] / directions for side in (-half, half))
        enter, leave = np.minimum(one, other).max(axis=0), np.maximum(one, other).min(axis=0)
        depth = np.where(enter > 0, enter, leave)
        hit = (enter <= leave) & (depth > 0) & (depth < result.depth)

        points = origin + (directions[:, hit] * depth[hit]).T
        axis = np.abs(points / half).argmax(axis=1)
        shade = solid.face_shades[axis, (points[np.arange(len(points)), axis] > 0).astype(int)]
        result.cover(hit, solid.paint.at(points) * shade[:, None], depth[hit], solid.label)
    return result
