"""One frame of a shot through its lens: the previz, the wired model's guide, or a condition."""

from functools import cached_property, lru_cache

import numpy as np

from ..errors import InputError
from ..guidance.drawing import Views, cut_in, gathered
from ..guidance.encode.encoder import ModelInput
from ..guidance.encode.masks import greyed
from ..guidance.encode.vace import VACE_WARP
from ..guidance.fitting import fit, frames_of_the_move
from ..guidance.guide import Guide
from ..render.conditions.streams import STREAMS
from ..render.lens.lens_blur import bokeh_frames
from ..scene.model import Scene
from ..shot.model import Shot
from ..shot.window import Window
from .cloud import size_within
from .filmer import TAKE, UNWIRED, Filmer

PREVIZ, GUIDE = "previz", "guide"
MAX_SIDE = 1280  # px
MAX_ZOOM = 50  # the work of a blurred frame grows with the square of the zoom
DRAFT_PHOTO_SIDE = 1024  # px
KEPT_VIEWS = 6  # the first frame's, the last's, and those that share a mask


@lru_cache(maxsize=2)
def _reduced(scene: Scene) -> Scene:
    """For drafts. Each step of a drag prepares the photo again, which takes half a second at 4K."""
    size = size_within(scene.size, DRAFT_PHOTO_SIDE)
    return scene if size == scene.size else scene.fitted(*size)


def _within(shot: Shot, side: int) -> Shot:
    size = size_within(shot.size, min(side, MAX_SIDE))
    return shot if size == shot.size else shot.resized(*size)


class Viewfinder:
    """A shot that fits within `side` pixels gives exactly the frames of its videos; a larger one is scaled down."""

    def __init__(self, shot: Shot, scene: Scene | None, side: int, filmer: Filmer = UNWIRED) -> None:
        if (zoom := shot.zoom.max()) > MAX_ZOOM:
            raise InputError(f"The shot zooms {zoom:.0f} times, and the preview goes up to {MAX_ZOOM}. Zoom less.")
        self.shot, self._loaded, self._filmer, self._encoder = _within(shot, side), scene, filmer, filmer.target.encoder
        self._filmed = _within(fit(shot, filmer.target.profile)[0], side)
        self._pace = (frames_of_the_move(shot, filmer.target.profile) - 1) / max(shot.frames - 1, 1)
        self._is_draft = self.shot is not shot and side < MAX_SIDE
        self._view = lru_cache(KEPT_VIEWS)(lambda frame: self._views.view(frame))
        self._shown = lru_cache(1)(self._encoded)

    @cached_property
    def _scene(self) -> Scene:
        if self._loaded is None:
            raise InputError("The previz needs a photo. Connect a scene and load it.")
        return _reduced(self._loaded) if self._is_draft and self._loaded.source is None else self._loaded

    @cached_property
    def _views(self) -> Views:
        return Views(self._scene, self._filmed, self._filmer.target)

    def _encoded(self, frames: tuple[int, ...]) -> ModelInput:
        shot = cut_in(self._scene, self._filmed, list(frames))
        pictures, depth, unknown = gathered(map(self._view, frames), shot, self._encoder.filled)
        known = {0: pictures[0]} if self._scene.source is None else {}
        guide = Guide(shot, pictures, depth, unknown, known, pictures[0])
        return self._encoder.encode(guide, self._scene, self._filmer.tuning)

    def _given(self, frame: int, whole: bool) -> tuple[ModelInput, int]:
        """What the model gets of a few frames, and which of them this is. A `whole` shot's depth has one scale."""
        group = self._filmer.target.profile.latent.time_stride if self._encoder is VACE_WARP else 1
        first, last = frame - (frame - 1) % group, self._filmed.frames - 1
        frames = tuple(sorted({0, *range(max(first, 0), min(first + group, last + 1)), last * whole}))
        return self._shown(frames), frames.index(frame)

    def _previz(self, frame: int) -> tuple[np.ndarray, float]:
        seen = self._view(frame)
        color, depth, holes = seen.color, seen.depth, seen.holes
        if self._filmer.target is TAKE:
            (color,), (depth,), _ = gathered([seen], self._filmed.cut([frame]), filled=True)
        elif "mask_margin" in self._encoder.reads:
            shown, number = self._given(frame, whole=False)
            assert shown.mask is not None
            color = greyed(color.copy(), holes := shown.mask[number])
        if self._filmed.has_bokeh:
            color = next(bokeh_frames([color], [depth], Window.of(self._filmed).only(frame)))
        return color, float(holes.mean())

    def _guide(self, frame: int) -> tuple[np.ndarray, float | None]:
        shown, number = self._given(frame, whole=True)
        if shown.video is None:
            raise InputError(f"{self._filmer.target.name} is given no picture of the move. See the previz.")
        return shown.video[number], None if shown.invented is None else float(shown.invented[number])

    def picture(self, view: str, frame: int) -> tuple[np.ndarray, float | None]:
        """With the share of it that the scene does not show, of a warp. What a model crops off is black."""
        if view not in (names := [PREVIZ, GUIDE, *STREAMS]):
            raise InputError(f"There is no view named {view!r}. Choose one of: {', '.join(names)}.")
        if not 0 <= frame < self.shot.frames:
            raise InputError(f"There is no frame {frame}. Choose one from 0 to {self.shot.frames - 1}.")
        if view in STREAMS:
            return next(STREAMS[view](Window.of(self.shot).only(frame))), None
        picture, unseen = (self._previz if view == PREVIZ else self._guide)(round(frame * self._pace))
        whole = np.multiply(self.shot.size[::-1], max(np.divide(self._filmed.size, self.shot.size)))
        margins = np.rint((whole - picture.shape[:2]) / 2).astype(int)
        return np.pad(picture, [*zip(margins, margins, strict=True), (0, 0)]), unseen
