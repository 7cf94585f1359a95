"""Photographic defocus on any video that has depth."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from ...deferred import torch
from ...errors import InputError
from ...scene.depth import Depth, filled, fit_depth
from ...shot.model import Shot
from ...shot.window import Window
from ..parallel import abandonable_if_large, drawing_device, map_frames
from ..video import check_video, collect
from .blur_radius import NEAREST, FrameFocus, smooth_at_jumps
from .bokeh import defocus, stride_for
from .discs import SHARP
from .light import highlight_gain, to_linear, to_srgb
from .planes import Plane
from .transfers import downloaded, uploaded


class PreparedFrame(NamedTuple):
    """All that the host works out for a frame."""

    picture: np.ndarray  # (H, W, 3) uint8
    depth: np.ndarray  # (H, W) m, known everywhere
    focus: FrameFocus
    radius_bounds: tuple[float, float]

    @property
    def is_sharp(self) -> bool:
        return max(map(abs, self.radius_bounds)) <= SHARP


def _whole_depth(depth: np.ndarray, shot: Shot) -> np.ndarray:
    """A map that spans the frame, at the shot's size and with nothing unknown."""
    fitted = fit_depth(depth, *shot.size, (shot.height, shot.width))
    return np.maximum(filled(fitted), NEAREST)


def prepare_frame(shot: Shot, frame: int, picture: np.ndarray, depth: np.ndarray) -> PreparedFrame:
    depth = _whole_depth(depth, shot)
    focus = FrameFocus.of(shot, frame)
    return PreparedFrame(picture, depth, focus, focus.radius_bounds(float(depth.min()), float(depth.max())))


def _light(picture: Plane, radius: Plane, highlights: float) -> list[Plane]:
    light = to_linear(picture)
    if not highlights:
        return light
    gain = highlight_gain(light, radius, highlights)
    return [plane * gain for plane in light]


def _blurred(
    picture: Plane, depth: Plane, focus: FrameFocus, highlights: float, bounds: tuple[float, float] | None = None
) -> Plane:
    radius = smooth_at_jumps(focus.radius(1 / depth), focus.smoothing_reach)
    return to_srgb(defocus(_light(picture, radius, highlights), radius, stride_for(picture.shape[1]), bounds))


def blur_on_host(frame: PreparedFrame, highlights: float) -> np.ndarray:
    if frame.is_sharp:
        return frame.picture.copy()
    return _blurred(frame.picture, frame.depth, frame.focus, highlights)


def blur_on_device(frame: PreparedFrame, highlights: float, device: torch.device) -> torch.Tensor:
    """On a GPU, this only queues work."""
    picture = uploaded(frame.picture, device)
    if frame.is_sharp:
        return picture
    return _blurred(picture, uploaded(frame.depth, device), frame.focus, highlights, frame.radius_bounds)


def bokeh_frames(
    video: Iterable[np.ndarray],
    depths: Iterable[np.ndarray],
    window: Shot | Window,
    highlights: float = 0.0,
    device: torch.device | str = "cpu",
) -> Iterator[np.ndarray]:
    """The pictures are the window's frames, at its size; each depth map spans its frame, at any resolution."""
    if not 0 <= highlights < np.inf:
        raise InputError(f"highlights is {highlights:g}. Give it a value from 0 to 1.")
    highlights = float(highlights)
    window = Window.of(window)
    device = drawing_device(device)
    prepare = partial(prepare_frame, window.shot)
    arguments = zip(window.frames, video, depths, strict=True)
    if device == "cpu":
        draw = abandonable_if_large(lambda *values: blur_on_host(prepare(*values), highlights), window.shot)
        return map_frames(draw, arguments, window)
    # The cores prepare the next frames' depth side by side, while this thread queues the GPU's work.
    prepared = map_frames(prepare, arguments, window)
    return downloaded(blur_on_device(frame, highlights, torch.device(device)) for frame in prepared)


def apply_bokeh(
    video: np.ndarray, depth: np.ndarray, shot: Shot, highlights: float = 0.0, device: torch.device | str = "cpu"
) -> np.ndarray:
    """Defocus a video as the shot's lens would, in linear light.

    `depth` is in metres, (T, H, W) or one (H, W) for all frames. `highlights`, from 0 to 1, restores the brightness
    that small clipped lights had, so that they open into bright discs.
    """
    check_video(video)
    frames, height, width = video.shape[:3]
    if frames != shot.frames:
        raise InputError(f"The video has {frames} frames and the shot {shot.frames}. Resample the shot to match.")
    maps = np.asarray(depth)
    if maps.ndim not in (2, 3) or (maps.ndim == 3 and len(maps) not in (1, frames)):
        raise InputError(f"The depth has shape {maps.shape}. Give one map, or one for each of the {frames} frames.")

    shot = shot.resized(width, height)
    maps = Depth(maps.reshape(-1, *maps.shape[-2:])).metres  # refuses depth that is unknown everywhere
    depths = maps if len(maps) > 1 else [_whole_depth(maps[0], shot)] * frames
    return collect(bokeh_frames(video, depths, shot, highlights, device), shot)
