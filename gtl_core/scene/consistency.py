"""Comparing small copies of a video's frames through their depth and cameras.

What stands still agrees from frame to frame. That gives each frame's depth its scale, tells what moves, and shows
whether the cameras are right.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import TypeVar

import cv2
import numpy as np

from ..geometry import lens, poses
from .depth import filled, is_known
from .plate import Plate

Item = TypeVar("Item")

THUMBNAIL_SIDE = 208  # px
LEAST_OVERLAP = 0.6  # of a reference frame that a later one must see, or it becomes the reference itself
LEAST_PIXELS = 50  # to compare two frames by
DEPTH_TOLERANCE = 0.06  # of the depth; within this, two frames see the same surface
COLOR_TOLERANCE = 40  # of 255, beyond the colours of the pixels around
WITNESSES = (1, 3, 9, 27, 81)  # frames before and after, that a frame is compared with
MOVING_MARGIN = 3  # px around what moves
WIDEST_THING, MOVING_SHARE = 0.4, 0.03  # of the width; and of a thing, for all of it to be taken as moving
SEARCHED_SCALES = np.geomspace(1 / 4, 4, 15)
CLEAR_GAIN = 0.9  # another scale must bring the pictures' mismatch below this share


@dataclass(frozen=True, eq=False)
class Thumbnail:
    color: np.ndarray  # (h, w, 3) uint8
    depth: np.ndarray  # (h, w) m, 0 where it is unknown
    intrinsics: np.ndarray
    camera_to_world: np.ndarray
    masked: np.ndarray  # (h, w) bool: what a person marked as moving

    @classmethod
    def of(cls, plate: Plate, mask: np.ndarray | None) -> Thumbnail:
        scale = min(1, THUMBNAIL_SIDE / max(plate.size))
        size = tuple(max(1, round(side * scale)) for side in plate.size)
        depth = cv2.resize(plate.depth.astype(np.float32), size, interpolation=cv2.INTER_NEAREST_EXACT)
        masked = (
            np.zeros(depth.shape) if mask is None else cv2.resize(np.float32(mask), size, interpolation=cv2.INTER_AREA)
        )
        color = cv2.resize(plate.image, size, interpolation=cv2.INTER_AREA)
        return cls(
            color, np.where(is_known(depth), depth, 0), plate.intrinsics_of(depth), plate.camera_to_world, masked > 0
        )

    def scaled(self, factor: float) -> Thumbnail:
        return replace(self, depth=self.depth * np.float32(factor))


@dataclass(frozen=True, eq=False)
class Sighting:
    """Where the pixels of one frame are in another, if they stood still. All maps are the first frame's."""

    x: np.ndarray  # px, with centres at whole numbers
    y: np.ndarray
    depth: np.ndarray  # m from the other camera
    in_view: np.ndarray

    @classmethod
    def of(cls, one: Thumbnail, other: Thumbnail) -> Sighting:
        height, width = one.depth.shape
        motion = other.intrinsics @ (poses.invert(other.camera_to_world) @ one.camera_to_world)[:3]
        homography = motion[:, :3] @ np.linalg.inv(one.intrinsics) @ lens.pinhole(1, 1, 0.5, 0.5)
        columns, rows = np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32)[:, None]
        x, y, z = (
            (a * columns + (b * rows + c)) * one.depth + shift
            for (a, b, c), shift in zip(homography.tolist(), motion[:, 3].tolist(), strict=True)
        )
        in_view = (one.depth > 0) & (z > 1e-3)
        x, y = x / np.maximum(z, 1e-3) - 0.5, y / np.maximum(z, 1e-3) - 0.5
        return cls(x, y, z, in_view & (x >= 0) & (x <= width - 1) & (y >= 0) & (y <= height - 1))

    @cached_property
    def _places(self) -> tuple[np.ndarray, np.ndarray]:
        return np.where(self.in_view, self.x, 0), np.where(self.in_view, self.y, 0)

    def look_up(self, values: np.ndarray, interpolation: int = cv2.INTER_NEAREST) -> np.ndarray:
        """One of the other frame's maps, as the first frame sees it."""
        return cv2.remap(values, *self._places, interpolation, borderMode=cv2.BORDER_REPLICATE)


