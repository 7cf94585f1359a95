"""The depth of a box at each pixel.

On a plane, inverse depth is linear in the pixel: 1/z = a·x + b·y + c. A face is kept as that (a, b, c). A ray is inside
the box after it has passed every front face, and until it passes the first back face. So it enters at the least
inverse depth of the front faces, and leaves at the greatest of the back faces.
"""

import numpy as np

from ...geometry import lens, poses
from ..rectangles import Rectangle
from ..spec import SPEC

EDGE_ON = 1e-9  # m; a face's plane is kept at least this far from the camera


def inverse_depth_plainly(
    box_to_camera: np.ndarray, size: np.ndarray, intrinsics: np.ndarray, width: int, height: int
) -> np.ndarray:
    """What `inverse_depth` computes, by the slab test: each pixel's ray against three pairs of planes."""
    camera_to_box = poses.invert(box_to_camera)
    origin = camera_to_box[:3, 3]
    rays = lens.unproject(intrinsics, lens.pixel_centres(width, height)) @ camera_to_box[:3, :3].T  # (H, W, 3)
    with np.errstate(divide="ignore"):
        crossings = np.stack([(side * size / 2 - origin) / rays for side in (-1, 1)])  # (2, H, W, 3) m of depth
    enters = crossings.min(axis=0).max(axis=-1)
    leaves = crossings.max(axis=0).min(axis=-1)
    depth = np.where(enters >= SPEC.near_plane, enters, leaves)
    return 1 / np.where((enters <= leaves) & (depth >= SPEC.near_plane), depth, np.inf)


def face_planes(box_to_camera: np.ndarray, size: np.ndarray, intrinsics: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For (T, 4, 4) poses: the (T, 6, 3) faces, and (T, 6) flags on those that face the camera."""
    axes = box_to_camera[:, :3, :3].transpose(0, 2, 1)  # (T, 3, 3), one a row
    normals = np.concatenate([axes, -axes], axis=1)  # (T, 6, 3), outwards
    # A face's points p have normal · p = offset, and p = z · K⁻¹ · (x, y, 1).
    offsets = poses.rotate(normals, box_to_camera[:, :3, 3]) + np.tile(size / 2, 2)  # (T, 6) m
    offsets[np.abs(offsets) < EDGE_ON] = EDGE_ON
    faces = normals @ np.linalg.inv(intrinsics) / offsets[..., None]
    return faces.astype(np.float32), offsets < 0


def inverse_depth(front: np.ndarray, back: np.ndarray, area: Rectangle, cut_by_near_plane: bool) -> np.ndarray:
    """(h, w): 1/z of the nearest surface beyond the near plane, or 0 beside the box. The faces are (N, 3) each."""
    y = np.arange(area.rows.start, area.rows.stop, dtype=np.float32) + 0.5
    x = np.arange(area.columns.start, area.columns.stop, dtype=np.float32) + 0.5
    if not cut_by_near_plane:
        # A ray hits if every front face is nearer than every back face, and each such difference is linear too.
        differences = (front[:, None] - back).reshape(-1, 3)
        enters = _envelope(np.minimum, front, y, x)
        enters *= _all_positive(differences, y, x)
        return enters

    nearest = 1 / SPEC.near_plane
    leaves = _envelope(np.maximum, back, y, x)
    enters = _envelope(np.minimum, front, y, x) if len(front) else np.full_like(leaves, np.inf)
    hits = (enters >= leaves) & (leaves <= nearest)
    surface = np.where(enters <= nearest, enters, leaves)
    return np.where(hits, surface, 0).clip(0)


def _envelope(choose: np.ufunc, planes: np.ndarray, y: np.ndarray, x: np.ndarray) -> np.ndarray:
    """(h, w): the least or the greatest of (N, 3) functions a·x + b·y + c."""
    values = (a * x + (b * y + c)[:, None] for a, b, c in planes)
    envelope = next(values)
    for other in values:
        choose(envelope, other, out=envelope)
    return envelope


def _all_positive(planes: np.ndarray, y: np.ndarray, x: np.ndarray) -> np.ndarray:
    """(h, w) bool for such functions. In a row, each is positive on one side of the place where it crosses 0."""
    a, b, c = planes.T[..., None].astype(float)  # each (N, 1)
    crossings = -(b * y + c) / np.where(a == 0, 1e-20, a)  # (N, h)
    left = crossings.max(axis=0, initial=-np.inf, where=a >= 0)
    right = crossings.min(axis=0, initial=np.inf, where=a < 0)
    # As float32, like x, the comparisons take half as long.
    left, right = np.clip([left, right], -1e9, 1e9).astype(np.float32)
    return (x >= left[:, None]) & (x <= right[:, None])
