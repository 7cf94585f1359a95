"""The sides of things, which a photo cannot see: each outline is drawn out away from the camera that took it."""

import cv2
import numpy as np

from .surface import Surface, square

# Unless a thickness is set, a thing is about as deep as it is wide, up to this share of its distance.
DEPTH_PER_WIDTH, MOST_DEPTH = 1.0, 0.2
SPACING = 2  # px between the points of an outline
RAMP_WIDTH = 4  # px from an outline to what is behind it


def outline_points(surface: Surface) -> tuple[np.ndarray, np.ndarray]:
    """The rows and columns of pixels on the near side of an edge, one from each block of `SPACING` pixels."""
    inverse = surface.inverse_depth
    beside_edge = inverse - cv2.erode(inverse, square(1)) > surface.drop / 2
    rows, columns = np.nonzero((surface.drop > 0) & beside_edge)
    blocks = rows // SPACING * inverse.shape[1] + columns // SPACING
    _, first_in_block = np.unique(blocks, return_index=True)
    return rows[first_in_block], columns[first_in_block]


def far_ends(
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
