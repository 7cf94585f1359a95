"""Bare pose matrices as text: KITTI's 3x4 a row, a 4x4 a row, blocks of four rows, or nested JSON lists."""

import numpy as np

from ...errors import InputError
from .axes import from_matrices
from .reading import Reading, in_time_order, shot_from
from .rows import check_count
from .source import CameraFile

LAYOUT = "a 3x4 or 4x4 matrix a row, as 12 or 16 numbers, which a frame number may precede"
LAST_ROW = (0, 0, 0, 1)


def _is_blocks(values: np.ndarray) -> bool:
    return values.shape[1] == 4 and len(values) % 4 == 0 and np.allclose(values[3::4], LAST_ROW, atol=1e-3)


def matches(source: CameraFile) -> bool:
    if source.json_list:
        return isinstance(source.json_list[0], list)
    values = source.rows.values
    if source.rows.columns == 17:  # EuRoC has as many
        return np.allclose(values[:, -4:], LAST_ROW, atol=1e-3)
    return source.rows.columns in (12, 13, 16) or _is_blocks(values)


def _from_json(source: CameraFile) -> np.ndarray:
    try:
        values = np.array(source.json_list, float)
    except (TypeError, ValueError, OverflowError):
        values = np.empty(0)
    if values.shape[1:] not in ((3, 4), (4, 4), (12,), (16,)):
        raise InputError(f"{source.name} is not a list of 3x4 or 4x4 matrices. Give each three or four rows of four.")
    check_count(len(values), source.name)
    return from_matrices(values.reshape(len(values), -1, 4), lambda at: f"{source.name}, matrix {at}", source)


def read(source: CameraFile) -> Reading:
    rows, stamps = source.rows, None
    if source.json_list:
        cameras = _from_json(source)
    elif _is_blocks(rows.values):
        cameras = from_matrices(rows.values.reshape(-1, 4, 4), lambda at: rows.place(4 * at), source)
    else:
        rows.require([12, 13, 16, 17], LAYOUT)
        numbered = rows.columns % 4
        cameras = from_matrices(rows.values[:, numbered:].reshape(len(rows.values), -1, 4), rows.place, source)
        if numbered:
            order = in_time_order(source, rows.values[:, 0])
            cameras, stamps = cameras[order], rows.values[order, 0]
    return Reading(shot_from(source, cameras, None), up=None, metric=False, stamps=stamps)
