"""What a photo hides behind its outlines."""

from dataclasses import dataclass

import cv2
import numpy as np

from ...host import check_cancelled
from .maps import grown, picked, resized, size_within, square, touching
from .matting import Split
from .outlines import LEAST_JUMP, Outlines
from .painting import painted

REACH = 0.12  # of the longer side: how far the far side goes on behind the deepest outline
WIDEST_THING = 0.5  # of the longer side; anything wider is part of the backdrop
BACKDROP_SIDE = 160  # px, of its depth
APART = 2.0  # steps of depth by which the middle ground stands before the backdrop
LEAST_MIDDLE = 0.005  # of the longer side: a narrower piece of it is noise
UNSURE = 0.1  # what a far pixel close to an outline counts for, as a colour to paint with


@dataclass(frozen=True, eq=False)
class Background:
    backdrop: np.ndarray  # (H, W, 3) the photo, with all that stands before its background painted out
    backdrop_depth: np.ndarray  # smooth, and a smaller map
    hidden: np.ndarray  # bool: where the backdrop is painted
    # What goes on behind an outline and yet stands before the backdrop, as a car does behind a person.
    middle: np.ndarray  # (H, W, 4) with its alpha
    middle_depth: np.ndarray  # 0 where there is none


def opened(inverse: np.ndarray) -> np.ndarray:
    """An opening removes whatever is nearer than its surroundings and narrower than its square, and keeps slopes."""
    small = picked(cv2.erode(inverse, square(1)), size_within(inverse.shape, BACKDROP_SIDE))
    radius = max(1, round(WIDEST_THING * max(small.shape) / 2))
    wide = cv2.morphologyEx(np.pad(cv2.medianBlur(small, 3), radius, "edge"), cv2.MORPH_OPEN, square(radius))
    return wide[radius:-radius, radius:-radius]


def background_of(
    picture: np.ndarray,
    split: Split,
    outlines: Outlines | None,
    span: float,
    lift: np.float32,
    painting: np.ndarray | None,
) -> Background:
    """Whatever is nearer than `lift` is a subject that moves. A `painting` is an inpainter's backdrop."""
    size, step = picture.shape[1::-1], LEAST_JUMP * span
    own, far = np.where(split.alpha > 0.5, split.near, split.far), split.far
    reached = split.doubtful
    if outlines is not None:  # the deeper the step, the more a move uncovers there
        reach = outlines.outer + REACH * max(size) * np.minimum((outlines.near - outlines.far) / span, 1)
        reached = reached | (outlines.inside > 0) & ((outlines.inside < reach[outlines.nearest]) | (own >= lift))
    behind = np.where(reached, far, own)
    stays = behind < lift
    broad = opened(np.where(stays, behind, behind.min() % lift))

    before = resized(broad, size) + APART * step
    between = reached & stays & (far > before - APART * step / 2)
    if outlines is not None:  # a network's ramp ends soon, and a thing goes on
        goes_on = [outlines.beside(own > before, -way * outlines.outer) for way in (1, 2)]
        between &= np.all(goes_on, axis=0)[outlines.nearest]
    between &= cv2.morphologyEx(far, cv2.MORPH_GRADIENT, square(1)) < APART * step  # each piece is one surface
    brush, small = square(round(LEAST_MIDDLE * max(size))), broad.shape[::-1]
    between = cv2.morphologyEx(between.view(np.uint8), cv2.MORPH_OPEN, brush).view(bool)
    depth = np.minimum(picked(far, small), broad + APART * step)
    depth = cv2.medianBlur(np.where(picked(reached & stays & ~between, small), depth, broad), 3)
    farthest = resized(depth, size)
    hidden = touching((own > farthest + step) | split.doubtful, reached)
    clean = np.where(split.doubtful, np.float32(UNSURE) * (split.alpha == 0), 1)
    if painting is None:
        textured = grown(reached, round(REACH * max(size) / 4))
        backdrop = painted(picture, own / step, clean, hidden, farthest / step, textured)
    else:
        backdrop = np.where(hidden[..., None], painting, picture)
    check_cancelled()

    around, level = grown(between, 4), cv2.dilate(cv2.erode(np.where(between, far, lift), brush), brush) * between
    middle_depth = np.where(between, level, cv2.dilate(level, square(4)))
    covered = around & (split.doubtful | (own > middle_depth + step))
    middle = painted(picture, own / step, clean, covered, middle_depth / step, around)
    alpha = cv2.blur(grown(between, 2).view(np.uint8) * np.uint8(255), (3, 3))
    return Background(backdrop, cv2.GaussianBlur(depth, (0, 0), 1), hidden, np.dstack([middle, alpha]), middle_depth)
