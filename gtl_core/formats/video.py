"""Video files, a frame at a time."""

import os
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import chain
from pathlib import Path

import av
import numpy as np

from ..errors import InputError
from ..files import replacing
from .video_decoder import decode

# FFmpeg's numbers. Untagged, players guess each of these, and differently.
BT601_MATRIX = 6  # the one that FFmpeg's RGB conversion uses
BT709_PRIMARIES = 1
SRGB_TRANSFER = 13


def check_video_name(path: str | os.PathLike[str]) -> None:
    if Path(path).suffix.lower() != ".mp4":
        raise InputError(f"Videos are written as MP4, but the name is {Path(path).name}. End it in .mp4.")


def write_video(frames: Iterable[np.ndarray], path: str | os.PathLike[str], fps: float, lossless: bool = False) -> None:
    """H.264 in MP4. `lossless` keeps every RGB value, which suits data but not browsers."""
    check_video_name(path)
    remaining = iter(frames)
    first = next(remaining)
    height, width = first.shape[:2]
    rate = Fraction(fps).limit_denominator(1001)
    with replacing(Path(path)) as partial, av.open(str(partial), "w") as container:
        # With its macroblock tree, x264 on AVX-512 encodes the same frames differently each time.
        options = {"crf": "0" if lossless else "14", "mbtree": "0", "preset": "veryfast"}
        stream = container.add_stream("libx264rgb" if lossless else "libx264", rate, options)
        assert isinstance(stream, av.VideoStream)
        codec = stream.codec_context
        codec.thread_type = "AUTO"  # whole frames, so that the next is drawn meanwhile
        codec.width, codec.height = width, height
        codec.pix_fmt = "rgb24" if lossless else "yuv444p" if width % 2 or height % 2 else "yuv420p"
        codec.color_primaries, codec.color_trc = BT709_PRIMARIES, SRGB_TRANSFER
        if not lossless:
            codec.colorspace = BT601_MATRIX
        for frame in chain([first], remaining):
            container.mux(stream.encode(av.VideoFrame.from_ndarray(np.ascontiguousarray(frame), "rgb24")))
        container.mux(stream.encode())


def video_frames(path: str | os.PathLike[str]) -> Iterator[np.ndarray]:
    """(H, W, 3) uint8 RGB, as a player shows them."""
    return (moment.picture() for moment in decode(Path(path)))


def read_video(path: str | os.PathLike[str]) -> np.ndarray:
    frames = list(video_frames(path))
    if not frames:
        raise InputError(f"{path} holds no frames. Encode it again.")
    return np.stack(frames)
