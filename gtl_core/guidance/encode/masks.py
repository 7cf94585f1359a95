"""The mask of what a model must generate: a guide's holes, grown over their ragged rims."""

import cv2
import numpy as np

from ...errors import InputError
from ...render.warp.view import HOLE_GREY
from ..guide import Guide

MOST_MASK_MARGIN = 10.0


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
        mask[frames] = cv2.dilate(holes[frames].any(axis=0).view(np.uint8), brush)
    mask[list(guide.known)] = False
    return mask


def greyed(video: np.ndarray, mask: np.ndarray) -> np.ndarray:
    """In place."""
    np.copyto(video, np.uint8(HOLE_GREY), where=mask[..., None])
    return video