def depth_scales(frames: Sequence[Thumbnail]) -> np.ndarray:
    """(T,) what to multiply each frame's depth by, so that they agree with each other and with the cameras' travel."""
    scales = _scales_from(frames, 1)
    # Where the camera travels along its lens, the first frame's own error would tilt all the others.
    scales = _scales_from(frames, 1 / _size_of(scales))
    scales /= _size_of(scales)
    fitted = _scale_by_parallax([frames[k].scaled(scales[k]) for k in evenly_chosen(range(len(frames)), 4)])
    return scales if fitted == 1 else _scales_from(frames, scales[0] * fitted)


def _size_of(scales: np.ndarray) -> float:
    return float(np.exp(np.log(scales).mean()))


def evenly_chosen(items: Sequence[Item], count: int) -> list[Item]:
    """At most `count`, from the first to the last."""
    return [items[index] for index in np.unique(np.linspace(0, len(items) - 1, count).round().astype(int))]


def _scales_from(frames: Sequence[Thumbnail], first_scale: float) -> np.ndarray:
    """Each frame is matched to a reference and not to the frame before it, so that errors seldom add up."""
    scales, reference = [first_scale], frames[0].scaled(first_scale)
    for frame in frames[1:]:
        seen = Sighting.of(reference, frame)
        measured = seen.look_up(np.where(frame.masked, 0, frame.depth))
        usable = seen.in_view & (measured > 0) & ~reference.masked
        scales.append(_commonest(seen.depth[usable] / measured[usable]) if usable.sum() >= LEAST_PIXELS else 1.0)
        if usable.sum() < max(LEAST_OVERLAP * np.count_nonzero(reference.depth), LEAST_PIXELS):
            reference = frame.scaled(scales[-1])
    return np.array(scales)


