"""The formats, in the order in which a file is tried against them."""

from collections.abc import Callable
from typing import NamedTuple

from ...errors import InputError
from . import realestate, shot_file
from .source import Source
from .take import Take


class Format(NamedTuple):
    title: str
    matches: Callable[[Source], bool]
    read: Callable[[Source], Take]


FORMATS = {
    "shot": Format("a shot file", shot_file.matches, shot_file.read),
    "realestate10k": Format("RealEstate10K", realestate.matches, realestate.read),
}


def format_of(source: Source) -> Format:
    for format in FORMATS.values():
        if format.matches(source):
            return format
    raise InputError(f"{source.name} is in no known camera format. Give one of: {', '.join(FORMATS)}.")
