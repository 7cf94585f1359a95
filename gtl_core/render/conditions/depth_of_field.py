"""The depth-of-field condition: a checkerboard at 5, 15 and 25 m in red, green and blue, with the boxes before it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import cv2
import numpy as np

from ...deferred import torch
from ...shot.model import Shot
from ...shot.window import Window
from ..lens.blur_radius import FrameFocus, smooth_at_jumps
from ..lens.bokeh import defocus, defocus_plainly, stride_for
from ..lens.discs import disc, disc_reach
from ..parallel import abandonable_if_large, map_frames
from ..rectangles import Rectangle
from ..spec import SPEC
from ..video import collect
from .box_view import BoxView, box_views

MIDDLE_GREY = 127.5

BOARD_INVERSE_DEPTHS = 1 / np.array(SPEC.board_depths, np.float32)
COST_OF_STARTING = 40_000  # what one more call of the bokeh operator costs, roughly, in pixels


@dataclass(frozen=True)
class Board:
    """The outer product of two square waves, one down the picture and one across it. It goes on beyond the picture."""

    width: int
    height: int
    zoom: float

    @classmethod
    def of(cls, shot: Shot, frame: int) -> Board:
        return cls(shot.width, shot.height, float(shot.zoom[frame]))

    def blurred(self, area: Rectangle, radius: float) -> np.ndarray:
        """(h, w) greys from 0 to 255, blurred all over by one radius, or sharp for a radius of 0.

        An outer product's convolution with a disc is rows · disc · columnsᵀ, where each row of `rows` and of `columns`
        holds the wave's values around one pixel.
        """
        kernel = disc(radius)  # (k, k)
        sources = area.grown(disc_reach(radius))
        cells_down = max(1, round(SPEC.board_cells * self.height / self.width))
        down = _square_wave(sources.rows, self.height, cells_down, self.zoom)
        across = _square_wave(sources.columns, self.width, SPEC.board_cells, self.zoom)
        # By torch, since NumPy's BLAS starts threads of its own for each product, even when all cores are drawing.
        rows = down.unfold(0, len(kernel), 1)  # (h, k)
        columns = across.unfold(0, len(kernel), 1)  # (w, k)
        contrast = rows @ torch.from_numpy(MIDDLE_GREY * kernel) @ columns.T
        return contrast.add_(MIDDLE_GREY).numpy()


def _square_wave(pixels: slice, side: int, cells: int, zoom: float) -> torch.Tensor:
    """A wave between 1 and -1 that has `cells` steps along `side` before the zoom, averaged over each pixel."""
    centre = side / 2
    pixel_borders = (np.arange(pixels.start, pixels.stop + 1) - centre) / zoom + centre
    first_cell = np.floor(pixel_borders[0] * cells / side) - 1
    last_cell = np.ceil(pixel_borders[-1] * cells / side) + 1
    numbers = np.arange(first_cell, last_cell + 1)
    cell_borders = np.floor(numbers * side / cells + 0.5)  # whole pixels, so that the unzoomed board has no grey
    signs = 1 - 2 * (numbers[:-1] % 2)
    # A pixel's mean is the rise of the wave's integral across it.
    integral = np.concatenate([[0], np.cumsum(np.diff(cell_borders) * signs)])
    means = np.diff(np.interp(pixel_borders, cell_borders, integral)) * zoom
    return torch.from_numpy(means.astype(np.float32))


def _radius_fields(focus: FrameFocus, views: list[BoxView], area: Rectangle) -> Iterator[np.ndarray]:
    """For each channel, the (h, w) signed radius: a box's where there is one, and the board's elsewhere."""
    around_boxes = Rectangle.around([view.rectangle for view in views] or [area])
    near = around_boxes.grown(focus.smoothing_reach + 1).intersection(area)  # the board's radius holds beyond it
    inverse_depth = np.zeros(near.shape, np.float32)
    for view in views:
        covered = view.rectangle.intersection(near)
        if covered.area:
            part = inverse_depth[covered.within(near)]
            np.maximum(part, view.inverse_depth(covered), out=part)
    on_box = (inverse_depth > 0).view(np.uint8)
    box_radius = focus.radius(inverse_depth)

    for board_radius in focus.radius(BOARD_INVERSE_DEPTHS):
        radius = np.full(area.shape, board_radius, np.float32)
        if near.area:
            unsmoothed = cv2.copyTo(box_radius, on_box, np.full_like(box_radius, board_radius))
            radius[near.within(area)] = smooth_at_jumps(unsmoothed, focus.smoothing_reach)
        yield radius


def draw_plainly(shot: Shot, frame: int, views: list[BoxView]) -> np.ndarray:
    """What `draw` computes: the bokeh operator on the whole board, once for each channel."""
    focus = FrameFocus.of(shot, frame)
    picture = Rectangle.whole(*shot.size)
    area = picture.grown(_blur_reach(focus, views))
    sharp = Board.of(shot, frame).blurred(area, 0)
    planes = [defocus_plainly(sharp[None], radius)[0] for radius in _radius_fields(focus, views, area)]
    return np.dstack(planes)[picture.within(area)].round().astype(np.uint8)


def _radius_range(focus: FrameFocus, view: BoxView) -> tuple[float, float]:
    """The least and greatest signed radius on a box."""
    radii = focus.radius(1 / view.corners[:, 2].clip(SPEC.near_plane))
    return radii.min(), radii.max()


def _blur_reach(focus: FrameFocus, views: list[BoxView]) -> int:
    """How many pixels from its outline a box can change the picture."""
    radii = np.concatenate([focus.radius(BOARD_INVERSE_DEPTHS), *(_radius_range(focus, view) for view in views)])
    return disc_reach(np.abs(radii).max()) + focus.smoothing_reach + 1


def _areas_to_redraw(views: list[BoxView], picture: Rectangle, reach: int) -> list[Rectangle]:
    """Rectangles side by side that hold every pixel within reach of a box. Neighbours merge where that is less work."""

    def cost(area: Rectangle) -> int:
        return COST_OF_STARTING + area.grown(reach).area

    around_boxes = [view.rectangle.grown(reach).intersection(picture) for view in views]
    sides = sorted({side for box in around_boxes for side in (box.columns.start, box.columns.stop)})
    areas: list[Rectangle] = []
    for left, right in pairwise(sides):
        band = Rectangle(picture.rows, slice(left, right))
        parts = [part for box in around_boxes if (part := box.intersection(band)).area]
        if not parts:
            continue
        area = Rectangle.around(parts)
        while areas and cost(merged := Rectangle.around([areas[-1], area])) < cost(areas[-1]) + cost(area):
            areas.pop()
            area = merged
        areas.append(area)
    return areas


def draw(shot: Shot, frame: int, views: list[BoxView]) -> np.ndarray:
    """One (H, W, 3) frame. The bare board is blurred in closed form, and the operator redraws it near the boxes."""
    focus = FrameFocus.of(shot, frame)
    board = Board.of(shot, frame)
    picture = Rectangle.whole(*shot.size)
    board_radii = focus.radius(BOARD_INVERSE_DEPTHS).tolist()
    planes = [cv2.convertScaleAbs(board.blurred(picture, radius)) for radius in board_radii]
    if not focus.strength:
        return cv2.merge(planes)

    reach = _blur_reach(focus, views)
    stride = stride_for(shot.width)
    on_boxes = [_radius_range(focus, view) for view in views]
    for area in _areas_to_redraw(views, picture, reach):
        # All the pixels whose light can land in the area. Its cells stay put as the boxes move, so nothing flickers.
        sources = area.grown(reach).aligned(stride)
        sharp = board.blurred(sources, 0)
        radius_fields = _radius_fields(focus, views, sources)
        for plane, radius, board_radius in zip(planes, radius_fields, board_radii, strict=True):
            (blurred,) = defocus([sharp], radius, stride, surfaces=[(board_radius, board_radius), *on_boxes])
            plane[area] = cv2.convertScaleAbs(blurred[area.within(sources)])
    return cv2.merge(planes)


def depth_of_field_frames(window: Shot | Window) -> Iterator[np.ndarray]:
    torch.get_num_threads()  # imports it before the threads start, so that they divide its cores
    window = Window.of(window).from_first_camera()
    arguments = zip(window.frames, box_views(window), strict=True)
    return map_frames(abandonable_if_large(partial(draw, window.shot), window.shot), arguments, window)


def render_depth_of_field(shot: Shot) -> np.ndarray:
    return collect(depth_of_field_frames(shot), shot)
