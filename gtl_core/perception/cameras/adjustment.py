"""Bundle adjustment by Levenberg-Marquardt (Triggs et al. 2000, section 6).

COLMAP refuses pans, zooms and short moves, which are most film shots, and ComfyUI does not come with it.

With residuals r, and Jacobians A by the cameras and B by the points, a step (x, y) solves

    [U   W] [x]      [g]
    [Wᵀ  V] [y] = -  [k]          U = AᵀA,  W = AᵀB,  V = BᵀB,  g = Aᵀr,  k = Bᵀr        (1)

V has one 3x3 block for each point, so the points are cheap to eliminate. With V = L Lᵀ and Z = W L⁻ᵀ:

    (U - Z Zᵀ) x = -(g - Z L⁻¹k)          the Schur complement: the cameras alone         (2)
    y = -L⁻ᵀ (L⁻¹k + Zᵀx)                 the points, by back-substitution                (3)

A point is seen by few cameras, and those follow each other. So Eq. 2 is banded, and its cost grows as the clip does.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import splu

from .. import progress
from .bundle import CAMERA_PARAMETERS, DISTORTION, DISTORTION_SPREAD, FOCAL, Bundle, Observations

CONVERGED = 2e-3  # the share by which a step must lower the cost for another to be taken
LEAST_DAMPING = 1e-8  # the valley along which lens, turn and travel trade off is this flat
POINTS_AT_ONCE = 1024  # columns of Z that are multiplied out together, over the cameras that see them
RESECTION_SCALES = (100.0, 20.0, 5.0, 2.0, 1.0, 1.0)  # px; the loss tightens as the camera closes in


class CameraModel(NamedTuple):
    """What a camera is free to do."""

    turn: bool = True
    travel: bool = False
    lens: bool = False  # one factor on every focal length
    zoom: bool = False  # each later frame's focal length
    distortion: bool = False  # one k for every frame

    @property
    def free(self) -> np.ndarray:
        """(8,) bool: which of one camera's parameters are its own to change."""
        return np.array([self.turn] * 3 + [self.travel] * 3 + [self.zoom, False])

    def basis(self, frames: int, held: int = 1) -> sparse.csc_array:
        """(8T, F): how each free number changes the cameras. The first cameras stay, to hold the world still."""
        free = np.tile(self.free, frames)
        free[: held * CAMERA_PARAMETERS] = False
        shared = np.eye(CAMERA_PARAMETERS)[:, [DISTORTION] * self.distortion + [FOCAL] * self.lens]
        own = sparse.eye_array(len(free), format="csc")[:, free]
        return sparse.hstack([own, sparse.csc_array(np.tile(shared, (frames, 1)))], format="csc")


class ReducedSystem(NamedTuple):
    matrix: sparse.csc_array  # (8T, 8T): U - Z Zᵀ
    gradient: np.ndarray  # (8T,): g - Z L⁻¹k
    coupling: np.ndarray  # (M, 8, 3): each observation's block of Z
    whitening: np.ndarray  # (N, 3, 3): L⁻¹
    point_gradient: np.ndarray  # (N, 3, 1): L⁻¹k


def solved(matrix: sparse.csc_array, values: np.ndarray) -> np.ndarray:
    """For a symmetric matrix that is banded but for its last rows. In this order, its factors are so too."""
    return splu(matrix.tocsc(), "NATURAL", diag_pivot_thresh=0, options={"SymmetricMode": True}).solve(values)


def _sums(values: np.ndarray, groups: np.ndarray, count: int) -> np.ndarray:
    """(M, ...) values, added up into (count, ...) by their (M,) groups."""
    rows = len(values)
    membership = sparse.csc_matrix((np.ones(rows), groups, np.arange(rows + 1)), (count, rows))
    return (membership @ values.reshape(rows, -1)).reshape(count, *values.shape[1:])


def _damped(normal: np.ndarray, damping: float) -> np.ndarray:
    return normal + np.eye(normal.shape[-1]) * (damping * normal + 1e-6)


def _transposed(matrices: np.ndarray) -> np.ndarray:
    return np.ascontiguousarray(matrices.transpose(0, 2, 1))


def _whitening(blocks: np.ndarray) -> np.ndarray:
    """L⁻¹ of (N, 3, 3) blocks, written out, since LAPACK takes ten times as long over so many small ones."""
    inverse = np.zeros_like(blocks)
    a = inverse[:, 0, 0] = blocks[:, 0, 0] ** -0.5
    l10, l20 = blocks[:, 1, 0] * a, blocks[:, 2, 0] * a
    b = inverse[:, 1, 1] = np.maximum(blocks[:, 1, 1] - l10**2, 1e-12) ** -0.5
    l21 = (blocks[:, 2, 1] - l20 * l10) * b
    c = inverse[:, 2, 2] = np.maximum(blocks[:, 2, 2] - l20**2 - l21**2, 1e-12) ** -0.5
    inverse[:, 1, 0], inverse[:, 2, 1] = -l10 * a * b, -l21 * b * c
    inverse[:, 2, 0] = (l10 * l21 * b - l20) * a * c
    return inverse


