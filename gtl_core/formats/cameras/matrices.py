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


def _from_rows(source: CameraFile) -> np.ndarray:
    rows = source.rows
    if _is_blocks(rows.values):
        return from_matrices(rows.values.reshape(-1, 4, 4), lambda at: rows.place(4 * at), source)
    rows.require([12, 13, 16, 17], LAYOUT)
    entries = rows.values[:, 1:] if _is_numbered(source) else rows.values
    return from_matrices(entries.reshape(len(entries), -1, 4), rows.place, source)


def _is_numbered(source: CameraFile) -> bool:
    return source.rows.columns in (13, 17)


def read(source: CameraFile) -> Reading:
    cameras = _from_json(source) if source.json_list else _from_rows(source)
    if not _is_numbered(source):
        return Reading(shot_from(source, cameras, None), up=None, metric=False)
    stamps = source.rows.values[:, 0]
    order = in_time_order(source, stamps)
    return Reading(shot_from(source, cameras[order], None), up=None, metric=False, stamps=stamps[order])
