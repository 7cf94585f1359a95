"""The mask of what a model must generate: a reprojection's holes, grown over their ragged rims."""

import cv2
import numpy as np

from ..errors import InputError
from ..notes import Note
from ..render.warp.reprojection import hole_notes

MASK_MARGIN = 0.6  # per cent of the longer side, which is 5 px at 832
MOST_MASK_MARGIN = 10.0


def grown_holes(holes: np.ndarray, margin: float = MASK_MARGIN, group: int = 1, from_photo: bool = True) -> np.ndarray:
    """(T, H, W) bool. With `from_photo`, the first frame is the photo, so it has no mask.

    A model that reads its mask once in every `group` frames gets all of those frames' holes in each.
    """
    if not 0 <= margin <= MOST_MASK_MARGIN:
        raise InputError(f"The mask's margin is {margin:g}. Give a percentage from 0 to {MOST_MASK_MARGIN:g}.")
    radius = round(margin / 100 * max(holes.shape[1:]))
    brush = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius + 1, 2 * radius + 1))
    grown = np.zeros_like(holes)
    for first in range(1, len(holes), group):
        frames = slice(first, first + group)
        grown[frames] = cv2.dilate(holes[frames].any(axis=0).astype(np.uint8), brush)
    if not from_photo:
        grown[0] = cv2.dilate(holes[0].astype(np.uint8), brush)
    return grown


def mask_notes(mask: np.ndarray) -> list[Note]:
    """A warning if the model must invent most of some frame."""
    return hole_notes(mask.mean(axis=(1, 2)))
