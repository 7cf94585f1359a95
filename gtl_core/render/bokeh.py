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
from torch.nn.functional import grid_sample

from ..shot.model import Shot
from .spec import SPEC

SHARP = 0.5  # px; a disc of this radius or less covers only its own pixel
# Discs up to FINE px are summed pixel by pixel, and those from COARSE px in layers. Between, the two blend.
FINE, COARSE = 2.3, 3.5
# Half of the offsets (y, x) within a fine disc, by their length; the other half are their opposites.
RINGS = {
    1.0: ((0, 1), (1, 0)),
    2**0.5: ((1, 1), (1, -1)),
    2.0: ((0, 2), (2, 0)),
    5**0.5: ((1, 2), (2, 1), (1, -2), (2, -1)),
}
# Coarse radii are interpolated between the rungs of a ladder, whose steps grow with the radius.
SMALLEST_STEP, STEP_GROWTH = 0.75, 0.11  # times the stride
TABLE_STEPS = 64  # to a pixel of radius
RESAMPLING = 1.45
HALVED_FROM = 400  # px of width; a smaller picture has detail that half size would alias
MOST_SMOOTHING = 32  # px; a long zoom would otherwise have no bound


def signed_radius(shot: Shot, frame: int, depth: np.ndarray | float) -> np.ndarray:
    """The blur radius on screen in pixels, negative in front of the focal plane. It rises with depth."""
    if shot.focus_distance is None or shot.bokeh_strength is None:
        return np.zeros_like(depth, np.float32)
    strength = float(shot.bokeh_strength[frame] * shot.zoom[frame])
    radius = strength * (1 / float(shot.focus_distance[frame]) - 1 / np.asarray(depth, np.float32))
    return np.clip(radius, -SPEC.max_blur_radius, SPEC.max_blur_radius)


def smoothing_reach(shot: Shot, frame: int) -> int:
    return min(max(1, round(SPEC.jump_smoothing * shot.width * shot.zoom[frame])), MOST_SMOOTHING)


def stride_for(shot: Shot) -> int:
    return 2 if shot.width >= HALVED_FROM else 1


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


def _coarse_radius(radius: float, stride: int) -> float:
    """In cells of `stride` pixels. Reducing and enlarging blur too, so the disc is smaller by their variance."""
    return math.sqrt(radius**2 - RESAMPLING * (stride**2 - 1)) / stride


@lru_cache(maxsize=32)
def _spectrum(radius: float, shape: tuple[int, int], device: torch.device) -> torch.Tensor:
    """Of a disc about the origin, which wraps around an (h, w) picture."""
    kernel, centred = disc(radius), np.zeros(shape, np.float32)
    offsets = np.arange(len(kernel)) - len(kernel) // 2
    centred[np.ix_(offsets, offsets)] = kernel
    return torch.fft.rfft2(torch.as_tensor(centred, device=device))


def _ladder(least: float, greatest: float, stride: int) -> list[float]:
    """Rising signed radii, with 0 for all fine ones. They end exactly at these, so a flat background needs one."""

    def rungs(first: float, last: float) -> list[float]:
        if last <= FINE:
            return []
        fixed = [COARSE]
        while fixed[-1] < last:
            fixed.append(fixed[-1] + stride * max(SMALLEST_STEP, STEP_GROWTH * fixed[-1]))
        return sorted({min(max(rung, first), max(last, COARSE)) for rung in fixed})

    return [*(-rung for rung in reversed(rungs(-greatest, -least))), 0.0, *rungs(least, greatest)]


def _places(radius: torch.Tensor, rungs: list[float]) -> torch.Tensor:
    """Each pixel's place on the ladder, counted in rungs."""
    middle = rungs.index(0)
    knots = [*rungs[:middle], -FINE, FINE, *rungs[middle + 1 :]]
    radii = knots[0] + np.arange((knots[-1] - knots[0]) * TABLE_STEPS + 2) / TABLE_STEPS
    table = np.interp(radii, knots, [*range(middle + 1), *range(middle, len(rungs))])
    steps = (radius.flatten() - knots[0]).mul_(TABLE_STEPS).add_(0.5).int()
    return torch.tensor(table, dtype=torch.float32, device=radius.device).index_select(0, steps).view_as(radius)


