"""Zoom and bokeh augmentation (3.4, 3.5). Each changes a video and its Shot together."""

from dataclasses import replace

import numpy as np

from gtl_core import InputError, Shot, apply_bokeh, moves, zoom_crop
from gtl_core.shot import optics
from gtl_core.shot.moves.base import seen_from_camera

NEAREST_FOCUS = 0.2  # m
LEAST_DEFOCUS = 0.05  # dioptres; keeps a flat scene from calling for a boundless aperture
DEPTH_ROWS = 60  # enough of each depth map for its percentiles
OPENING_SHARE = 0.4  # of clips start sharp and open up, as a shot from a sharp photograph does


def _ramp(random: np.random.Generator, shot: Shot) -> np.ndarray:
    """(T,) smoothly from 0 to 1 over a random interval."""
    return moves.Dolly(start=random.uniform(0, 0.3), end=random.uniform(0.6, 1)).progress(shot)


def add_zoom(video: np.ndarray, shot: Shot, random: np.random.Generator, max_zoom: float) -> tuple[np.ndarray, Shot]:
    ramp = _ramp(random, shot)
    factors = (max_zoom ** random.uniform(0.25, 1)) ** (ramp if random.random() < 0.5 else 1 - ramp)
    return zoom_crop(video, factors), optics.magnified(shot, factors)


def focus_planes(depth: np.ndarray, shot: Shot, random: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Two (T,) tracks in dioptres to focus on: a subject, or lacking one the foreground, and the background."""
    stride = max(1, depth.shape[1] // DEPTH_ROWS)
    sampled = depth[:, ::stride, ::stride]
    known = sampled[np.isfinite(sampled) & (sampled > 0)].astype(np.float32)
    if not known.size:
        raise InputError("Its depth is unknown everywhere, so it cannot be defocused. Label it again.")
    near, far = (np.full(shot.frames, value) for value in np.percentile(known, (10, 80)))
    if subjects := [box for box in shot.objects if box.present.all()]:
        box = subjects[random.integers(len(subjects))]
        near = seen_from_camera(shot, box.centres)[:, 2] - box.size.min() / 2  # its face, not its middle
    return 1 / np.maximum(near, NEAREST_FOCUS), 1 / np.maximum(far, NEAREST_FOCUS)


def add_bokeh(
    video: np.ndarray, depth: np.ndarray, shot: Shot, random: np.random.Generator, max_blur: float
) -> tuple[np.ndarray, Shot]:
    """Focus follows one plane or pulls between the two. `max_blur` is the other plane's radius, over the width."""
    near, far = focus_planes(depth, shot, random)
    towards_far = _ramp(random, shot) if random.random() < 0.4 else np.zeros(shot.frames)
    towards_far = towards_far if random.random() < 0.5 else 1 - towards_far
    strength = max_blur * shot.width * random.uniform(0.5, 1) / max(np.abs(near - far).mean(), LEAST_DEFOCUS)
    opening = _ramp(random, shot) if random.random() < OPENING_SHARE else np.ones(shot.frames)
    shot = replace(shot, focus_distance=1 / (near + towards_far * (far - near)), bokeh_strength=strength * opening)
    return apply_bokeh(video, depth, shot), shot
