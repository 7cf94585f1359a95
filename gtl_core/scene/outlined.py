"""A video's frame with its outlines treated as a photo's are. It is given no painted background."""

from dataclasses import replace

import cv2
import numpy as np

from .depth import filled
from .layers.maps import picked, resized, size_within
from .layers.matting import split_at_outlines
from .layers.outlines import LEAST_JUMP, Outlines, ramp_of, span_of
from .layers.sky import find_sky
from .model import SKY
from .plate import Plate

SIDE = 960  # px


def outlined(plate: Plate) -> Plate:
    """A network's ramps become steps, at the picture's own edges. Measured depth has those already."""
    depth = picked(plate.depth, size := size_within(plate.depth.shape, SIDE))
    inverse = 1 / np.minimum(filled(depth), SKY)
    if (ramp := ramp_of(inverse)) == 1:
        return plate
    picture = resized(plate.image, size)
    inverse[find_sky(picture, inverse)] = 1 / SKY
    span = span_of(inverse)
    outlines = Outlines.of(inverse, span, ramp)
    split = split_at_outlines(picture, inverse, outlines, LEAST_JUMP * span, None)
    is_near = cv2.GaussianBlur(split.alpha, (0, 0), ramp / 3) > 0.5  # a ragged outline would boil from frame to frame
    return replace(plate, depth=np.where(depth > 0, 1 / cv2.medianBlur(np.where(is_near, split.near, split.far), 5), 0))
