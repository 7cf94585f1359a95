"""Motion blur: a frame is the mean light of the time that its shutter is open.

Each pixel's path over that time follows from its depth, so the frame is drawn once and smeared along those paths. A
pass takes the mean of three places, and the next pass's lie three times as far apart: n passes give 3ⁿ instants.
"""

import math
from itertools import product

import cv2
import numpy as np

from ...errors import InputError
from ...host import cancellable
from ...scene.layers.maps import continued, grown, picked, size_within, square
from ..rectangles import Rectangle

INSTANT_SPACING = 1.5  # px that the picture may move between two instants
FINEST, FAINT = 1920, 9  # px: a wider frame takes no more instants, once they are so many that none stands out
LONGEST = 0.25  # of the longer side: the longest streak
PATHS_ACROSS = 200  # paths are worked out for this many places across, at most
NEARER = 1.05  # a pixel this much nearer than some around it smears over them, and not they over it
HAIR = 0.003  # of the longer side: so far past its outline, a pixel may still hold some of the near side
LEAST_AHEAD = 0.1  # of its distance: what comes closer than this while the shutter is open has no path
TILE = 256  # px; its temporaries stay in the processor's cache, and most tiles hold no outline
STAND_IN = 0.05  # against what the frame does show
LIGHT_LEVELS = 2**16 - 1

_SRGB = np.arange(256) / 255
_LINEAR = np.where(_SRGB <= 0.04045, _SRGB / 12.92, ((_SRGB + 0.055) / 1.055) ** 2.4).astype(np.float32)
_TO_SRGB = np.interp(np.arange(LIGHT_LEVELS + 1) / LIGHT_LEVELS, _LINEAR, np.arange(256)).round().astype(np.uint8)


def exposure_of(shutter_angle: float) -> float:
    """The share of a frame's time for which the shutter is open."""
    if not 0 <= shutter_angle <= 360:
        raise InputError(f"The shutter angle is {shutter_angle:g}°. Give 0 for no blur, 180 as in film, or up to 360.")
    return shutter_angle / 360


def _paths(inverse: np.ndarray, carrier: np.ndarray, motions: np.ndarray, size: tuple[int, ...]) -> np.ndarray:
    """(h, w, 2) px of a frame of this size: how far each place moves while the shutter is open."""
    height, width = inverse.shape
    points, paths = np.ones((height, width, 4), np.float32), np.zeros((height, width, 2), np.float32)
    points[..., 0] = (np.arange(width) + 0.5) * size[0] / width
    points[..., 1] = (np.arange(height)[:, None] + 0.5) * size[1] / height
    points[..., 3] = inverse
    for number, ends in enumerate(motions):
        (*start, before), (*end, after) = (cv2.split(cv2.transform(points, motion)) for motion in ends)
        own = cv2.merge(
            [cv2.divide(last, after) - cv2.divide(first, before) for first, last in zip(start, end, strict=True)]
        )
        cv2.copyTo(own, ((carrier == number) & (np.minimum(before, after) > LEAST_AHEAD)).view(np.uint8), paths)
    return paths.clip(-LONGEST * max(size), LONGEST * max(size))


def _smeared(light: np.ndarray, paths: np.ndarray, scale: float) -> np.ndarray:
    places = np.empty_like(paths)
    places[..., 0], places[..., 1] = np.arange(paths.shape[1]), np.arange(paths.shape[0])[:, None]
    instants = max(_longest(paths) / INSTANT_SPACING, 1)
    for number in range(math.ceil(math.log(min(instants, max(instants / scale, FAINT)), 3))):
        maps = (cv2.scaleAdd(paths, way / 3 ** (number + 1), places) for way in (-1, 1))
        before, after = (cv2.remap(light, at, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE) for at in maps)
        light = cv2.addWeighted(light, 1 / 3, cv2.add(before, after, before), 1 / 3, 0, after)
    return light


def _longest(paths: np.ndarray) -> float:
    return float(np.hypot(*paths[::4, ::4].T).max())


def _exposed(
    color: np.ndarray, is_near: np.ndarray, near_paths: np.ndarray, far_paths: np.ndarray, scale: float
) -> np.ndarray:
    """The two sides of an outline take their own paths, and the near side is then laid over the far one."""
    light = cv2.LUT(cv2.cvtColor(color, cv2.COLOR_RGB2RGBA), _LINEAR)
    if not is_near.any():
        light = _smeared(light, far_paths, scale)
    else:
        front = _smeared(cv2.copyTo(light, is_near.view(np.uint8)), near_paths, scale)
        behind = cv2.copyTo(light, (~is_near).view(np.uint8))
        # Where the near side moves off what the frame does not show, the far side's mean nearby stands in.
        nearby = cv2.blur(cv2.scaleAdd(light, 1e-3, behind), (2 * math.ceil(_longest(near_paths)) + 1,) * 2)
        back = cv2.scaleAdd(nearby, STAND_IN, _smeared(behind, far_paths, scale))
        light = front + cv2.merge([(1 - cv2.extractChannel(front, 3)) / cv2.extractChannel(back, 3)] * 4) * back
    levels = cv2.addWeighted(light, LIGHT_LEVELS, light, 0, 0, dtype=cv2.CV_16U)
    return _TO_SRGB.take(cv2.cvtColor(levels, cv2.COLOR_RGBA2RGB))


def motion_blurred(color: np.ndarray, depth: np.ndarray, carrier: np.ndarray | None, motions: np.ndarray) -> np.ndarray:
    """A uint8 sRGB frame. The mean is of linear light, so that highlights leave bright trails.

    `carrier` numbers what each pixel rides on. `motions` is (carriers, 2, 3, 4): from a pixel's x, y, 1 and inverse
    depth to its homogeneous place as the shutter opens, and as it closes.
    """
    size, small = depth.shape[::-1], size_within(depth.shape, PATHS_ACROSS)
    carrier = np.zeros(depth.shape, np.uint8) if carrier is None else carrier
    with np.errstate(invalid="ignore"):
        paths = _paths(1 / picked(depth, small), picked(carrier, small), motions, size)
    if (longest := float(np.hypot(*paths.T).max())) <= INSTANT_SPACING:
        return color
    around = square(math.ceil(longest * small[0] / size[0]) + 1)
    parting = np.maximum(*cv2.split(cv2.morphologyEx(paths, cv2.MORPH_GRADIENT, square(1)))) > 2 * INSTANT_SPACING
    order = (1 + carrier * np.float32(NEARER**2 - 1)) / depth
    farthest = np.where(cv2.dilate(parting.view(np.uint8), around), cv2.erode(picked(order, small), around), np.inf)
    is_near = order > picked(NEARER * farthest, size)
    near_paths, far_paths = (cv2.resize(continued(paths, picked(side, small)), size) for side in (is_near, ~is_near))
    is_near = grown(is_near, math.ceil(HAIR * max(size)))

    result, frame, side = np.empty_like(color), Rectangle.whole(*size), TILE + 2 * math.ceil(longest)
    for top, left in cancellable(product(range(0, size[1], side), range(0, size[0], side))):
        tile = Rectangle(slice(top, top + side), slice(left, left + side)).intersection(frame)
        read = tile.grown(math.ceil(longest / 2) + 4).intersection(frame)
        exposed = _exposed(color[read], is_near[read], near_paths[read], far_paths[read], max(size) / FINEST)
        result[tile] = exposed[tile.within(read)]
    return result
