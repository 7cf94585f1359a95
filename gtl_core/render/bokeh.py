"""The bokeh operator (A.4), shared by photographs and the depth-of-field condition.

Each pixel scatters over a soft disc of unit weight, and the result is divided by the weight received.
Between any two pixels, the disc is that of the nearer one. So a blurred foreground spreads over what is
behind it, and a blurred background never spills onto a sharp subject.
"""

import math
from functools import lru_cache

import cv2
import numpy as np
import torch
from scipy.fft import next_fast_len

from ..shot.model import Shot
from .spec import SPEC

SHARP = 0.5  # px; a disc of this radius or less covers only its own pixel
# Radii are interpolated between the rungs of a ladder, whose steps grow with the radius.
SMALLEST_STEP, STEP_GROWTH = 0.5, 0.2
SHORT_KERNEL = 5  # px across; up to here, shifting and adding beats the Fourier transform


def signed_radius(shot: Shot, frame: int, depth: np.ndarray | float) -> np.ndarray:
    """The blur radius on screen in pixels, negative in front of the focal plane. It rises with depth."""
    if shot.focus_distance is None or shot.bokeh_strength is None:
        return np.zeros_like(depth, np.float32)
    strength = float(shot.bokeh_strength[frame] * shot.zoom[frame])
    radius = strength * (1 / float(shot.focus_distance[frame]) - 1 / np.asarray(depth, np.float32))
    return np.clip(radius, -SPEC.max_blur_radius, SPEC.max_blur_radius)


def smoothing_reach(shot: Shot, frame: int) -> int:
    return max(1, round(SPEC.jump_smoothing * shot.width * shot.zoom[frame]))


def smooth_at_jumps(radius: np.ndarray, reach: int) -> np.ndarray:
    """Ease the (H, W) signed radius on the far side of each depth jump; the near side keeps its outline."""
    square = np.ones((2 * reach + 1,) * 2, np.uint8)
    nearest = cv2.erode(radius, square)
    jumps = radius - cv2.erode(radius, np.ones((3, 3), np.uint8))
    behind_jump = np.minimum(cv2.dilate(jumps, square), radius - nearest)
    # Fading in avoids a threshold that would flicker. Sizes are averaged, not signed radii, whose mean would pass
    # through 0 and draw a sharp line between a blurred foreground and a blurred background.
    share = np.clip(behind_jump / SPEC.depth_jump - 1, 0, 1)
    size = np.abs(radius)
    size += share * (cv2.blur(size, square.shape) - size)
    return np.copysign(size, np.where((share > 0) & (nearest < -SHARP), nearest, radius))


def disc_reach(radius: float) -> int:
    """How many whole pixels a disc extends from its centre."""
    return max(0, math.ceil(abs(radius) - SHARP))


@lru_cache(maxsize=64)
def disc(radius: float) -> np.ndarray:
    """A disc with a one-pixel soft rim, summing to 1."""
    offsets = np.arange(-disc_reach(radius), disc_reach(radius) + 1)
    weights = np.clip(max(abs(radius), SHARP) + 0.5 - np.hypot(offsets, offsets[:, None]), 0, 1)
    return (weights / weights.sum()).astype(np.float32)


def _ladder(least: float, greatest: float) -> list[float]:
    """Rising signed radii that begin and end at exactly these, so that a flat background needs only one."""
    rungs = [SHARP]
    while rungs[-1] < max(-least, greatest):
        rungs.append(rungs[-1] + max(SMALLEST_STEP, STEP_GROWTH * rungs[-1]))
    return sorted({least, greatest, *(r for rung in rungs for r in (rung, -rung) if least < r < greatest)})


def _spread(layer: torch.Tensor, radius: float) -> torch.Tensor:
    """(C, H, W) convolved with a disc, with nothing beyond its borders."""
    kernel, reach = disc(radius), disc_reach(radius)
    height, width = layer.shape[1:]
    if len(kernel) <= SHORT_KERNEL:
        padded, total = torch.nn.functional.pad(layer, (reach,) * 4), torch.zeros_like(layer)
        for y, x in zip(*kernel.nonzero(), strict=True):
            total.add_(padded[:, y : y + height, x : x + width], alpha=float(kernel[y, x]))
        return total
    shape = [next_fast_len(max(side, reach + 1) + reach, real=True) for side in (height, width)]
    spectrum = torch.fft.rfft2(layer, shape).mul_(torch.fft.rfft2(torch.as_tensor(kernel, device=layer.device), shape))
    return torch.fft.irfft2(spectrum, shape)[:, reach : reach + height, reach : reach + width]


def _window(share: torch.Tensor, margin: int) -> tuple[slice, ...] | None:
    """Around the pixels of (1, H, W) that are above 0."""
    rows, columns = (share[0].amax(dim=axis).nonzero() for axis in (1, 0))
    if not len(rows):
        return None
    return slice(None), *(slice(max(0, int(at[0]) - margin), int(at[-1]) + 1 + margin) for at in (rows, columns))


def defocus(image: torch.Tensor, radius: torch.Tensor) -> torch.Tensor:
    """Blur (C, H, W) light by an (H, W) signed radius, on their device, sweeping layers from near to far."""
    light = torch.cat([image, torch.ones_like(image[:1])])  # the last channel counts the weight received
    rungs = _ladder(float(radius.min()), float(radius.max()))
    from_nearer, result = torch.zeros_like(light), torch.zeros_like(light)
    here_or_behind = torch.ones_like(light[:1])
    for rung, following in zip(rungs, [*rungs[1:], math.inf], strict=True):
        behind = ((radius[None] - rung) / (following - rung)).clamp_(0, 1)
        here = here_or_behind - behind
        if at := _window(here, disc_reach(rung)):
            received = from_nearer[at] + _spread(light[at] * here_or_behind[at], rung)
            result[at].addcmul_(received, here[at])
            if following < math.inf:
                from_nearer[at] += _spread(light[at] * here[at], rung)
        here_or_behind = behind
    return result[:-1] / result[-1:]
