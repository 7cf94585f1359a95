"""The warp said plainly: slow, and the oracle of the fast one.

A plate is a solid whose front is its depth map, and which reaches `thickness` metres behind that. Each pixel's ray is
followed until it is inside the solid. If it came in through the front, it shows the plate's pixel there. If it came in
through a side, or never came in, the pixel is a hole.
"""

import numpy as np

from ...geometry import lens, poses
from ...scene.plate import Plate
from ...shot.model import Shot


def plain_warp(
    plate: Plate, shot: Shot, frame: int, thickness: float, depths: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """(picture, holes) of one frame, of a plate whose depth is of its own size. Rays are tested at these `depths`."""
    width, height = plate.size
    to_plate = poses.invert(plate.camera_to_world) @ shot.camera_to_world[frame]
    picture = np.zeros((shot.height, shot.width, 3), np.uint8)
    holes = np.ones((shot.height, shot.width), bool)
    travelling = np.ones_like(holes)
    skin = 2 * np.diff(depths).max()  # no ray steps over this much of the solid

    for depth in depths:
        points = poses.transform(
            to_plate, lens.unproject(shot.intrinsics[frame], lens.pixel_centres(*shot.size), depth)
        )
        x, y = np.floor(lens.project(plate.intrinsics, points)).astype(int).transpose(2, 0, 1)
        in_plate = (points[..., 2] > 0) & (x >= 0) & (x < width) & (y >= 0) & (y < height)
        x, y = x.clip(0, width - 1), y.clip(0, height - 1)
        behind_front = points[..., 2] - plate.depth[y, x]

        enters = travelling & in_plate & (behind_front >= 0) & (behind_front <= max(thickness, skin))
        through_front = enters & (behind_front <= skin)
        picture[through_front] = plate.image[y, x][through_front]
        holes[through_front] = False
        travelling &= ~enters
    return picture, holes
