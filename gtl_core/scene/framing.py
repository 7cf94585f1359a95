"""The size and shape of a shot of a photo, and of the maps that span it."""

import math

from ..errors import InputError
from ..geometry import lens
from ..limits import MAX_SIDE
from ..notes import Note

Size = tuple[int, int]  # width and height

LEAST_SHOWN = 0.7  # of the photo; 4:3 in a 16:9 frame keeps 75%
SAME_SHAPE = 0.05  # of the aspect ratio; models and networks round their sides
MODEL_MULTIPLE = 64  # px; the most that a model asks of a side, as when it samples at half size


def _is_shaped_like(size: Size, other: Size) -> bool:
    return abs(math.log(size[0] * other[1] / (size[1] * other[0]))) <= SAME_SHAPE


def even(size: Size) -> Size:
    """Video codecs refuse an odd side."""
    return size[0] + size[0] % 2, size[1] + size[1] % 2


def size_for(photo: Size, target: Size) -> Size:
    """The photo's shape at the target's area, with sides that whatever takes the target takes too."""
    for size in (target, target[::-1]):
        if _is_shaped_like(size, photo):
            return size
    scale, step = math.sqrt(math.prod(target) / math.prod(photo)), math.gcd(*even(target), MODEL_MULTIPLE)

    def rounded(scale: float) -> Size:
        width, height = (min(MAX_SIDE, max(1, round(side * scale / step)) * step) for side in photo)
        return width, height

    # Rounding can double a narrow picture's short side. The long one then follows it.
    return rounded(min(size) / min(photo)) if crop_notes(photo, size := rounded(scale)) else size


def sensor_for(size: Size, long_side: float) -> float:
    """The width in mm of a sensor that is turned as the picture is, as a photo's is."""
    return long_side * size[0] / max(size)


def crop_notes(photo: Size, shot: Size) -> list[Note]:
    """Of a size that was asked for, if the first frame then shows little of the photo."""
    shown = math.prod(shot) / math.prod(photo) / lens.cover_scale(photo, shot) ** 2
    text = f"At {shot[0]}x{shot[1]}, the first frame shows only the middle {shown:.0%} of the photo."
    return [Note(text)] if shown < LEAST_SHOWN else []


def check_spans(shape: tuple[int, ...], photo: Size, name: str) -> None:
    """Refuses (..., h, w) maps that cannot be of this picture. Many networks squeeze any picture into a square."""
    size = shape[-1], shape[-2]
    if size[0] != size[1] and not _is_shaped_like(size, photo):
        on_its_side = _is_shaped_like(size[::-1], photo)
        remedy = "It lies on its side; turn it." if on_its_side else "Make it from this picture, or scale it to that."
        raise InputError(f"{name} is {size[0]}x{size[1]}, but the picture is {photo[0]}x{photo[1]}. {remedy}")
