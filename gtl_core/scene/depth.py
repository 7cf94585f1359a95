"""Depth in metres, from maps that may be relative. 0 and NaN are unknown; infinity is sky."""

from dataclasses import dataclass
from typing import Literal, get_args

import cv2
import numpy as np
from scipy import ndimage

from ..errors import InputError
from ..geometry import lens
from ..geometry.pictures import fit_map
from ..notes import Note, WarningNote

Encoding = Literal["inverse", "linear", "linear, near is white"]
ENCODINGS: tuple[str, ...] = get_args(Encoding)
Black = Literal["auto", "nearest", "unknown"]  # what a linear map's zeros mean
BLACK_MEANINGS: tuple[str, ...] = get_args(Black)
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

    def summary(self) -> str:
        near, middle, far = np.percentile(self.metres[is_known(self.metres)][::7], (1, 50, 99))
        return f"Depth runs from {near:.3g} to {far:.3g} m, with a median of {middle:.3g} m."


def is_known(depth: np.ndarray) -> np.ndarray:
    return np.isfinite(depth) & (depth > 0)


def check_looks_metric(values: np.ndarray, remedy: str) -> None:
    if values[np.isfinite(values)].max(initial=0) <= 1:
        raise InputError(f"The depth never exceeds 1, so it looks relative, not in metres. {remedy}")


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


def _darkest_beside_black(values: np.ndarray) -> float | None:
    """The next value, if there are zeros and they stand apart from the rest, as a sensor's missing readings do."""
    others = values[is_known(values)]
    if not others.size or not (values == 0).any() or others.min() < BLACK_GAP * others.max():
        return None
    return float(others.min())


def _black_is_unknown(values: np.ndarray, near: float, far: float, black: Black) -> bool:
    if black != "auto":
        return black == "unknown"
    darkest = _darkest_beside_black(values)
    return darkest is not None and near + darkest * (far - near) >= BLACK_TOO_NEAR * near


def black_notes(values: np.ndarray, encoding: Encoding, near: float, far: float, remedy: str) -> list[Note]:
    """What `from_range` made of zeros that stand apart, when it was left to decide."""
    if encoding != "linear" or _darkest_beside_black(values) is None:
        return []
    share = f"{(values == 0).mean():.1%} of the map is black"
    if _black_is_unknown(values, near, far, "auto"):
        return [Note(f"{share}, and was taken as unknown.")]
    return [WarningNote(f"{share} and stands apart from the rest, but was taken as {near:g} m away. {remedy}")]


def from_range(values: np.ndarray, encoding: Encoding, near: float, far: float, black: Black = "auto") -> np.ndarray:
    """Values from 0 to 1 that span `near` to `far` metres. In the inverse encoding, near is white."""
    if not 0 < near < far:
        raise InputError(f"The depth's range is {near:g} to {far:g} m. Give a near above 0 and a far beyond it.")
    if (finite := values[np.isfinite(values)]).size and (finite.min() < -1e-3 or finite.max() > 1 + 1e-3):
        raise InputError(
            f"The depth runs from {finite.min():g} to {finite.max():g}, not 0 to 1. Is it in metres already?"
        )
    if encoding == "inverse":
        return 1 / (1 / far + values * (1 / near - 1 / far))
    metres = near + (values if encoding == "linear" else 1 - values) * (far - near)
    if encoding == "linear" and _black_is_unknown(values, near, far, black):
        metres[values == 0] = 0
    return metres


def from_known_distance(values: np.ndarray, encoding: Encoding, distance: float, x: float, y: float) -> np.ndarray:
    """(T, H, W) relative depth, scaled to put a point of its first map `distance` metres away.

    One distance fixes the scale but not an offset, so an inverse map's black is taken to be infinitely far.
    """
    if not distance > 0:
        raise InputError(f"The known distance is {distance:g} m. Give the point's distance, above 0.")
    with np.errstate(divide="ignore"):
        relative = 1 / values if encoding == "inverse" else values if encoding == "linear" else 1 - values
    return relative * (distance / value_at(relative[0], x, y))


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
