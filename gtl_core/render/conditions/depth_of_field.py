"""The depth-of-field condition: a checkerboard at 5, 15 and 25 m in red, green and blue, with the boxes before it."""

import math
from collections.abc import Iterator
from functools import partial

import cv2
import numpy as np
import torch
from numpy.lib.stride_tricks import sliding_window_view

from ...geometry.pictures import Region
from ...shot.model import Shot
from ...shot.window import Window
from ..lens.bokeh import defocus, disc, disc_reach, signed_radius, smooth_at_jumps, smoothing_reach, stride_for
from ..parallel import map_frames
from ..spec import SPEC
from ..video import collect
from .box_view import BoxView, box_views

WINDOW_OVERHEAD = 30_000  # a rough allowance, in pixels, for the operator's cost of starting


def _stripes(span: slice, side: int, cells: int, zoom: float) -> np.ndarray:
    """The board along one axis, from -1 to 1, averaged over each pixel. It goes on beyond the picture."""
    borders = (np.arange(span.start, span.stop + 1) - side / 2) / zoom + side / 2
    cell = np.arange(np.floor(borders[0] * cells / side) - 1, np.ceil(borders[-1] * cells / side) + 2)
    cell_borders = np.floor(cell * side / cells + 0.5)  # whole pixels, so that the unzoomed board has no grey
    area = np.concatenate([[0], np.cumsum(np.diff(cell_borders) * (1 - 2 * (cell[:-1] % 2)))])
    return (np.diff(np.interp(borders, cell_borders, area)) * zoom).astype(np.float32)


def board(shot: Shot, frame: int, window: Region, radius: float = 0) -> np.ndarray:
    """The checkerboard from 0 to 255, blurred all over by one radius: `defocus` of a flat scene, in closed form."""
    reach, zoom = disc_reach(radius), shot.zoom[frame]
    cells = max(1, round(SPEC.board_cells * shot.height / shot.width)), SPEC.board_cells
    down, across = (
        sliding_window_view(_stripes(slice(span.start - reach, span.stop + reach), side, count, zoom), 2 * reach + 1)
        for span, side, count in zip(window, (shot.height, shot.width), cells, strict=True)
    )
    # By torch, since NumPy's BLAS starts threads of its own for each product, even when all cores are drawing.
    rows, columns, kernel = (torch.tensor(values) for values in (down, across, disc(radius)))
    return (rows @ (127.5 * kernel) @ columns.T).add_(127.5).numpy()


def _around_boxes(shot: Shot, frame: int, views: list[BoxView], planes: list[np.ndarray]) -> None:
    """Redraw the parts of the three (H, W) planes that the boxes' blur reaches, with the full operator."""
    depths = np.concatenate([SPEC.board_depths, *(view.corners[:, 2].clip(SPEC.near_plane) for view in views)])
    smoothing = smoothing_reach(shot, frame)
    reach = disc_reach(np.abs(signed_radius(shot, frame, depths)).max()) + smoothing + 1
    for changed in _cheapest_cover([view.window(*shot.size, margin=reach) for view in views], reach):
        seen = _grown(changed, reach)
        nearness = np.maximum.reduce([view.nearness(seen) for view in views])
        on_box, box_radius = nearness > 0, signed_radius(shot, frame, 1 / np.maximum(nearness, 1e-9))
        sharp = torch.from_numpy(board(shot, frame, seen))[None]
        for plane, background in zip(planes, SPEC.board_depths, strict=True):
            radius = np.where(on_box, box_radius, signed_radius(shot, frame, background))
            blurred = defocus(sharp, torch.from_numpy(smooth_at_jumps(radius, smoothing)), stride_for(shot))
            plane[changed] = cv2.convertScaleAbs(blurred[0, reach:-reach, reach:-reach].numpy())


def _grown(window: Region, margin: int) -> Region:
    rows, columns = (slice(span.start - margin, span.stop + margin) for span in window)
    return rows, columns


def _cheapest_cover(windows: list[Region], margin: int) -> list[Region]:
    """These windows, or one around them all if that is less to draw, counting the margin that each needs."""

    def cost(cover: list[Region]) -> int:
        return sum(WINDOW_OVERHEAD + math.prod(s.stop - s.start for s in _grown(window, margin)) for window in cover)

    filled = [window for window in windows if all(span.stop > span.start for span in window)]
    return min(filled, [_union(*filled)], key=cost) if filled else []


def _union(*windows: Region) -> Region:
    rows, columns = (
        slice(min(s.start for s in spans), max(s.stop for s in spans)) for spans in zip(*windows, strict=True)
    )
    return rows, columns


def _draw(shot: Shot, frame: int, views: list[BoxView]) -> np.ndarray:
    whole = slice(0, shot.height), slice(0, shot.width)
    radii = signed_radius(shot, frame, np.array(SPEC.board_depths))
    planes = [cv2.convertScaleAbs(board(shot, frame, whole, radius)) for radius in radii.tolist()]
    if shot.has_bokeh:
        _around_boxes(shot, frame, views, planes)
    return cv2.merge(planes)


def depth_of_field_frames(window: Shot | Window) -> Iterator[np.ndarray]:
    window = Window.of(window).from_first_camera()
    arguments = zip(window.frames, box_views(window), strict=True)
    return map_frames(partial(_draw, window.shot), arguments, window)


def render_depth_of_field(shot: Shot) -> np.ndarray:
    return collect(depth_of_field_frames(shot), shot)