def _commonest(ratios: np.ndarray) -> float:
    """The middle of the densest third: the background's ratio, even if things that move cover most of the frame."""
    ordered = np.sort(np.log(ratios[:: len(ratios) // 4000 + 1]))
    third = len(ordered) // 3
    first = np.argmin(ordered[third:] - ordered[:-third])
    return float(np.exp(np.median(ordered[np.abs(ordered - ordered[first + third // 2]) < DEPTH_TOLERANCE / 2])))


def _mismatch(frames: Sequence[Thumbnail], scale: float) -> float:
    """How unlike each frame is to the next, warped onto it with depth of this scale."""
    errors = []
    for one, other in pairwise(frames):
        seen = Sighting.of(one.scaled(scale), other)
        if (usable := seen.in_view & ~one.masked).sum() >= LEAST_PIXELS:
            difference = cv2.absdiff(one.color, seen.look_up(other.color, cv2.INTER_LINEAR))
            errors.append(np.minimum(cv2.cvtColor(difference, cv2.COLOR_RGB2GRAY)[usable], COLOR_TOLERANCE).mean())
    return float(np.mean(errors)) if errors else np.inf


def _scale_by_parallax(frames: Sequence[Thumbnail]) -> float:
    """The factor on all depth at which the cameras' travel explains the pictures; 1 if none is clearly better."""
    best = min(SEARCHED_SCALES, key=lambda scale: _mismatch(frames, scale))
    for step in (1.1, 1.05, 1.025, 1.012, 1.006):
        best = min((best, best * step, best / step), key=lambda scale: _mismatch(frames, scale))
    return float(best) if _mismatch(frames, best) < CLEAR_GAIN * _mismatch(frames, 1) else 1.0


def misalignment(frames: Sequence[Thumbnail]) -> float:
    """How far the background slides between frames once they are warped onto each other, as a share of the width.

    It is the median optical flow at the best textured pixels, in the worst of these pairs.
    """
    slides = [0.0]
    for one, other in pairwise(frames):
        seen = Sighting.of(one, other)
        if (usable := seen.in_view & ~one.masked).sum() < LEAST_PIXELS or min(usable.shape) < 16:
            continue
        own, warped = (cv2.cvtColor(color, cv2.COLOR_RGB2GRAY) for color in (one.color, seen.look_up(other.color)))
        flow = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_MEDIUM).calc(
            own, np.where(usable, warped, own), None
        )
        texture = np.abs(cv2.Laplacian(own, cv2.CV_32F, ksize=3))[usable]
        slides.append(float(np.median(np.linalg.norm(flow[usable], axis=1)[texture >= np.median(texture)])))
    return max(slides) / frames[0].depth.shape[1]


def moving_pixels(frames: Sequence[Thumbnail], number: int) -> np.ndarray:
    """(h, w) bool: what a frame shows that other frames see through, or see in another colour."""
    one, around = frames[number], np.ones((3, 3), np.uint8)
    witnesses = {min(max(number + side * step, 0), len(frames) - 1) for step in WITNESSES for side in (-1, 1)} - {
        number
    }
    seen_through, recoloured, compared = (np.zeros(one.depth.shape, np.uint8) for _ in range(3))
    for other in (frames[witness] for witness in witnesses):
        seen = Sighting.of(one, other)
        nearest = seen.look_up(cv2.erode(other.depth, around))
        same_surface = seen.in_view & (np.abs(seen.look_up(other.depth) - seen.depth) < DEPTH_TOLERANCE * seen.depth)
        darker = cv2.subtract(seen.look_up(cv2.erode(other.color, around)), one.color)
        brighter = cv2.subtract(one.color, seen.look_up(cv2.dilate(other.color, around)))
        differs = cv2.inRange(cv2.max(darker, brighter), (0,) * 3, (COLOR_TOLERANCE,) * 3) == 0
        seen_through += seen.in_view & (nearest > (1 + DEPTH_TOLERANCE) * seen.depth)
        recoloured += same_surface & differs
        compared += same_surface
    # At an outline neither depth nor colour can be trusted. The margin gives a moving thing its outline back.
    on_outline = cv2.dilate(one.depth, around) > (1 + 2 * DEPTH_TOLERANCE) * cv2.erode(one.depth, around)
    disagrees = ((seen_through > 0) | (2 * recoloured > compared)) & ~on_outline
    moving = cv2.morphologyEx(disagrees.view(np.uint8), cv2.MORPH_OPEN, around)
    return with_margin((moving > 0) | _whole_things(moving > 0, one.depth, on_outline))


def _whole_things(moving: np.ndarray, depth: np.ndarray, on_outline: np.ndarray) -> np.ndarray:
    """Whatever stands before its background and partly moves. A person who sways differs only at the edges."""
    inverse, reach = 1 / filled(depth), round(WIDEST_THING * depth.shape[1] / 2)
    along_rows, padded = np.ones((1, 2 * reach + 1), np.uint8), np.pad(inverse, ((0, 0), (reach, reach)), "edge")
    before = cv2.morphologyEx(padded, cv2.MORPH_TOPHAT, along_rows)[:, reach : -reach or None]
    count, labels = cv2.connectedComponents(((before > DEPTH_TOLERANCE * inverse) & ~on_outline).view(np.uint8))
    shares = np.bincount(labels[moving], minlength=count) / np.bincount(labels.ravel()).clip(1)
    return (shares > MOVING_SHARE)[labels] & (labels > 0)


def with_margin(moving: np.ndarray) -> np.ndarray:
    return cv2.dilate(moving.view(np.uint8), np.ones((2 * MOVING_MARGIN + 1,) * 2, np.uint8)) > 0
