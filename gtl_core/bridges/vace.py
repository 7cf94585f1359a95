"""A reprojection as stock Wan VACE inpaints it."""

import numpy as np

from ..profiles import WAN
from ..render.warp.view import HOLE_GREY
from ..wan.context import Guide
from .masks import MASK_MARGIN, grown_holes, mask_notes

__all__ = ["MASK_MARGIN", "inpainting_guide", "mask_notes"]


def inpainting_guide(video: np.ndarray, holes: np.ndarray, margin: float = MASK_MARGIN) -> Guide:
    """`margin` is in per cent of the longer side. VACE reads its mask once for each latent frame."""
    mask = grown_holes(holes, margin, WAN.latent.time_stride)
    return Guide(np.where(mask[..., None], np.uint8(HOLE_GREY), video), mask)
