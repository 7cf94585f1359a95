"""Z-buffers that are drawn into with whole arrays of rectangles or lines at a time."""

import cv2
import numpy as np

from ...scene.layers.maps import square

LONGEST_LINE = 1024  # cells

Span = tuple[np.ndarray, np.ndarray]  # (N,) first and last pixels


def _fragments(counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each fragment's shape, and its number within it. Counts of 2, 0, 1 give shapes 0, 0, 2 and numbers 0, 1, 0."""
    counts = counts.astype(np.intp)
    shapes = np.repeat(np.arange(len(counts)), counts)
    return shapes, np.arange(len(shapes)) - (counts.cumsum() - counts)[shapes]


def _start_and_length(span: Span, side: int) -> Span:
    """Within a side that has a border. The start counts from the border."""
    start = span[0].clip(-1, side) + 1
    return start, np.maximum(span[1].clip(-1, side) + 2 - start, 0)


class PatchBuffer:
    """Which patch is nearest at each pixel.

    A key has a patch's inverse depth in its upper 32 bits and its number in the lower. The bits of positive floats
    sort as the floats do, so the greatest key at a pixel is the nearest patch's, and one maximum finds both.
    """

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        # Most rectangles are one or two pixels each way. Such a one is written once, at its first pixel, in the plane
        # for its height and width, and `nearest` spreads it. A border of one pixel takes whatever falls outside.
        self._keys = np.zeros((2, 2, height + 2, width + 2), np.int64)

    def draw(self, columns: Span, rows: Span, inverse_depth: np.ndarray, numbers: np.ndarray) -> None:
        """All are (N,), and float32 but for the numbers. An inverse depth of 0 draws nothing."""
        (left, across), (top, down) = _start_and_length(columns, self.width), _start_and_length(rows, self.height)
        drawn = (across * down > 0) & (inverse_depth > 0)
        keys = np.stack([numbers * drawn, (inverse_depth * drawn).view(np.int32)], axis=1).view(np.int64)[:, 0]
        pixels, stride = self._keys.reshape(-1), self.width + 2
        plane = 2 * down.clip(1, 2) + across.clip(1, 2) - 3
        np.maximum.at(pixels, (plane * (self.height + 2) + top).astype(np.intp) * stride + left.astype(np.intp), keys)

        large = np.flatnonzero((np.maximum(across, down) > 2) & drawn)
        shape, number = _fragments(across[large] * down[large])
        corners = top[large].astype(np.intp) * stride + left[large].astype(np.intp)
        row, column = np.divmod(number, across[large].astype(np.intp)[shape])
        np.maximum.at(pixels, corners[shape] + row * stride + column, keys[large][shape])

    def nearest(self) -> tuple[np.ndarray, np.ndarray]:
        """(H, W) each: the nearest patch's inverse depth and its number. Both are 0 where there is none."""
        narrow, wide = np.maximum(self._keys[0, :, 1:-1], np.maximum(self._keys[1, :, 1:-1], self._keys[1, :, :-2]))
        keys = np.maximum(narrow[:, 1:-1], np.maximum(wide[:, 1:-1], wide[:, :-2]))
        return (keys >> 32).astype(np.int32).view(np.float32), keys.astype(np.int32)


class LineBuffer:
    """The inverse depth of the nearest line, in cells of several pixels. Lines side by side close into a sheet."""

    def __init__(self, width: int, height: int, cell: int) -> None:
        self.width, self.height, self.cell = width, height, cell
        self._cells = np.zeros((-(-height // cell) + 2, -(-width // cell) + 2), np.float32)  # with a border, as above

    def draw(self, start: np.ndarray, end: np.ndarray) -> None:
        """Ends are (3, N): x and y in pixels, and inverse depth, which changes evenly along a line on screen.

        A line that is shorter than a cell draws nothing.
        """
        change = end - start
        steps = np.minimum(np.abs(change[:2]).max(axis=0) // self.cell, LONGEST_LINE)
        line, number = _fragments(steps)
        share = (number + 1).astype(np.float32) / steps[line]
        x, y, inverse_depth = (first[line] + share * by[line] for first, by in zip(start, change, strict=True))
        height, width = self._cells.shape
        column = (x / self.cell + 1).clip(0, width - 1).astype(np.intp)
        row = (y / self.cell + 1).clip(0, height - 1).astype(np.intp)
        np.maximum.at(self._cells.reshape(-1), row * width + column, inverse_depth)

    def nearest(self) -> np.ndarray:
        """(H, W), 0 where there is no line."""
        closed = cv2.morphologyEx(self._cells[1:-1, 1:-1], cv2.MORPH_CLOSE, square(1))
        enlarged = cv2.resize(closed, None, fx=self.cell, fy=self.cell, interpolation=cv2.INTER_NEAREST_EXACT)
        return enlarged[: self.height, : self.width]
