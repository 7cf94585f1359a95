"""A scene as a point cloud. The points are sent once; each edit only changes the matrix that places them."""

from typing import Any

import numpy as np

from ..geometry import lens, poses
from ..scene.depth import is_known
from ..scene.floor import floor_tilt_and_roll
from ..scene.model import SKY, Scene
from ..shot.model import Shot

POINTS_ACROSS = 416  # along the photo's longer side
SAMPLES_ACROSS = 48  # enough to find the floor
FLOOR_PERCENTILE = 97


def size_within(size: tuple[int, int], side: int) -> tuple[int, int]:
    """The same shape, with no side longer than `side`."""
    scale = min(1, side / max(size))
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def _points(depth: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """(N, 3) as depth * (x, y, 1), with x and y as shares of the photo's sides; and which pixels they are."""
    height, width = depth.shape
    solid = is_known(depth) & (depth < SKY)
    return lens.unproject(
        lens.pinhole(width, height, 0, 0), lens.pixel_centres(width, height)[solid], depth[solid]
    ), solid


def cloud_bytes(scene: Scene) -> bytes:
    """N points as three little-endian float32 each, then their N colours as three bytes each."""
    small = scene.fitted(*size_within(scene.size, POINTS_ACROSS))
    points, solid = _points(small.depth)
    return points.astype("<f4").tobytes() + small.image[solid].tobytes()


def placement(scene: Scene, shot: Shot) -> dict[str, Any]:
    """Where the cloud lies in the shot's world: the photo is whatever frame 0 sees."""
    to_pixels = lens.fit(lens.pinhole(*scene.size, 0, 0), scene.size, shot.size)
    to_camera = poses.pose(np.linalg.inv(shot.intrinsics[0]) @ to_pixels, (0, 0, 0))
    to_world = shot.camera_to_world[0] @ to_camera
    rows, columns = (((np.arange(SAMPLES_ACROSS) + 0.5) / SAMPLES_ACROSS * n).astype(int) for n in scene.depth.shape)
    points, _ = _points(scene.depth[np.ix_(rows, columns)])
    pixels = lens.project(to_pixels, points)
    points = points[((pixels >= 0) & (pixels <= shot.size)).all(axis=1)]  # what the shot's frame crops does not count
    lows = poses.transform(to_world, points)[:, 1]
    return {
        "to_world": to_world[:3].ravel().tolist(),
        "spacing": float(np.linalg.norm(to_world[:3, 0])) / size_within(scene.size, POINTS_ACROSS)[0],  # m per m away
        "size": scene.size,
        "has_lens": scene.intrinsics is not None,
        "depth": float(np.median(points[:, 2])) if len(points) else None,
        "floor": float(np.percentile(lows, FLOOR_PERCENTILE)) if len(points) else None,
        "level": scene.attitude or floor_tilt_and_roll(poses.transform(to_camera, points)),
    }
