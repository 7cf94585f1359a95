"""The warp's arithmetic, from arrays to arrays. `plain.py` says what it all amounts to.

A plate's pixel p = (x, y, 1) of inverse depth w lands on the screen's pixel q = (u, v, 1) by

    H p + e w = r q                                                                                   (1)

H is the homography of what is infinitely far, e is the parallax, and r is the point's new depth over its old one. A
`motion` is [H | e], as three rows of four Python numbers, so that nothing has to be copied to a GPU for a frame.
"""

from typing import NamedTuple

import torch

from ..spec import SPEC
from .zbuffer import LineBuffer, PatchBuffer

Motion = list[list[float]]

NO_PATCH = 0  # the number of what hides the things behind it, but has no picture; patches are counted from 1
OVERLAP = 0.03  # px; so that rounding opens no seam
LARGEST_PATCH = 48.0  # px from its centre
MOST_DRIFT = 0.75  # px; a patch whose place is less sure than this would fly between two surfaces, and is dropped
MOST_STRETCH = 3.0  # times its own size that parallax may add to a patch, before it is a streak and so a hole


class Patches(NamedTuple):
    """Those of a rectangle of a plate. The maps are a `Surface`'s."""

    x: torch.Tensor  # (w,) px
    y: torch.Tensor  # (h, 1) px
    inverse_depth: torch.Tensor  # (h, w), 0 where there is no patch
    spread: torch.Tensor  # (h, w)
    uncertainty: torch.Tensor  # (h, w)
    numbers: torch.Tensor  # (h, w) int32


def _moved(x: torch.Tensor, y: torch.Tensor, w: torch.Tensor, motion: Motion) -> tuple[torch.Tensor, ...]:
    """Eq. 1 solved: u, v, 1/r, and the new inverse depth, which is 0 behind the camera."""
    ru, rv, r = ((a * x + (b * y + c)).add_(w, alpha=e) for a, b, c, e in motion)
    in_front = torch.sub(r, w, alpha=SPEC.near_plane).gt_(0)
    scale = r.clamp_(min=1e-9).reciprocal_()
    return ru.mul_(scale), rv.mul_(scale), scale, in_front.mul_(w).mul_(scale)


def draw_patches(buffer: PatchBuffer, patches: Patches, motion: Motion, zoom: float, lead: float = 1) -> None:
    """Each patch as the rectangle around it on screen. `zoom` is the screen's focal length over the plate's.

    The patches win over others that are nearer by less than the factor `lead`.
    """
    u, v, scale, inverse_depth = _moved(patches.x, patches.y, patches.inverse_depth, motion)
    spans, parallaxes = [], []
    for position, row in ((u, motion[0]), (v, motion[1])):
        # By the quotient rule, du/dx = (H[0, 0] - u H[2, 0]) / r, and alike for y and w, and for v.
        by_x, by_y, by_w = ((position * motion[2][k]).sub_(row[k]).abs_() for k in (0, 1, 3))
        size = by_x.add_(by_y).addcmul_(by_w, patches.spread).mul_(scale)
        reach = size.mul_(0.5).add_(OVERLAP).clamp_(max=LARGEST_PATCH)
        position -= 0.5  # pixel centres are now whole numbers
        spans.append(((position - reach).ceil_().flatten(), position.add_(reach).floor_().flatten()))
        parallaxes.append(by_w)

    # Comparisons are made in place, to floats of 0 and 1, which a CPU multiplies faster than it selects by bools.
    parallax = torch.maximum(*parallaxes)
    stays_attached = (parallax * patches.uncertainty).mul_(scale).lt_(MOST_DRIFT)
    keeps_its_shape = parallax.mul_(patches.spread).lt_(MOST_STRETCH * zoom)
    numbers = keeps_its_shape.int().mul_(patches.numbers)  # NO_PATCH where it does not
    buffer.draw(spans[0], spans[1], inverse_depth.mul_(stays_attached).mul_(lead).flatten(), numbers.flatten())


def draw_sides(buffer: LineBuffer, sides: torch.Tensor, motion: Motion) -> None:
    """`sides` is (4, N): the x and y of points on outlines, and the inverse depths of their near and far ends."""
    x, y, near, far = sides
    start_u, start_v, _, start_inverse = _moved(x, y, near, motion)
    end_u, end_v, _, end_inverse = _moved(x, y, far, motion)
    drawn = end_inverse > 0
    for first, last, side in ((start_u, end_u, buffer.width), (start_v, end_v, buffer.height)):
        drawn &= (torch.maximum(first, last) > 0) & (torch.minimum(first, last) < side)
    buffer.draw(torch.stack([start_u, start_v, start_inverse * drawn]), torch.stack([end_u, end_v, end_inverse]))


def trace(u: torch.Tensor, v: torch.Tensor, planes: list[torch.Tensor], back: Motion) -> list[torch.Tensor]:
    """Where in the plate each pixel's ray meets its patch: x, y, and 1 if it meets the patch's front, else 0.

    `u` is (W,) and `v` (H, 1). `planes` is five (H, W) maps: each patch's centre x and y, and the n for which w = n·p.
    `back` is [H⁻¹ | b], with b = H⁻¹ e. By Eq. 1, the point of inverse depth t on the ray d = H⁻¹ q is at

        p = (d - b t) r,  where w = t r

    and putting that in w = n·p gives t = n·d / (1 + n·b).
    """
    centres, n = planes[:2], planes[2:]
    d = [row[0] * u + (row[1] * v + row[2]) for row in back]
    b = [row[3] for row in back]
    facing = (n[0] * b[0]).add_(n[1], alpha=b[1]).add_(n[2], alpha=b[2]).add_(1)
    t = (n[0] * d[0]).addcmul_(n[1], d[1]).addcmul_(n[2], d[2]).div_(facing)
    # Slopes are noisy, so a patch counts as turned away only if one that faced the plate's camera would be too.
    is_front = facing.clamp_(min=d[2]).gt_(0)
    x, y, z = (d[k].sub_(t, alpha=b[k]) for k in range(3))
    # A ray that only grazes its patch's plane is kept within a pixel of the patch.
    offsets = [place.div_(z).sub_(centre) for place, centre in zip((x, y), centres, strict=True)]
    x, y = (offset.nan_to_num_(0).clamp_(-1, 1).add_(centre) for offset, centre in zip(offsets, centres, strict=True))
    return [x, y, is_front]
