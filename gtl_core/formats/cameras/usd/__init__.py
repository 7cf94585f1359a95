"""USD in and out, through the optional usd-core. Only this file may be imported without it."""

import re

from ....errors import left_out
from ....shot.model import Shot
from ...extras import require
from ..reading import Reading
from ..source import CameraFile

SIGNATURE = re.compile(rb"\W*#usda|PXR-USDC")
SUFFIXES = (".usda", ".usd", ".usdc", ".usdz")


def matches(source: CameraFile) -> bool:
    return bool(SIGNATURE.match(source.head)) or source.path.suffix.lower() in SUFFIXES


def read(source: CameraFile) -> Reading:
    with left_out("Reading USD", "export the camera as glTF"):
        from ..child import ask_child  # noqa: F401  # before the person is sent to install a library
    require("pxr")
    from .camera import read_stage

    return read_stage(source)


def encode(shot: Shot, suffix: str) -> bytes:
    require("pxr")
    from .write import stage_bytes, stage_of

    return stage_bytes(stage_of(shot), binary=suffix in (".usd", ".usdc"))
