"""Control videos for stock Wan VACE. Each begins with the photo, and comes with its mask of what to generate."""

from collections.abc import Iterable, Iterator

import cv2
import numpy as np

from ..errors import InputError
from ..profiles import WAN
from ..render.conditions.box_view import box_views
from ..render.video import to_uint8
from ..render.warp.reprojection import HOLE_GREY, View
from ..scene.depth import filled, is_known
from ..shot.model import Shot
from ..wan.context import Guide

HOLE_MARGIN = 5 / 832  # of the longer side
LAYOUT_LINE = 2  # px


def inpainting_guide(video: np.ndarray, holes: np.ndarray) -> Guide:
    """Holes grown over their ragged rims and, as VACE reads its mask only every fourth frame, united over each four."""
    reach = round(HOLE_MARGIN * max(holes.shape[1:]))
    brush = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * reach + 1,) * 2)
    grown = np.zeros_like(holes)
    for first in range(1, len(holes), WAN.latent.time_stride):
        group = slice(first, first + WAN.latent.time_stride)
        grown[group] = cv2.dilate(holes[group].any(axis=0).astype(np.uint8), brush)
    return Guide(np.where(grown[..., None], np.uint8(HOLE_GREY), video), grown)


def depth_frames(views: Iterable[View], photo_depth: np.ndarray) -> Iterator[np.ndarray]:
    """Inverse depth with near white, on one scale throughout: the photo's, with room for things to come nearer."""
    known = photo_depth[is_known(photo_depth)]
    farthest, nearest = np.percentile(1 / known, (0.5, 99.5)) * (0.9, 1.15)
    for view in views:
        grey = to_uint8(np.interp(1 / filled(view.depth), (farthest, nearest), (0, 255)))
        yield cv2.cvtColor(grey, cv2.COLOR_GRAY2RGB)


def layout_frames(shot: Shot) -> Iterator[np.ndarray]:
    """Each subject's bounding rectangle, unfilled, on white."""
    if not shot.objects:
        raise InputError("A box layout needs a subject, and the shot has none. Add one, or choose warp or depth.")
    for views in box_views(shot):
        picture = np.full((shot.height, shot.width, 3), 255, np.uint8)
        for view in views:
            window = view.window(*shot.size)
            outline = np.ones(picture[window].shape[:2], bool)
            outline[LAYOUT_LINE:-LAYOUT_LINE, LAYOUT_LINE:-LAYOUT_LINE] = False
            picture[window][outline] = 0
        yield picture
