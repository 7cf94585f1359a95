"""Masks, painted in numbers, greys or colours, as a number for each subject."""

from pathlib import Path

import cv2
import numpy as np

from ..errors import InputError, decoding
from .image import open_image
from .pixels import REMEDY, open_header, read_pixels

BLACK, WHITE = 0x000000, 0xFFFFFF
GREY_STEP = 0x010101
MAX_NUMBER = 255
FEW_COLOURS = 16  # a mask with no more than these was painted flat, and each is exact
NOISE = 24  # of 255; in any other mask, colours as close as this are one
JPEG_RIPPLE = 6  # of 255, within a flat patch
SOLID_SHARE = 0.25  # of a subject's pixels lie inside flat patches; those of a soft edge do not
EDGE_REACH = 15  # px across; a soft edge blends only colours that are this near


def read_mask_picture(path: Path) -> np.ndarray:
    """(H, W, 1 or 3). A palette that starts with black numbers its subjects by index, as annotation tools do."""
    with decoding(path.name, REMEDY), open_header(path) as image:
        palette = image.getpalette() if image.mode == "P" else None
    if palette and not any(palette[:3]) and (np.ptp(np.reshape(palette, (-1, 3)), axis=1) > 0).any():
        return np.array(open_image(path))[..., None]
    return read_pixels(path)


def _rgb(colours: int | np.ndarray) -> np.ndarray:
    """0xRRGGBB to (..., 3)."""
    return np.stack([colours >> 16, colours >> 8 & 255, colours & 255], axis=-1)


def _subject_colours(rgb: np.ndarray, lossy: bool) -> list[int]:
    """The colours, as 0xRRGGBB, that stand for the background or a subject and are not a blend of two."""
    packed = rgb[..., 0] << 16 | rgb[..., 1] << 8 | rgb[..., 2]
    colours, counts = np.unique(packed, return_counts=True)
    exact = len(colours) <= FEW_COLOURS and not lossy
    change = cv2.morphologyEx(rgb.astype(np.uint8), cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)).max(axis=2)
    is_flat = change <= (JPEG_RIPPLE if lossy else 0)
    flat_counts = np.bincount(np.searchsorted(colours, packed[is_flat]), minlength=len(colours))
    if exact:  # a coloured subject may be as small as it likes, since a blend of black and white would be grey
        flat_counts = np.where(colours % GREY_STEP, counts, flat_counts)
    channels = _rgb(colours)

    def like(colour: int) -> np.ndarray:
        return np.abs(channels - _rgb(colour)).max(axis=1) <= (0 if exact else NOISE)

    found = [BLACK, WHITE]
    flat_counts[like(BLACK) | like(WHITE)] = 0
    while flat_counts.any():
        colour = int(colours[flat_counts.argmax()])
        similar = like(colour)
        if flat_counts[similar].sum() >= SOLID_SHARE * counts[similar].sum():
            found.append(colour)
        flat_counts[similar] = 0
    return found


class MaskNumbering:
    """Gives a subject the same number in every frame of a clip."""

    def __init__(self, lossy: bool = False) -> None:
        self._lossy = lossy  # the frames are JPEGs
        self._numbers = {BLACK: 0}

    def __call__(self, mask: np.ndarray) -> np.ndarray:
        """(H, W) or (H, W, 1 or 3), to (H, W) uint8 with 0 for the background."""
        mask = np.atleast_3d(mask)
        is_grey = bool((mask == mask[..., :1]).all())
        values = np.nan_to_num(mask).round().clip(0, WHITE).astype(np.int32)
        if values.max() > MAX_NUMBER:
            ids, inverse = np.unique(values[..., 0], return_inverse=True)
            is_soft = ids[-1] == np.iinfo(np.uint16).max and len(ids) > FEW_COLOURS
            if is_grey and not is_soft:
                keys = np.where(ids < MAX_NUMBER, ids * GREY_STEP, ids).tolist()
                return np.array([self._number(key) for key in keys], np.uint8)[inverse].reshape(mask.shape[:2])
            values = (values // 256).clip(0, 255)  # 16 bits to 8
        if is_grey and values.max() < MAX_NUMBER and not self._lossy:
            return values[..., 0].astype(np.uint8)
        return self._from_colours(np.broadcast_to(values, (*mask.shape[:2], 3)))

    def _from_colours(self, rgb: np.ndarray) -> np.ndarray:
        """Each pixel goes to the most similar of the subjects' colours that are found near it."""
        numbers = np.zeros(rgb.shape[:2], np.uint8)
        least = np.full(rgb.shape[:2], np.inf)
        reach = np.ones((EDGE_REACH, EDGE_REACH), np.uint8)
        for colour in _subject_colours(rgb, self._lossy):
            difference = np.linalg.norm(rgb - _rgb(colour), axis=2)
            closer = difference < least
            if colour not in (BLACK, WHITE):
                cores = cv2.erode((difference <= NOISE).astype(np.uint8), np.ones((3, 3), np.uint8))
                closer &= cv2.dilate(cores if cores.any() else (difference == 0).astype(np.uint8), reach) > 0
            least[closer] = difference[closer]
            if (difference <= NOISE).any():
                numbers[closer] = self._number(self._as_before(colour))
        return numbers

    def _as_before(self, colour: int) -> int:
        """JPEG shifts a colour a little from frame to frame."""
        similar = (known for known in self._numbers if np.abs(_rgb(known) - _rgb(colour)).max() <= NOISE)
        return next(similar, colour) if self._lossy else colour

    def _number(self, key: int) -> int:
        """A grey keeps its level, as it does in frames without white. Anything else gets the first free number."""
        if key not in self._numbers:
            wanted = [key // GREY_STEP] if key % GREY_STEP == 0 and key != WHITE else []
            free = (number for number in (*wanted, *range(MAX_NUMBER + 1)) if number not in self._numbers.values())
            if (number := next(free, None)) is None:
                raise InputError(f"The masks hold over {MAX_NUMBER} subjects. Paint each subject in one flat colour.")
            self._numbers[key] = number
        return self._numbers[key]
