"""Small frames of a directed shot, one at a time, from the warp that films it."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from ..guidance.drawing import Views
from ..guidance.targets import NO_MODEL, Target
from ..render.lens.lens_blur import bokeh_frames
from ..render.warp.fill import filled_views
from ..scene.layers.maps import size_within
from ..scene.model import Scene
from ..shot.model import Shot
from ..shot.window import Window

SIDE = 320  # px
STRIPE, STRIPE_COLOR = 5, np.array([255, 64, 200], np.uint8)  # px, over what a model must invent


@lru_cache(maxsize=2)
def _reduced(scene: Scene) -> Scene:
    """The Director's crop, and a model's shape, leave it a little more than the frame's pixels."""
    return scene if scene.source is not None else scene.fitted(*size_within(scene.image.shape, round(1.25 * SIDE)))


class Preview:
    def __init__(self, scene: Scene, shot: Shot, target: Target) -> None:
        self._shot, self._has_model = shot.resized(*size_within(shot.size[::-1], SIDE)), target is not NO_MODEL
        scene = _reduced(scene)
        self._views = Views(scene if self._has_model else replace(scene, thickness=0), self._shot, target)

    def picture(self, time: float) -> np.ndarray:
        """`time` is from 0 to 1."""
        frame = round(time * (self._shot.frames - 1))
        whole = next(filled_views([view := self._views.view(frame)]))
        picture = whole.color
        if self._shot.has_bokeh:
            picture = next(bokeh_frames([picture], [whole.depth], Window.of(self._shot).only(frame)))
        if not self._has_model:
            return picture
        rows, columns = np.ogrid[: self._shot.height, : self._shot.width]
        striped = view.holes & ((rows + columns) // STRIPE % 2 == 0)
        return np.where(striped[..., None], picture // 2 + STRIPE_COLOR // 2, picture)
