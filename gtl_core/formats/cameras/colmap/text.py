"""COLMAP's images.txt and cameras.txt."""

import re
from collections.abc import Iterator

from ....errors import InputError
from ..rows import count_numbers, is_comment, numbered_lines, split_cells, to_numbers
from ..source import CameraFile
from .records import ColmapCamera, Image, find_model, make_camera

LONGEST_IMAGE_LINE = 1000  # characters; a longer line is a list of points
LAYOUT = "IMAGE_ID QW QX QY QZ TX TY TZ CAMERA_ID NAME"


def is_image(cells: list[str]) -> bool:
    """Told from a list of points by content, since editors drop the empty lists that keep lines in pairs."""
    return len(cells) > 9 and count_numbers(cells[:9]) == 9 and (len(cells) == 10 or not count_numbers(cells[9:10]))


def looks_like_images(text: str) -> bool:
    if re.search(r"#\s*(Image list with two|Camera list with one|3D point list with one)", text, re.IGNORECASE):
        return True
    rows = (cells for line in text.splitlines()[:-1] or [text] if count_numbers(cells := split_cells(line)) > 3)
    cells = next(rows, [])
    return is_image(cells) and count_numbers(cells[9:]) < len(cells[9:]) < 5


def _content(source: CameraFile) -> Iterator[tuple[str, str]]:
    """The place and text of each line that is neither a comment nor a title."""
    started = False
    for number, line in numbered_lines(source.text, source.name):
        if not is_comment(line) and (started := started or count_numbers(split_cells(line)) > 3):
            yield f"{source.name}, line {number}", line


def read_images(source: CameraFile) -> list[Image]:
    images, points_may_follow = [], False
    for place, line in _content(source):
        cells = split_cells(line) if len(line) <= LONGEST_IMAGE_LINE else []
        if is_image(cells):
            _, *pose, camera = to_numbers(cells[:9], place)
            images.append(Image(" ".join(cells[9:]), int(camera), tuple(pose), place))
        elif not points_may_follow or len(cells) % 3 or count_numbers(cells) < len(cells):
            raise InputError(f"{place} is cut short or damaged. It needs {LAYOUT}, or that image's points in threes.")
        points_may_follow = is_image(cells)
    _check_complete(source, len(images))
    return images


def _check_complete(source: CameraFile, found: int) -> None:
    stated = re.search(r"Number of images: ([0-9]{1,9})", source.text[:2000], re.IGNORECASE)
    if stated and found < int(stated[1]):
        raise InputError(
            f"{source.name} says it has {stated[1]} images, but holds {found}: it is cut short at line "
            f"{len(source.text.splitlines())}. Copy it again or, if images were removed on purpose, correct that count."
        )


def read_cameras(source: CameraFile) -> dict[int, ColmapCamera]:
    cameras = {}
    for place, line in _content(source):
        cells = split_cells(line)
        model = find_model("".join(cells[1:2]).upper(), place)
        number, *numbers = to_numbers([cells[0], *cells[2:]], place)
        cameras[int(number)] = make_camera(model, numbers, place)
    return cameras
