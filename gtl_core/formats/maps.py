"""A video's depth or masks, read a clip at a time: one (T, h, w) array in a file, or a file for each frame."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..errors import InputError, decoding
from .arrays import open_array
from .depth import read_depth, read_map_array
from .masks import MaskNumbering, read_mask_picture
from .pixels import check_pixel_count

MILLIMETRE_WHITE = 65535  # sensors store it, like 0, where they measured nothing


def _depth_picture(path: Path) -> np.ndarray:
    values, white = read_depth(path)
    if white == 255:
        raise InputError(
            f"{path.name} has 8 bits, which cannot hold metres. Save depth as 16-bit millimetres or as floats."
        )
    return values if white is None else values.astype(np.uint16)


def _mask_picture(path: Path) -> np.ndarray:
    return read_map_array(path, "masks") if path.suffix.lower() in (".npy", ".npz") else read_mask_picture(path)


def _in_metres(values: np.ndarray) -> np.ndarray:
    return values if values.dtype.kind == "f" else np.where(values == MILLIMETRE_WHITE, 0, values) / 1000


@dataclass(frozen=True)
class Maps:
    kind: str  # "depth" or "masks"
    files: Sequence[Path]
    stacked: bool  # whether there is one file, with all the frames

    def read(self, numbers: Sequence[int]) -> Iterator[np.ndarray]:
        """Depth as metres; masks as 0 for the background and a number for each subject."""
        lossy = any(path.suffix.lower() in (".jpg", ".jpeg") for path in self.files[:1])
        finish = _in_metres if self.kind == "depth" else MaskNumbering(lossy)
        if self.stacked:
            return map(finish, self._from_array(numbers))
        self._check_count(len(self.files), numbers)
        return (finish((_depth_picture if self.kind == "depth" else _mask_picture)(self.files[n])) for n in numbers)

    def _check_count(self, count: int, numbers: Sequence[int]) -> None:
        if max(numbers) >= count:
            raise InputError(
                f"There are {count} maps of {self.kind}, but the video goes on to frame {max(numbers)}. "
                "Give one for each frame."
            )

    def _from_array(self, numbers: Sequence[int]) -> Iterator[np.ndarray]:
        path = self.files[0]
        with decoding(path.name, f'Save one array, or name it "{self.kind}".'), open_array(path, self.kind) as array:
            shape = array.shape
            if len(shape) < 3 or shape[3:] not in ((), (1,)) or array.fortran_order:
                raise InputError(
                    f"{path.name} holds {array.dtype} of shape {shape}. "
                    "Give numbers, (frames, height, width), in C order."
                )
            check_pixel_count(path.name, shape[2], shape[1])
            self._check_count(shape[0], numbers)
            for number in numbers:
                yield array.item(number).reshape(shape[1:3])
