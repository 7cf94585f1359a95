"""A shot's cubes and boxes drawn over its video (Fig. 4). With a right camera, the cubes stand still."""

from collections.abc import Iterable, Iterator
from functools import reduce

import cv2
import numpy as np

from ..host import check_cancelled
from ..render.conditions.boxes import object_box_frames
from ..render.conditions.grid import camera_grid_frames
from ..shot.model import Shot

CUBES, FILL = 0.6, 0.3  # opacities


def overlay_frames(video: Iterable[np.ndarray], shot: Shot) -> Iterator[np.ndarray]:
    for frame, grid, boxes in zip(video, camera_grid_frames(shot), object_box_frames(shot), strict=True):
        check_cancelled()
        brightest, darkest = (reduce(pick, cv2.split(boxes)) for pick in (cv2.max, cv2.min))
        # Both are drawn on black, so brightness tells how much of a pixel a cube covers, and colour marks an edge.
        opacity = np.where(
            brightest,
            np.maximum((brightest - darkest) / np.float32(255), FILL),
            CUBES * np.minimum(reduce(cv2.max, cv2.split(grid)) / np.float32(96), 1),
        )
        yield cv2.blendLinear(frame, cv2.copyTo(boxes, brightest, grid.copy()), 1 - opacity, opacity)
