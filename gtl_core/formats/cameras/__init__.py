"""Cameras from and for other tools. A format is one file here and one line in `table.py`."""

import os
from pathlib import Path
from typing import Any

import numpy as np

from ...errors import InputError, validating
from ...notes import Note, WarningNote
from ...shot.model import DEFAULT_HEIGHT, DEFAULT_WIDTH, Shot
from .conform import conform
from .export import write_camera
from .options import CameraOptions
from .source import CameraFile
from .table import FORMAT_OPTIONS, format_of


def camera_file(path: str | os.PathLike[str], shape: tuple[int, int] | None = None, **options: Any) -> CameraFile:
    """`shape` is that of the photo which the camera will film. The shot takes it unless a size is asked for."""
    with validating("An option for the camera file"):
        return CameraFile(Path(path), CameraOptions(**options), shape=shape)


def read_file(source: CameraFile) -> tuple[Shot, list[Note]]:
    """The shot, and notes on what was assumed. Afterwards `source.parts` holds the other files that were read."""
    try:
        with np.errstate(all="ignore"):  # absurd numbers end as infinities, which a Shot refuses
            format = format_of(source)
            reading = format.read(source)
            shot = conform(reading, source)
    except OSError as error:
        raise InputError(
            f"{source.path} cannot be read: {error.strerror}. Check the path and its permissions."
        ) from None
    for option in FORMAT_OPTIONS:
        if getattr(source.options, option) is not None and option not in format.options:
            source.add(WarningNote(f"The option {option} was not used: {format.title} leaves no such choice.", option))
    return shot, [Note(f"Read {source.name} as {format.title}; poses: {reading.shot.frames}."), *source.notes]


def read_camera(path: str | os.PathLike[str], **options: Any) -> tuple[Shot, list[str]]:
    """As `load_camera`, with sentences on what was assumed."""
    shot, notes = read_file(camera_file(path, **{"width": DEFAULT_WIDTH, "height": DEFAULT_HEIGHT, **options}))
    return shot, [note.text for note in notes]


def load_camera(path: str | os.PathLike[str], **options: Any) -> Shot:
    """The shot in a camera file or COLMAP folder, at 832x480 unless asked. `CameraOptions` lists the options."""
    return read_camera(path, **options)[0]


def save_camera(
    shot: Shot, path: str | os.PathLike[str], *, format: str | None = None, rotation_order: str | None = None
) -> list[str]:
    """Write in `format`, or as the suffix says. Returns sentences on what to set when importing, and what was lost."""
    return [note.text for note in write_camera(shot, Path(path), format, rotation_order)]
