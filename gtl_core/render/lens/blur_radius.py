"""From depth to the signed blur radius (A.4): in pixels, negative in front of the focal plane, rising with depth."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ...shot.model import Shot
from ..spec import SPEC
from .discs import SHARP
from .planes import Plane, operations_for

# These keep the arithmetic finite. Blur is at its limit long before either.
NEAREST, STRONGEST = 1e-9, 1e18  # m, and px·m
MOST_SMOOTHING = 32  # px; a long zoom would otherwise have no bound


@dataclass(frozen=True)
class FrameFocus:
    """What the lens does in one frame."""

    inverse_distance: float  # 1/m, of the focal plane
    strength: float  # px·m, on screen
    smoothing_reach: int  # px

    @classmethod
    def of(cls, shot: Shot, frame: int) -> FrameFocus:
        zoom = float(shot.zoom[frame])
        reach = max(1, round(min(SPEC.jump_smoothing * shot.width * zoom, MOST_SMOOTHING)))
        if shot.focus_distance is None or shot.bokeh_strength is None:
            return cls(0, 0, reach)
        distance = max(float(shot.focus_distance[frame]), NEAREST)
        strength = min(float(shot.bokeh_strength[frame]) * zoom, STRONGEST)
        return cls(1 / distance, strength, reach)

    def radius(self, inverse_depth: Plane) -> Plane:
        radius = (self.inverse_distance - inverse_depth) * self.strength
        return radius.clip(-SPEC.max_blur_radius, SPEC.max_blur_radius)

    def radius_bounds(self, nearest: float, farthest: float) -> tuple[float, float]:
        """A range that holds the radii between two depths in metres, even after `smooth_at_jumps`."""
        least, greatest = self.radius(1 / np.maximum([nearest, farthest], NEAREST)).tolist()
        if least < -SHARP:  # smoothing may give the background's radius the foreground's sign
            least = min(least, -greatest)
        return least, greatest


def _behind_jumps(radius: Plane, nearest: Plane, reach: int) -> Plane:
    """(H, W) from 0 to 1: how much each pixel lies behind a depth jump. It fades in, as a threshold would flicker."""
    planes = operations_for(radius)
    jump_nearby = planes.dilated(radius - planes.eroded(radius, 1), reach)  # px of radius
    share = planes.minimum(jump_nearby, radius - nearest)
    share /= SPEC.depth_jump
    share -= 1
    return share.clip(0, 1)


def smooth_at_jumps(radius: Plane, reach: int) -> Plane:
    """Ease the (H, W) signed radius on the far side of each depth jump; the near side keeps its outline."""
    planes = operations_for(radius)
    nearest = planes.eroded(radius, reach)
    share = _behind_jumps(radius, nearest, reach)

    # Sizes are averaged, not signed radii, whose mean would pass through 0 and draw a sharp line between a blurred
    # foreground and a blurred background.
    size = abs(radius)
    to_average = planes.averaged(size, reach)
    to_average -= size
    planes.add_product(size, share, to_average)

    # What is eased beside a blurred foreground counts as part of it.
    joins_foreground = (share > 0) & (nearest < -SHARP)
    return planes.chosen(joins_foreground | (radius < 0), -size, size)
