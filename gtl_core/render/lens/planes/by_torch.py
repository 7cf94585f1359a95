"""The operations on tensors. `by_opencv` says what each does."""

from collections.abc import Callable
from functools import cache

import numpy as np
import torch
from torch.nn import functional

from ...rectangles import Rectangle
from ..transfers import uploaded
from .by_opencv import transform_length

STRIP_PIXELS = 2**31  # a GPU is quickest on the whole picture

minimum, maximum, ones_like, chosen = torch.minimum, torch.maximum, torch.ones_like, torch.where
product, add = torch.mul, torch.Tensor.add_


def zeros(shape: tuple[int, ...], like: torch.Tensor) -> torch.Tensor:
    return like.new_zeros(shape)


def split(picture: torch.Tensor) -> list[torch.Tensor]:
    return list(picture.unbind(-1))


def merged(planes: list[torch.Tensor]) -> torch.Tensor:
    return torch.stack(planes, dim=-1)


def add_product(total: torch.Tensor, one: torch.Tensor, other: torch.Tensor) -> None:
    total.addcmul_(one, other)


def quantised(plane: torch.Tensor, low: float, high: float) -> torch.Tensor:
    return (plane - low).mul_(255 / (high - low)).clamp_(0, 255).round_().byte()


@cache
def _on_device(table: Callable[[], np.ndarray], device: torch.device) -> torch.Tensor:
    return uploaded(table(), device)


def looked_up(table: Callable[[], np.ndarray], indices: torch.Tensor) -> torch.Tensor:
    return _on_device(table, indices.device)[indices.long()]


def sampled(table: Callable[[], np.ndarray], plane: torch.Tensor) -> torch.Tensor:
    # An index outside the table would stop the GPU for good, so not even a NaN may make one.
    return looked_up(table, plane.nan_to_num().clamp_(0, 1).mul_(len(table()) - 1).round_())


def bounding_rectangle(plane: torch.Tensor) -> Rectangle:
    """The whole plane: to know a smaller rectangle, the host would have to wait."""
    return Rectangle.whole(plane.shape[1], plane.shape[0])


def rectangles_below(plane: torch.Tensor, limits: list[float]) -> list[Rectangle]:
    """The whole plane, for the same reason."""
    return [bounding_rectangle(plane)] * len(limits)


def known_to_be_equal(one: torch.Tensor, other: torch.Tensor) -> bool:
    """Never, for the same reason."""
    return False


def dilated(plane: torch.Tensor, reach: int) -> torch.Tensor:
    side = 2 * reach + 1
    along_rows = functional.max_pool2d(plane[None], (1, side), stride=1, padding=(0, reach))
    return functional.max_pool2d(along_rows, (side, 1), stride=1, padding=(reach, 0))[0]


def eroded(plane: torch.Tensor, reach: int) -> torch.Tensor:
    return -dilated(-plane, reach)


def averaged(plane: torch.Tensor, reach: int) -> torch.Tensor:
    side = 2 * reach + 1
    padded = functional.pad(plane[None], (reach, reach, reach, reach), mode="replicate")
    along_rows = functional.avg_pool2d(padded, (1, side), stride=1)
    return functional.avg_pool2d(along_rows, (side, 1), stride=1)[0]


def reduced(plane: torch.Tensor, stride: int) -> torch.Tensor:
    return functional.avg_pool2d(functional.pad(plane[None], (0, stride - 1, 0, stride - 1)), stride)[0]


def enlarged(plane: torch.Tensor, stride: int, shape: tuple[int, ...]) -> torch.Tensor:
    size = plane.shape[0] * stride, plane.shape[1] * stride
    return functional.interpolate(plane[None, None], size, mode="bilinear")[0, 0, : shape[0], : shape[1]]


def convolved(planes: list[torch.Tensor], kernel: np.ndarray) -> list[torch.Tensor]:
    """By the Fourier transform at any size, since a GPU's direct convolution may round to 10 bits."""
    height, width = planes[0].shape
    shape = transform_length(height, len(kernel)), transform_length(width, len(kernel))
    gains = torch.fft.rfft2(uploaded(kernel, planes[0].device), shape)
    results = torch.fft.irfft2(torch.fft.rfft2(torch.stack(planes), shape) * gains, shape)
    reach = len(kernel) // 2
    return list(results[:, reach : reach + height, reach : reach + width])
