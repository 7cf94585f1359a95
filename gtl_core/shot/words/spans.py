"""Cutting a quantity's course through time into spans in which it only rises or only falls."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

EASED_SHARE = 0.02  # of a span's change, at either end, is not counted in its duration


@dataclass(frozen=True)
class Span:
    first: int  # frame
    last: int
    change: float

    def overlaps(self, other: "Span") -> bool:
        """Whether more than half of the shorter span lies within the other."""
        shared = min(self.last, other.last) - max(self.first, other.first)
        return shared > min(self.last - self.first, other.last - other.first) / 2

    def coincides(self, other: "Span") -> bool:
        """Whether more than two thirds of each lie within the other."""
        shared = min(self.last, other.last) - max(self.first, other.first)
        return shared > max(self.last - self.first, other.last - other.first) * 2 / 3


def spans_of(values: np.ndarray, least: float) -> list[Span]:
    """The rises and falls of (T,) values. Changes smaller than `least` neither count nor end a span."""
    return [_trimmed(values, first, last) for first, last in pairwise(turning_points(values, least))]


def turning_points(values: np.ndarray, least: float) -> list[int]:
    """The frames at which the spans begin and end."""
    points: list[int] = []
    lowest = highest = 0  # frames, since the last turning point
    direction = 0
    for frame, value in enumerate(values):
        if value < values[lowest]:
            lowest = frame
        if value > values[highest]:
            highest = frame
        if direction <= 0 and value - values[lowest] >= least:
            points.append(lowest)
            direction, highest = 1, frame
        elif direction >= 0 and values[highest] - value >= least:
            points.append(highest)
            direction, lowest = -1, frame
    return [*points, highest if direction > 0 else lowest] if points else []


def _trimmed(values: np.ndarray, first: int, last: int) -> Span:
    """Without the rest before and after the change."""
    change = values[last] - values[first]
    progress = (values[first : last + 1] - values[first]) / change
    begins = int(np.argmax(progress > EASED_SHARE)) - 1
    ends = int(np.argmax(progress >= 1 - EASED_SHARE))
    return Span(first + begins, first + ends, float(change))
