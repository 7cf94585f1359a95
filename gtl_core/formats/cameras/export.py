"""Writing a shot's camera for other tools, so that a generated clip can be composited with it."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...errors import InputError
from ...files import replacing
from ...shot.file import shot_json
from ...shot.model import Shot
from . import chan, realestate
from .gltf import write
from .gltf.scene import POINTER

VISIBLE_SHIFT = 0.05  # px


class Writer(NamedTuple):
    suffix: str
    encode: Callable[[Shot, str], bytes]  # of a shot and a rotation order
    keeps: tuple[str, ...]


WRITERS = {
    "glb": Writer(".glb", lambda shot, _: write.encode(shot), ("boxes",)),
    "chan": Writer(".chan", chan.encode, ()),
    "realestate10k": Writer(".txt", lambda shot, _: realestate.encode(shot), ("shift",)),
    "shot": Writer(".json", lambda shot, _: shot_json(shot).encode(), ("boxes", "shift", "focus", "pixels")),
}


def _losses(shot: Shot, keeps: tuple[str, ...]) -> Iterator[str]:
    intrinsics = shot.intrinsics
    shift = np.abs(intrinsics[:, :2, 2] - np.divide(shot.size, 2)).max()
    squeeze = np.abs(intrinsics[:, 0, 0] / intrinsics[:, 1, 1] - 1).max()
    for feature, is_used, what in (
        ("boxes", bool(shot.objects), "the boxes"),
        ("focus", shot.focus_distance is not None, "the focus"),
        ("shift", shift > VISIBLE_SHIFT, f"a lens centre {shift:.1f} px off the picture's"),
        ("pixels", squeeze * shot.width / 2 > VISIBLE_SHIFT, f"pixels that are {squeeze:.2%} off square"),
    ):
        if is_used and feature not in keeps:
            yield f"This format does not hold {what}."


def save_camera(
    shot: Shot, path: str | os.PathLike[str], *, format: str | None = None, rotation_order: str | None = None
) -> list[str]:
    """Write in `format`, or as the suffix says. Returns sentences on what to set when importing, and what was lost."""
    path = Path(path)
    name = format or next((name for name, writer in WRITERS.items() if writer.suffix == path.suffix.lower()), None)
    if name is None or (writer := WRITERS.get(name.lower())) is None:
        choices = ", ".join(f"{name} ({writer.suffix})" for name, writer in WRITERS.items())
        raise InputError(f"A camera cannot be written as {format or path.name!r}. Choose one of: {choices}.")
    is_chan = writer is WRITERS["chan"]
    order = chan.export_order(path, rotation_order) if is_chan else ""
    with replacing(path) as partial:
        partial.write_bytes(writer.encode(shot, order))
    settings = f"{shot.width}x{shot.height} at {shot.fps:g} fps" + (f", rotation order {order}" if is_chan else "")
    notes = [f"Wrote {path.name}: {shot.frames} frames for {settings}.", *_losses(shot, writer.keeps)]
    if writer is WRITERS["glb"] and shot.zoom.max() > 1 + 1e-6:
        notes.append(f"The zoom needs an importer that knows {POINTER}; Blender 3.4 does not. A .chan file has it too.")
    return notes
