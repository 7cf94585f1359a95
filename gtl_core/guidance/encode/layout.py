"""VACE's box layout: the rectangle around each subject, unfilled, on white."""

import cv2
import numpy as np

from ...errors import InputError
from ...geometry import boxes, lens, poses
from ...render.spec import SPEC
from ...scene.depth import is_known
from ...scene.model import Scene
from ...scene.plate import Plate
from ...shot.model import BoxTrack, Shot

LINE_THICKNESS = 2  # as OpenCV counts it, which is how VACE's own annotator draws
MOST_MASK_SIDE = 1024  # px; a finer mask would not move a rectangle
BOX_MARGIN = 0.05  # m
POINTS_ON_AN_EDGE = 33  # so that a box that passes the camera keeps the part that is still ahead


def _masked_points(plate: Plate, box: BoxTrack) -> np.ndarray:
    """(N, 3) in the box's frame: the subject's own pixels, less those that its mask spills onto the background."""
    if box.name not in plate.masks:
        return np.empty((0, 3))
    shrink = min(1, MOST_MASK_SIDE / max(plate.size))
    size = (max(1, round(plate.size[0] * shrink)), max(1, round(plate.size[1] * shrink)))
    mask = cv2.resize(plate.masks[box.name].astype(np.uint8), size, interpolation=cv2.INTER_NEAREST_EXACT) > 0
    depth = cv2.resize(plate.depth.astype(np.float32), size, interpolation=cv2.INTER_NEAREST_EXACT)
    mask &= is_known(depth)
    pixels = lens.pixel_centres(*size)[mask] * np.divide(plate.size, size)
    camera_to_box = poses.invert(box.object_to_world[plate.frame]) @ plate.camera_to_world
    points = poses.transform(camera_to_box, lens.unproject(plate.intrinsics, pixels, depth[mask]))
    return points[(np.abs(points) <= box.size / 2 + BOX_MARGIN).all(axis=1)]


def _outline_points(plate: Plate, box: BoxTrack) -> np.ndarray:
    """(N, 3) in the box's frame: what the rectangle must hold. Without a mask, that is the box itself."""
    points = _masked_points(plate, box)
    if not len(points):
        ends = boxes.corners(np.eye(4)[None], box.size)[0, boxes.EDGES]
        return np.linspace(ends[:, 0], ends[:, 1], POINTS_ON_AN_EDGE).reshape(-1, 3)
    # A photo shows only the near side. One point at the back, hidden from the photo, keeps a turning subject wide.
    camera = poses.transform(poses.invert(box.object_to_world[plate.frame]), plate.camera_to_world[:3, 3])
    middle = points.mean(axis=0)
    away = (middle - camera) / np.linalg.norm(middle - camera)
    to_walls = (box.size / 2 - np.sign(away) * middle) / np.maximum(np.abs(away), 1e-9)
    return np.vstack([points, middle + away * max(to_walls.min(), 0)])


def layout_video(scene: Scene, shot: Shot) -> np.ndarray:
    """(T, H, W, 3) uint8."""
    if not shot.objects:
        raise InputError("A box layout needs a subject, and the shot has none. Add one, or choose warp or depth.")
    video = np.full((shot.frames, shot.height, shot.width, 3), 255, np.uint8)
    plate = scene.plate(shot)
    last_pixel = np.subtract(shot.size, 1)
    for box in shot.objects:
        outline = _outline_points(plate, box)
        box_to_camera = poses.invert(shot.camera_to_world) @ box.object_to_world
        for frame in np.flatnonzero(box.present):
            points = poses.transform(box_to_camera[frame], outline)
            pixels = lens.project(shot.intrinsics[frame], points[points[:, 2] > SPEC.near_plane])
            low = np.floor(pixels.min(axis=0, initial=np.inf)).clip(min=0)
            high = np.floor(pixels.max(axis=0, initial=-np.inf)).clip(max=last_pixel)
            if (low <= high).all():
                cv2.rectangle(video[frame], low.astype(int), high.astype(int), (0, 0, 0), LINE_THICKNESS)
    return video
