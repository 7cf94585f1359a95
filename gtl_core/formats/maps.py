"""A video's depth or masks, read a clip at a time: one (T, h, w) array in a file, or a file for each frame."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..errors import InputError, decoding
from ..scene.depth import check_distances, distances
from .arrays import open_array
from .depth import depth_values, read_depth, read_map_array
from .masks import MaskNumbering, read_mask_picture
from .pixels import check_pixel_count

NOT_METRES = "Save depth in metres as floats, or in millimetres with 16 bits."


def _mask_picture(path: Path) -> np.ndarray:
    return read_map_array(path, "masks") if path.suffix.lower() in (".npy", ".npz") else read_mask_picture(path)


@dataclass(frozen=True)
class Maps:
    kind: str  # "depth" or "masks"
    files: Sequence[Path]
    stacked: bool  # whether there is one file, with all the frames

    def read(self, numbers: Sequence[int]) -> Iterator[np.ndarray]:
        """Depth as metres; masks as 0 for the background and a number for each subject."""
        if self.kind == "depth":
            check_distances(self.stored_depths(numbers), self.files[0].name, NOT_METRES)
            return (distances(values, white) for values, white in self.stored_depths(numbers))
        lossy = any(path.suffix.lower() in (".jpg", ".jpeg") for path in self.files[:1])
        masks = self._from_array(numbers) if self.stacked else map(_mask_picture, self._files(numbers))
        return map(MaskNumbering(lossy), masks)

    def stored_depths(self, numbers: Sequence[int]) -> Iterator[tuple[np.ndarray, float | None]]:
        """As `read_depth` gives them."""
        if self.stacked:
            return (depth_values(values[..., None], self.files[0].name) for values in self._from_array(numbers))
        return map(read_depth, self._files(numbers))

    def _files(self, numbers: Sequence[int]) -> list[Path]:
        self._check_count(len(self.files), numbers)
        return [self.files[number] for number in numbers]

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
