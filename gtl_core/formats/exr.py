"""One-channel OpenEXR pictures of floats."""

from fractions import Fraction
from pathlib import Path

import av
import numpy as np

from ..errors import InputError, decoding
from .extras import require
from .pixels import check_pixel_count

SIGNATURE = b"\x76\x2f\x31\x01"
MAX_VALUES = 250_000_000  # in all channels, since the library reads them together


def _depth_channels(names: list[str], path: Path) -> list[str]:
    """A renderer's depth pass, such as Z or ViewLayer.Depth.Z; else the only channel; else the colours and alpha."""
    passes = [name for name in names if "depth" in name.lower() and not name.endswith(".A")]
    if "Z" in names or passes or len(names) == 1:
        return ["Z"] if "Z" in names else (passes or names)[-1:]
    for colors in ("Y", "RGB"):
        if set(colors) <= set(names):
            return [*colors, "A"] if "A" in names else [*colors]
    raise InputError(f"{path.name} has the channels {names[:12]}. Save the depth alone, or name its channel Z.")


def read_exr_depth(path: Path) -> np.ndarray:
    """(H, W, C) over the display window. Pixels that the file leaves out are 0."""
    require("OpenEXR")
    import OpenEXR

    with decoding(path.name, "Export it again."):
        headers = [part.header for part in OpenEXR.File(str(path), header_only=True).parts]
        _check_sizes(headers, path)
        if any(header.get("type") in (OpenEXR.deepscanline, OpenEXR.deeptile) for header in headers):
            raise InputError(f"{path.name} is a deep EXR, with many depths in a pixel. Flatten it, or export a Z pass.")
        parts = OpenEXR.File(str(path), separate_channels=True).parts
        if sum(bool(part.channels) for part in parts) < len(headers):  # the library only prints a warning
            raise InputError(f"{path.name} is cut short or damaged. Copy or export it again.")
        part_of = {name: part for part in parts for name in part.channels}
        names = _depth_channels(list(part_of), path)
        stored = np.dstack([part_of[name].channels[name].pixels for name in names]).astype(np.float32)
        return _in_display_window(stored, part_of[names[0]].header)


def _window_size(window: tuple[np.ndarray, np.ndarray]) -> tuple[int, int]:
    (left, top), (right, bottom) = window
    return int(right) - int(left) + 1, int(bottom) - int(top) + 1


def _check_sizes(headers: list[dict], path: Path) -> None:
    values = 0
    for header in headers:
        check_pixel_count(path.name, *_window_size(header["displayWindow"]))
        width, height = _window_size(header["dataWindow"])
        check_pixel_count(path.name, width, height)
        values += width * height * len(header["channels"])
    if values > MAX_VALUES:
        raise InputError(f"{path.name} holds {values:,} values, and the limit is {MAX_VALUES:,}. Save the depth alone.")


def _in_display_window(stored: np.ndarray, header: dict) -> np.ndarray:
    """The stored pixels may be a crop of the picture, or reach beyond it (overscan)."""
    width, height = _window_size(header["displayWindow"])
    left, top = header["dataWindow"][0].astype(int) - header["displayWindow"][0]
    picture = np.zeros((height, width, stored.shape[2]), np.float32)
    inside = stored[max(-top, 0) : max(height - top, 0), max(-left, 0) : max(width - left, 0)]
    picture[max(top, 0) :, max(left, 0) :][: inside.shape[0], : inside.shape[1]] = inside
    return picture


def encode_exr(values: np.ndarray) -> bytes:
    """(H, W) as 32-bit floats in the channel Y. FFmpeg writes it, so that no extra library is needed."""
    encoder = av.CodecContext.create("exr", "w")
    assert isinstance(encoder, av.VideoCodecContext)
    encoder.height, encoder.width = values.shape
    encoder.pix_fmt = "grayf32le"
    encoder.time_base = Fraction(1)
    encoder.options = {"compression": "zip16", "format": "float"}
    frame = av.VideoFrame.from_ndarray(np.ascontiguousarray(values, np.float32), "grayf32le")
    return b"".join(bytes(packet) for packet in [*encoder.encode(frame), *encoder.encode(None)])
