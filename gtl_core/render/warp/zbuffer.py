"""Z-buffers that are drawn into with whole arrays of rectangles or lines at a time."""

import numpy as np
import torch
from torch.nn.functional import pad

LONGEST_LINE = 1024  # cells


class Fragments:
    """Lists the pixels of shapes of many sizes.

    The list's length is known only on the device, and asking a GPU for it would make the host wait. So a GPU fills a
    list of a fixed `budget`, and keeps count of what it `needed`. A frame that needed more is drawn again.
    """

    def __init__(self, device: torch.device, budget: int | None) -> None:
        self.budget = budget
        self.needed = torch.zeros((), dtype=torch.int64, device=device)

    def of(self, counts: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """For (N,) counts: each fragment's shape, and its number within that shape.

        Counts of 2, 0, 1 give shapes 0, 0, 2 and numbers 0, 1, 0. Within a budget the list repeats, and if all counts
        are 0 it holds the last shape, so callers give such shapes a value that draws nothing.
        """
        if self.budget is None:
            drawn = np.flatnonzero(counts.numpy() > 0)
            sizes = counts.numpy()[drawn].astype(np.int64)
            numbers = np.arange(sizes.sum()) - np.repeat(sizes.cumsum() - sizes, sizes)
            return torch.from_numpy(np.repeat(drawn, sizes)), torch.from_numpy(numbers)
        counts = counts.long()
        ends = counts.cumsum(0)
        self.needed = torch.maximum(self.needed, ends[-1])
        places = torch.arange(self.budget, device=counts.device) % ends[-1].clamp(min=1)
        shapes = torch.searchsorted(ends, places, right=True).clamp_(max=len(counts) - 1)
        return shapes, places - (ends - counts)[shapes]


class PatchBuffer:
    """Which patch is nearest at each pixel.

    A key has a patch's inverse depth in its upper 32 bits and its number in the lower. The bits of positive floats
    sort as the floats do, so the greatest key at a pixel is the nearest patch's, and one `amax` finds both.
    """

    def __init__(self, width: int, height: int, fragments: Fragments) -> None:
        self.width, self.height, self._fragments = width, height, fragments
        # Most rectangles are one or two pixels each way. Such a one is written once, at its first pixel, in the plane
        # for its height and width, and `nearest` spreads it. A border of one pixel takes whatever falls outside.
        self._keys = torch.zeros((2, 2, height + 2, width + 2), dtype=torch.int64, device=fragments.needed.device)

    def draw(
        self,
        columns: tuple[torch.Tensor, torch.Tensor],
        rows: tuple[torch.Tensor, torch.Tensor],
        inverse_depth: torch.Tensor,
        numbers: torch.Tensor,
    ) -> None:
        """Rectangles, by their first and last column and row. All are (N,); an inverse depth of 0 draws nothing."""
        left, across = _start_and_length(*columns, self.width)
        top, down = _start_and_length(*rows, self.height)
        area = across * down
        keys = area.sign().mul_(inverse_depth).view(torch.int32).long().bitwise_left_shift_(32).bitwise_or_(numbers)

        pixels, stride = self._keys.view(-1), self.width + 2
        plane = down.clamp(1, 2).mul_(2).add_(across.clamp(1, 2)).sub_(3)
        row = plane.mul_(self.height + 2).add_(top)
        pixels.scatter_reduce_(0, left.int().add_(row.int(), alpha=stride).long(), keys, "amax")

        is_large = torch.maximum(across, down).gt_(2).mul_(inverse_depth.sign())
        large, number = self._fragments.of(area.mul_(is_large))
        corners = top[large].long() * stride + left[large].long()
        widths = across[large].long().clamp_(min=1)
        pixels.scatter_reduce_(0, corners + number // widths * stride + number % widths, keys[large], "amax")

    def nearest(self) -> tuple[torch.Tensor, torch.Tensor]:
        """(H, W) each: the nearest patch's inverse depth, 0 where there is none, and its number."""
        short, tall = self._keys[0, :, 1:-1], self._keys[1]
        short.clamp_(min=tall[:, 1:-1]).clamp_(min=tall[:, :-2])
        keys, wide = short[0, :, 1:-1], short[1]
        keys.clamp_(min=wide[:, 1:-1]).clamp_(min=wide[:, :-2])
        numbers = keys.int()
        return keys.bitwise_right_shift_(32).int().view(torch.float32), numbers


def _start_and_length(first: torch.Tensor, last: torch.Tensor, side: int) -> tuple[torch.Tensor, torch.Tensor]:
    """Of spans of pixels, within a side that has a border. The start counts from the border."""
    start = first.clamp_(-1, side).add_(1)
    return start, last.clamp_(-1, side).add_(2).sub_(start).clamp_(min=0)


class LineBuffer:
    """The inverse depth of the nearest line, in cells of several pixels. Lines side by side close into a sheet."""

    def __init__(self, width: int, height: int, cell: int, fragments: Fragments) -> None:
        self.width, self.height, self.cell, self._fragments = width, height, cell, fragments
        shape = (-(-height // cell) + 2, -(-width // cell) + 2)  # with a border, as above
        self._cells = torch.zeros(shape, device=fragments.needed.device)

    def draw(self, start: torch.Tensor, end: torch.Tensor) -> None:
        """Ends are (3, N): x and y in pixels, and inverse depth, which changes evenly along a line on screen.

        A line that is shorter than a cell, or whose start has an inverse depth of 0, draws nothing.
        """
        change = end - start
        steps = (change[:2].abs().amax(dim=0) / self.cell).floor_().clamp_(max=LONGEST_LINE) * start[2].sign()
        line, number = self._fragments.of(steps)
        share = (number + 1) / steps[line].clamp(min=1)
        x, y, inverse_depth = (first[line].addcmul_(share, by[line]) for first, by in zip(start, change, strict=True))
        height, width = self._cells.shape
        column = x.div_(self.cell).add_(1).clamp_(0, width - 1).long()
        row = y.div_(self.cell).add_(1).clamp_(0, height - 1).long()
        self._cells.view(-1).scatter_reduce_(0, row * width + column, inverse_depth * steps[line].sign(), "amax")

    def nearest(self) -> torch.Tensor:
        """(H, W), 0 where there is no line."""
        grown = _greatest_around(self._cells[1:-1, 1:-1])
        closed = -_greatest_around(-grown)
        rows, columns = closed.shape
        enlarged = closed[:, None, :, None].expand(-1, self.cell, -1, self.cell)
        return enlarged.reshape(rows * self.cell, columns * self.cell)[: self.height, : self.width]


def _greatest_around(values: torch.Tensor) -> torch.Tensor:
    """Of each cell and its eight neighbours."""
    padded = pad(values[None], (1, 1, 1, 1), mode="replicate")[0]
    along_rows = torch.maximum(torch.maximum(padded[:, :-2], padded[:, 1:-1]), padded[:, 2:])
    return torch.maximum(torch.maximum(along_rows[:-2], along_rows[1:-1]), along_rows[2:])
