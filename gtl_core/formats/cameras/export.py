"""Writing a shot's camera for other tools, so that a generated clip can be composited with it."""

import os
from collections.abc import Collection, Iterator
from pathlib import Path

import numpy as np

from ...errors import InputError
from ...files import replacing
from ...notes import Note, WarningNote
from ...shot.model import Shot
from . import chan
from .gltf.tree import POINTER
from .table import CHAN, GLB, SCRIPT, WRITERS, Request, Writer

VISIBLE_SHIFT = 0.05  # px
FEATURES = ("boxes", "focus", "shift", "pixels", "zoom")


def losses(shot: Shot, writer: Writer, features: Collection[str] = FEATURES) -> Iterator[Note]:
    """A warning for each of these parts of the shot that the format cannot hold."""
    intrinsics = shot.intrinsics
    shift = np.abs(intrinsics[:, :2, 2] - np.divide(shot.size, 2)).max()
    squeeze = np.abs(intrinsics[:, 0, 0] / intrinsics[:, 1, 1] - 1).max()
    for feature, is_used, what in (
        ("boxes", bool(shot.objects), "the boxes"),
        ("focus", shot.focus_distance is not None, "the focus"),
        ("shift", shift > VISIBLE_SHIFT, f"a lens centre {shift:.1f} px off the picture's"),
        ("pixels", squeeze * shot.width / 2 > VISIBLE_SHIFT, f"pixels that are {squeeze:.2%} off square"),
    ):
        if is_used and feature in features and feature not in writer.keeps:
            yield WarningNote(f"This format does not hold {what}.")
    if writer is GLB and shot.has_zoom and "zoom" in features:
        yield WarningNote(f"The zoom needs an importer that knows {POINTER}; Blender 3.4 does not. USD has it too.")
    if writer is SCRIPT and shot.objects and "boxes" in features:
        yield WarningNote("Each subject is a null layer at its box's centre, without the box's size or absences.")


def _writer_for(path: Path, format: str | None) -> Writer:
    for writer in WRITERS.values():
        if writer.name == format.lower() if format else path.suffix.lower() in writer.suffixes:
            return writer
    choices = ", ".join(f"{name} ({', '.join(writer.suffixes)})" for name, writer in WRITERS.items())
    raise InputError(f"A camera cannot be written as {format or path.name!r}. Choose one of: {choices}.")


def save_camera(
    shot: Shot, path: str | os.PathLike[str], *, format: str | None = None, rotation_order: str | None = None
) -> list[Note]:
    """Write in `format`, or as the suffix says. Returns sentences on what to set when importing, and what was lost."""
    path = Path(path)
    writer = _writer_for(path, format)
    order = chan.export_order(path, rotation_order) if writer is CHAN else ""
    content = writer.encode(shot, Request(path.suffix.lower(), order))
    with replacing(path) as partial:
        partial.write_bytes(content)
    settings = f"{shot.width}x{shot.height} at {shot.fps:g} fps" + (f", rotation order {order}" if order else "")
    notes = [Note(f"Wrote {path.name}: {shot.frames} frames for {settings}."), *losses(shot, writer)]
    if rotation_order and not order:
        notes.append(WarningNote(f"The rotation order {rotation_order} was not used: only a .chan file has one."))
    return notes
