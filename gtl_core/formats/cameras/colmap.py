"""A COLMAP model, as text or binary: world-to-camera in OpenCV axes. Its folder or any of its files will do.

The binary files are little-endian, with a count first and no signature.
"""

import math
import re
import struct
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ... import limits
from ...errors import InputError
from ...geometry import lens, poses
from .axes import from_quaternions
from .reading import AS_PINHOLE, Reading, cropped, frames_from_names, shot_from
from .rows import check_count, count_numbers, is_comment, numbered_lines, split_cells, to_numbers
from .source import HEAD_BYTES, CameraFile, natural_order

IMAGE = "I7dI"  # id, pose, camera id; then a name that ends in a zero byte, and the points
POINT_BYTES = 24

LONGEST_IMAGE_LINE = 1000  # characters; a longer line is a list of points
LAYOUT = "IMAGE_ID QW QX QY QZ TX TY TZ CAMERA_ID NAME"

MODEL_FOLDERS = (".", "sparse/0", "sparse", "0", "colmap/sparse/0")
SUFFIXES = (".bin", ".txt")  # COLMAP itself prefers the binary files
COMPANIONS = ("cameras", "points3d", "rigs", "frames")
# In the order of their ids in binary files: how many focal lengths each model has, and how many parameters in all.
# The focal lengths come first, then the principal point, then the distortion.
MODELS = {
    "SIMPLE_PINHOLE": (1, 3),
    "PINHOLE": (2, 4),
    "SIMPLE_RADIAL": (1, 4),
    "RADIAL": (1, 5),
    "OPENCV": (2, 8),
    "OPENCV_FISHEYE": (2, 8),
    "FULL_OPENCV": (2, 12),
    "FOV": (2, 5),
    "SIMPLE_RADIAL_FISHEYE": (1, 4),
    "RADIAL_FISHEYE": (1, 5),
    "THIN_PRISM_FISHEYE": (2, 12),
    "RAD_TAN_THIN_PRISM_FISHEYE": (2, 16),
    "SIMPLE_DIVISION": (1, 4),
    "DIVISION": (2, 5),
    "SIMPLE_FISHEYE": (1, 3),
    "FISHEYE": (2, 4),
    "EUCM": (2, 6),
}


class Image(NamedTuple):
    name: str
    camera: int
    pose: tuple[float, ...]  # world-to-camera: qw qx qy qz tx ty tz
    place: str


class ColmapCamera(NamedTuple):
    size: tuple[float, float]
    intrinsics: np.ndarray
    distorts: bool


def _find_model(key: str | int, place: str) -> str:
    for number, model in enumerate(MODELS):
        if key in (number, model):
            return model
    raise InputError(f"{place}: the camera model {key!r} is not one this pack reads. Undistort it to PINHOLE.")


def _make_camera(model: str, numbers: list[float], place: str) -> ColmapCamera:
    """`numbers` are the width, the height and the model's parameters."""
    focal_lengths, count = MODELS[model]
    if len(numbers) != 2 + count:
        raise InputError(
            f"{place} has {len(numbers)} numbers after {model}, which needs a width, a height and "
            f"{count} parameters. Correct the line, or export the model again."
        )
    width, height, *parameters = numbers
    focal, (cx, cy, *distortion) = parameters[:focal_lengths], parameters[focal_lengths:]
    if not (np.isfinite(numbers).all() and min(width, height, *focal) > 0):
        raise InputError(f"{place}: the size and the focal length must be finite and above 0.")
    return ColmapCamera((width, height), lens.pinhole(focal[0], focal[-1], cx, cy), any(distortion) or "FISH" in model)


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


def _starts_as_images_bin(head: bytes) -> bool:
    if len(head) < struct.calcsize(f"<Q{IMAGE}"):
        return False
    count, _, *pose = struct.unpack_from(f"<Q{IMAGE}", head)
    return 0 < count < 2**32 and abs(math.hypot(*pose[:4]) - 1) < 1e-3


def _binary_images(source: CameraFile) -> list[Image]:
    cursor, images = _Cursor(source), []
    for _ in cursor.records():
        _, *pose, camera = cursor.numbers(IMAGE)
        name = cursor.word()
        cursor.skip(cursor.numbers("Q")[0] * POINT_BYTES)
        images.append(Image(name, camera, tuple(pose), f"{source.name}, image {name[:200]!r}"))
    return images


def _binary_cameras(source: CameraFile) -> dict[int, ColmapCamera]:
    cursor, cameras = _Cursor(source), {}
    for _ in cursor.records():
        number, model_id, *size = cursor.numbers("IiQQ")
        place = f"{source.name}, camera {number}"
        model = _find_model(model_id, place)
        cameras[number] = _make_camera(model, [*map(float, size), *cursor.numbers(f"{MODELS[model][1]}d")], place)
    return cameras


def _is_image(cells: list[str]) -> bool:
    """Told from a list of points by content, since editors drop the empty lists that keep lines in pairs."""
    return len(cells) > 9 and count_numbers(cells[:9]) == 9 and (len(cells) == 10 or not count_numbers(cells[9:10]))


def _starts_as_images_txt(text: str) -> bool:
    if re.search(r"#\s*(Image list with two|Camera list with one|3D point list with one)", text, re.IGNORECASE):
        return True
    rows = (cells for line in text.splitlines()[:-1] or [text] if count_numbers(cells := split_cells(line)) > 3)
    cells = next(rows, [])
    return _is_image(cells) and count_numbers(cells[9:]) < len(cells[9:]) < 5


