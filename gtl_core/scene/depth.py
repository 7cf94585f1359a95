"""Depth in metres, from maps that may be relative. 0 and NaN are unknown; infinity is sky."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, get_args

import cv2
import numpy as np
from scipy import ndimage

from ..errors import InputError
from ..geometry import lens
from ..geometry.pictures import fit_map, sparse
from ..notes import Note

Encoding = Literal["inverse", "linear", "linear, near is white"]
ENCODINGS: tuple[str, ...] = get_args(Encoding)
Black = Literal["auto", "nearest", "unknown"]  # what a linear map's zeros mean
BLACK_MEANINGS: tuple[str, ...] = get_args(Black)
ToMetres = Callable[[np.ndarray], np.ndarray]  # of one map
ROUNDING = 1e-3  # by which a map from 0 to 1 may pass its ends
BLACK_GAP = 0.05  # of a map's brightest value: black stands apart if no other value is this dark
BLACK_TOO_NEAR = 10  # times nearer than everything else is no surface
SMOOTH = 0.05  # depths within this share of each other may be blended
PICK_RADIUS = 0.005  # of the map's longer side


@dataclass(frozen=True, eq=False)
class Depth:
    """Of a photo or of a video's frames. Each map spans the whole picture, at any resolution."""

    metres: np.ndarray  # (T, h, w) z-depth
    intrinsics: np.ndarray | None = None  # (3, 3) for a picture that spans 0..1 both ways, if the lens is known

    def __post_init__(self) -> None:
        if not any(is_known(depth).any() for depth in self.metres):
            raise InputError("The depth is zero, negative, infinite or NaN everywhere. Check what made it.")

    def _sample(self) -> np.ndarray:
        """Known values from a few frames, or from the first that has any."""
        frames = (
            sparse(self.metres[number]) for number in np.unique(np.linspace(0, len(self.metres) - 1, 9, dtype=int))
        )
        sample = np.concatenate([depth[is_known(depth)] for depth in frames])
        return sample if sample.size else next(depth[is_known(depth)] for depth in self.metres if is_known(depth).any())

    def summary(self) -> str:
        near, middle, far = np.percentile(self._sample().astype(float), (1, 50, 99))
        return f"Depth runs from {near:.3g} to {far:.3g} m, with a median of {middle:.3g} m."

    def at_distance(self, distance: float) -> "Depth":
        """Scaled so that its median is this many metres."""
        factor = np.float32(distance / np.median(self._sample()))
        scaled: Any = self.metres * factor if isinstance(self.metres, np.ndarray) else _Scaled(self.metres, factor)
        return Depth(scaled, self.intrinsics)


@dataclass(frozen=True)
class _Scaled(Sequence[np.ndarray]):
    """Of a clip's maps, which stay on the disk."""

    maps: Sequence[np.ndarray]
    factor: np.float32

    def __len__(self) -> int:
        return len(self.maps)

    def __getitem__(self, number: Any) -> Any:
        return self.maps[number] * self.factor


def is_known(depth: np.ndarray) -> np.ndarray:
    return np.isfinite(depth) & (depth > 0)


def greatest(values: np.ndarray) -> float:
    """The largest finite value, or 0."""
    return float(values.max(initial=0, where=np.isfinite(values)))


def check_distances(maps: Iterable[tuple[np.ndarray, float | None]], name: str, remedy: str) -> None:
    """Refuses maps that cannot hold distances. Each comes with its white, if it is of whole numbers."""
    for values, white in maps:
        if white == 255:
            raise InputError(f"{name} has 8 bits, which is too coarse to hold distances. {remedy}")
        if greatest(values) > 1 + ROUNDING:
            return
    raise InputError(f"{name} never exceeds 1, so it looks relative, not in metres. {remedy}")


def distances(values: np.ndarray, white: float | None, unit: float | None = None) -> np.ndarray:
    """In metres. Unless a `unit` is given, floats are metres and whole numbers millimetres."""
    # Sensors mark a missing reading with 0 or with white.
    return values * (unit or 1) if white is None else np.where(values == white, 0, values) * (unit or 0.001)


def value_at(values: np.ndarray, x: float, y: float) -> float:
    """The median of an (H, W) map's known values around a point, given as shares of its width and height."""
    height, width = values.shape
    row, column = min(int(y * height), height - 1), min(int(x * width), width - 1)
    reach = round(PICK_RADIUS * max(height, width))
    around = values[max(0, row - reach) : row + reach + 1, max(0, column - reach) : column + reach + 1]
    if not (0 <= x <= 1 and 0 <= y <= 1 and is_known(around).any()):
        raise InputError(
            f"There is no depth at ({x:g}, {y:g}): it is sky, unknown or outside 0..1. Pick another point."
        )
    return float(np.quantile(around[is_known(around)], 0.5, method="lower"))


