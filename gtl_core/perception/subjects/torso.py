"""One person in one frame, and the box around their torso. Its x is their right, y down their spine, z their front."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.spatial.transform import Rotation

from ...geometry import lens, poses

# Joints lie inside the body. Without a mesh, the box is this many times the shoulder joints' span wide and deep,
# and this many times their distance from the hip joints high.
BULK = np.array([1.15, 1.25, 0.7])
NEAREST = 0.1  # m


@dataclass(frozen=True)
class Body:
    """As a body model gives it: in metres about any origin, along the axes of the camera that it assumed."""

    joints: np.ndarray  # (J, 3); first the left and right shoulder, then the left and right hip
    pixels: np.ndarray  # (J, 2)
    identity: int | None = None
    torso: np.ndarray | None = None  # (V, 3) vertices, if it has a mesh
    seen_along: tuple[float, ...] = (0.0, 0.0, 1.0)  # a model that sees a crop looks straight at the person


@dataclass(frozen=True)
class Torso:
    to_camera: np.ndarray  # (4, 4)
    size: np.ndarray  # (3,) m
    identity: int | None


def body_frame(joints: np.ndarray) -> np.ndarray:
    """(4, 4), midway between shoulders and hips. A box fitted to the vertices alone could not tell front from back."""
    down = joints[2:4].mean(axis=0) - joints[:2].mean(axis=0)
    front = np.cross(joints[1] - joints[0] + joints[3] - joints[2], down)
    axes = np.column_stack([np.cross(down, front), down, front])
    return poses.pose(axes / np.linalg.norm(axes, axis=0), joints[:4].mean(axis=0))


def spans(joints: np.ndarray) -> np.ndarray:
    """Across the shoulders, down to the hips, and across the shoulders again."""
    across, down = np.linalg.norm([joints[1] - joints[0], joints[2:4].mean(axis=0) - joints[:2].mean(axis=0)], axis=1)
    return np.array([across, down, across])


def _model_to_camera(body: Body, intrinsics: np.ndarray) -> np.ndarray:
    """Body models assume a lens of their own, so their distances are wrong. This places the body for the true one."""
    rays = lens.unproject(intrinsics, body.pixels)
    turn = Rotation.align_vectors(rays[:4].mean(axis=0), body.seen_along)[0].as_matrix()
    # Each joint, turned and shifted, lies on its ray: two linear equations a joint.
    rows = np.concatenate([np.broadcast_to(np.eye(2), (len(rays), 2, 2)), -rays[:, :2, None]], axis=2)
    shift = np.linalg.lstsq(rows.reshape(-1, 3), -poses.rotate(rows, body.joints @ turn.T).ravel(), rcond=None)[0]
    return poses.pose(turn, shift)


def torso_of(body: Body, intrinsics: np.ndarray) -> Torso | None:
    """None if the body is degenerate or behind the camera."""
    with np.errstate(invalid="ignore"):
        frame, size = body_frame(body.joints), spans(body.joints) * BULK
    if not (np.isfinite(frame).all() and np.isfinite(body.pixels).all() and np.isfinite(body.joints).all()):
        return None
    if body.torso is not None and len(body.torso):
        local = poses.transform(poses.invert(frame), body.torso)
        frame, size = frame @ poses.pose(np.eye(3), (local.min(axis=0) + local.max(axis=0)) / 2), np.ptp(local, axis=0)
    to_camera = _model_to_camera(body, intrinsics) @ frame
    return Torso(to_camera, size, body.identity) if to_camera[2, 3] > NEAREST else None


def refitted(body: Body, size: tuple[float, float], new_size: tuple[int, int]) -> Body:
    """For the picture once it is scaled and cropped."""
    matrix = lens.fit(np.eye(3), size, new_size)
    return replace(body, pixels=body.pixels @ matrix[:2, :2].T + matrix[:2, 2])
