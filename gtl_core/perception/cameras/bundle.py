"""Cameras and the points that they see, in inverse depth, which stays well posed as travel shrinks to nothing.

A point is (a, b, ρ): it lies at (a, b, 1) / ρ in a fixed anchor pose (Civera, Davison and Montiel 2008). With [R | t]
taking that anchor to a camera of focal length f and radial distortion k, the camera sees

    q = R (a, b, 1) + t ρ                  the point in the camera's frame, times ρ             (1)
    u = (q_x, q_y) / q_z                   its ray
    h = (f (1 + k |u|²) u, ρ / q_z)        its pixel from the principal point, and 1 / depth    (2)

A shot has no k. It is fitted since a lens that bends the picture's edge by 2% makes a turn look a tenth smaller.

A camera moves by a turn ω about its own axes, a shift c of its centre in the world, a relative change λ of its
focal length, and a change of k. With C its rotation to the world, the derivatives are

    ∂h/∂u = f ((1 + k |u|²) I + 2 k u uᵀ)      ∂(u, h_z)/∂q = [e_x, e_y, -(u, h_z)] / q_z       (3)
    ∂q/∂ω = [q]×      ∂q/∂c = -ρ Cᵀ      ∂h/∂λ = (h_x, h_y, 0)      ∂h/∂k = (f |u|² u, 0)       (4)
    ∂q/∂(a, b, ρ) = [R_x, R_y, t]          and ρ also enters h directly, as e_z / q_z           (5)
"""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
from scipy.spatial.transform import Rotation

from ...geometry import poses

TURN, SHIFT, FOCAL, DISTORTION = slice(0, 3), slice(3, 6), 6, 7  # a camera's parameters: ω, c, λ and k
CAMERA_PARAMETERS = 8
DISTORTION_SPREAD = 0.05  # a k of this size costs as much as a pixel
WIDEST = 2.0  # |u|²; beyond it, a negative k would fold rays back into the picture
DEPTH_LOSS_SCALE = 4.0  # px; a point has many pixels but may have one depth, which must not be given up lightly
NEAREST = 1e-3  # the least q_z; a point behind the camera then has a large residual, and not a mirrored one


@dataclass(frozen=True)
class Observations:
    """One row for each point in each frame that sees it, in order of frame."""

    frame: np.ndarray  # (M,)
    point: np.ndarray  # (M,)
    measured: np.ndarray  # (M, 3): h of Eq. 2
    depth_weight: np.ndarray  # (M,) px·m; turns an error of inverse depth into as many pixels as it is worth
    weight: np.ndarray  # (M,) of the whole row in the cost

    def where(self, kept: np.ndarray | slice) -> Observations:
        return Observations(*(column[kept] for column in vars(self).values()))

    def renumbered(self) -> Observations:
        """With its own points alone, from 0."""
        return replace(self, point=np.unique(self.point, return_inverse=True)[1])