def meaning_of_black(
    values: np.ndarray, encoding: Encoding, near: float, far: float, remedy: str
) -> tuple[Black, list[Note]]:
    """For `from_range`. A sensor's missing readings are zeros that stand apart from the rest of an (H, W) map."""
    known = is_known(values)
    darkest = values.min(initial=np.inf, where=known)
    if encoding != "linear" or not (values == 0).any() or not BLACK_GAP * greatest(values) <= darkest < np.inf:
        return "nearest", []
    share = f"{np.count_nonzero(values == 0) / values.size:.1%} of the map is black"
    if near + darkest * (far - near) < BLACK_TOO_NEAR * near:
        raise InputError(f"{share}, unlike the rest. That may be unknown, or something {near:g} m away. {remedy}")
    return "unknown", [Note(f"{share}, and was taken as unknown.")]


def from_range(values: np.ndarray, encoding: Encoding, near: float, far: float, black: Black = "nearest") -> np.ndarray:
    """Values from 0 to 1 that span `near` to `far` metres. In the inverse encoding, near is white."""
    if not 0 < near < far:
        raise InputError(f"The depth's range is {near:g} to {far:g} m. Give a near above 0 and a far beyond it.")
    least, most = values.min(initial=1, where=np.isfinite(values)), greatest(values)
    if least < -ROUNDING or most > 1 + ROUNDING:
        raise InputError(f"The depth reaches {most if most > 1 else least:g}, not 0 to 1. Is it in metres already?")
    if encoding == "inverse":
        return 1 / (1 / far + values * (1 / near - 1 / far))
    metres = near + (values if encoding == "linear" else 1 - values) * (far - near)
    if encoding == "linear" and black == "unknown":
        metres[values == 0] = 0
    return metres


def _proportional(values: np.ndarray, encoding: Encoding) -> np.ndarray:
    with np.errstate(divide="ignore"):
        return 1 / values if encoding == "inverse" else values if encoding == "linear" else 1 - values


def by_known_distance(first: np.ndarray, encoding: Encoding, distance: float, x: float, y: float) -> ToMetres:
    """What scales relative maps so that a point of this (H, W) one is `distance` metres away.

    One distance fixes the scale but not an offset, so an inverse map's black is taken to be infinitely far.
    """
    if not distance > 0:
        raise InputError(f"The known distance is {distance:g} m. Give the point's distance, above 0.")
    scale = distance / value_at(_proportional(first, encoding), x, y)
    return lambda values: _proportional(values, encoding) * scale


def filled(depth: np.ndarray) -> np.ndarray:
    """With each unknown pixel at the depth behind the nearest edge, since what a move uncovers is background."""
    unknown = ~(depth > 0)
    if unknown.all():
        return np.full_like(depth, np.inf)
    if not unknown.any():
        return depth
    farthest = cv2.dilate(np.where(unknown, 0, depth).astype(np.float32), np.ones((5, 5), np.uint8))
    nearest_known = ndimage.distance_transform_edt(unknown, return_distances=False, return_indices=True)
    return np.where(unknown, farthest[tuple(nearest_known)], depth)


def fit_depth(depth: np.ndarray, width: int, height: int, photo_shape: tuple[int, ...]) -> np.ndarray:
    """As `fit_map`, but smooth within surfaces: repeated values would turn a floor into stairs."""
    if depth.ndim != 2 or not depth.size:
        raise InputError(f"The depth has shape {depth.shape}. Give one map: (height, width), in metres.")
    depth = depth.astype(np.float32)
    if depth.shape == tuple(photo_shape[:2]) == (height, width):
        return depth
    nearest = fit_map(depth, width, height, photo_shape)
    to_photo = lens.pinhole(photo_shape[1] / depth.shape[1], photo_shape[0] / depth.shape[0], 0, 0)
    to_fitted = lens.fit(to_photo, (photo_shape[1], photo_shape[0]), (width, height))
    # OpenCV's pixel centres are whole numbers.
    matrix = (lens.pinhole(1, 1, -0.5, -0.5) @ to_fitted @ lens.pinhole(1, 1, 0.5, 0.5))[:2]
    with np.errstate(divide="ignore", invalid="ignore"):
        smooth = 1 / cv2.warpAffine(1 / depth, matrix, (width, height), borderMode=cv2.BORDER_REPLICATE)
        return np.where(np.abs(smooth / nearest - 1) < SMOOTH, smooth, nearest)
