"""The text that After Effects puts on the clipboard when keyframes are copied."""

import re
from dataclasses import dataclass, field

import numpy as np

from ....errors import InputError
from ..rows import NUMBER, check_count, is_comment, numbered_lines, split_cells, to_numbers
from ..source import CameraFile

START = re.compile(r"After\W+Effects\W.{0,20}Keyframe\W+Data", re.IGNORECASE)
END = "end of keyframe data"
SETTINGS = (
    "units per second",
    "source width",
    "source height",
    "source pixel aspect ratio",
    "comp pixel aspect ratio",
)
GROUPS = ("transform", "camera options")
# The properties that are read, and how many values each has.
WIDTHS = {
    "position": 3,
    "point of interest": 3,
    "orientation": 3,
    **dict.fromkeys(("x position", "y position", "z position", "x rotation", "y rotation", "z rotation"), 1),
    **dict.fromkeys(("zoom", "focus distance", "aperture", "depth of field"), 1),
}
SYNONYMS = {"rotation": "z rotation", "anchor point": "point of interest"}


@dataclass
class Keys:
    """One property. A value without a frame holds throughout."""

    name: str
    frames: list[float] = field(default_factory=list)
    values: list[list[float]] = field(default_factory=list)

    def add(self, numbers: list[float], place: str) -> None:
        width = WIDTHS[self.name]
        is_constant = bool(self.values) and not self.frames
        if len(numbers) == width and not self.values:
            self.values.append(numbers)
        elif len(numbers) != width + 1 or is_constant:
            raise InputError(
                f"{place}: {self.name} needs a frame and {width} values in each row. "
                "Copy the keyframes of a camera or a 3D layer again."
            )
        elif self.frames and numbers[0] <= self.frames[-1]:
            raise InputError(f"{place}: the frame numbers of {self.name} do not rise. Give each frame one line.")
        else:
            self.frames.append(numbers[0])
            self.values.append(numbers[1:])

    @property
    def times(self) -> np.ndarray:
        return np.array(self.frames or [0.0])


@dataclass
class Keyframes:
    settings: dict[str, float] = field(default_factory=dict)
    properties: dict[str, Keys] = field(default_factory=dict)


class _Parser:
    def __init__(self, source: CameraFile) -> None:
        self.source = source
        self.result = Keyframes()
        self._keys: Keys | None = None  # of the property whose rows follow, if it is one that is read
        self._in_expression = False

    def take(self, cells: list[str], place: str) -> None:
        words = " ".join(cells).lower()
        if "expression data" in words:
            self._in_expression = not words.startswith("end")
            if self._keys:
                raise InputError(
                    f"{place}: {self._keys.name} is driven by an expression, which only After Effects can evaluate. "
                    "Use Convert Expression to Keyframes, remove the expression, and copy again."
                )
        elif self._in_expression:
            return
        elif NUMBER.fullmatch(cells[0]) or (len(cells) > 1 and NUMBER.fullmatch(cells[1]) and self._keys):
            if self._keys:
                self._keys.add(to_numbers(cells, place), place)
        elif setting := next((name for name in SETTINGS if words.startswith(name)), None):
            self._set(setting, cells[len(setting.split()) :], place)
        elif cells[0].lower() == "frame":
            self._check_columns(words, place)
        else:
            self._start_property(words, place)

    def _set(self, setting: str, cells: list[str], place: str) -> None:
        numbers = to_numbers(cells[:1], place)
        if not (numbers and 0 < numbers[0] < 1e6):
            raise InputError(f"{place}: {setting} needs a number above 0. Copy the keyframes again.")
        self.result.settings[setting] = numbers[0]

    def _check_columns(self, words: str, place: str) -> None:
        if self._keys and WIDTHS[self._keys.name] == 3 and "y pixels" in words and "z pixels" not in words:
            raise InputError(f"{place}: this {self._keys.name} is two-dimensional. Copy a camera or a 3D layer.")

    def _start_property(self, words: str, place: str) -> None:
        group = next((group for group in GROUPS if words.startswith(group)), "")
        name = words.removeprefix(group).strip()
        name = SYNONYMS.get(name, name)
        self._keys = Keys(name) if name in WIDTHS else None
        if self._keys is None:
            self.source.note(f"Left out {words[:60]!r}, which is not the English name of a property that is read.")
        elif self.result.properties.setdefault(name, self._keys) is not self._keys:
            raise InputError(f"{place}: {name} came before. Copy the keyframes of one layer only.")


def _cells(line: str) -> list[str]:
    """In a line of words, a comma is a separator unless it lies between digits."""
    is_row = re.match(r"\W*\d", line)
    return split_cells(line if is_row else re.sub(r"(?<!\d),|,(?!\d)", " ", line))


def parse_keyframes(source: CameraFile) -> Keyframes:
    lines = numbered_lines(source.text, source.name)
    if not any(START.search(line[:200]) for _, line in lines):  # this also passes over any title
        raise InputError(f"{source.name} does not start as After Effects' keyframe data does. Paste all of the text.")
    rows = [(number, cells) for number, line in lines if not is_comment(line) and (cells := _cells(line))]
    end = next((at for at, (_, cells) in enumerate(rows) if " ".join(cells).lower().startswith(END)), None)
    if end is None:
        raise InputError(f"{source.name} is cut short. Paste the text down to End of Keyframe Data.")
    parser = _Parser(source)
    for number, cells in rows[:end]:
        parser.take(cells, f"{source.name}, line {number}")
    result = parser.result
    result.properties = {name: keys for name, keys in result.properties.items() if keys.values}
    for keys in result.properties.values():
        check_count(len(keys.values), source.name)
    return result
