"""The steadiest camera whose enlarged frame stays within what a shaky one saw, and the least crop that is worth it.

Each frame gets a correction: a small turn and step in its own camera's axes, six numbers. The picture's acceleration
is quadratic in those and the frame's corners are nearly linear, so the best are a banded quadratic programme.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np
from scipy.linalg import cho_solve_banded, cholesky_banded
from scipy.optimize import minimize_scalar
from scipy.spatial.transform import Rotation

from ..geometry import poses
from ..host import cancellable
from .model import Shot

HALVED_AT = 2.35  # radians in `seconds`: the sway that is halved, as by a Gaussian of half those seconds
STIFFEST = 1e9  # past this, float64 no longer solves for the path
PARALLAX = 0.2  # of a step's shift of the picture: how much it still shows once a turn has taken that shift back
PRICE = 0.8  # of the shake, for the root of the crop: at `seconds` of 2, a crop of 4% must remove 8% of it
CALM = 0.3  # widths a second squared; footage that shakes less is not cropped for the little that it does
EDGE = 0.25  # px that stay clear of the picture's border
ROUNDS, NEWTON_STEPS = 3, 22
NO_PUSH = np.diag([0, 0, 0, 0, 0, 1e30])  # a push in would hide borders too, and be a crop that nobody counts
SIDES = np.array(list(product((-1, 1), repeat=2)))  # the frame's corners


def picture_flow(points: np.ndarray, inverse_depth: float) -> np.ndarray:
    """(N, 2, 6): where in the old camera a corrected one's (N, 2) points lie, for each of the correction's numbers."""
    (x, y), one = points.T, np.ones(len(points))
    turns = [[-x * y, 1 + x * x, -y], [-1 - y * y, x * y, x]]
    return np.concatenate([turns, inverse_depth * np.array([[one, 0 * x, -x], [0 * x, one, -y]])], 1).transpose(2, 0, 1)


def as_poses(numbers: np.ndarray) -> np.ndarray:
    return poses.pose(Rotation.from_rotvec(numbers[:, :3]).as_matrix(), numbers[:, 3:])


def steps_of(cameras: np.ndarray) -> np.ndarray:
    """(T - 1, 6) from each camera to the next, in axes halfway between the two."""
    relative = poses.invert(cameras[:-1]) @ cameras[1:]
    turns = Rotation.from_matrix(relative[:, :3, :3]).as_rotvec()
    return np.hstack([turns, Rotation.from_rotvec(-turns / 2).apply(relative[:, :3, 3])])


def _transposed_diff(values: np.ndarray) -> np.ndarray:
    return -np.diff(np.pad(values, ((1, 1), (0, 0))), axis=0)


@dataclass(frozen=True, eq=False)
class Steadying:
    shot: Shot
    seconds: float
    locked: bool
    inverse_depth: float  # 1/m, of the scene; at 0 no step moves the picture

    @cached_property
    def _corners(self) -> np.ndarray:
        """(T, 4, 2) on the plane one unit ahead."""
        (fx, fy, cx, cy), size = self.shot.intrinsics[:, (0, 1, 0, 1), (0, 1, 2, 2)].T, np.array(self.shot.size)
        return (size / 2 + SIDES * size / 2 - np.c_[cx, cy][:, None]) / np.c_[fx, fy][:, None]

    @cached_property
    def _metric(self) -> np.ndarray:
        """(6, 6) from a correction to the mean square of how far it moves the picture."""
        flow = picture_flow(np.median(self._corners, axis=0) / np.sqrt(3), self.inverse_depth).reshape(-1, 6)
        return flow.T @ flow / 4 + np.diag([0, 0, 0, 1, 1, 1]) * (PARALLAX * self.inverse_depth or 1e-3) ** 2

    @cached_property
    def _stiffness(self) -> tuple[float, float]:
        """The weights of speed and acceleration, against 1 for straying from the source."""
        frames = self.seconds * self.shot.fps / HALVED_AT
        return (STIFFEST, STIFFEST * min(frames**2, 100)) if self.locked else (0, min(frames**4, STIFFEST))

    @cached_property
    def _bands(self) -> np.ndarray:
        """(18, T, 6): the cost's matrix, by its diagonals from the main one down."""
        count = self.shot.frames
        in_time = np.zeros((3, count))
        in_time[0] = 1
        for weight, taps in zip(self._stiffness, ((-1, 1), (1, -2, 1)), strict=True):
            for lag, first in product(range(len(taps)), repeat=2):
                if first + lag < len(taps):
                    in_time[lag, first : first + count + 1 - len(taps)] += weight * taps[first] * taps[first + lag]
        bands = np.zeros((18, count, 6))
        for lag, row, column in product(range(3), range(6), range(6)):
            if 6 * lag + row >= column:
                bands[6 * lag + row - column, :, column] = in_time[lag] * self._metric[row, column]
        return bands

    def _gradient(self, corrections: np.ndarray, steps: np.ndarray) -> np.ndarray:
        speed, acceleration = self._stiffness
        pull = speed * steps + acceleration * _transposed_diff(np.diff(steps, axis=0))
        return (corrections + _transposed_diff(pull)) @ self._metric

    def _solved(self, right: np.ndarray, blocks: np.ndarray) -> np.ndarray:
        """(T, 6), with (T, 6, 6) added along the matrix's diagonal."""
        bands = self._bands.copy()
        for below in range(6):
            bands[below, :, : 6 - below] += np.diagonal(blocks, -below, 1, 2)
        bands[0] *= 1 + 1e-15
        factor = cholesky_banded(bands.reshape(18, -1), overwrite_ab=True, lower=True, check_finite=False)
        return cho_solve_banded((factor, True), right.ravel(), check_finite=False).reshape(-1, 6)

    def _room(self, corrections: np.ndarray, zoom: float) -> np.ndarray:
        """(T, 8): how far each corner of the enlarged frame is within the source's sides, across and down."""
        middle, moved = self._corners.mean(axis=1, keepdims=True), as_poses(corrections)
        rays = np.dstack([middle + (self._corners - middle) / zoom, np.ones((len(moved), 4))]) @ moved[
            :, :3, :3
        ].swapaxes(1, 2)
        start = moved[:, None, :3, 3] * self.inverse_depth
        places = start[..., :2] + rays[..., :2] * (1 - start[..., 2:]) / np.maximum(rays[..., 2:], 1e-3)
        return (SIDES * (self._corners - places)).reshape(-1, 8) - EDGE / self.shot.intrinsics[:, :1, 0]

    def _within(self, corrections: np.ndarray, steps: np.ndarray, zoom: float) -> np.ndarray:
        """The best change to the corrections that keeps the corners in, by a primal-dual interior point method."""
        slopes = (SIDES[..., None] * picture_flow(np.median(self._corners, axis=0) / zoom, self.inverse_depth)).reshape(
            8, 6
        )
        outer, room = (slopes[:, :, None] * slopes[:, None]).reshape(8, 36), self._room(corrections, zoom)
        change, slack = np.zeros_like(corrections), np.maximum(room, (zoom - 1) / 10)
        force = np.full_like(slack, np.abs(self._gradient(corrections, steps)).mean() + 1e-9)
        for _ in cancellable(range(NEWTON_STEPS)):
            gap, excess = 0.15 * np.mean(slack * force), change @ slopes.T + slack - room
            gradient = self._gradient(corrections + change, steps + np.diff(change, axis=0))
            right = -gradient - ((gap + force * excess) / slack) @ slopes
            step = self._solved(right, ((force / slack) @ outer).reshape(-1, 6, 6) + NO_PUSH)
            to_slack = -excess - step @ slopes.T
            to_force = (gap - force * to_slack) / slack - force
            share = 1 / max(1, -1.01 * min((to_slack / slack).min(), (to_force / force).min()))
            change, slack, force = change + share * step, slack + share * to_slack, force + share * to_force
        return change

    def _cameras(self, corrections: np.ndarray) -> np.ndarray:
        return self.shot.camera_to_world @ as_poses(corrections)

    @cached_property
    def _free(self) -> np.ndarray:
        """The corrections that mind no border. Turns do not add up exactly, so each round starts from the last."""
        corrections = np.zeros((self.shot.frames, 6))
        for _ in range(ROUNDS):
            gradient = self._gradient(corrections, steps_of(self._cameras(corrections)))
            corrections += self._solved(-gradient, np.zeros((1, 6, 6)))
        return corrections

    def _corrections(self, zoom: float, rounds: int = ROUNDS) -> np.ndarray:
        corrections, pushes = np.zeros_like(self._free), self._free[:, 5]
        corrections[:, 5] = pushes / max(1, 2 * np.abs(pushes).max() * self.inverse_depth * zoom / (zoom - 1))
        for _ in range(rounds):
            corrections += self._within(corrections, steps_of(self._cameras(corrections)), zoom)
        return corrections

    def _shake(self, steps: np.ndarray) -> float:
        """The picture's root mean square acceleration, in widths a second squared."""
        change = np.diff(steps, axis=0)
        width = np.ptp(self._corners[..., 0], axis=1).mean()
        return float(np.sqrt((change @ self._metric * change).sum() / max(len(change), 1)) * self.shot.fps**2 / width)

    def _least_zoom(self, corrections: np.ndarray, most: float) -> float:
        """At which these corrections show no border; `most` if they do even there."""
        low, high = 1.0, most
        for _ in range(16):
            middle = (low + high) / 2
            low, high = (low, middle) if self._room(corrections, middle).min() >= 0 else (middle, high)
        return high

    def steadied(self, most_zoom: float) -> tuple[np.ndarray, float]:
        """(T, 4, 4) cameras, and their zoom. With a `most_zoom` of 1 they go where they like, and borders show."""
        free, steps = self._free, steps_of(self.shot.camera_to_world)
        moves_picture = np.abs(free[:, : 6 if self.inverse_depth else 3]).max() > 1e-6
        least = 1 + 4 * EDGE / min(self.shot.size)
        if most_zoom <= least or not moves_picture:
            return self._cameras(free), 1
        zoom = self._least_zoom(free, most_zoom)
        if zoom <= 2 * least - 1 or (self.locked and zoom < most_zoom):
            return self._cameras(free), zoom
        if not self.locked:
            price = PRICE / self.seconds * max(self._shake(steps), CALM)

            def cost(zoom: float) -> float:
                return self._shake(steps + np.diff(self._corrections(zoom, 1), axis=0)) + price * np.sqrt(zoom - 1)

            zoom = float(minimize_scalar(cost, bounds=(least, zoom), options={"xatol": 0.002}).x)
        corrections = self._corrections(zoom)
        return self._cameras(corrections), self._least_zoom(corrections, 1.02 * zoom)
