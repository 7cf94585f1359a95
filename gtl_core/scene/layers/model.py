"""A photo's layers, and how they are prepared."""

from __future__ import annotations

from collections import OrderedDict
from dataclasses import dataclass
from threading import Lock

import cv2
import numpy as np

from ...digest import digest
from ...host import check_cancelled
from ..depth import filled
from ..model import SKY, Scene
from .background import Background, background_of
from .maps import grown, picked, resized, size_within, square
from .matting import Split, split_at_outlines
from .outlines import LEAST_JUMP, Outlines, ramp_of, span_of
from .pinholes import without_pinholes
from .sky import find_sky

SIDE = 1280  # px; a larger photo's layers are found at this size, and its own pixels are then split by them
RING_WIDTH, RING_SHARE = 0.002, 0.15  # of the longer side, and of the step: a thing's colour spills onto what is behind
KEPT = 2  # scenes, prepared and in memory


@dataclass(frozen=True, eq=False)
class Layers:
    """All maps span the photo. Near and far are the two sides of the outline that is closest to a pixel."""

    step: float  # the least jump in inverse depth that is an outline
    unknown: np.ndarray  # bool: the depth is only a guess
    doubt: np.ndarray  # how far off the inverse depth may be
    alpha: np.ndarray  # how much of a pixel is the near side
    soft: np.ndarray  # bool: the pixels that mix the two sides, and the far side's next to those
    near: np.ndarray  # inverse depth, which is the pixel's own where `alpha` is 1
    far: np.ndarray  # and where it is 0
    near_carrier: np.ndarray  # uint8: 0 for the world, and subjects from 1
    far_carrier: np.ndarray
    near_color: np.ndarray  # (H, W, 3) the near side's colours, continued over the soft pixels
    background: Background


def _inverse_depth(depth: np.ndarray, size: tuple[int, int]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """With a guess where it is unknown. And where that is, but for pinholes, and how far off those may be."""
    inverse, guessed_range = without_pinholes(np.divide(1, depth, out=np.zeros_like(depth), where=depth > 0))
    if (unknown := inverse == 0).any():
        inverse[unknown] = 1 / np.minimum(filled(np.divide(1, inverse, out=inverse * 0, where=~unknown)), SKY)[unknown]
    return resized(inverse, size), picked(unknown, size), picked(guessed_range, size)


def _doubt(inverse: np.ndarray, split: Split, ramp: int) -> np.ndarray:
    """On the far side of all steps. And on both sides of those that are sharp, but too small to be outlines."""
    steps = cv2.morphologyEx(cv2.morphologyEx(inverse, cv2.MORPH_GRADIENT, square(1)), cv2.MORPH_TOPHAT, square(2))
    ring = cv2.dilate(steps, square(max(1, round(RING_WIDTH * max(inverse.shape))))) * (split.alpha < 0.5)
    return np.maximum(RING_SHARE * ring, steps / 2 * ~grown(split.soft, 1) * (ramp == 1))


def _snapped(carriers: np.ndarray, outlines: Outlines | None) -> np.ndarray:
    """A subject's mask is rough. Where it runs along an outline, it ends there."""
    if outlines is None:
        return carriers
    own = outlines.beside(carriers, outlines.inner)
    follows = (own != outlines.beside(carriers, -outlines.outer)) & (own > 0)
    at_outline = follows[outlines.nearest] & (np.abs(outlines.inside) < outlines.outer)
    return np.where(at_outline, own[outlines.nearest] * (outlines.inside > 0), carriers)


def _prepared(
    picture: np.ndarray,
    depth: np.ndarray,
    carriers: np.ndarray | None,
    matte: np.ndarray | None,
    painting: np.ndarray | None,
) -> Layers:
    inverse, unknown, guessed_range = _inverse_depth(depth, (picture.shape[1], picture.shape[0]))
    ramp = ramp_of(inverse)
    inverse[find_sky(picture, inverse)] = min(1 / SKY, inverse.min())
    span = span_of(inverse)
    step, outlines = LEAST_JUMP * span, Outlines.of(inverse, span, ramp)
    check_cancelled()
    # A subject that moves is lifted before all else, so that it has an outline even where it touches the ground.
    lift = np.float32(2 * inverse.max() + span)
    if carriers is not None:
        inverse = inverse + lift * _snapped(carriers, outlines)
        outlines = Outlines.of(inverse, span, ramp + 1)
    split = split_at_outlines(picture, inverse, outlines, step, matte)
    check_cancelled()
    (near_carrier, near), (far_carrier, far) = (_unlifted(side, lift) for side in (split.near, split.far))
    return Layers(
        step=step,
        unknown=unknown,
        doubt=np.maximum(guessed_range, _doubt(np.where(split.alpha > 0.5, near, far), split, ramp)),
        alpha=split.alpha,
        soft=split.soft,
        near=near,
        far=far,
        near_carrier=near_carrier,
        far_carrier=far_carrier,
        near_color=split.near_color,
        background=background_of(picture, split, outlines, span, lift, painting),
    )


def _unlifted(inverse: np.ndarray, lift: np.float32) -> tuple[np.ndarray, np.ndarray]:
    carrier = (inverse / lift + 0.25).astype(np.uint8)
    return carrier, np.maximum(inverse - carrier * lift, 1e-9)


_kept: OrderedDict[str, Layers] = OrderedDict()
_keeping = Lock()


def layers_of(scene: Scene, carriers: np.ndarray | None = None) -> Layers:
    """`carriers` is a uint8 map that numbers the pixels of the subjects that move, from 1."""
    size = size_within(scene.image.shape, SIDE)
    depth = scene.depth.astype(np.float32, copy=False)
    inputs = (
        resized(scene.image, size),
        picked(depth, size) if depth.shape[1] > size[0] else depth,
        None if carriers is None else picked(carriers, size),
        None if scene.matte is None else resized(scene.matte.astype(np.float32), size),
        None if scene.background is None else resized(scene.background, size),
    )
    name = digest(*inputs)
    layers = _kept.get(name) or _prepared(*inputs)
    with _keeping:
        _kept[name] = layers
        _kept.move_to_end(name)
        while len(_kept) > KEPT:
            _kept.popitem(last=False)
    return layers


def background_to_paint(scene: Scene) -> tuple[np.ndarray, np.ndarray]:
    """For an inpainter: the backdrop, and the mask of what is painted in it, which includes the named subjects."""
    size = size_within(scene.image.shape, SIDE)
    subjects = [picked(mask.astype(bool), size) for mask in scene.masks.values()]
    background = layers_of(scene, np.any(subjects, axis=0).view(np.uint8) if subjects else None).background
    return background.backdrop, background.hidden
