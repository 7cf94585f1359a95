"""Photographic defocus on any video that has depth."""

from collections.abc import Iterable, Iterator

import cv2
import numpy as np
import torch

from ...errors import InputError
from ...scene.depth import Depth, filled, fit_depth
from ...shot.model import Shot
from ...shot.window import Window
from ..parallel import drawing_device, map_frames
from ..video import check_video, collect
from .bokeh import defocus, signed_radius, smooth_at_jumps, smoothing_reach, stride_for

HIGHLIGHT_FROM = 0.8  # linear light; brighter pixels were probably clipped by the camera
HIGHLIGHT_GAIN = 16.0  # four stops, at highlights = 1
LIGHT_LEVELS = 2**15  # ten to the darkest step of sRGB


def _to_linear(srgb: torch.Tensor) -> torch.Tensor:
    return torch.where(srgb <= 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4)


def _to_srgb(linear: torch.Tensor) -> torch.Tensor:
    return torch.where(linear <= 0.0031308, linear * 12.92, 1.055 * linear ** (1 / 2.4) - 0.055)


def _looked_up(table: torch.Tensor, indices: torch.Tensor) -> torch.Tensor:
    return table.index_select(0, indices.int().flatten()).view_as(indices)


def bokeh_frames(
    video: Iterable[np.ndarray],
    depths: Iterable[np.ndarray],
    window: Shot | Window,
    highlights: float = 0.0,
    device: torch.device | str = "cpu",
) -> Iterator[np.ndarray]:
    """The pictures are the window's frames, at its size; each depth map spans its frame, at any resolution."""
    window, device = Window.of(window), drawing_device(device)
    shot = window.shot
    to_linear = _to_linear(torch.arange(256, device=device) / 255)
    to_srgb = (255 * _to_srgb(torch.arange(LIGHT_LEVELS + 1, device=device) / LIGHT_LEVELS)).round().byte()

    def draw(frame: int, picture: np.ndarray, depth: np.ndarray) -> np.ndarray:
        metres = filled(fit_depth(depth, *shot.size, picture.shape))
        smoothed = smooth_at_jumps(signed_radius(shot, frame, metres), smoothing_reach(shot, frame))
        radius = torch.as_tensor(smoothed, device=device)
        light = _looked_up(to_linear, torch.tensor(np.stack(cv2.split(picture)), device=device))
        if highlights:
            clipped = ((light.amax(dim=0) - HIGHLIGHT_FROM) / (1 - HIGHLIGHT_FROM)).clamp(0, 1)
            out_of_focus = ((radius.abs() - 1) / 3).clamp(0, 1)  # what is sharp keeps its brightness
            light *= 1 + highlights * (HIGHLIGHT_GAIN - 1) * clipped**2 * out_of_focus
        blurred = defocus(light, radius, stride_for(shot)).clamp_(0, 1).mul_(LIGHT_LEVELS).add_(0.5)
        return cv2.merge(list(_looked_up(to_srgb, blurred).cpu().numpy()))

    return map_frames(draw, zip(window.frames, video, depths, strict=True), window, device)


def apply_bokeh(
    video: np.ndarray, depth: np.ndarray, shot: Shot, highlights: float = 0.0, device: torch.device | str = "cpu"
) -> np.ndarray:
    """Defocus a video as the shot's lens would, in linear light.

    `depth` is in metres, (T, H, W) or one (H, W) for all frames. `highlights`, from 0 to 1, restores the brightness
    that clipped lights had, so that they open into bright discs.
    """
    check_video(video)
    frames, height, width = video.shape[:3]
    if frames != shot.frames:
        raise InputError(f"The video has {frames} frames and the shot {shot.frames}. Resample the shot to match.")
    maps = np.asarray(depth)
    if maps.ndim not in (2, 3) or (maps.ndim == 3 and len(maps) not in (1, frames)):
        raise InputError(f"The depth has shape {maps.shape}. Give one map, or one for each of the {frames} frames.")
    maps, shot = Depth(maps).metres, shot.resized(width, height)
    return collect(
        bokeh_frames(video, np.broadcast_to(maps, (frames, *maps.shape[-2:])), shot, highlights, device), shot
    )