def _content(source: CameraFile) -> Iterator[tuple[str, str]]:
    """The place and text of each line that is neither a comment nor a title."""
    started = False
    for number, line in numbered_lines(source.text, source.name):
        if not is_comment(line) and (started := started or count_numbers(split_cells(line)) > 3):
            yield f"{source.name}, line {number}", line


def _text_images(source: CameraFile) -> list[Image]:
    images, points_may_follow = [], False
    for place, line in _content(source):
        cells = split_cells(line) if len(line) <= LONGEST_IMAGE_LINE else []
        if _is_image(cells):
            _, *pose, camera = to_numbers(cells[:9], place)
            images.append(Image(" ".join(cells[9:]), int(camera), tuple(pose), place))
        elif not points_may_follow or len(cells) % 3 or count_numbers(cells) < len(cells):
            raise InputError(f"{place} is cut short or damaged. It needs {LAYOUT}, or that image's points in threes.")
        points_may_follow = _is_image(cells)
    _check_complete(source, len(images))
    return images


def _check_complete(source: CameraFile, found: int) -> None:
    stated = re.search(r"Number of images: ([0-9]{1,9})", source.text[:2000], re.IGNORECASE)
    if stated and found < int(stated[1]):
        raise InputError(
            f"{source.name} says it has {stated[1]} images, but holds {found}: it is cut short at line "
            f"{len(source.text.splitlines())}. Copy it again or, if images were removed on purpose, correct that count."
        )


def _text_cameras(source: CameraFile) -> dict[int, ColmapCamera]:
    cameras = {}
    for place, line in _content(source):
        cells = split_cells(line)
        model = _find_model("".join(cells[1:2]).upper(), place)
        number, *numbers = to_numbers([cells[0], *cells[2:]], place)
        cameras[int(number)] = _make_camera(model, numbers, place)
    return cameras


def matches(source: CameraFile) -> bool:
    if source.path.is_dir():
        return True
    if source.is_binary:
        return _starts_as_images_bin(source.head) or source.path.stem.lower() in ("images", *COMPANIONS)
    return not (source.json or source.json_list) and _starts_as_images_txt(source.text[:HEAD_BYTES])


def _find(source: CameraFile, folders: Sequence[str], stem: str) -> CameraFile | None:
    """One of the model's files, in any letter case, and in the same form as `source` if there are both."""
    for folder in folders:
        directory = source.neighbour(folder)
        names = {path.name.lower(): path.name for path in directory.iterdir()} if directory.is_dir() else {}
        for suffix in sorted(SUFFIXES, key=lambda suffix: suffix != source.path.suffix.lower()):
            if name := names.get(stem + suffix):
                return replace(source, path=source.neighbour(f"{folder}/{name}"))
    return None


def _images_file(source: CameraFile) -> CameraFile:
    is_folder = source.path.is_dir()
    if not is_folder and source.path.stem.lower() not in COMPANIONS:
        return source
    if found := _find(source, MODEL_FOLDERS if is_folder else ["."], "images"):
        return found
    raise InputError(
        f"There is no COLMAP images.bin or images.txt {'in' if is_folder else 'beside'} {source.name}. "
        "Give a camera file, or a folder that holds COLMAP's images and cameras files."
    )


def _chosen(images: list[Image], source: CameraFile) -> list[Image]:
    """COLMAP often gives each image a camera of its own, so all are kept unless one id is asked for."""
    wanted = source.options.camera
    chosen = [image for image in images if wanted is None or str(image.camera) == str(wanted).strip()]
    if not chosen:
        raise InputError(f"No image in {source.name} has the camera id {wanted!r}. Give one that has, or unset camera.")
    return sorted(chosen, key=lambda image: natural_order(image.name))


def _intrinsics(images: list[Image], source: CameraFile) -> np.ndarray | None:
    if (file := _find(source, ["."], "cameras")) is None:
        source.note(f"There is no cameras.txt or cameras.bin beside {source.name}. Put it there to get the lens.")
        return None
    cameras = _binary_cameras(file) if file.is_binary else _text_cameras(file)
    if lost := next((image for image in images if image.camera not in cameras), None):
        raise InputError(f"{lost.place} uses camera {lost.camera}, which {file.name} lacks. Use one model's files.")
    used = {number: cameras[number] for number in sorted({image.camera for image in images})}
    if len(used) > 1:
        source.note(f"The images come from {len(used)} cameras, so the lens varies. Set camera to an id to keep one.")
    if any(camera.distorts for camera in used.values()):
        source.note(AS_PINHOLE)
    fitted = {number: cropped(source, camera.intrinsics, camera.size) for number, camera in used.items()}
    return np.array([fitted[image.camera] for image in images])


def read(given: CameraFile) -> Reading:
    source = _images_file(given)
    images = _binary_images(source) if source.is_binary else _text_images(source)
    check_count(len(images), source.name)
    images = _chosen(images, source)
    source.note(f"Ordered the images by name, from {images[0].name} to {images[-1].name}.")
    values = np.array([image.pose for image in images])
    rotations = from_quaternions(values[:, (1, 2, 3, 0)], lambda row: images[row].place).transpose(0, 2, 1)
    cameras = poses.pose(rotations, -poses.rotate(rotations, values[:, 4:]))
    shot = shot_from(source, cameras, _intrinsics(images, source))
    stamps = frames_from_names([image.name for image in images])
    return Reading(shot, up=None, metric=False, stamps=stamps, stamps_are_frames=True)
