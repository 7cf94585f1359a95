"""The bokeh operator (A.4), shared by photographs and the depth-of-field condition.

Each pixel scatters over a soft disc of unit weight, and the result is divided by the weight received.
Between any two pixels, the disc is that of the nearer one. So a blurred foreground spreads over what is
behind it, and a blurred background never spills onto a sharp subject.
"""

import math
from collections.abc import Iterator
from functools import lru_cache, partial

import cv2
import numpy as np
import torch
from scipy.fft import next_fast_len
from torch.nn.functional import grid_sample

from ...geometry.pictures import Region
from ...shot.model import Shot
from ..spec import SPEC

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
STRIP_PIXELS = 64_000  # small discs take many passes, so a CPU makes them on strips that stay in its cache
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


def _fast_length(least: int) -> int:
    """OpenCV's transform is quickest on lengths with many factors of two."""
    step = 32 if least > 256 else 16
    return step * next_fast_len(math.ceil(least / step))


def _transformed_by_torch(planes: torch.Tensor, out: torch.Tensor, inverse: bool = False) -> torch.Tensor:
    transform = partial(torch.fft.ifft2, norm="forward") if inverse else torch.fft.fft2
    return out.copy_(torch.view_as_real(transform(torch.view_as_complex(planes))))


def _transformed(planes: torch.Tensor, out: torch.Tensor, inverse: bool = False) -> torch.Tensor:
    """The unscaled Fourier transform of (P, h, w, 2) complex planes. On a CPU, OpenCV's is the faster."""
    if not planes.is_cpu:
        return _transformed_by_torch(planes, out, inverse)
    for plane, result in zip(planes.numpy(), out.numpy(), strict=True):
        cv2.dft(plane, result, cv2.DFT_INVERSE if inverse else 0)
    return out


@lru_cache(maxsize=32)
def _gains(radius: float, shape: tuple[int, int], device: torch.device) -> torch.Tensor:
    """(h, w, 2): what a disc multiplies a spectrum's two parts by. It is symmetric, so its own spectrum is real."""
    kernel, centred = disc(radius), np.zeros((*shape, 2), np.float32)
    offsets = np.arange(len(kernel)) - len(kernel) // 2
    centred[np.ix_(offsets, offsets)] = kernel[..., None] / math.prod(shape)
    return torch.as_tensor(cv2.dft(centred), device=device)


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
    height, width = (_fast_length(max(side // stride + 3, reach + 1) + reach) for side in size)
    # Pixels start one cell in, which leaves a cell to interpolate from.
    rows, columns = (torch.arange(stride, side + stride, device=device) for side in size)
    places = _places(radius, rungs)
    lower = places.floor().clamp_(max=len(rungs) - 2)
    upper_share = places.sub_(lower)

    # Channels go in pairs, as complex numbers: a real disc keeps the parts apart, and one transform serves both.
    pairs, area = torch.complex(light[0::2], light[1::2]).flatten(1), height * width
    cells = lower.long().mul_(area).add_(rows[:, None] // stride * width).add_(columns // stride)
    cells, upper = cells.view(1, -1).expand_as(pairs), pairs * upper_share.flatten()
    layers = pairs.new_zeros(len(pairs), len(rungs) * area)
    layers[:, area:].scatter_add_(1, cells, upper)
    layers.scatter_add_(1, cells, pairs.sub_(upper))
    layers = torch.view_as_real(layers).view(len(pairs), len(rungs), height, width, 2)

    # The sum over nearer rungs of disc·layer, plus this disc·(all the rest), changes by the discs' difference.
    rest, nothing = layers.sum(dim=1), light.new_zeros(())
    received, previous = torch.zeros_like(_transformed(rest, rest)), nothing
    for number in layers[-1].flatten(1).amax(dim=1).nonzero()[:, 0].tolist():
        rung, layer = rungs[number], layers[:, number]
        gains = _gains(_coarse_radius(rung, stride), (height, width), device) if rung else nothing
        received.addcmul_(rest, gains - previous, value=1 / stride**2)
        if number < len(rungs) - 1:
            rest -= _transformed(layer, layer)
        _transformed(received, layer, inverse=True)
        previous = gains

    x = (2 * columns + 1) / (stride * width) - 1
    y = lower.mul_(2 / len(rungs)).add_(((2 * rows + 1) / (stride * height * len(rungs)) - 1)[:, None])
    grid = torch.view_as_real(torch.complex(x, torch.cat([y, y + 2 / len(rungs)]))).expand(len(pairs), -1, -1, -1)
    read = grid_sample(layers.flatten(1, 2).permute(0, 3, 1, 2), grid, align_corners=False)
    below, above = read.view(channels, 2, *size).unbind(1)
    return below.lerp_(above, upper_share)


def _add_fine(light: torch.Tensor, radius: torch.Tensor, received: torch.Tensor, rows: int) -> None:
    """What small discs carry, exactly: each pair of neighbours exchanges light by the nearer one's disc.
    Only pairs whose upper pixel is in the first `rows` are counted."""
    size = radius.abs()
    fade = (COARSE - size).div_(COARSE - FINE).clamp_(0, 1)
    rim = size.clamp_(SHARP, FINE).add_(0.5)
    greatest = float(rim.max())
    rings = {distance: (rim - distance).clamp_(0, 1) for distance in RINGS if distance < greatest}
    gain = fade.div_(sum((2 * len(RINGS[distance]) * cover for distance, cover in rings.items()), start=1))
    received[:, :rows].addcmul_(light[:, :rows], gain[:rows])
    nearer, (height, width) = torch.empty_like(radius), radius.shape
    for distance, cover in rings.items():
        weights = cover.mul_(gain)
        for y, x in RINGS[distance]:
            one = np.s_[..., : max(min(rows, height - y), 0), max(-x, 0) : max(width - max(x, 0), 0)]
            other = np.s_[..., y : y + rows, max(x, 0) : max(width - max(-x, 0), 0)]
            weight = torch.lerp(weights[one], weights[other], torch.gt(radius[one], radius[other], out=nearer[one]))
            received[one].addcmul_(light[other], weight)
            received[other].addcmul_(light[one], weight)


def _fine_strips(radius: torch.Tensor, rows: int) -> Iterator[Region]:
    """Each strip of rows that meets a small disc, with the rows below that it exchanges light with."""
    small, reach = (radius.abs() < COARSE).cpu().numpy(), disc_reach(FINE)
    for top in range(0, len(small), rows):
        strip = slice(top, top + rows + reach)
        if len(columns := np.flatnonzero(small[strip].any(axis=0))):
            yield strip, slice(max(0, columns[0] - reach), columns[-1] + 1 + reach)


def defocus(image: torch.Tensor, radius: torch.Tensor, stride: int) -> torch.Tensor:
    """Blur (1 or 3, H, W) light by an (H, W) signed radius, on their device. Large discs are reckoned in cells of
    `stride` pixels."""
    light = torch.cat([image, torch.ones_like(image[:1])])  # the last channel counts the weight received
    rungs = _ladder(float(radius.min()), float(radius.max()), stride)
    received = _coarse(light, radius, rungs, stride) if len(rungs) > 1 else torch.zeros_like(light)
    rows = math.ceil(STRIP_PIXELS / radius.shape[1]) if radius.is_cpu else len(radius)
    for window in _fine_strips(radius, rows):
        _add_fine(light[:, window[0], window[1]], radius[window], received[:, window[0], window[1]], rows)
    return received[:-1].div_(received[-1])