@dataclass(frozen=True)
class Bundle:
    cameras: np.ndarray  # (T, 4, 4) camera to world
    focals: np.ndarray  # (T,) px
    anchors: np.ndarray  # (N, 4, 4): for each point, a fixed pose near the camera that first saw it
    points: np.ndarray  # (N, 3): a, b and ρ
    distortion: float = 0.0  # k

    @classmethod
    def triangulated(cls, cameras: np.ndarray, focals: np.ndarray, observed: Observations, k: float = 0.0) -> Bundle:
        """With each point on the ray of its first observation, at the depth that best fits the rest."""
        focal = focals[observed.frame, None]
        plane = observed.measured[:, :2] / focal
        plane /= 1 + k * np.minimum((plane**2).sum(axis=1, keepdims=True), 1)
        numbers, first = np.unique(observed.point, return_index=True)
        count = numbers[-1] + 1
        anchors = np.tile(np.eye(4), (count, 1, 1))
        anchors[numbers] = cameras[observed.frame[first]]
        points = np.zeros((count, 3))
        points[numbers, :2] = plane[first]

        # By Eq. 1, f (q_xy - plane q_z) = offset + slope ρ. That should be 0, and ρ the measured inverse depth.
        at_infinity, relative = cls(cameras, focals, anchors, points)._rays(observed)
        offset = focal * (at_infinity[:, :2] - plane * at_infinity[:, 2:])
        slope = focal * (relative[:, :2, 3] - plane * relative[:, 2:, 3])
        pull = observed.depth_weight**2
        numerator = np.bincount(observed.point, pull * observed.measured[:, 2] - (offset * slope).sum(axis=1), count)
        denominator = np.bincount(observed.point, pull + (slope**2).sum(axis=1), count)
        points[:, 2] = np.maximum(numerator / (denominator + 1e-9), 0)
        return cls(cameras, focals, anchors, points, k)

    def _rays(self, observed: Observations) -> tuple[np.ndarray, np.ndarray]:
        """q (M, 3) and [R | t] (M, 3, 4), of Eq. 1."""
        relative = poses.invert(self.cameras)[observed.frame, :3] @ self.anchors[observed.point]
        points = self.points[observed.point]
        rays = relative[..., 0] * points[:, :1] + relative[..., 1] * points[:, 1:2] + relative[..., 2]
        return rays + relative[..., 3] * points[:, 2:], relative

    def _projected(self, rays: np.ndarray, observed: Observations) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """h (M, 3), u (M, 2) and |u|² (M,), of Eq. 2."""
        inverse_z = 1 / np.maximum(rays[:, 2], NEAREST)
        plane = rays[:, :2] * inverse_z[:, None]
        radii = np.minimum(plane[:, 0] ** 2 + plane[:, 1] ** 2, WIDEST)
        pixels = plane * (self.focals[observed.frame] * (1 + self.distortion * radii))[:, None]
        return np.column_stack([pixels, self.points[observed.point, 2] * inverse_z]), plane, radii

    def predicted(self, observed: Observations) -> np.ndarray:
        """h (M, 3), of Eq. 2."""
        return self._projected(self._rays(observed)[0], observed)[0]

    def reprojection_errors(self, observed: Observations) -> np.ndarray:
        """(M,) px."""
        return np.hypot(*(self.predicted(observed) - observed.measured)[:, :2].T)

    def cost(self, observed: Observations, loss_scale: float = 1.0) -> float:
        """Cauchy's loss, s² log(1 + r² / s²), which gives up on residuals r of many times its scale s."""
        in_picture, in_depth = _squared_residuals(self.predicted(observed), observed)
        losses = loss_scale**2 * np.log1p(in_picture / loss_scale**2)
        losses += DEPTH_LOSS_SCALE**2 * np.log1p(in_depth / DEPTH_LOSS_SCALE**2)
        return float(observed.weight @ losses) + (self.distortion / DISTORTION_SPREAD) ** 2

    def linearised(self, observed: Observations, loss_scale: float) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Weighted residuals (M, 3, 1), and their Jacobians by camera (M, 3, 8) and by point (M, 3, 3)."""
        rays, relative = self._rays(observed)
        predicted, plane, radii = self._projected(rays, observed)
        weights = _robust_weights(predicted, observed, loss_scale)
        inverse_z = 1 / np.maximum(rays[:, 2], NEAREST)
        focals = self.focals[observed.frame] * weights[:, 0]

        by_ray = np.zeros((len(rays), 3, 3))  # Eq. 3
        even, outward = focals * inverse_z * (1 + self.distortion * radii), 2 * self.distortion * focals * inverse_z
        x, y = plane.T
        by_ray[:, 0, 0], by_ray[:, 1, 1] = even + outward * x * x, even + outward * y * y
        by_ray[:, 0, 1] = by_ray[:, 1, 0] = outward * x * y
        by_ray[:, :2, 2] = -plane * (even + outward * radii)[:, None]
        by_ray[:, 2, 2] = -predicted[:, 2] * inverse_z * weights[:, 2]

        by_camera = np.zeros((len(rays), 3, CAMERA_PARAMETERS))  # Eq. 4
        to_camera = self.cameras[:, :3, :3].transpose(0, 2, 1)[observed.frame]
        by_camera[..., TURN] = np.cross(by_ray, rays[:, None])
        by_camera[..., SHIFT] = by_ray @ to_camera * -self.points[observed.point, 2:, None]
        by_camera[:, :2, FOCAL] = predicted[:, :2] * weights[:, :2]
        by_camera[:, :2, DISTORTION] = plane * (focals * radii)[:, None]

        by_point = by_ray @ relative[..., (0, 1, 3)]  # Eq. 5
        by_point[:, 2, 2] += inverse_z * weights[:, 2]
        return (weights * (predicted - observed.measured))[..., None], by_camera, by_point

    def stepped(self, cameras: np.ndarray, points: np.ndarray | float = 0.0) -> Bundle:
        """`cameras` is (T, 8).

        The step is linear in 1 / f. A longer lens and a smaller turn look alike, and only then do such pairs lie on
        a straight line, which one step can follow.
        """
        rotations = self.cameras[:, :3, :3] @ Rotation.from_rotvec(cameras[:, TURN]).as_matrix()
        moved = poses.pose(rotations, self.cameras[:, :3, 3] + cameras[:, SHIFT])
        focals = self.focals / (1 - cameras[:, FOCAL].clip(-2, 0.9))
        return Bundle(moved, focals, self.anchors, self.points + points, self.distortion + cameras[0, DISTORTION])


def _squared_residuals(predicted: np.ndarray, observed: Observations) -> tuple[np.ndarray, np.ndarray]:
    """(M,) px² in the picture, and the same in depth."""
    squares = (predicted - observed.measured) ** 2
    return squares[:, 0] + squares[:, 1], squares[:, 2] * observed.depth_weight**2


def _robust_weights(predicted: np.ndarray, observed: Observations, loss_scale: float) -> np.ndarray:
    """(M, 3) factors on the residuals, under which least squares has the gradient of Cauchy's loss."""
    in_picture, in_depth = _squared_residuals(predicted, observed)
    picture = np.sqrt(observed.weight / (1 + in_picture / loss_scale**2))
    depth = np.sqrt(observed.weight / (1 + in_depth / DEPTH_LOSS_SCALE**2)) * observed.depth_weight
    return np.column_stack([picture, picture, depth])
