"""Changing one of a lens's three rings (zoom, focus, aperture) while the other two stay where they are."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ..geometry import lens
from .model import Shot


def f_stops(shot: Shot) -> np.ndarray:
    """(T,) the f-number that gives the shot's blur; infinite where there is none."""
    if shot.focus_distance is None or shot.bokeh_strength is None:
        return np.full(shot.frames, np.inf)
    wide_open = lens.bokeh_strength(shot.focal_length, 1, shot.focus_distance, shot.width, shot.sensor_width)
    with np.errstate(divide="ignore"):
        return wide_open / (shot.bokeh_strength * shot.zoom)


def with_focus(shot: Shot, distance: ArrayLike, f_stop: ArrayLike) -> Shot:
    distances = np.broadcast_to(np.asarray(distance, dtype=float), shot.frames)
    on_screen = lens.bokeh_strength(shot.focal_length, f_stop, distances, shot.width, shot.sensor_width)
    return replace(shot, focus_distance=distances, bokeh_strength=on_screen / shot.zoom)


def with_intrinsics(shot: Shot, intrinsics: np.ndarray) -> Shot:
    changed = replace(shot, intrinsics=intrinsics)
    if shot.focus_distance is None or not shot.has_bokeh:
        return changed
    return with_focus(changed, shot.focus_distance, f_stops(shot))


def zoomed(shot: Shot, factors: np.ndarray) -> Shot:
    """With each frame's focal length multiplied by its factor."""
    return with_intrinsics(shot, lens.magnify(shot.intrinsics, factors, shot.size, shot.size))


def magnified(shot: Shot, factors: np.ndarray) -> Shot:
    """For frames that are enlarged by these (T,) factors. Unlike a zoom, that magnifies the blur and no more."""
    larger = replace(shot, intrinsics=lens.magnify(shot.intrinsics, factors, shot.size, shot.size))
    if shot.bokeh_strength is None:
        return larger
    return replace(larger, bokeh_strength=shot.bokeh_strength * shot.zoom * factors / larger.zoom)


def cropped(shot: Shot, crop: float) -> Shot:
    """With this crop of its photo in place of its own."""
    return shot if crop == shot.crop else replace(magnified(shot, np.array(crop / shot.crop)), crop=crop)


def starting_with_lens(shot: Shot, intrinsics: np.ndarray) -> Shot:
    """With these (3, 3) intrinsics in frame 0 but for its crop, and any zoom kept in proportion."""
    factors = shot.crop * shot.intrinsics[:, 0, 0] / shot.intrinsics[0, 0, 0]
    return with_intrinsics(shot, lens.magnify(intrinsics, factors, shot.size, shot.size))
