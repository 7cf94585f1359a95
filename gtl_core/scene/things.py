"""The thing under a click: what hangs together with it in a photo's layers, as far as its outlines and the ground."""

import cv2
import numpy as np

from ..errors import InputError
from .layers.maps import grown, picked, resized, size_within, square, touching
from .layers.model import layers_of
from .model import Scene

SIDE = 560  # px
WIDEST = 0.7  # of the picture; anything wider is a floor or a wall
# In the layers' steps of depth: by how much a thing stands before what is beside it, and the drop that ends a limb.
RISE, DROP = 2.0, 2.0
LEVEL = 0.8  # how fast ground comes nearer down the picture: shares of its inverse depth, over the longer side
NECK = 0.004  # of the longer side: a gap in an outline that is twice as wide still parts a thing from its background
CONTACT = 0.035  # of the longer side: how far a thing's colours are followed where it meets the ground
LEAST_IN_FRONT = 0.25  # of a thing's rim
LEAST_SAMPLES = 50  # px of each side, to learn its colours from


def standing_out(inverse: np.ndarray) -> np.ndarray:
    """By how much inverse depth each pixel is nearer than what lies to both sides of it."""
    reach = round(WIDEST * inverse.shape[1] / 2)
    padded = np.pad(inverse, ((0, 0), (reach, reach)), "edge")
    rise = cv2.morphologyEx(padded, cv2.MORPH_TOPHAT, np.ones((1, 2 * reach + 1), np.uint8))
    return rise[:, reach : -reach or None]


def _spread(seeds: np.ndarray, room: np.ndarray, pixels: int) -> np.ndarray:
    for _ in range(pixels):
        seeds = seeds | grown(seeds, 1) & room
    return seeds


def _opened(mask: np.ndarray, radius: int) -> np.ndarray:
    return grown(~grown(~mask, radius), radius)


def _by_color(picture: np.ndarray, thing: np.ndarray, doubtful: np.ndarray) -> np.ndarray:
    """GrabCut decides the doubtful pixels, by the colours of those around them."""
    labels = (thing + cv2.GC_PR_BGD * doubtful).astype(np.uint8)
    left, top, width, height = cv2.boundingRect(grown(doubtful, 4).view(np.uint8))
    part = np.s_[top : top + height, left : left + width]
    if min(thing[part].sum(), (~thing[part]).sum()) >= LEAST_SAMPLES:
        cv2.setRNGSeed(0)
        flags = (None, None, None, 2, cv2.GC_INIT_WITH_MASK)
        labels[part] = cv2.grabCut(np.ascontiguousarray(picture[part]), labels[part].copy(), *flags)[0]
    return touching(labels % 2 == 1, thing)


def thing_at(scene: Scene, x: float, y: float) -> np.ndarray:
    """A bool map that spans the photo. `x` and `y` are shares of its sides."""
    layers = layers_of(scene)
    size = size_within(layers.alpha.shape, SIDE)
    inverse = picked(np.where(layers.alpha > 0.5, layers.near, layers.far), size) / layers.step
    neck, contact = (max(1, round(share * max(size))) for share in (NECK, CONTACT))
    click = np.zeros(inverse.shape, bool)
    click[min(int(y * size[1]), size[1] - 1), min(int(x * size[0]), size[0] - 1)] = True

    behind, before = cv2.dilate(inverse, square(1)) - inverse, inverse - cv2.erode(inverse, square(1))
    stands = standing_out(inverse) > RISE
    slope = cv2.medianBlur(cv2.Sobel(inverse, -1, 0, 1, scale=1 / 8), 5) * max(size) / inverse
    ground = _opened(~stands & (cv2.blur(slope.clip(-3 * LEVEL, 3 * LEVEL), (5, 5)) > LEVEL), neck)
    # Limbs are thin but stand out. A body that fills the frame does not, but is all of one piece.
    limbs, bodies = stands & (behind < DROP), ~grown((np.maximum(behind, before) > 1) | ground, neck)
    thing = touching(limbs, click) | touching(bodies, click)
    _, labels = cv2.connectedComponents(bodies.view(np.uint8))
    shares = np.bincount(labels[thing], minlength=labels.max() + 1) / np.maximum(np.bincount(labels.ravel()), 1)
    thing |= bodies & (shares > 0.5)[labels]
    thing = _spread(thing | touching(limbs, thing), (behind < 1) & ~ground, 2 * neck)

    rim = thing & grown(~thing, 1)
    if not rim.any() or np.mean(before[rim] > 1) < LEAST_IN_FRONT:
        raise InputError("Nothing stands out from its background there. Click a person or a thing, or connect a mask.")
    doubtful = _spread(thing, ground & (behind < 1), contact) & ~thing
    doubtful |= _spread(doubtful, thing & (before < 1), 3 * neck)
    thing = _by_color(resized(scene.image, size), thing, doubtful)
    # A hole that shows nothing farther off, such as a fold or a lap, is part of the thing.
    holes = ~thing & ~touching(~thing, _opened(~thing & ~stands, 3 * neck))
    return thing | holes & (inverse > np.quantile(inverse[thing], 0.02))