def _coarse(light: torch.Tensor, radius: torch.Tensor, rungs: list[float], stride: int) -> torch.Tensor:
    """What large discs carry. Pixels are sorted into a reduced layer for each rung, the layers are swept from near
    to far, and each pixel reads what reaches its own. Being sorted at full size, no light crosses an outline."""
    (channels, *size), device = light.shape, light.device
    reach = disc_reach(_coarse_radius(max(-rungs[0], rungs[-1]), stride))
    height, width = (next_fast_len(max(side // stride + 3, reach + 1) + reach, real=True) for side in size)
    # Pixels start one cell in, which leaves a cell to interpolate from.
    rows, columns = (torch.arange(stride, side + stride, device=device) for side in size)
    places = _places(radius, rungs)
    lower = places.floor().clamp_(max=len(rungs) - 2)
    upper_share = places.sub_(lower)

    layers = light.new_zeros(channels, len(rungs) * height * width)
    cells = lower.long().mul_(height * width).add_(rows[:, None] // stride * width).add_(columns // stride).view(1, -1)
    for shifted, share in ((layers, 1 - upper_share), (layers[:, height * width :], upper_share)):
        shifted.scatter_add_(1, cells.expand(channels, -1), (light * share.div(stride**2)).flatten(1))
    layers = layers.view(channels, len(rungs), height, width)

    # The sum over nearer rungs of disc·layer, plus this disc·(all the rest), changes by the discs' difference.
    rest, nothing = torch.fft.rfft2(layers.sum(dim=1)), light.new_zeros(())
    received, previous = torch.zeros_like(rest), nothing
    for number in layers[-1].flatten(1).amax(dim=1).nonzero()[:, 0].tolist():
        rung = rungs[number]
        spectrum = _spectrum(_coarse_radius(rung, stride), (height, width), device) if rung else nothing
        received.addcmul_(rest, spectrum - previous)
        if number < len(rungs) - 1:
            rest -= torch.fft.rfft2(layers[:, number])
        layers[:, number], previous = torch.fft.irfft2(received, (height, width)), spectrum

    x = (2 * columns + 1) / (stride * width) - 1
    y = lower.mul_(2 / len(rungs)).add_(((2 * rows + 1) / (stride * height * len(rungs)) - 1)[:, None])
    grid = torch.view_as_real(torch.complex(x, torch.stack([y, y + 2 / len(rungs)])))
    below, above = grid_sample(layers.view(1, channels, -1, width).expand(2, -1, -1, -1), grid, align_corners=False)
    return below.lerp_(above, upper_share)


def _add_fine(light: torch.Tensor, radius: torch.Tensor, received: torch.Tensor) -> None:
    """What small discs carry, exactly: each pair of neighbours exchanges light by the nearer one's disc."""
    size = radius.abs()
    fade = (COARSE - size).div_(COARSE - FINE).clamp_(0, 1)
    rim = size.clamp_(SHARP, FINE).add_(0.5)
    greatest = float(rim.max())
    rings = {distance: (rim - distance).clamp_(0, 1) for distance in RINGS if distance < greatest}
    gain = fade.div_(sum((2 * len(RINGS[distance]) * cover for distance, cover in rings.items()), start=1))
    received.addcmul_(light, gain)
    nearer, (height, width) = torch.empty_like(radius), radius.shape
    for distance, cover in rings.items():
        weights = cover.mul_(gain)
        for y, x in RINGS[distance]:
            one = np.s_[..., : max(height - y, 0), max(-x, 0) : max(width - max(x, 0), 0)]
            other = np.s_[..., y:, max(x, 0) : max(width - max(-x, 0), 0)]
            weight = torch.lerp(weights[one], weights[other], torch.gt(radius[one], radius[other], out=nearer[one]))
            received[one].addcmul_(light[other], weight)
            received[other].addcmul_(light[one], weight)


def _around(chosen: torch.Tensor, margin: int) -> tuple[slice, ...] | None:
    """The window of the (H, W) pixels that are set."""
    rows, columns = (chosen.view(torch.uint8).amax(dim=axis).nonzero() for axis in (1, 0))
    if not len(rows):
        return None
    return tuple(slice(max(0, int(at[0]) - margin), int(at[-1]) + 1 + margin) for at in (rows, columns))


def defocus(image: torch.Tensor, radius: torch.Tensor, stride: int) -> torch.Tensor:
    """Blur (C, H, W) light by an (H, W) signed radius, on their device. Large discs are reckoned in cells of
    `stride` pixels."""
    light = torch.cat([image, torch.ones_like(image[:1])])  # the last channel counts the weight received
    rungs = _ladder(float(radius.min()), float(radius.max()), stride)
    received = _coarse(light, radius, rungs, stride) if len(rungs) > 1 else torch.zeros_like(light)
    if window := _around(radius.abs() < COARSE, disc_reach(FINE)):
        _add_fine(light[:, window[0], window[1]], radius[window], received[:, window[0], window[1]])
    return received[:-1].div_(received[-1])
