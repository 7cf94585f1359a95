"""BEDLAM's camera CSV: Unreal's axes in cm, yaw, pitch and roll in degrees, and a lens in mm."""

import re

import numpy as np

from ...errors import InputError
from ...geometry import poses
from .axes import from_unreal
from .reading import Reading, centred, shot_from
from .rows import check_count, numbered_lines, split_cells, to_numbers
from .source import CameraFile, natural_order

NAMES = ("x", "y", "z", "yaw", "pitch", "roll", "focal_length", "sensor_width", "sensor_height")
FPS = 30.0


def _as_names(header: str) -> str:
    return re.sub(r"(focal|sensor)[ -]?(?=[lwh])", r"\1_", header.lower())


def matches(source: CameraFile) -> bool:
    return not source.json and {"yaw", "focal_length"} <= set(re.findall(r"\w+", _as_names(source.text[:2000])))


def _table(source: CameraFile) -> tuple[list[str], list[tuple[str, list[str]]]]:
    """The header's words, and each later row's place and cells."""
    lines = numbered_lines(source.text, source.name)
    header = next((words for _, line in lines if "yaw" in (words := split_cells(_as_names(line)))), [])
    if missing := [name for name in NAMES if name not in header]:
        raise InputError(f"{source.name} has no column {', '.join(missing)}. BEDLAM needs: {', '.join(NAMES)}.")
    body = list(lines)
    check_count(len(body), source.name)
    rows = [(f"{source.name}, line {number}", split_cells(line)) for number, line in body]
    for place, cells in rows:
        if len(cells) != len(header):
            raise InputError(f"{place} has {len(cells)} values for {len(header)} columns. Correct or remove that line.")
        if "name" in header and not re.search("[0-9]", name := cells[header.index("name")]):
            raise InputError(f"{place}: the name {name[:40]!r} has no frame number. Correct or remove that line.")
    return header, rows


def read(source: CameraFile) -> Reading:
    header, rows = _table(source)
    if "name" in header:
        rows.sort(key=lambda row: natural_order(row[1][header.index("name")]))
    values = np.array([to_numbers([cells[header.index(name)] for name in NAMES], place) for place, cells in rows])
    if (bad := (values[:, 6:] <= 0).any(axis=1)).any():
        raise InputError(f"{rows[bad.argmax()][0]}: the focal length and the sensor's sides must be above 0 mm.")
    cameras = poses.pose(poses.from_pan_tilt_roll(values[:, 3:6]), from_unreal(values[:, :3]) / 100)
    focal, aspect = values[:, 6] / values[:, 8], values[0, 7] / values[0, 8]
    intrinsics = centred(source, focal, focal, (aspect, 1))
    return Reading(shot_from(source, cameras, intrinsics), up="-y", metric=True, fps=FPS)
