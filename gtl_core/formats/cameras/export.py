"""Writing a shot's camera for other tools, so that a generated clip can be composited with it."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from ...errors import InputError
from ...files import replacing
from ...notes import Note, WarningNote
from ...shot.model import Shot
from . import chan
from .gltf.tree import POINTER
from .table import CHAN, GLB, SCRIPT, WRITERS, Writer

VISIBLE_SHIFT = 0.05  # px


def losses(shot: Shot, writer: Writer) -> dict[str, str]:
    """The parts of the shot that the format cannot hold, in words, by their names in `Writer.keeps`."""
    intrinsics = shot.intrinsics
    shift = np.abs(intrinsics[:, :2, 2] - np.divide(shot.size, 2)).max()
    squeeze = np.abs(intrinsics[:, 0, 0] / intrinsics[:, 1, 1] - 1).max()
    parts = (
        ("boxes", bool(shot.objects), "the boxes"),
        ("focus", shot.focus_distance is not None, "the focus"),
        ("shift", shift > VISIBLE_SHIFT, f"a lens centre {shift:.1f} px off the picture's"),
        ("pixels", squeeze * shot.width / 2 > VISIBLE_SHIFT, f"pixels that are {squeeze:.2%} off square"),
    )
    return {name: words for name, is_used, words in parts if is_used and name not in writer.keeps}


def import_notes(shot: Shot, writer: Writer) -> Iterator[Note]:
    """What someone who opens the file must know."""
    for words in losses(shot, writer).values():
        yield WarningNote(f"This format does not hold {words}.", "format")
    if writer is GLB and shot.has_zoom:
        yield Note(f"The zoom needs an importer that knows {POINTER}; Blender 3.4 does not. USD has it too.")
    if writer is SCRIPT and shot.objects:
        yield Note("Each subject is a null layer at its box's centre, without the box's size or absences.")


def _writer_for(path: Path, format: str | None) -> Writer:
    for writer in WRITERS.values():
        if writer.name == format.lower() if format else path.suffix.lower() in writer.suffixes:
            return writer
    choices = ", ".join(f"{name} ({', '.join(writer.suffixes)})" for name, writer in WRITERS.items())
    raise InputError(f"A camera cannot be written as {format or path.name!r}. Choose one of: {choices}.")


def write_camera(shot: Shot, path: Path, format: str | None = None, rotation_order: str | None = None) -> list[Note]:
    writer = _writer_for(path, format)
    order = chan.export_order(path, rotation_order) if writer is CHAN else ""
    content = writer.encode(shot, order or path.suffix.lower())
    with replacing(path) as partial:
        partial.write_bytes(content)
    settings = f"{shot.width}x{shot.height} at {shot.fps:g} fps" + (f", rotation order {order}" if order else "")
    if rotation_order and not order:
        settings += ", in a format that needs no rotation order"
    return [Note(f"Wrote {path.name}: {shot.frames} frames for {settings}."), *import_notes(shot, writer)]
