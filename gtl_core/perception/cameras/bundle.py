"""Bundle adjustment in inverse depth, which stays well posed as a camera's travel shrinks to nothing.

COLMAP refuses pans, zooms and short moves, which are most film shots, and ComfyUI does not come with it.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy.spatial.transform import Rotation

from ...geometry import poses

UNKNOWNS = 7  # of a camera: its turn, its position and the logarithm of its focal length
DEPTH_SOFTNESS = 4.0  # px; a point has many sightings but may have one depth, which must not be given up lightly
SETTLED = 1e-3  # the share by which a step must lower the cost for another to be taken


class Freedom(NamedTuple):
    """What may change beside the rotations."""

    travel: bool = False
    lens: bool = False  # one factor on every focal length
    zoom: bool = False  # each later frame's focal length


@dataclass(frozen=True)
class Sightings:
    """One row for each point in each frame that sees it, in order of frame."""

    frame: np.ndarray  # (M,)
    point: np.ndarray  # (M,)
    measured: np.ndarray  # (M, 3): x and y in pixels from the principal point, and inverse depth
    depth_weight: np.ndarray  # (M,) px·m

    def where(self, kept: np.ndarray) -> Sightings:
        return Sightings(self.frame[kept], self.point[kept], self.measured[kept], self.depth_weight[kept])


@dataclass(frozen=True)
class Bundle:
    cameras: np.ndarray  # (T, 4, 4)
    focals: np.ndarray  # (T,) px
    anchors: np.ndarray  # (N, 4, 4): for each point, a fixed pose near the camera that first saw it
    points: np.ndarray  # (N, 3): x/z, y/z and 1/z in that pose

    @classmethod
    def seeded(cls, cameras: np.ndarray, focals: np.ndarray, seen: Sightings, count: int) -> Bundle:
        """With each of `count` points on the ray of its first sighting, at the depth that best fits the others."""
        numbers, first = np.unique(seen.point, return_index=True)
        anchors, points = np.tile(np.eye(4), (count, 1, 1)), np.zeros((count, 3))
        plane = seen.measured[:, :2] / focals[seen.frame, None]
        anchors[numbers], points[numbers, :2] = cameras[seen.frame[first]], plane[first]
        ray, relative = cls(cameras, focals, anchors, points)._directions(seen)
        miss, slope = ((v[:, :2] - plane * v[:, 2:]) * focals[seen.frame, None] for v in (ray, relative[..., 3]))
        pull = seen.depth_weight**2
        above = np.bincount(seen.point, pull * seen.measured[:, 2] - (miss * slope).sum(axis=1), count)
        points[:, 2] = np.maximum(above / (np.bincount(seen.point, pull + (slope**2).sum(axis=1), count) + 1e-9), 0)
        return cls(cameras, focals, anchors, points)

    def _directions(self, seen: Sightings) -> tuple[np.ndarray, np.ndarray]:
        """Each sighted point in its camera, times its inverse depth; and (M, 3, 4) from its anchor to that camera."""
        relative = poses.invert(self.cameras)[seen.frame, :3] @ self.anchors[seen.point]
        return poses.rotate(relative, np.insert(self.points, 2, 1, axis=1)[seen.point]), relative

    def predicted(self, seen: Sightings) -> np.ndarray:
        """(M, 3), as `Sightings.measured`."""
        return self._predicted(self._directions(seen)[0], seen)

    def _predicted(self, ray: np.ndarray, seen: Sightings) -> np.ndarray:
        scaled = np.column_stack([ray[:, :2] * self.focals[seen.frame, None], self.points[seen.point, 2]])
        return scaled / np.maximum(ray[:, 2:], 1e-3)

    def misses(self, seen: Sightings) -> np.ndarray:
        """(M,) px."""
        return np.hypot(*(self.predicted(seen) - seen.measured)[:, :2].T)

    def cost(self, seen: Sightings, softness: float = 1.0) -> float:
        """Cauchy's loss, which gives up on sightings that are many times `softness` pixels off."""
        scales = np.array([softness, DEPTH_SOFTNESS]) ** 2
        return float((scales * np.log1p(_squares(self.predicted(seen), seen)[:, 1:] / scales)).sum())

    def linearised(self, seen: Sightings, softness: float) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Weighted residuals (M, 3, 1), and their slopes by camera (M, 3, 7) and by point (M, 3, 3)."""
        ray, relative = self._directions(seen)
        predicted, inverse_z = self._predicted(ray, seen), 1 / np.maximum(ray[:, 2], 1e-3)
        by_ray = np.zeros((len(ray), 3, 3))
        by_ray[:, 0, 0] = by_ray[:, 1, 1] = self.focals[seen.frame] * inverse_z
        by_ray[:, :, 2] = -predicted * inverse_z[:, None]
        by_position = by_ray @ self.cameras[seen.frame, :3, :3].transpose(0, 2, 1) * -self.points[seen.point, 2:, None]
        by_camera = np.dstack([np.cross(by_ray, ray[:, None]), by_position, predicted * (1, 1, 0)])
        by_point = by_ray @ relative[..., (0, 1, 3)]
        by_point[:, 2, 2] += inverse_z
        weights = (1 + _squares(predicted, seen) / np.array([softness, softness, DEPTH_SOFTNESS]) ** 2)[
            ..., None
        ] ** -0.5
        weights[:, 2, 0] *= seen.depth_weight
        return weights * (predicted - seen.measured)[..., None], weights * by_camera, weights * by_point

    def stepped(self, cameras: np.ndarray, points: np.ndarray | float = 0.0) -> Bundle:
        rotations = self.cameras[:, :3, :3] @ Rotation.from_rotvec(cameras[:, :3]).as_matrix()
        moved = poses.pose(rotations, self.cameras[:, :3, 3] + cameras[:, 3:6])
        return replace(
            self, cameras=moved, focals=self.focals * np.exp(cameras[:, 6].clip(-1, 1)), points=self.points + points
        )


def _squares(predicted: np.ndarray, seen: Sightings) -> np.ndarray:
    """(M, 3): the squared miss in the picture, twice, and that in depth."""
    squares = (predicted - seen.measured) ** 2
    picture = squares[:, 0] + squares[:, 1]
    return np.column_stack([picture, picture, squares[:, 2] * seen.depth_weight**2])


def _sums(values: np.ndarray, groups: np.ndarray, count: int) -> np.ndarray:
    columns = [np.bincount(groups, column, count) for column in values.reshape(len(values), -1).T]
    return np.stack(columns, axis=1).reshape(count, *values.shape[1:])


def _basis(frames: int, freedom: Freedom) -> np.ndarray:
    """(7T, F): how each free number changes the cameras. The first camera stays, to hold the world still."""
    free = np.tile([True] * 3 + [freedom.travel] * 3 + [freedom.zoom], frames)
    free[:UNKNOWNS] = False
    basis = np.eye(UNKNOWNS * frames)[:, free]
    return np.column_stack([basis, np.tile(np.eye(UNKNOWNS)[6], frames)]) if freedom.lens else basis


def _damped(normal: np.ndarray, damping: float) -> np.ndarray:
    return normal + np.eye(normal.shape[-1]) * (damping * normal + 1e-6)


def _step(bundle: Bundle, seen: Sightings, basis: np.ndarray, softness: float, damping: float) -> Bundle:
    """One step of Levenberg-Marquardt, with the points eliminated (Schur's complement)."""
    residuals, by_camera, by_point = bundle.linearised(seen, softness)
    frames, count = len(bundle.cameras), len(bundle.points)
    camera_t, point_t = by_camera.transpose(0, 2, 1), by_point.transpose(0, 2, 1)
    whiten = np.linalg.inv(np.linalg.cholesky(_damped(_sums(point_t @ by_point, seen.point, count), damping)))
    point_slope = (whiten @ _sums(point_t @ residuals, seen.point, count)).ravel()
    blocks = np.zeros((frames, UNKNOWNS, count, 3))
    blocks[seen.frame, :, seen.point] = camera_t @ by_point @ whiten[seen.point].transpose(0, 2, 1)
    coupling = blocks.reshape(frames * UNKNOWNS, -1)
    own = np.einsum("tij,ts->tisj", _sums(camera_t @ by_camera, seen.frame, frames), np.eye(frames))
    normal = _damped(own.reshape(frames * UNKNOWNS, -1), damping) - coupling @ coupling.T
    slope = _sums(camera_t @ residuals, seen.frame, frames).ravel() - coupling @ point_slope
    cameras = -basis @ np.linalg.solve(basis.T @ normal @ basis, basis.T @ slope)
    points = whiten.transpose(0, 2, 1) @ -(point_slope + cameras @ coupling).reshape(count, 3, 1)
    return bundle.stepped(cameras.reshape(frames, UNKNOWNS), points[..., 0])


def adjust(bundle: Bundle, seen: Sightings, freedom: Freedom, steps: int, softness: float = 1.0) -> Bundle:
    basis, cost, damping = _basis(len(bundle.cameras), freedom), bundle.cost(seen, softness), 1e-5
    for _ in range(steps):
        trial = _step(bundle, seen, basis, softness, damping)
        gain = cost - trial.cost(seen, softness)
        if not gain >= 0:
            damping *= 30
            continue
        bundle, cost, damping = trial, cost - gain, max(damping / 10, 1e-8)
        if gain <= SETTLED * cost:
            break
    return bundle


def resect(bundle: Bundle, seen: Sightings, freedom: Freedom) -> Bundle:
    """The bundle's one camera, moved to where it sees the points as sighted."""
    free = np.array([True] * 3 + [freedom.travel] * 3 + [freedom.zoom])
    for softness in (100.0, 20.0, 5.0, 2.0, 1.0, 1.0):
        residuals, by_camera, _ = bundle.linearised(seen, softness)
        slopes, step = by_camera.reshape(-1, UNKNOWNS)[:, free], np.zeros((1, UNKNOWNS))
        step[0, free] = -np.linalg.solve(_damped(slopes.T @ slopes, 1e-3), slopes.T @ residuals.ravel())
        bundle = bundle.stepped(step)
    return bundle
