"""Bundle adjustment by Levenberg-Marquardt (Triggs et al. 2000, section 6).

COLMAP refuses pans, zooms and short moves, which are most film shots, and ComfyUI does not come with it.

With residuals r, and Jacobians A by the cameras and B by the points, a step (x, y) solves

    [U   W] [x]      [g]
    [Wᵀ  V] [y] = -  [k]          U = AᵀA,  W = AᵀB,  V = BᵀB,  g = Aᵀr,  k = Bᵀr        (1)

V has one 3x3 block for each point, so the points are cheap to eliminate. With V = L Lᵀ and Z = W L⁻ᵀ:

    (U - Z Zᵀ) x = -(g - Z L⁻¹k)          the Schur complement: the cameras alone         (2)
    y = -L⁻ᵀ (L⁻¹k + Zᵀx)                 the points, by back-substitution                (3)
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy import linalg, sparse

from .. import progress
from .bundle import CAMERA_PARAMETERS, FOCAL, Bundle, Observations

CONVERGED = 2e-3  # the share by which a step must lower the cost for another to be taken
LEAST_DAMPING = 1e-8  # the valley along which lens, turn and travel trade off is this flat
RESECTION_SCALES = (100.0, 20.0, 5.0, 2.0, 1.0, 1.0)  # px; the loss tightens as the camera closes in


class CameraModel(NamedTuple):
    """What a camera is free to do."""

    turn: bool = True
    travel: bool = False
    lens: bool = False  # one factor on every focal length
    zoom: bool = False  # each later frame's focal length

    @property
    def free(self) -> np.ndarray:
        """(7,) bool: which of one camera's parameters are its own to change."""
        return np.array([self.turn] * 3 + [self.travel] * 3 + [self.zoom])

    def basis(self, frames: int) -> np.ndarray:
        """(7T, F): how each free number changes the cameras. The first camera stays, to hold the world still."""
        free = np.tile(self.free, frames)
        free[:CAMERA_PARAMETERS] = False
        basis = np.eye(len(free))[:, free]
        every_focal = np.tile(np.eye(CAMERA_PARAMETERS)[FOCAL], frames)
        return np.column_stack([basis, every_focal]) if self.lens else basis


class ReducedSystem(NamedTuple):
    matrix: np.ndarray  # (7T, 7T): U - Z Zᵀ
    gradient: np.ndarray  # (7T,): g - Z L⁻¹k
    coupling: np.ndarray  # (7T, 3N): Z
    whitening: np.ndarray  # (N, 3, 3): L⁻¹
    point_gradient: np.ndarray  # (3N,): L⁻¹k


def _sums(values: np.ndarray, groups: np.ndarray, count: int) -> np.ndarray:
    """(M, ...) values, added up into (count, ...) by their (M,) groups."""
    rows = len(values)
    membership = sparse.csc_matrix((np.ones(rows), groups, np.arange(rows + 1)), (count, rows))
    return (membership @ values.reshape(rows, -1)).reshape(count, *values.shape[1:])


def _damped(normal: np.ndarray, damping: float) -> np.ndarray:
    return normal + np.eye(normal.shape[-1]) * (damping * normal + 1e-6)


def reduced_system(bundle: Bundle, observed: Observations, loss_scale: float, damping: float) -> ReducedSystem:
    """Eq. 2."""
    residuals, by_camera, by_point = bundle.linearised(observed, loss_scale)
    frames, points = len(bundle.cameras), len(bundle.points)
    by_camera_t = np.ascontiguousarray(by_camera.transpose(0, 2, 1))
    by_point_t = np.ascontiguousarray(by_point.transpose(0, 2, 1))

    camera_blocks = _damped(_sums(by_camera_t @ by_camera, observed.frame, frames), damping)  # U
    point_blocks = _damped(_sums(by_point_t @ by_point, observed.point, points), max(damping, 1e-12))  # V
    camera_gradient = _sums(by_camera_t @ residuals, observed.frame, frames).ravel()  # g
    whitening = np.linalg.inv(np.linalg.cholesky(point_blocks))
    point_gradient = (whitening @ _sums(by_point_t @ residuals, observed.point, points)).ravel()

    blocks = np.zeros((frames, CAMERA_PARAMETERS, points, 3))
    blocks[observed.frame, :, observed.point] = by_camera_t @ (by_point @ whitening.transpose(0, 2, 1)[observed.point])
    coupling = blocks.reshape(frames * CAMERA_PARAMETERS, -1)
    matrix = linalg.block_diag(*camera_blocks) - coupling @ coupling.T
    return ReducedSystem(matrix, camera_gradient - coupling @ point_gradient, coupling, whitening, point_gradient)


def _step(bundle: Bundle, system: ReducedSystem, basis: np.ndarray) -> Bundle:
    cameras = -basis @ np.linalg.solve(basis.T @ system.matrix @ basis, basis.T @ system.gradient)  # Eq. 2
    whitened = (system.point_gradient + cameras @ system.coupling).reshape(-1, 3, 1)
    points = -system.whitening.transpose(0, 2, 1) @ whitened  # Eq. 3
    return bundle.stepped(cameras.reshape(-1, CAMERA_PARAMETERS), points[..., 0])


def adjust_points(bundle: Bundle, observed: Observations, loss_scale: float) -> Bundle:
    """One step with the cameras held: V y = -k."""
    residuals, _, by_point = bundle.linearised(observed, loss_scale)
    by_point_t = np.ascontiguousarray(by_point.transpose(0, 2, 1))
    blocks = _damped(_sums(by_point_t @ by_point, observed.point, len(bundle.points)), LEAST_DAMPING)
    gradient = _sums(by_point_t @ residuals, observed.point, len(bundle.points))
    return replace(bundle, points=bundle.points - np.linalg.solve(blocks, gradient)[..., 0])


def adjust(bundle: Bundle, observed: Observations, model: CameraModel, steps: int, loss_scale: float = 1.0) -> Bundle:
    basis = model.basis(len(bundle.cameras))
    cost = bundle.cost(observed, loss_scale)
    damping = LEAST_DAMPING
    for _ in range(steps):
        progress.report()
        trial = _step(bundle, reduced_system(bundle, observed, loss_scale, damping), basis)
        trial = adjust_points(trial, observed, loss_scale)  # the valley curves, and this returns to its floor
        gain = cost - trial.cost(observed, loss_scale)
        if not gain >= 0:
            damping *= 100
            continue
        bundle = trial
        cost -= gain
        damping = max(damping / 10, LEAST_DAMPING)
        if gain <= CONVERGED * cost:
            break
    return bundle


def resect(bundle: Bundle, observed: Observations, model: CameraModel) -> Bundle:
    """The bundle's one camera, moved to where it sees the points as observed."""
    for loss_scale in RESECTION_SCALES:
        residuals, by_camera, _ = bundle.linearised(observed, loss_scale)
        jacobian = by_camera.reshape(-1, CAMERA_PARAMETERS)[:, model.free]
        step = np.zeros((1, CAMERA_PARAMETERS))
        step[0, model.free] = -np.linalg.solve(_damped(jacobian.T @ jacobian, 1e-3), jacobian.T @ residuals.ravel())
        bundle = bundle.stepped(step)
    return bundle
