"""CrossView-Warp's guide: a bare cloud of square points, with magenta for holes and for the sky."""

import cv2
import numpy as np

from ...host import cancellable
from ...scene.layers.maps import square
from ...scene.model import SKY, Scene
from ..guide import Guide
from .encoder import Encoder, ModelInput, Tuning

MAGENTA = (255, 0, 255)
SPLAT_RADIUS = 2  # px; each point covers a square this far to each side


def _splatted_along_rows(color: np.ndarray, covered: np.ndarray, radius: int) -> tuple[np.ndarray, np.ndarray]:
    """Each point is drawn at every offset in turn, and the last offset wins.

    That is the order of CrossView-Warp's own node. It moves the picture by `radius`, so the order is kept.
    """
    width = covered.shape[1]
    margins = [(0, 0), (radius, radius)]
    wide_color, wide_covered = np.pad(color, [*margins, (0, 0)]), np.pad(covered, margins)
    color, covered = np.zeros_like(color), np.zeros_like(covered)
    for offset in range(-radius, radius + 1):
        columns = slice(radius - offset, radius - offset + width)
        np.copyto(color, wide_color[:, columns], where=wide_covered[:, columns, None])
        covered |= wide_covered[:, columns]
    return color, covered


def splatted(color: np.ndarray, depth: np.ndarray) -> np.ndarray:
    """(H, W, 3) uint8 of one frame."""
    covered = (depth > 0) & (depth < SKY / 2)
    for _ in ("across", "down"):
        color, covered = _splatted_along_rows(color, covered, SPLAT_RADIUS)
        color, covered = color.swapaxes(0, 1), covered.T
    return np.where(covered[..., None], color, np.array(MAGENTA, np.uint8))


def _points(guide: Guide, scene: Scene, tuning: Tuning) -> ModelInput:
    # The cracks between points, which the splat closes, are nothing that the model must invent.
    uncovered = [cv2.erode(holes.view(np.uint8), square(SPLAT_RADIUS)).mean() for holes in guide.unknown]
    frame = np.dtype((np.uint8, guide.pictures.shape[1:]))
    seen_depths = map(np.multiply, guide.depth, map(np.logical_not, guide.unknown))
    video = np.fromiter(map(splatted, cancellable(guide.pictures), seen_depths), frame, guide.shot.frames)
    source = np.fromiter(scene.source_pictures(guide.shot), frame, guide.shot.frames)
    return ModelInput(video, source=source, invented=np.array(uncovered))


CROSSVIEW_POINTS = Encoder(_points, warp="points")
