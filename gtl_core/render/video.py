"""Videos held whole in memory."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from ..errors import InputError
from ..shot.model import Shot

# Passes on some number of frames as they are drawn, and shows how far that has come.
Progress = Callable[[Iterable[Any], int], Iterable[Any]]


def unwatched(frames: Iterable[Any], count: int) -> Iterable[Any]:
    return frames


def collect(frames: Iterable[np.ndarray], shot: Shot) -> np.ndarray:
    shot.check_fits_in_memory()
    return np.fromiter(frames, np.dtype((np.uint8, (shot.height, shot.width, 3))), shot.frames)


def check_video(video: np.ndarray) -> None:
    if video.ndim != 4 or video.shape[-1] != 3 or video.dtype != np.uint8:
        raise InputError(
            f"The video is a {video.dtype} array of shape {video.shape}. Give uint8 RGB, (frames, height, width, 3)."
        )


def to_uint8(values: np.ndarray) -> np.ndarray:
    """Floats from 0 to 255, rounded."""
    return (values + 0.5).astype(np.uint8)
