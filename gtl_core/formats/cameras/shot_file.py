"""Our own shot file, so that it can be cut, retimed and converted like any other."""

import json
from dataclasses import replace

from ...shot import optics
from ...shot.chain import warnings_of
from ...shot.file import FORMAT, parse_shot
from ...shot.model import Shot
from .reading import Reading, note_crop
from .source import CameraFile


def matches(source: CameraFile) -> bool:
    return source.json.get("format") == FORMAT


def _on_sensor(shot: Shot, source: CameraFile) -> Shot:
    """The same framing and f-stop on the sensor that was asked for."""
    asked = source.options.sensor_width
    if asked is None or asked == shot.sensor_width:
        return shot
    source.note(f"Put the shot on a {asked:g} mm sensor in place of its {shot.sensor_width:.4g} mm one.")
    moved = replace(shot, sensor_width=asked)
    if shot.focus_distance is None or not shot.has_bokeh:
        return moved
    return optics.with_focus(moved, shot.focus_distance, optics.f_stops(shot))


def read(source: CameraFile) -> Reading:
    shot = parse_shot(json.dumps(source.json), source.name).bake()
    for warning in warnings_of(shot):
        source.add(warning)
    size = (source.options.width or shot.width, source.options.height or shot.height)
    note_crop(source, shot.size, size)
    fitted = shot if size == shot.size else shot.resized(*size)
    return Reading(_on_sensor(fitted, source), up="-y", metric=True, fps=shot.fps)
