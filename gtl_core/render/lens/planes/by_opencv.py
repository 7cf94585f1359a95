"""The operations on NumPy arrays. Planes are float32 unless it says otherwise."""

from collections.abc import Callable

import cv2
import numpy as np

from ....host import cancellable
from ...rectangles import Rectangle

# Work of many passes is done on strips of this size. They stay in the cache, yet each call is long enough that threads
# do not queue for Python's lock.
STRIP_PIXELS = 200_000
LARGEST_DIRECT_KERNEL = 11  # px across; a larger one is quicker through the Fourier transform

minimum, maximum, ones_like = np.minimum, np.maximum, np.ones_like


def zeros(shape: tuple[int, ...], like: np.ndarray) -> np.ndarray:
    return np.zeros(shape, np.float32)


def split(picture: np.ndarray) -> list[np.ndarray]:
    """The planes of an (H, W, C) picture."""
    return list(cv2.split(picture))


def merged(planes: list[np.ndarray]) -> np.ndarray:
    return cv2.merge(planes)


# On part of a plane, NumPy's `*` and `+=` take twice as long as these.
def product(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    return cv2.multiply(one, other)


def add(total: np.ndarray, plane: np.ndarray) -> None:
    cv2.accumulate(plane, total)


def add_product(total: np.ndarray, one: np.ndarray, other: np.ndarray) -> None:
    cv2.accumulateProduct(one, other, total)


def chosen(condition: np.ndarray, where_true: np.ndarray, where_false: np.ndarray) -> np.ndarray:
    """`where_false` may be overwritten."""
    return cv2.copyTo(where_true, condition.view(np.uint8), where_false)


def quantised(plane: np.ndarray, low: float, high: float) -> np.ndarray:
    """A uint8 plane that rises from 0 at `low` to 255 at `high`, and is constant beyond them."""
    gain = 255 / (high - low)
    return cv2.addWeighted(plane, gain, plane, 0, -low * gain, dtype=cv2.CV_8U)


def looked_up(table: Callable[[], np.ndarray], indices: np.ndarray) -> np.ndarray:
    """`table()[indices]`, for 256 values and a uint8 plane. The table is a cached function, so a GPU can keep it."""
    return cv2.LUT(indices, table())


def sampled(table: Callable[[], np.ndarray], plane: np.ndarray) -> np.ndarray:
    """The nearest of a table's 65,536 entries, which span 0 to 1. Values beyond that take its ends."""
    indices = cv2.addWeighted(plane, len(table()) - 1, plane, 0, 0, dtype=cv2.CV_16U)
    try:
        return cv2.LUT(indices, table())
    except cv2.error:  # an older OpenCV looks up only bytes
        return table().take(indices, mode="wrap")


def bounding_rectangle(plane: np.ndarray) -> Rectangle:
    """A rectangle that holds all of a uint8 plane's values above 0."""
    left, top, width, height = cv2.boundingRect(plane)
    return Rectangle(slice(top, top + height), slice(left, left + width))


def rectangles_below(plane: np.ndarray, limits: list[float]) -> list[Rectangle]:
    """For each limit, a rectangle that holds all the values below it."""

    def spans(least: np.ndarray) -> list[slice]:
        is_below = least < np.array(limits)[:, None]  # (limits, rows or columns)
        starts = is_below.argmax(axis=1)
        stops = np.where(is_below.any(axis=1), len(least) - is_below[:, ::-1].argmax(axis=1), 0)
        return list(map(slice, starts.tolist(), stops.tolist()))

    return list(map(Rectangle, spans(plane.min(axis=1)), spans(plane.min(axis=0))))


def known_to_be_equal(one: np.ndarray, other: np.ndarray) -> bool:
    return np.array_equal(one, other)


def dilated(plane: np.ndarray, reach: int) -> np.ndarray:
    """The greatest value within `reach` rows and columns of each pixel."""
    return cv2.dilate(plane, np.ones((2 * reach + 1,) * 2, np.uint8))


def eroded(plane: np.ndarray, reach: int) -> np.ndarray:
    """The least value within `reach` rows and columns of each pixel."""
    return cv2.erode(plane, np.ones((2 * reach + 1,) * 2, np.uint8))


def averaged(plane: np.ndarray, reach: int) -> np.ndarray:
    """The mean within `reach` rows and columns of each pixel. The border's values go on beyond it."""
    return cv2.blur(plane, (2 * reach + 1,) * 2, borderType=cv2.BORDER_REPLICATE)


def reduced(plane: np.ndarray, stride: int) -> np.ndarray:
    """The mean of each cell of `stride` by `stride` pixels. Where the last cells overhang, they hold 0."""
    rows, columns = (-side % stride for side in plane.shape)
    if rows or columns:
        plane = cv2.copyMakeBorder(plane, 0, rows, 0, columns, cv2.BORDER_CONSTANT)
    return cv2.resize(plane, None, fx=1 / stride, fy=1 / stride, interpolation=cv2.INTER_AREA)


def enlarged(plane: np.ndarray, stride: int, shape: tuple[int, ...]) -> np.ndarray:
    """From cells back to this shape in pixels, by bilinear interpolation."""
    return cv2.resize(plane, None, fx=stride, fy=stride, interpolation=cv2.INTER_LINEAR)[: shape[0], : shape[1]]


def transform_length(side: int, kernel_side: int) -> int:
    """A length that leaves room for the kernel, so that nothing wraps round, and whose Fourier transform is quick."""
    return 16 * cv2.getOptimalDFTSize((side + kernel_side) // 16 + 1)


def convolved(planes: list[np.ndarray], kernel: np.ndarray) -> list[np.ndarray]:
    """Planes of one size, each convolved with a square, symmetric kernel. Beyond the borders they count as 0."""
    if len(kernel) <= LARGEST_DIRECT_KERNEL:
        return [cv2.filter2D(plane, -1, kernel, borderType=cv2.BORDER_CONSTANT) for plane in planes]

    height, width = planes[0].shape
    rows, columns = transform_length(height, len(kernel)), transform_length(width, len(kernel))

    def spectrum(values: np.ndarray) -> np.ndarray:
        padded = cv2.copyMakeBorder(values, 0, rows - len(values), 0, columns - values.shape[1], cv2.BORDER_CONSTANT)
        return cv2.dft(padded)

    gains = spectrum(kernel / np.float32(rows * columns))  # by a large int, NumPy 1 would give float64
    products = (cv2.mulSpectrums(spectrum(plane), gains, 0) for plane in cancellable(planes))
    results = (cv2.idft(product, flags=cv2.DFT_REAL_OUTPUT) for product in products)
    reach = len(kernel) // 2
    return [result[reach : reach + height, reach : reach + width] for result in results]
