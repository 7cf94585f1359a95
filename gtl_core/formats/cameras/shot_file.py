"""Our own shot file, so that it can be cut, retimed and converted like any other."""

import json

from ...shot.file import FORMAT, parse_shot
from .source import Source
from .take import Take, note_crop


def matches(source: Source) -> bool:
    return source.json.get("format") == FORMAT


def read(source: Source) -> Take:
    shot = parse_shot(json.dumps(source.json), source.name).bake()
    size = (source.options.width or shot.width, source.options.height or shot.height)
    note_crop(source, shot.size, size)
    return Take(shot if size == shot.size else shot.resized(*size), up="-y", metric=True, fps=shot.fps)
