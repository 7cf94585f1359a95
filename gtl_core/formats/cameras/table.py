"""The formats, in the order in which a file is tried against them."""

from collections.abc import Callable
from typing import NamedTuple

from ...errors import InputError
from . import bedlam, chan, colmap, gltf, multicam, nerfstudio, realestate, shot_file, tum
from .source import Source
from .take import Take


class Format(NamedTuple):
    title: str
    matches: Callable[[Source], bool]
    read: Callable[[Source], Take]


FORMATS = {
    "colmap": Format("COLMAP", colmap.matches, colmap.read),
    "gltf": Format("glTF", gltf.matches, gltf.read),
    "shot": Format("a shot file", shot_file.matches, shot_file.read),
    "multicam": Format("MultiCamVideo", multicam.matches, multicam.read),
    "nerfstudio": Format("nerfstudio", nerfstudio.matches, nerfstudio.read),
    "bedlam": Format("BEDLAM", bedlam.matches, bedlam.read),
    "realestate10k": Format("RealEstate10K", realestate.matches, realestate.read),
    "chan": Format(".chan", chan.matches, chan.read),
    "tum": Format("TUM", tum.matches, tum.read),
}


def format_of(source: Source) -> Format:
    if (asked := source.options.format) is not None:
        if asked not in FORMATS:
            raise InputError(f"There is no camera format {asked!r}. Choose one of: {', '.join(FORMATS)}.")
        return FORMATS[asked]
    for format in FORMATS.values():
        if format.matches(source):
            return format
    raise InputError(_why_unknown(source))


def _why_unknown(source: Source) -> str:
    rows = source.rows
    if rows.columns in (7, 8):
        return (
            f"{rows.place(0)}: this table of {rows.columns} columns is ambiguous. A .chan file has {chan.LAYOUT}, "
            f"with whole frame numbers; TUM has {' '.join(tum.NAMES)}, with a quaternion of length 1. "
            "Correct the columns, or set format."
        )
    if rows.columns:
        return (
            f"{rows.place(0)} has {rows.columns} numbers, which fits no camera format: it may be cut short. "
            f"Give {realestate.COLUMNS} (RealEstate10K), 8 (TUM), or 7 or 8 (.chan)."
        )
    titles = ", ".join(format.title for format in FORMATS.values())
    return f"{source.name} {'holds no camera that can be read' if source.head else 'is empty'}. Give one of: {titles}."