def _camera_matrix(camera_blocks: np.ndarray, coupling: np.ndarray, observed: Observations) -> sparse.csc_array:
    """U - Z Zᵀ. Points are numbered as they were found, so a run of them is seen by a run of cameras."""
    numbers = np.arange(camera_blocks.size // CAMERA_PARAMETERS).reshape(-1, CAMERA_PARAMETERS)
    parts = [np.broadcast_arrays(camera_blocks, numbers[:, :, None], numbers[:, None])]
    run, column = np.divmod(observed.point, POINTS_AT_ONCE)
    for rows in np.split(np.argsort(run, kind="stable"), np.cumsum(np.bincount(run))[:-1]):
        frames, frame = np.unique(observed.frame[rows], return_inverse=True)
        blocks = np.zeros((len(frames), CAMERA_PARAMETERS, column[rows].max() + 1, 3))
        blocks[frame, :, column[rows]] = coupling[rows]
        own = numbers[frames].ravel()
        dense = blocks.reshape(len(own), -1)
        parts.append(np.broadcast_arrays(-(dense @ dense.T), own[:, None], own))
    values, row, column = (np.concatenate(each, axis=None) for each in zip(*parts, strict=True))
    return sparse.csc_array((values, (row, column)))


def reduced_system(bundle: Bundle, observed: Observations, loss_scale: float, damping: float) -> ReducedSystem:
    """Eq. 2."""
    residuals, by_camera, by_point = bundle.linearised(observed, loss_scale)
    frames, points = len(bundle.cameras), len(bundle.points)
    by_camera_t, by_point_t = _transposed(by_camera), _transposed(by_point)

    camera_blocks = _damped(_sums(by_camera_t @ by_camera, observed.frame, frames), damping)  # U
    whitening = _whitening(_damped(_sums(by_point_t @ by_point, observed.point, points), max(damping, 1e-12)))
    point_gradient = whitening @ _sums(by_point_t @ residuals, observed.point, points)
    whitened = by_point @ _transposed(whitening)[observed.point]
    gradient = _sums(by_camera_t @ (residuals - whitened @ point_gradient[observed.point]), observed.frame, frames)
    camera_blocks[0, DISTORTION, DISTORTION] += DISTORTION_SPREAD**-2
    gradient[0, DISTORTION] += bundle.distortion / DISTORTION_SPREAD**2
    coupling = by_camera_t @ whitened
    matrix = _camera_matrix(camera_blocks, coupling, observed)
    return ReducedSystem(matrix, gradient.ravel(), coupling, whitening, point_gradient)


def _step(bundle: Bundle, observed: Observations, system: ReducedSystem, basis: sparse.csc_array) -> Bundle:
    free = solved(basis.T @ system.matrix @ basis, basis.T @ system.gradient)  # Eq. 2
    cameras = -(basis @ free).reshape(-1, 1, CAMERA_PARAMETERS)
    pull = _sums(cameras[observed.frame] @ system.coupling, observed.point, len(bundle.points))
    points = -(_transposed(system.point_gradient) + pull) @ system.whitening  # Eq. 3
    return bundle.stepped(cameras[:, 0], points[:, 0])


def adjust_points(bundle: Bundle, observed: Observations, loss_scale: float) -> Bundle:
    """One step with the cameras held: V y = -k."""
    residuals, _, by_point = bundle.linearised(observed, loss_scale)
    by_point_t = _transposed(by_point)
    whitening = _whitening(_damped(_sums(by_point_t @ by_point, observed.point, len(bundle.points)), LEAST_DAMPING))
    gradient = _sums(by_point_t @ residuals, observed.point, len(bundle.points))
    return replace(bundle, points=bundle.points - (_transposed(whitening @ gradient) @ whitening)[:, 0])


def adjust(
    bundle: Bundle, observed: Observations, model: CameraModel, steps: int, loss_scale: float = 1.0, held: int = 1
) -> Bundle:
    basis = model.basis(len(bundle.cameras), held)
    cost = bundle.cost(observed, loss_scale)
    damping = LEAST_DAMPING
    for _ in range(steps):
        progress.advance(0.05)
        trial = _step(bundle, observed, reduced_system(bundle, observed, loss_scale, damping), basis)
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
    """Each camera, moved to where it sees the points as observed."""
    frames = len(bundle.cameras)
    for loss_scale in RESECTION_SCALES:
        residuals, by_camera, _ = bundle.linearised(observed, loss_scale)
        jacobian = np.ascontiguousarray(by_camera[..., model.free])
        normal, gradient = (
            _sums(_transposed(jacobian) @ each, observed.frame, frames) for each in (jacobian, residuals)
        )
        step = np.zeros((frames, CAMERA_PARAMETERS))
        step[:, model.free] = -np.linalg.solve(_damped(normal, 1e-3), gradient)[..., 0]
        bundle = bundle.stepped(step)
    return bundle
