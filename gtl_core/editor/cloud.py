"""A scene as a point cloud. A picture's points are sent once; each edit only changes the matrix that places them."""

from typing import Any

import numpy as np

from ..errors import InputError
from ..geometry import lens, poses
from ..scene.depth import is_known
from ..scene.floor import floor_tilt_and_roll
from ..scene.layers.sky import with_sky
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


def cloud_bytes(scene: Scene, video_frame: int = 0) -> bytes:
    """N points as three little-endian float32 each, then their N colours as three bytes each."""
    if (source := scene.source) is not None:
        if video_frame >= source.frames:
            raise InputError(f"The video has no frame {video_frame}. Choose one from 0 to {source.frames - 1}.")
        plate = scene.plate(source, video_frame)
        scene = Scene(plate.image, plate.depth)
    small = scene.fitted(*size_within(scene.size, POINTS_ACROSS))
    points, solid = _points(with_sky(small.image, small.depth))
    return points.astype("<f4").tobytes() + small.image[solid].tobytes()


def _to_camera(intrinsics: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    """(4, 4) from the cloud's points to the camera that took a picture of this size."""
    return poses.pose(np.linalg.inv(intrinsics) @ lens.pinhole(*size, 0, 0), (0, 0, 0))


def _video_placement(scene: Scene, source: Shot, shot: Shot) -> dict[str, Any]:
    """`shown` is the video's frame in each of the shot's, and `to_world` places each of those frames' points."""
    shown = scene.frames_shown(shot).tolist()
    to_world = {
        frame: (source.camera_to_world[frame] @ _to_camera(source.intrinsics[frame], source.size))[:3].ravel().tolist()
        for frame in set(shown)
    }
    return {"shown": shown, "to_world": to_world}


def placement(scene: Scene, shot: Shot) -> dict[str, Any]:
    """Where the cloud lies in the shot's world. A photo is what frame 0 sees; a video lies where it was filmed."""
    plate = scene.plate(shot)
    to_world = plate.camera_to_world @ _to_camera(plate.intrinsics, plate.size)
    points = plate.sample_points(SAMPLES_ACROSS)
    pixels = lens.project(lens.fit(plate.intrinsics, plate.size, shot.size), points)
    in_frame = ((pixels >= 0) & (pixels <= shot.size)).all(axis=1)  # what the shot's frame crops does not count
    points = points[in_frame & (points[:, 2] < SKY)]
    lows = poses.transform(plate.camera_to_world, points)[:, 1]
    video = None if scene.source is None else _video_placement(scene, scene.source, shot)
    return {
        "to_world": to_world[:3].ravel().tolist(),
        "spacing": float(np.linalg.norm(to_world[:3, 0])) / size_within(scene.size, POINTS_ACROSS)[0],  # m per m away
        "size": scene.size,
        "has_lens": scene.intrinsics is not None,
        "depth": float(np.median(points[:, 2])) if len(points) else None,
        "floor": float(np.percentile(lows, FLOOR_PERCENTILE)) if len(points) else None,
        "level": None if video else scene.attitude or floor_tilt_and_roll(points),
        "video": video,
    }
