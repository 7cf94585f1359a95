"""A shot in a few sentences, by which a person can tell that a file was read as they meant."""

import numpy as np

from ...geometry import poses
from ...notes import Note
from ...shot.model import Shot
from .conform import path_length

TRAVELS = (("right", "left"), ("down", "up"), ("forward", "back"))
TURNS = (("right", "left"), ("up", "down"), ("clockwise", "anticlockwise"))


def _directions(values: np.ndarray, words: tuple[tuple[str, str], ...], unit: str, digits: int) -> str:
    amounts = zip(values.round(digits), words, strict=True)
    return ", ".join(f"{abs(value):g}{unit} {pair[int(value < 0)]}" for value, pair in amounts if value)


def describe(shot: Shot) -> list[Note]:
    path = poses.relative_to_first(shot.camera_to_world)
    moved = _directions(path[-1, :3, 3], TRAVELS, " m", 2) or "where it began"
    turned = _directions(poses.to_pan_tilt_roll(path[:, :3, :3])[-1], TURNS, "°", 1)
    lenses = " to ".join(dict.fromkeys(f"{focal:.1f}" for focal in (shot.focal_length.min(), shot.focal_length.max())))
    return [
        Note(
            f"The shot: {shot.width}x{shot.height}, {shot.frames} frames at {shot.fps:g} fps, "
            f"{lenses} mm on a {shot.sensor_width:.4g} mm sensor."
        ),
        Note(f"The camera travels {path_length(shot):.3g} m and ends {moved}{f', turned {turned}' if turned else ''}."),
    ]
