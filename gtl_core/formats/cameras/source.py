"""A camera file being read: its content, its neighbours, the person's options and the notes taken so far."""

import json
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PureWindowsPath
from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator

from ... import limits
from ...errors import InputError
from ...files import read_text
from ...notes import Note
from ...shot.model import DEFAULT_HEIGHT, DEFAULT_WIDTH
from .options import CameraOptions
from .rows import Rows, parse_rows

HEAD_BYTES = 4096
MOST_NAMES_SHOWN = 12
JSON_START = re.compile(r"""^[ \t]*(\{\s*(["'/}]|\Z)|\[\s*[\[{])""", re.MULTILINE)


def natural_order(name: str) -> list[tuple[str, int, str]]:
    """A sort key under which frame2 comes before Frame10."""
    runs = re.findall(r"([^0-9]*)0*([0-9]*)", name.casefold())
    return [(text, len(digits), digits) for text, digits in runs]


def listed(names: Sequence[str]) -> str:
    return ", ".join(names[:MOST_NAMES_SHOWN]) + (", …" if len(names) > MOST_NAMES_SHOWN else "")


def index_of(wanted: str | int, names: Sequence[str]) -> int | None:
    """Of a name, failing that of one in another letter case, and failing that of a number counted from 1."""
    word = str(wanted).strip()
    for keys in (names, [name.casefold() for name in names], [str(number + 1) for number in range(len(names))]):
        for spelling in (word, word.casefold()):
            if spelling in keys:
                return keys.index(spelling)
    return None


class Foreign(BaseModel):
    """Another tool's JSON object: finite, with keys in any letter case and unknown ones ignored."""

    model_config = ConfigDict(allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _lower_keys(cls, data: Any) -> Any:
        return {key.strip().lower(): value for key, value in data.items()} if isinstance(data, dict) else data


@dataclass
class CameraFile:
    path: Path
    options: CameraOptions
    notes: list[Note] = field(default_factory=list)
    parts: list[Path] = field(default_factory=list)  # the other files that it refers to
    shape: tuple[float, float] | None = None  # of the photo to be filmed, else of the file's picture once that is known

    @property
    def name(self) -> str:
        return self.path.name or str(self.path)

    @property
    def size(self) -> tuple[int, int]:
        """The shot's. A side that was not asked for is even, and follows `shape`."""
        width, height = self.options.width, self.options.height
        if self.shape is None:
            return width or DEFAULT_WIDTH, height or DEFAULT_HEIGHT
        across, down = self.shape
        scale = width / across if width else height / down if height else DEFAULT_HEIGHT / min(self.shape)
        sides = [2 * round(max(1, min(limits.MAX_SIDE / 2, side * scale / 2))) for side in self.shape]
        return width or sides[0], height or sides[1]

    @cached_property
    def head(self) -> bytes:
        limits.check_file(self.path)
        with self.path.open("rb") as file:
            return file.read(HEAD_BYTES)

    @cached_property
    def data(self) -> bytes:
        limits.check_file(self.path)
        return self.path.read_bytes()

    @property
    def is_binary(self) -> bool:
        return b"\0\0" in self.head

    @cached_property
    def text(self) -> str:
        if self.is_binary:
            raise InputError(f"{self.name} is a binary file of a kind this pack does not read. Export it as a .glb.")
        return read_text(self.path)

    @cached_property
    def _json_value(self) -> Any:
        """None if the file is of another kind."""
        if not (start := JSON_START.search(self.text[:HEAD_BYTES])):
            return None
        title = self.text[: start.start()]  # blanked, so that errors keep their line numbers
        return parse_json("\n" * title.count("\n") + self.text[start.start() :].rstrip("`\n "), self.name)

    @property
    def json(self) -> dict[str, Any]:
        """The file's JSON object; empty if the file is of another kind."""
        return self._json_value if isinstance(self._json_value, dict) else {}

    @property
    def json_list(self) -> list[Any]:
        """The file's JSON list; empty if the file is of another kind."""
        return self._json_value if isinstance(self._json_value, list) else []

    @property
    def first_item_keys(self) -> set[str]:
        """Of the first object in the file's JSON list, in lower case."""
        first = self.json_list[0] if self.json_list else None
        return {key.strip().lower() for key in first} if isinstance(first, dict) else set()

    @cached_property
    def rows(self) -> Rows:
        return parse_rows("" if self._json_value else self.text, self.name)

    def note(self, sentence: str) -> None:
        self.add(Note(sentence))

    def add(self, note: Note) -> None:
        if note not in self.notes:
            self.notes.append(note)

    def neighbour(self, name: str) -> Path:
        """Where a file that this one refers to lies. It is never outside this one's folder, even by a link."""
        folder = (self.path if self.path.is_dir() else self.path.parent).resolve()
        parts = PureWindowsPath(name)  # knows both slashes, drives and network shares, on any system
        if not (parts.anchor or ".." in parts.parts or ":" in name or not name.isprintable()):
            path = Path(os.path.realpath(folder.joinpath(*parts.parts)))  # `resolve` raises on a loop of links
            if path.is_relative_to(folder):
                self.parts.append(path)
                return path
        raise InputError(
            f"{self.name} refers to {name[:200]!r}, which is outside its own folder and is not opened. "
            "Put that file beside it and refer to it by name alone."
        )

    def pick_camera(self, names: Sequence[str], default: int = 0) -> int:
        """The index of the camera that the person asked for, by name or by number."""
        if self.options.camera is None:
            if len(names) > 1:
                self.note(f"Took the camera {names[default]}, of {listed(names)}. Set camera for another.")
            return default
        wanted = str(self.options.camera).strip()
        if (index := index_of(wanted, names)) is not None:
            return index
        raise InputError(
            f"{self.name} has no camera {wanted!r}. Choose one of {listed(names)}, or a number from 1 to {len(names)}."
        )


def parse_json(text: str | bytes, name: str) -> Any:
    limits.check_json(text if isinstance(text, str) else text.decode(errors="replace"), name)
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{name}, line {error.lineno}, column {error.colno}: the JSON is cut short or broken ({error.msg}). "
            "Correct it, or export the file again."
        ) from None
    except (RecursionError, ValueError):
        raise InputError(f"{name} holds JSON that is garbled or nested too deep. Export it again.") from None
