"""A flat plate from another camera. That is one homography, so it needs no sheet."""

import cv2
import numpy as np

from ...geometry import lens, poses
from ...scene.plate import Plate
from ...scene.video import VideoScene
from ...shot.model import Shot
from ..spec import SPEC
from .view import View

CENTRES = lens.pinhole(1, 1, 0.5, 0.5)  # from OpenCV's pixels, whose centres are whole numbers
SHARPENING, MOST_SHARPENING = 4.0, 0.25  # for each time that the picture is enlarged, which softens it


class FlatWarp:
    """Of a video with no depth. Its frames lend each other nothing, since their parallax is not known."""

    def __init__(self, scene: VideoScene, shot: Shot) -> None:
        self._recording, self._shot, self._shown = scene.recording, shot, scene.frames_shown(shot)

    def view(self, frame: int) -> View:
        return _view(self._recording.plate(self._shown[frame]), self._shot, frame)


def _view(plate: Plate, shot: Shot, frame: int) -> View:
    motion = poses.invert(shot.camera_to_world[frame]) @ plate.camera_to_world
    to_frame = shot.intrinsics[frame] @ np.c_[motion[:3, :2], motion[:3, 2] + motion[:3, 3] / plate.depth.item()]
    image, intrinsics = plate.image, plate.intrinsics
    if (scale := shot.intrinsics[frame, 0, 0] / intrinsics[0, 0] / max(to_frame[2, 2], 1e-3)) < 0.9:
        image = cv2.resize(image, [max(1, round(side * scale)) for side in plate.size], interpolation=cv2.INTER_AREA)
        intrinsics = plate.intrinsics_of(image)
    to_plate = intrinsics @ np.linalg.pinv(to_frame) @ CENTRES
    flags, size = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP, shot.size
    color = cv2.warpPerspective(image, np.linalg.inv(CENTRES) @ to_plate, size, None, flags, cv2.BORDER_REPLICATE)
    if (amount := min(SHARPENING * (scale - 1), MOST_SHARPENING)) > 0.005:
        color = cv2.addWeighted(color, 1 + amount, cv2.blur(color, (3, 3)), -amount, 0)

    def across(line: np.ndarray) -> np.ndarray:
        columns, rows = (np.arange(side, dtype=np.float32) for side in size)
        return (float(line[1]) * rows + float(line[2]))[:, None] + float(line[0]) * columns

    inverse, (x, y, w) = to_plate[2] / plate.depth.item(), to_plate
    # Each is positive on the side of a line where the plate is seen.
    bounds = np.array(
        [x, y, image.shape[1] * w - x, image.shape[0] * w - y, inverse, (0, 0, 1 / SPEC.near_plane) - inverse]
    )
    corners = np.array([(0, 0, 1), (size[0] - 1, 0, 1), (0, size[1] - 1, 1), (size[0] - 1, size[1] - 1, 1)])
    crossing = bounds[(bounds @ corners.T).min(axis=1) <= 0]
    depth = across(inverse)
    if not len(crossing):
        return View(color, np.reciprocal(depth, out=depth))
    seen = np.logical_and.reduce([across(line) > 0 for line in crossing])
    return View.of(color, 1 / np.maximum(depth, 1e-9), seen, depth * seen)
