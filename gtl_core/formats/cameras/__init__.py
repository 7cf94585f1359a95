"""Cameras from and for other tools. A format is one file here and one line in `table.py`."""

import os
from pathlib import Path
from typing import Any

import numpy as np

from ...errors import InputError, validating
from ...shot.model import DEFAULT_HEIGHT, DEFAULT_WIDTH, Shot
from .conform import conform
from .export import save_camera
from .options import CameraOptions
from .source import Source
from .summary import describe
from .table import format_of

__all__ = ["CameraOptions", "describe", "load_camera", "read_camera", "save_camera"]


def read_camera(
    path: str | os.PathLike[str],
    *,
    width: int | None = DEFAULT_WIDTH,
    height: int | None = DEFAULT_HEIGHT,
    frames: int | None = None,
    rotation_order: str | None = None,
    **more: Any,
) -> tuple[Shot, list[str]]:
    """The shot in a camera file or COLMAP folder, and sentences on what was assumed. `CameraOptions` lists `more`."""
    with validating("An option for the camera file"):
        options = CameraOptions(width=width, height=height, frames=frames, rotation_order=rotation_order, **more)
    try:
        source = Source(Path(path), options)
        with np.errstate(all="ignore"):  # absurd numbers end as infinities, which a Shot refuses
            format = format_of(source)
            take = format.read(source)
            shot = conform(take, source)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}. Check the path and its permissions.") from None
    return shot, [f"Read {source.name} as {format.title}; poses: {take.shot.frames}.", *source.notes]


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
