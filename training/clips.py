"""A data set is a folder of clips, and a clip is a folder:

video.mp4, shot.json    required
caption.txt             the prompt
depth.npz               "depth": (T, h, w) metres at any resolution; 0 or NaN unknown
masks.npz               "masks": (T, H, W) uint8; k + 1 where the shot's subject k shows, 0 elsewhere
clip.json               the format's version, whether the shot is in metres, and how far its camera is trusted
"""

import os
import shutil
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
from pydantic import Field

from gtl_core import InputError, Shot, load_shot, save_shot
from gtl_core.errors import decoding, validating
from gtl_core.files import read_text
from gtl_core.formats.video import read_video, write_video
from gtl_core.perception.cameras.confidence import MIN_CONFIDENCE
from gtl_core.records import Record

from .rejections import is_rejected

VIDEO, SHOT, CAPTION, INFO = "video.mp4", "shot.json", "caption.txt", "clip.json"


class ClipInfo(Record):
    format: Literal["gtl-clip"] = "gtl-clip"
    version: Literal[1, 2] = 2
    metric: bool = True  # false if the camera's travel is in unknown units
    source: str = ""  # what made the labels
    notes: tuple[str, ...] = ()
    # Version 2 added the rest.
    confidence: float | None = Field(default=None, ge=0, le=1)  # that a solved camera is right; None if not judged
    warnings: tuple[str, ...] = ()  # those of the notes that call for a look
    summary: str = ""  # of the shot, in a line


@dataclass(frozen=True)
class Clip:
    folder: Path

    def shot(self) -> Shot:
        return load_shot(self.folder / SHOT)

    def video(self) -> np.ndarray:
        return read_video(self.folder / VIDEO)

    def caption(self) -> str:
        path = self.folder / CAPTION
        return " ".join(read_text(path).split()) if path.exists() else ""

    def info(self) -> ClipInfo:
        path = self.folder / INFO
        with validating(INFO):
            stored = ClipInfo.model_validate_json(read_text(path)) if path.exists() else ClipInfo()
        return stored.model_copy(update={"version": 2})

    def is_doubtful(self) -> bool:
        confidence = self.info().confidence
        return confidence is not None and confidence < MIN_CONFIDENCE

    def is_rejected(self) -> bool:
        return is_rejected(self.folder)

    def array(self, name: Literal["depth", "masks"]) -> np.ndarray | None:
        path = self.folder / f"{name}.npz"
        if not path.exists():
            return None
        with decoding(path.name, f'Write it again, with an array named "{name}".'), np.load(path) as arrays:
            return arrays[name]


def find_clips(folder: Path) -> list[Clip]:
    """At any depth, in order of path. Folders whose name begins with a dot are unfinished."""
    found = []
    for parent, inner, files in os.walk(folder):
        inner[:] = [name for name in inner if not name.startswith(".")]
        if VIDEO in files or SHOT in files:
            found.append(Path(parent))
    clips = [Clip(path) for path in sorted(found)]
    if not clips:
        raise InputError(
            f"There are no clips in {folder}. Each needs a folder with {VIDEO} and {SHOT}: "
            "make them with `gtl synth`, `gtl label` or `gtl import`."
        )
    return clips


def write_clip(
    folder: Path, video: Iterable[np.ndarray], shot: Shot, info: ClipInfo, caption: str = "", **arrays: np.ndarray
) -> Clip:
    """The folder appears whole or not at all. `arrays` are `depth` and `masks`."""
    if folder.exists():
        raise InputError(f"{folder} exists already. Remove it, or write to another folder.")
    partial = folder.with_name(f".{folder.name}.partial")
    shutil.rmtree(partial, ignore_errors=True)
    try:
        write_video(video, partial / VIDEO, shot.fps)
        save_shot(shot, partial / SHOT)
        (partial / INFO).write_text(info.model_dump_json(indent=2) + "\n", encoding="utf-8")
        if caption:
            (partial / CAPTION).write_text(caption + "\n", encoding="utf-8")
        for name, array in arrays.items():
            np.savez_compressed(partial / f"{name}.npz", **{name: array})  # type: ignore[arg-type]
        partial.rename(folder)
    finally:
        shutil.rmtree(partial, ignore_errors=True)
    return Clip(folder)
