"""One frame of a shot through its lens: the previz, or a condition."""

from functools import cached_property, lru_cache

import numpy as np

from ..errors import InputError
from ..guidance.drawing import Views
from ..render.conditions.streams import STREAMS
from ..render.lens.lens_blur import bokeh_frames
from ..scene.model import Scene
from ..shot.model import Shot
from ..shot.window import Window
from .cloud import size_within

PREVIZ = "previz"
MAX_SIDE = 1280  # px
MAX_ZOOM = 50  # the work of a blurred frame grows with the square of the zoom
DRAFT_PHOTO_SIDE = 1024  # px


@lru_cache(maxsize=2)
def _reduced(scene: Scene) -> Scene:
    """For drafts. Each step of a drag prepares the photo again, which takes half a second at 4K."""
    size = size_within(scene.size, DRAFT_PHOTO_SIDE)
    return scene if size == scene.size else scene.fitted(*size)


class Viewfinder:
    """A shot that fits within `side` pixels gives exactly the frames of its videos; a larger one is scaled down."""

    def __init__(self, shot: Shot, scene: Scene | None, side: int) -> None:
        if (zoom := shot.zoom.max()) > MAX_ZOOM:
            raise InputError(f"The shot zooms {zoom:.0f} times, and the preview goes up to {MAX_ZOOM}. Zoom less.")
        size = size_within(shot.size, min(side, MAX_SIDE))
        self.shot = shot if size == shot.size else shot.resized(*size)
        self.scene = scene
        self._is_draft = size != shot.size and side < MAX_SIDE and scene is not None and scene.source is None

    @cached_property
    def _views(self) -> Views:
        if self.scene is None:
            raise InputError("The previz needs a photo. Connect a scene and load it.")
        return Views(_reduced(self.scene) if self._is_draft else self.scene, self.shot)

    def picture(self, view: str, frame: int) -> np.ndarray:
        if view != PREVIZ and view not in STREAMS:
            raise InputError(f"There is no view named {view!r}. Choose one of: {', '.join([PREVIZ, *STREAMS])}.")
        if not 0 <= frame < self.shot.frames:
            raise InputError(f"There is no frame {frame}. Choose one from 0 to {self.shot.frames - 1}.")
        window = Window.of(self.shot).only(frame)
        if view in STREAMS:
            return next(STREAMS[view](window))
        seen = self._views.view(frame)
        if not self.shot.has_bokeh:
            return seen.color
        return next(bokeh_frames([seen.color], [seen.depth], window))
