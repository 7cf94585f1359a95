"""Sizes past which input is refused, before any memory is taken for it."""

from pathlib import Path

from . import memory
from .errors import InputError

MAX_FRAMES = 100_000
MAX_SIDE = 8192  # px
MAX_COORDINATE = 1e9  # m; admits map coordinates, and keeps squares finite
MAX_DISTANCE = 100_000.0  # m, of one move or target
MAX_CROP = 100
MAX_SUBJECTS = 64
MAX_KEYS = 2_000  # in one track
MAX_MOVES = 256
MAX_FILE_BYTES = 256 * 2**20  # shot and camera files
MAX_JSON_OBJECTS = 1_000_000
MAX_JSON_VALUES = 4_000_000  # outside a baked shot, whose frames are counted once it is read


def check_size(width: int, height: int, frames: int) -> None:
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise InputError(f"The picture is {width}x{height}. Give a width and height from 1 to {MAX_SIDE} pixels.")
    if not 1 <= frames <= MAX_FRAMES:
        raise InputError(f"The shot has {frames} frames. Give it from 1 to {MAX_FRAMES:,}.")


def check_video_fits(width: int, height: int, frames: int, bytes_per_pixel: int = 3) -> None:
    """`bytes_per_pixel` counts all that the caller will hold of each frame. Python's video takes 3."""
    memory.check_fits(
        int(width) * int(height) * int(frames) * bytes_per_pixel,
        f"{frames} frames of {width}x{height}",
        "Use fewer or smaller frames, or `gtl render`, which streams.",
    )


def check_file(path: Path) -> None:
    if not path.is_file():
        raise InputError(f"There is no file at {path}. Check the path.")
    if (size := path.stat().st_size) > MAX_FILE_BYTES:
        raise InputError(
            f"{path.name} is {size / 2**20:.0f} MB, and the limit is {MAX_FILE_BYTES // 2**20} MB. "
            "Export the camera and subjects alone."
        )


def check_json(text: str, name: str) -> None:
    """Counted in the text, since a parser takes about a hundred bytes for each of the smallest values."""
    is_baked = '"baked"' in text[:200]
    if text.count("{") > MAX_JSON_OBJECTS or (not is_baked and text.count(",") > MAX_JSON_VALUES):
        raise InputError(
            f"{name} holds millions of entries. Give at most {MAX_KEYS:,} keys in a track, and {MAX_FRAMES:,} frames."
        )
