"""COLMAP's images.bin and cameras.bin: little-endian, with a count first and no signature."""

import math
import struct
from typing import Any

from .... import limits
from ....errors import InputError
from ..source import CameraFile
from .records import ColmapCamera, Image, find_model, make_camera

IMAGE = "I7dI"  # id, pose, camera id; then a name that ends in a zero byte, and the points
POINT_BYTES = 24


class _Cursor:
    def __init__(self, source: CameraFile) -> None:
        self.name, self.data, self.at = source.name, source.data, 0

    def skip(self, count: int) -> None:
        self.at += count
        if self.at > len(self.data):
            raise InputError(f"{self.name} is cut short, at byte {len(self.data)}. Copy or export it again.")

    def numbers(self, layout: str) -> tuple[Any, ...]:
        start = self.at
        self.skip(struct.calcsize(f"<{layout}"))
        return struct.unpack_from(f"<{layout}", self.data, start)

    def word(self) -> str:
        start, end = self.at, self.data.find(b"\0", self.at)
        self.skip((len(self.data) if end < 0 else end) + 1 - start)
        return self.data[start:end].decode(errors="replace")

    def records(self) -> range:
        (count,) = self.numbers("Q")
        if count > limits.MAX_FRAMES:
            raise InputError(f"{self.name} claims {count:,} entries. Give a model of at most {limits.MAX_FRAMES:,}.")
        return range(count)


def looks_like_images(head: bytes) -> bool:
    if len(head) < struct.calcsize(f"<Q{IMAGE}"):
        return False
    count, _, *pose = struct.unpack_from(f"<Q{IMAGE}", head)
    return 0 < count < 2**32 and abs(math.hypot(*pose[:4]) - 1) < 1e-3


def read_images(source: CameraFile) -> list[Image]:
    cursor, images = _Cursor(source), []
    for _ in cursor.records():
        _, *pose, camera = cursor.numbers(IMAGE)
        name = cursor.word()
        cursor.skip(cursor.numbers("Q")[0] * POINT_BYTES)
        images.append(Image(name, camera, tuple(pose), f"{source.name}, image {name[:200]!r}"))
    return images


def read_cameras(source: CameraFile) -> dict[int, ColmapCamera]:
    cursor, cameras = _Cursor(source), {}
    for _ in cursor.records():
        number, model_id, *size = cursor.numbers("IiQQ")
        place = f"{source.name}, camera {number}"
        model = find_model(model_id, place)
        cameras[number] = make_camera(model, [*map(float, size), *cursor.numbers(f"{model.parameters}d")], place)
    return cameras
