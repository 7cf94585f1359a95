"""The mask of what a model must generate: a guide's holes, grown over their ragged rims into the background."""

import cv2
import numpy as np

from ...errors import InputError
from ...render.warp.view import HOLE_GREY
from ...scene.layers.background import opened
from ...scene.layers.maps import resized
from ..guide import Guide

MOST_MASK_MARGIN = 10.0
LEVELS_A_DOUBLING = 16  # of depth
FOREGROUND = 2  # levels, or 9%: what is this much nearer than a hole's background keeps its pixels


def _grown(holes: np.ndarray, depth: np.ndarray, brush: np.ndarray) -> np.ndarray:
    """Not onto what stands before the hole's background, or out from its own. A hole of depth 0 grows all around."""
    nearness = (
        (160 - LEVELS_A_DOUBLING / np.log(2) * np.log(depth.clip(1e-9))).clip(FOREGROUND + 1, 255).astype(np.uint8)
    )
    behind = cv2.dilate(nearness * holes, brush)
    if depth.all():
        behind = np.minimum(behind, resized(opened(nearness), holes.shape[::-1]))
    return holes | (nearness - FOREGROUND <= behind)


def generated(guide: Guide, margin: float, group: int = 1, keeps_warp: bool = True) -> np.ndarray:
    """(T, H, W) bool. `margin` is in per cent of the longer side. Known frames have no mask.

    A model that reads its mask once in every `group` frames gets all of those frames' holes in each. The first frame
    stands alone, and its warp is kept even without `keeps_warp`, since the model starts from it.
    """
    if not 0 <= margin <= MOST_MASK_MARGIN:
        raise InputError(f"The mask's margin is {margin:g}. Give a percentage from 0 to {MOST_MASK_MARGIN:g}.")
    holes = guide.holes()
    radius = round(margin / 100 * max(holes.shape[1:]))
    brush = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius + 1, 2 * radius + 1))
    groups = [slice(0, 1), *(slice(first, first + group) for first in range(1, len(holes), group) if keeps_warp)]
    mask = np.ones_like(holes)
    for frames in groups:
        mask[frames] = np.any(
            [_grown(*own, brush) for own in zip(holes[frames], guide.depth[frames], strict=True)], axis=0
        )
    mask[list(guide.known)] = False
    return mask


def greyed(video: np.ndarray, mask: np.ndarray) -> np.ndarray:
    """In place."""
    np.copyto(video, np.uint8(HOLE_GREY), where=mask[..., None])
    return video
