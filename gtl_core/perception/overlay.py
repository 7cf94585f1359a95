"""A shot's cubes and boxes drawn over its video (Fig. 4). With a right camera, the cubes stand still."""

from collections.abc import Iterable, Iterator

import numpy as np

from ..render.conditions.boxes import object_box_frames
from ..render.conditions.grid import camera_grid_frames
from ..shot.model import Shot

CUBES, FILL = 0.6, 0.3  # opacities


def overlay_frames(video: Iterable[np.ndarray], shot: Shot) -> Iterator[np.ndarray]:
    for frame, grid, boxes in zip(video, camera_grid_frames(shot), object_box_frames(shot), strict=True):
        on_box = boxes.any(axis=2, keepdims=True)
        # Both are drawn on black, so brightness tells how much of a pixel a cube covers, and colour marks an edge.
        opacity = np.where(
            on_box,
            np.maximum(np.ptp(boxes, axis=2, keepdims=True) / np.float32(255), FILL),
            CUBES * np.minimum(grid.max(axis=2, keepdims=True) / np.float32(96), 1),
        )
        yield (frame * (1 - opacity) + np.where(on_box, boxes, grid) * opacity).astype(np.uint8)
