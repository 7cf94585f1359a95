"""Rectangles of pixels, so that work can be kept to the part of a picture that needs it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple


class Rectangle(NamedTuple):
    """It indexes a picture, as in `picture[rectangle]`. One that was grown may reach outside, and must be cut first."""

    rows: slice
    columns: slice

    @classmethod
    def whole(cls, width: int, height: int) -> Rectangle:
        return cls(slice(0, height), slice(0, width))

    @classmethod
    def around(cls, rectangles: Sequence[Rectangle]) -> Rectangle:
        """The least rectangle that holds all of these."""
        top = min(rectangle.rows.start for rectangle in rectangles)
        bottom = max(rectangle.rows.stop for rectangle in rectangles)
        left = min(rectangle.columns.start for rectangle in rectangles)
        right = max(rectangle.columns.stop for rectangle in rectangles)
        return cls(slice(top, bottom), slice(left, right))

    @property
    def shape(self) -> tuple[int, int]:
        return max(0, self.rows.stop - self.rows.start), max(0, self.columns.stop - self.columns.start)

    @property
    def area(self) -> int:
        height, width = self.shape
        return height * width

    def grown(self, margin: int) -> Rectangle:
        return Rectangle(*(slice(span.start - margin, span.stop + margin) for span in self))

    def aligned(self, step: int) -> Rectangle:
        """Grown until its sides lie at multiples of `step`."""
        return Rectangle(*(slice(span.start - span.start % step, span.stop + -span.stop % step) for span in self))

    def intersection(self, other: Rectangle) -> Rectangle:
        """The pixels that are in both. Its area is 0 if there are none."""
        return Rectangle(_shared(self.rows, other.rows), _shared(self.columns, other.columns))

    def within(self, outer: Rectangle) -> Rectangle:
        """The same pixels, counted from the corner of `outer`."""
        pairs = zip(self, outer, strict=True)
        return Rectangle(*(slice(own.start - their.start, own.stop - their.start) for own, their in pairs))


def _shared(one: slice, other: slice) -> slice:
    start = max(one.start, other.start)
    stop = min(one.stop, other.stop)
    return slice(start, stop) if start < stop else slice(0, 0)
