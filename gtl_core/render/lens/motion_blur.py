"""Motion blur: a frame is the mean light of several instants, spread over the time that its shutter is open."""

from collections.abc import Iterable

import cv2
import numpy as np

from ... import limits
from ...errors import InputError
from ...geometry import boxes, lens, poses
from ...shot.model import Shot
from ..spec import SPEC

INSTANT_SPACING = 1.5  # px that the picture may move between two instants
MOST_INSTANTS = 33  # a frame; a longer streak shows them apart
LIGHT_LEVELS = 2**16 - 1

_SRGB = np.arange(256) / 255
_LINEAR = np.where(_SRGB <= 0.04045, _SRGB / 12.92, ((_SRGB + 0.055) / 1.055) ** 2.4).astype(np.float32)
_TO_SRGB = np.interp(np.arange(LIGHT_LEVELS + 1) / LIGHT_LEVELS, _LINEAR, np.arange(256)).round().astype(np.uint8)


def screen_speeds(shot: Shot, world_points: np.ndarray) -> np.ndarray:
    """(T,) px a frame: the speed of the fastest of these (N, 3) points, and of the subjects' corners, on screen."""
    tracks = [np.broadcast_to(world_points, (shot.frames, *world_points.shape))]
    tracks += [boxes.corners(box.object_to_world, box.size) for box in shot.objects]
    points = poses.transform(poses.invert(shot.camera_to_world)[:, None], np.concatenate(tracks, axis=1))
    ahead = points[..., 2] > SPEC.near_plane
    pixels = lens.project(shot.intrinsics[:, None], np.where(ahead[..., None], points, 1))
    on_screen = ahead & ((pixels >= 0) & (pixels <= shot.size)).all(axis=-1)
    counts = ahead[1:] & ahead[:-1] & (on_screen[1:] | on_screen[:-1])
    steps = np.linalg.norm(np.diff(pixels, axis=0), axis=-1).max(axis=1, where=counts, initial=0)
    return np.maximum(np.append(steps, 0), np.append(0, steps))


def instants(speeds: np.ndarray, shutter_angle: float) -> list[np.ndarray]:
    """For each frame, an odd number of times, in frames, of which the middle one is its own.

    The shutter is open for `shutter_angle` / 360 of a frame. The first frame is the photo, and stays as it is.
    """
    if not 0 <= shutter_angle <= 360:
        raise InputError(f"The shutter angle is {shutter_angle:g}°. Give 0 for no blur, 180 as in film, or up to 360.")
    exposure = shutter_angle / 360
    most = min(MOST_INSTANTS, limits.MAX_FRAMES // len(speeds))
    each_side = np.clip(np.ceil((speeds * exposure / INSTANT_SPACING - 1) / 2), 0, (most - 1) // 2).astype(int)
    each_side[0] = 0
    return [
        np.minimum(frame + exposure * np.arange(-count, count + 1) / (2 * count + 1), len(speeds) - 1)
        for frame, count in enumerate(each_side)
    ]


def mean_light(pictures: Iterable[np.ndarray]) -> np.ndarray:
    """Of uint8 sRGB pictures. The mean is of linear light, so that highlights leave bright trails."""
    lights = (cv2.LUT(picture, _LINEAR) for picture in pictures)
    total, count = next(lights), 1
    for light in lights:
        total += light
        count += 1
    return _TO_SRGB[(total * (LIGHT_LEVELS / count) + 0.5).astype(np.uint16)]
