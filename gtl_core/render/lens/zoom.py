"""Zoom as the paper's model knows it: a centre crop, scaled back up (A.5)."""

from collections.abc import Iterable, Iterator

import cv2
import numpy as np
from numpy.typing import ArrayLike

from ...errors import InputError
from ...limits import check_video_fits
from ..video import check_video


def zoom_crop_frames(video: Iterable[np.ndarray], factors: ArrayLike, frames: int) -> Iterator[np.ndarray]:
    """Frames may be of any type and channel count that OpenCV warps."""
    zooms = np.asarray(factors, dtype=float)
    if zooms.shape not in ((), (frames,)):
        raise InputError(f"There are {zooms.size} zoom factors for {frames} frames. Give one, or one for each frame.")
    if not np.all(np.isfinite(zooms) & (zooms >= 1 - 1e-9)):
        raise InputError(f"A zoom factor is {zooms.min():g}. A crop can only magnify: give finite factors from 1 up.")
    for frame, zoom in zip(video, np.broadcast_to(zooms, frames), strict=True):
        height, width = frame.shape[:2]
        matrix = cv2.getRotationMatrix2D(((width - 1) / 2, (height - 1) / 2), 0, zoom)
        yield cv2.warpAffine(frame, matrix, (width, height), flags=cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def zoom_crop(video: np.ndarray, factors: ArrayLike) -> np.ndarray:
    """Magnify each frame about its centre by its factor (1 or more), keeping the size."""
    check_video(video)
    check_video_fits(video.shape[2], video.shape[1], len(video))
    return np.fromiter(zoom_crop_frames(video, factors, len(video)), np.dtype((np.uint8, video.shape[1:])), len(video))
