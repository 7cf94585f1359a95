"""Cameras from and for other tools. A format is one file here and one line in `table.py`."""

import os
from pathlib import Path
from typing import Any

import numpy as np

from ...errors import InputError, validating
from ...notes import Note
from ...shot.model import DEFAULT_HEIGHT, DEFAULT_WIDTH, Shot
from .conform import conform
from .export import save_camera
from .options import CameraOptions
from .source import CameraFile
from .summary import describe
from .table import FORMAT_OPTIONS, format_of

__all__ = ["CameraOptions", "describe", "load_camera", "read_camera", "save_camera"]


def camera_file(path: str | os.PathLike[str], **options: Any) -> CameraFile:
    with validating("An option for the camera file"):
        return CameraFile(Path(path), CameraOptions(**options))


def read_file(source: CameraFile) -> tuple[Shot, list[Note]]:
    """As `read_camera`. Afterwards `source.parts` holds the other files that were read with it."""
    try:
        with np.errstate(all="ignore"):  # absurd numbers end as infinities, which a Shot refuses
            format = format_of(source)
            take = format.read(source)
            shot = conform(take, source)
    except OSError as error:
        raise InputError(
            f"{source.path} cannot be read: {error.strerror}. Check the path and its permissions."
        ) from None
    for option in FORMAT_OPTIONS:
        if getattr(source.options, option) is not None and option not in format.options:
            source.warn(f"The option {option} was not used: {format.title} leaves no such choice.")
    return shot, [Note(f"Read {source.name} as {format.title}; poses: {take.shot.frames}."), *source.notes]


def read_camera(
    path: str | os.PathLike[str],
    *,
    width: int | None = DEFAULT_WIDTH,
    height: int | None = DEFAULT_HEIGHT,
    frames: int | None = None,
    rotation_order: str | None = None,
    **more: Any,
) -> tuple[Shot, list[Note]]:
    """The shot in a camera file or COLMAP folder, and sentences on what was assumed. `CameraOptions` lists `more`."""
    return read_file(
        camera_file(path, width=width, height=height, frames=frames, rotation_order=rotation_order, **more)
    )


def load_camera(
    path: str | os.PathLike[str],
    *,
    width: int | None = DEFAULT_WIDTH,
    height: int | None = DEFAULT_HEIGHT,
    frames: int | None = None,
    rotation_order: str | None = None,
    **more: Any,
) -> Shot:
    """As `read_camera`, without the notes."""
    return read_camera(path, width=width, height=height, frames=frames, rotation_order=rotation_order, **more)[0]
