"""Pinhole intrinsics, in pixels. The image spans 0..W and 0..H, so pixel centres lie at +0.5."""

import numpy as np
from numpy.typing import ArrayLike

from ..errors import InputError

FULL_FRAME = 36.0
DEFAULT_FOCAL_LENGTH = 35.0
SENSOR_WIDTHS = {  # mm
    "full frame": FULL_FRAME,
    "Super 35": 24.89,
    "APS-C": 23.5,
    "Micro Four Thirds": 17.3,
    "Super 16": 12.52,
    "phone (1/1.3 inch)": 9.8,
    "65 mm": 52.48,
}


def pinhole(fx: ArrayLike, fy: ArrayLike, cx: ArrayLike, cy: ArrayLike) -> np.ndarray:
    """Four values, broadcast together, to (..., 3, 3)."""
    matrix = np.zeros((*np.broadcast(fx, fy, cx, cy).shape, 3, 3))
    matrix[..., 0, 0], matrix[..., 1, 1], matrix[..., 0, 2], matrix[..., 1, 2], matrix[..., 2, 2] = fx, fy, cx, cy, 1
    return matrix


def from_focal_length(focal_length: ArrayLike, width: int, height: int, sensor_width: float = FULL_FRAME) -> np.ndarray:
    """Millimetres to a centred camera with square pixels, whose picture fills the sensor's width."""
    focal = np.asarray(focal_length) * width / sensor_width
    return pinhole(focal, focal, width / 2, height / 2)


def of_photo(focal_length: float, width: int, height: int) -> np.ndarray:
    """The lens of a photo or a video, from mm as on full frame. The 36 mm run along its long side."""
    return from_focal_length(focal_length * max(width, height) / width, width, height)


def in_shares(intrinsics: np.ndarray, width: int, height: int) -> np.ndarray:
    """For a picture that spans 0..1 both ways, which holds at any resolution."""
    return pinhole(1 / width, 1 / height, 0, 0) @ intrinsics


def known(focal_length: float | None, width: int, height: int) -> np.ndarray | None:
    """A photo's lens `in_shares`, unless its mm are 0 or None."""
    return in_shares(of_photo(focal_length, width, height), width, height) if focal_length else None


def photo_focal_length(shares: np.ndarray) -> float:
    """The mm that `of_photo` takes, of a lens `in_shares`."""
    return FULL_FRAME * float(min(shares[0, 0], shares[1, 1]))


def degrees_across(shares: np.ndarray) -> float:
    return float(np.degrees(2 * np.arctan(0.5 / shares[0, 0])))


def project(intrinsics: np.ndarray, points: np.ndarray) -> np.ndarray:
    """(..., 3) points in the camera's frame to (..., 2) pixels. Meaningless at z <= 0."""
    return points[..., :2] / points[..., 2:] * intrinsics[..., (0, 1), (0, 1)] + intrinsics[..., :2, 2]


def unproject(intrinsics: np.ndarray, pixels: np.ndarray, depth: ArrayLike = 1.0) -> np.ndarray:
    """(..., 2) pixels at z-depth (...) to (..., 3) points in the camera's frame."""
    plane = (pixels - intrinsics[..., :2, 2]) / intrinsics[..., (0, 1), (0, 1)]
    return np.concatenate([plane, np.ones_like(plane[..., :1])], axis=-1) * np.asarray(depth)[..., None]


def pixel_centres(width: int, height: int) -> np.ndarray:
    """(H, W, 2) as x, y."""
    return np.stack(np.meshgrid(np.arange(width), np.arange(height)), axis=-1) + 0.5


def cover_scale(size: tuple[float, float], new_size: tuple[float, float]) -> float:
    """The least magnification at which a picture of `size` covers `new_size`."""
    return max(new_size[0] / size[0], new_size[1] / size[1])


def magnify(
    intrinsics: np.ndarray, factor: ArrayLike, size: tuple[float, float], new_size: tuple[float, float]
) -> np.ndarray:
    """The intrinsics once a picture of `size` is scaled by `factor` and cut to `new_size` about its centre."""
    scale = np.asarray(factor)
    return pinhole(scale, scale, (new_size[0] - scale * size[0]) / 2, (new_size[1] - scale * size[1]) / 2) @ intrinsics


def fit(intrinsics: np.ndarray, size: tuple[float, float], new_size: tuple[float, float]) -> np.ndarray:
    """The intrinsics once a picture is scaled to cover `new_size` and cropped, never stretched."""
    return magnify(intrinsics, cover_scale(size, new_size), size, new_size)


def bokeh_strength(
    focal_length: ArrayLike, f_stop: ArrayLike, focus_distance: ArrayLike, width: int, sensor_width: float
) -> np.ndarray:
    """A thin lens's blur radius in pixels per dioptre of defocus (px·m). The lens is in mm, the focus in metres."""
    focal, focus = np.asarray(focal_length) / 1000, np.asarray(focus_distance)
    if np.any(focus <= focal):
        raise InputError(
            f"A {focal.max() * 1000:.0f} mm lens cannot focus at {focus.min():.3f} m, inside its focal length. "
            "Focus farther away."
        )
    return width * focal**2 * focus / (2 * sensor_width / 1000 * np.asarray(f_stop) * (focus - focal))


def check_intrinsics(intrinsics: np.ndarray) -> None:
    """Refuse anything but (T, 3, 3) pinhole matrices, naming the first bad frame."""
    fx, fy, cx, cy = intrinsics[:, (0, 1, 0, 1), (0, 1, 2, 2)].T
    sound = np.isfinite(intrinsics).all(axis=(1, 2)) & (fx > 0) & (fy > 0)
    sound &= np.isclose(intrinsics, pinhole(fx, fy, cx, cy), atol=1e-4).all(axis=(1, 2))
    if not sound.all():
        raise InputError(
            f"The intrinsics at frame {sound.argmin()} are {intrinsics[sound.argmin()].tolist()}. "
            "Give [[fx, 0, cx], [0, fy, cy], [0, 0, 1]] in pixels, finite, with fx and fy above 0."
        )
