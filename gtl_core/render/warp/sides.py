"""The sides of things, which a photo cannot see: each outline is drawn out away from the camera that took it."""

import cv2
import numpy as np

from ...scene.layers.maps import square
from .sheet import Camera
from .surface import Surface
from .zbuffer import LineBuffer

# Unless a thickness is set, a thing is about as deep as it is wide, up to this share of its distance.
DEPTH_PER_WIDTH, MOST_DEPTH = 1.0, 0.2
SPACING = 2  # px between the points of an outline
RAMP_WIDTH = 4  # px from an outline to what is behind it
LEAD = 1.01  # a side hides only what is this much farther, and so not its own front


class Sides:
    """Of a surface's outlines. `thickness` is in metres; None guesses it from how wide each thing is."""

    def __init__(self, surface: Surface, carrier: np.ndarray, focal_length: float, thickness: float | None) -> None:
        self._lines: dict[int, np.ndarray] = {}  # (4, N): x, y, and the inverse depths of the near and far ends
        if thickness != 0:
            rows, columns = points = _outline_points(surface)
            far = _far_ends(surface, points, focal_length, thickness)
            lines = np.stack([columns + 0.5, rows + 0.5, surface.inverse_depth[points], far]).astype(np.float32)
            self._lines = {
                number: lines[:, carrier[points] == number] for number in np.unique(carrier[points]).tolist()
            }

    def __bool__(self) -> bool:
        return bool(self._lines)

    def nearest(self, camera: Camera, patch_size: float) -> np.ndarray:
        """(H, W) the inverse depth of the nearest side, or 0. A patch is about `patch_size` pixels wide on screen."""
        buffer = LineBuffer(*camera.size, max(SPACING, round(SPACING * patch_size)))
        for carrier in self._lines.keys() & camera.motions.keys():
            x, y, near, far = self._lines[carrier]
            start, end = (np.stack(camera.moved(carrier, x, y, w))[[0, 1, 3]] for w in (near, far))
            low, high = np.minimum(start, end), np.maximum(start, end)
            drawn = (low[2] > 0) & (high[0] > 0) & (high[1] > 0) & (low[0] < buffer.width) & (low[1] < buffer.height)
            buffer.draw(start[:, drawn], end[:, drawn])
        return buffer.nearest()

    @staticmethod
    def hide(side: np.ndarray, inverse_depth: np.ndarray) -> np.ndarray:
        return side > LEAD * inverse_depth


def _outline_points(surface: Surface) -> tuple[np.ndarray, np.ndarray]:
    """The rows and columns of pixels on the near side of an edge, one from each block of `SPACING` pixels."""
    inverse = surface.inverse_depth
    beside_edge = inverse - cv2.erode(inverse, square(1)) > surface.drop / 2
    rows, columns = np.nonzero((surface.drop > 0) & beside_edge)
    blocks = rows // SPACING * inverse.shape[1] + columns // SPACING
    _, first_in_block = np.unique(blocks, return_index=True)
    return rows[first_in_block], columns[first_in_block]


def _far_ends(
    surface: Surface, points: tuple[np.ndarray, np.ndarray], focal_length: float, thickness: float | None
) -> np.ndarray:
    """(N,) the inverse depth at which the side behind each point ends. `thickness` is in metres."""
    inverse = surface.inverse_depth
    depth = 1 / inverse[points]
    if thickness is None:
        width = _widths(inverse, points, MOST_DEPTH / DEPTH_PER_WIDTH * focal_length) * depth / focal_length
        return 1 / (depth + DEPTH_PER_WIDTH * width)
    return 1 / (depth + thickness)


def _widths(inverse: np.ndarray, points: tuple[np.ndarray, np.ndarray], most: float) -> np.ndarray:
    """(N,) px: the side of the least square that does not fit in the thing that each point outlines.

    A morphological opening removes whatever is nearer than its surroundings and narrower than its square.
    """
    own, behind = inverse[points], cv2.erode(inverse, square(RAMP_WIDTH))[points]
    # The widths are rough, so a map of half the size serves, at an eighth of the cost.
    halved, places = np.ascontiguousarray(inverse[::2, ::2]), (points[0] // 2, points[1] // 2)
    widths = np.full(len(own), min(most, max(inverse.shape)), np.float32)
    width = widths.max(initial=0)
    while (width := width / 1.5) >= 3:
        radius = round(width / 4)
        opened = cv2.morphologyEx(halved, cv2.MORPH_OPEN, square(radius))
        # A square does not reach into a rounded outline, so what is left of the thing may be a little way off.
        left_nearby = cv2.dilate(opened, square(radius // 2 + 1))[places]
        widths[left_nearby < (own + behind) / 2] = width
    return widths
