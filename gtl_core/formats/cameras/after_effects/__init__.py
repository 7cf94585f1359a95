"""After Effects' keyframe text, as it is copied to the clipboard. Its axes are ours, in pixels from the corner."""

import re
from dataclasses import dataclass, field

import numpy as np
from scipy.spatial.transform import Rotation

from ....errors import InputError
from ....geometry import poses
from ....shot.model import Shot
from ..reading import Reading, centred, frames_between, shot_from, with_focus, with_opening
from ..rows import NUMBER, check_count, is_comment, numbered_lines, split_cells, to_numbers
from ..source import HEAD_BYTES, CameraFile

PIXELS_PER_METRE = 100.0
ROTATION_ORDER = "XYZ"  # in SciPy's terms: the matrix is Rx Ry Rz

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

NULL_SIZE = 100  # px; a null layer's own size, which says nothing of its composition's


def origin(size: tuple[float, float]) -> np.ndarray:
    """Where the world's origin lies in a composition of this size: at its centre."""
    return np.array([size[0] / 2, size[1] / 2, 0])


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


class Keyframes:
    """The text's settings, and those of its properties that are read."""

    def __init__(self, source: CameraFile) -> None:
        self.source = source
        self.settings: dict[str, float] = {}
        self.properties: dict[str, Keys] = {}
        self._keys: Keys | None = None  # of the property whose rows follow, if it is one that is read
        self._in_expression = False
        for number, cells in _rows(source):
            self._take(cells, f"{source.name}, line {number}")
        self.properties = {name: keys for name, keys in self.properties.items() if keys.values}
        for keys in self.properties.values():
            check_count(len(keys.values), source.name)

    def _take(self, cells: list[str], place: str) -> None:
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
        self.settings[setting] = numbers[0]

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
        elif self.properties.setdefault(name, self._keys) is not self._keys:
            raise InputError(f"{place}: {name} came before. Copy the keyframes of one layer only.")


def _cells(line: str) -> list[str]:
    """In a line of words, a comma is a separator unless it lies between digits."""
    is_row = re.match(r"\W*\d", line)
    return split_cells(line if is_row else re.sub(r"(?<!\d),|,(?!\d)", " ", line))


def _rows(source: CameraFile) -> list[tuple[int, list[str]]]:
    lines = numbered_lines(source.text, source.name)
    if not any(START.search(line[:200]) for _, line in lines):  # this also passes over any title
        raise InputError(f"{source.name} does not start as After Effects' keyframe data does. Paste all of the text.")
    rows = [(number, cells) for number, line in lines if not is_comment(line) and (cells := _cells(line))]
    end = next((at for at, (_, cells) in enumerate(rows) if " ".join(cells).lower().startswith(END)), None)
    if end is None:
        raise InputError(f"{source.name} is cut short. Paste the text down to End of Keyframe Data.")
    return rows[:end]


def matches(source: CameraFile) -> bool:
    return bool(START.search(source.text[:HEAD_BYTES]))


class _Layer:
    """A layer's properties on every frame from its first key to its last."""

    def __init__(self, keyframes: Keyframes, source: CameraFile) -> None:
        self.properties = keyframes.properties
        keyed = [keys.frames for keys in self.properties.values() if keys.frames] or [[0.0]]
        first, last = min(frames[0] for frames in keyed), max(frames[-1] for frames in keyed)
        self.frames = frames_between(source, first, last, 1)
        if any(np.diff(frames).max(initial=0) > 1.5 for frames in keyed):
            source.note("Some keys are several frames apart. The text holds no easing, so straight lines join them.")

    def values(self, name: str) -> np.ndarray | None:
        """(T, width), if the property was copied."""
        keys = self.properties.get(name)
        return None if keys is None else poses.interpolate(np.array(keys.values), keys.times, self.frames)

    def axes(self, kind: str, defaults: np.ndarray) -> np.ndarray:
        """(T, 3), of the separate properties X, Y and Z Position or Rotation."""
        result = np.array(np.broadcast_to(defaults, (len(self.frames), 3)), float)
        for column, axis in enumerate("xyz"):
            if (values := self.values(f"{axis} {kind}")) is not None:
                result[:, column] = values[:, 0]
        return result

    def orientation(self) -> np.ndarray:
        """(T, 3, 3). Unlike the three rotations, it takes the shortest way from key to key."""
        if (keys := self.properties.get("orientation")) is None:
            return np.eye(3)
        turns = poses.pose(_rotations(np.array(keys.values)), np.zeros(3))
        return poses.interpolate_poses(turns, keys.times, self.frames)[:, :3, :3]


def _rotations(degrees: np.ndarray) -> np.ndarray:
    return Rotation.from_euler(ROTATION_ORDER, degrees % 360, degrees=True).as_matrix()


def _composition_size(keyframes: Keyframes, source: CameraFile) -> tuple[float, float]:
    width, height = (keyframes.settings.get(f"source {side}", 0) for side in ("width", "height"))
    if keyframes.settings.get("comp pixel aspect ratio", 1) != 1:
        raise InputError(
            f"The composition in {source.name} has pixels that are not square. "
            "Paste the camera into one whose pixels are, and copy it from there."
        )
    if min(width, height) > 0 and (width, height) != (NULL_SIZE, NULL_SIZE):
        return width, height
    source.note("The text does not give the composition's size; took the shot's. Set width and height to match it.")
    return source.size


def _cameras(layer: _Layer, size: tuple[float, float]) -> np.ndarray:
    joined = layer.values("position")
    positions = layer.axes("position", origin(size) if joined is None else joined)
    target = layer.values("point of interest")
    aim = np.eye(3) if target is None else poses.facing(target - positions)
    rotations = aim @ layer.orientation() @ _rotations(layer.axes("rotation", np.zeros(3)))
    return poses.pose(rotations, (positions - origin(size)) / PIXELS_PER_METRE)


def _focused(shot: Shot, layer: _Layer, source: CameraFile) -> Shot:
    """The aperture is the opening's diameter, in the same pixels as positions."""
    distance, aperture, switch = (layer.values(name) for name in ("focus distance", "aperture", "depth of field"))
    if distance is None:
        return shot
    metres = distance[:, 0] / PIXELS_PER_METRE
    if aperture is None or (switch is not None and not switch.any()):
        return with_focus(source, shot, metres, np.zeros(shot.frames))
    return with_opening(source, shot, metres, aperture[:, 0] / PIXELS_PER_METRE / 2)


def read(source: CameraFile) -> Reading:
    keyframes = Keyframes(source)
    if not keyframes.properties:
        raise InputError(
            f"{source.name} holds no camera property under its English name. "
            "Select the camera's Position, Orientation, rotations and Zoom, and copy them."
        )
    layer, size = _Layer(keyframes, source), _composition_size(keyframes, source)
    source.note(
        f"Read {', '.join(keyframes.properties)}, with {PIXELS_PER_METRE:g} pixels to a metre. "
        "Properties that were not copied, and any parent layer, count as unset."
    )
    intrinsics = None
    if (zoom := layer.values("zoom")) is not None:
        intrinsics = centred(source, zoom[:, 0], zoom[:, 0], size)
    shot = _focused(shot_from(source, _cameras(layer, size), intrinsics), layer, source)
    return Reading(shot, up="-y", metric=False, fps=keyframes.settings.get("units per second"))
