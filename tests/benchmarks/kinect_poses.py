"""Poses of 7-Scenes' colour camera, by other means than ours: SIFT, the sensor's depth, and OpenCV's PnP.

The published poses, and the depth, are the depth camera's. It has another lens, and stands beside the colour camera.
"""

import cv2
import numpy as np

from gtl_core.geometry import lens, poses

DEPTH_LENS, COLOUR_LENS = lens.pinhole(585, 585, 320, 240), lens.pinhole(525, 525, 320, 240)
BASELINE = (-0.025, 0, 0)  # m; with that colour lens, it puts the depth's outlines on the picture's
LOOKED_BACK = 8  # frames


def _points_by_colour_pixel(millimetres):
    rows, columns = np.nonzero((millimetres > 0) & (millimetres < 65535))
    points = lens.unproject(DEPTH_LENS, np.column_stack([columns, rows]), millimetres[rows, columns] / 1000) + BASELINE
    points = points[np.argsort(-points[:, 2])]
    columns, rows = lens.project(COLOUR_LENS, points).round().astype(int).clip(0, (639, 479)).T
    seen = np.full((480, 640, 3), np.nan)
    seen[rows, columns] = points
    return seen


def colour_poses(folder):
    """(T, 4, 4). Each frame is placed among the points of those before it."""
    sift, matcher, earlier, cameras = cv2.SIFT.create(1000), cv2.BFMatcher(), [], []
    for colour, depth in zip(sorted(folder.glob("*.color.jpg")), sorted(folder.glob("*.depth.png")), strict=True):
        corners, descriptors = sift.detectAndCompute(cv2.imread(str(colour), cv2.IMREAD_GRAYSCALE), None)
        pixels, camera = cv2.KeyPoint.convert(corners), np.eye(4)
        pairs = [
            (world[best.trainIdx], pixels[best.queryIdx])
            for known, world in earlier[-LOOKED_BACK:]
            for best, second in matcher.knnMatch(descriptors, known, k=2)
            if best.distance < 0.75 * second.distance
        ]
        if pairs:
            world, seen = map(np.array, zip(*pairs, strict=True))
            _, turn, shift, _ = cv2.solvePnPRansac(
                world, seen, COLOUR_LENS, None, iterationsCount=500, reprojectionError=4
            )
            camera = poses.invert(poses.pose(cv2.Rodrigues(turn)[0], shift.ravel()))
        columns, rows = pixels.round().astype(int).T
        points = _points_by_colour_pixel(cv2.imread(str(depth), cv2.IMREAD_UNCHANGED))[rows, columns]
        has_depth = np.isfinite(points[:, 2])
        earlier.append((descriptors[has_depth], poses.transform(camera, points[has_depth])))
        cameras.append(camera)
    return np.array(cameras)
