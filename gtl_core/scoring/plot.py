"""The asked and the achieved camera path, as a picture. Drawn with Pillow, which ComfyUI has."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ..geometry import poses
from ..metrics.camera import fitted_scale, reach
from .score import CameraScore

FINE = 2  # drawn this many times too large, then reduced, for smooth lines
PANEL, MARGIN, HEADER = 240, 52, 84  # px
PAPER, INK, FAINT, ASKED, ACHIEVED = "#1d1f23", "#e6e6e6", "#3c4048", "#56b4e9", "#f0a02a"


class Panel(NamedTuple):
    title: str
    asked: np.ndarray  # (T, 2)
    achieved: np.ndarray
    least_span: float
    is_map: bool = False  # both axes are lengths, and share one scale


def _panels(score: CameraScore) -> list[Panel]:
    shots, frames = (score.asked, score.achieved), np.arange(score.asked.frames)
    asked, achieved = (shot.camera_to_world[:, :3, 3] for shot in shots)
    if not score.metric:
        achieved = achieved * fitted_scale(score.achieved.camera_to_world, score.asked.camera_to_world)
    unit, span = "m" if score.metric else "scale fitted", max(0.1, reach(score.asked.camera_to_world))
    angles = [poses.to_pan_tilt_roll(shot.camera_to_world[:, :3, :3]) for shot in shots]

    def in_time(title: str, values: Sequence[np.ndarray], least_span: float) -> Panel:
        return Panel(title, np.column_stack([frames, values[0]]), np.column_stack([frames, values[1]]), least_span)

    return [
        Panel(f"From above: right, forward ({unit})", asked[:, (0, 2)], achieved[:, (0, 2)], span, True),
        Panel(
            f"From the side: forward, up ({unit})",
            asked[:, (2, 1)] * (1, -1),
            achieved[:, (2, 1)] * (1, -1),
            span,
            True,
        ),
        in_time("Focal length by frame (mm)", [shot.focal_length for shot in shots], 10),
        *(
            in_time(f"{name} by frame (degrees)", [a[:, k] for a in angles], 4)
            for k, name in enumerate(("Pan", "Tilt", "Roll"))
        ),
    ]


def _ticks(low: float, high: float) -> np.ndarray:
    steps = np.array([1, 2, 5, 10]) * 10 ** np.floor(np.log10((high - low) / 5))
    step = steps[np.argmax(steps >= (high - low) / 5)]
    return np.arange(np.ceil(low / step), np.floor(high / step) + 1) * step + 0.0


class _Sheet:
    def __init__(self, width: int, height: int) -> None:
        self.image = Image.new("RGB", (FINE * width, FINE * height), PAPER)
        self._draw = ImageDraw.Draw(self.image)

    def text(self, x: float, y: float, words: str, size: int = 12, color: str = INK, anchor: str = "lm") -> None:
        self._draw.text((FINE * x, FINE * y), words, color, ImageFont.load_default(FINE * size), anchor)

    def line(self, points: Sequence[Sequence[float]] | np.ndarray, color: str, width: float = 1) -> None:
        self._draw.line((FINE * np.asarray(points)).ravel().tolist(), color, round(FINE * width), "curve")

    def dot(self, point: np.ndarray, color: str, radius: float) -> None:
        self._draw.ellipse((FINE * np.append(point - radius, point + radius)).tolist(), color)

    def panel(self, panel: Panel, left: int, top: int) -> None:
        both = np.vstack([panel.asked, panel.achieved])
        span = 1.12 * np.maximum(np.ptp(both, axis=0), panel.least_span)
        span = np.full(2, span.max()) if panel.is_map else span
        low = (both.min(axis=0) + both.max(axis=0) - span) / 2

        def placed(points: np.ndarray) -> np.ndarray:
            return (left, top + PANEL) + (points - low) / span * (PANEL, -PANEL)

        self.text(left, top - 14, panel.title, 13)
        for value in _ticks(low[0], low[0] + span[0]):
            x = placed(np.array([value, 0]))[0]
            self.line([(x, top), (x, top + PANEL)], FAINT)
            self.text(x, top + PANEL + 10, f"{value:g}", 11, anchor="mm")
        for value in _ticks(low[1], low[1] + span[1]):
            y = placed(np.array([0, value]))[1]
            self.line([(left, y), (left + PANEL, y)], FAINT)
            self.text(left - 6, y, f"{value:g}", 11, anchor="rm")
        for points, color, width in ((panel.asked, ASKED, 5), (panel.achieved, ACHIEVED, 2)):
            self.line(placed(points), color, width)
            self.dot(placed(points[-1]), color, width + 2)


def plot_paths(score: CameraScore) -> np.ndarray:
    """(H, W, 3) uint8. A dot marks each path's end."""
    step = PANEL + MARGIN + 8
    sheet = _Sheet(3 * step + 24, HEADER + 2 * step - 24)
    rotation, translation = score.summary()[:2]
    for row, words in enumerate((f"{score.verdict.grade}. {rotation}", translation.text)):
        sheet.text(MARGIN, 20 + 21 * row, words.replace("°", " degrees"), 15)
    for row, (name, color) in enumerate((("asked", ASKED), ("achieved", ACHIEVED))):
        sheet.text(3 * step - 8, 20 + 21 * row, name, 15, color, "rm")
    for index, panel in enumerate(_panels(score)):
        sheet.panel(panel, MARGIN + index % 3 * step, HEADER + 6 + index // 3 * step)
    return np.array(sheet.image.reduce(FINE))
