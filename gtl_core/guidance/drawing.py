"""The one way to get a Guide: of a photo, a video or what a long shot remembers."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice, tee

import numpy as np

from ..limits import check_video_fits
from ..notes import Note
from ..render.video import Progress, unwatched
from ..render.warp.fill import filled_views
from ..render.warp.points import PointReprojector
from ..render.warp.reprojection import Reprojector
from ..render.warp.view import View
from ..scene.model import Scene
from ..shot.model import Shot
from ..shot.window import Window
from .fitting import fit
from .guide import Guide
from .targets import NO_MODEL, Target

MOSTLY_UNKNOWN = 0.5
BYTES_A_PIXEL = 12  # of a guide, with the video and the mask that an encoder makes of it


class Views:
    """A window's warp as a target wants it drawn, one frame at a time. It is what `draw` gathers."""

    def __init__(self, scene: Scene, window: Shot | Window, target: Target = NO_MODEL) -> None:
        window, encoder = Window.of(window), target.encoder
        # Frame 0 places the photo and its subjects in the world, so a later window is drawn after it.
        self._skipped = min(window.frames.start, 1)
        shot = cut_in(scene, window.shot, [*range(self._skipped), *window.frames])
        if encoder.warp == "points" and not scene.thickness:  # a thickness that a person set is always honoured
            self._reprojector: Reprojector = PointReprojector(scene, shot)
        else:
            thickness = encoder.thickness if scene.thickness is None else scene.thickness
            self._reprojector = Reprojector(replace(scene, thickness=thickness), shot)
        self._unknown: list[float] = []

    def __iter__(self) -> Iterator[View]:
        for view in islice(self._reprojector, self._skipped, None):
            self._unknown.append(np.count_nonzero(view.holes) / view.depth.size)
            yield view

    def view(self, frame: int) -> View:
        """One frame alone, counted from the window's first."""
        return self._reprojector.view(frame + self._skipped)

    @property
    def subject_notes(self) -> list[Note]:
        return self._reprojector.subject_notes()

    @property
    def notes(self) -> list[Note]:
        """For a previz, once its frames are drawn."""
        return self._reprojector.notes + invention_notes(np.array(self._unknown))


def cut_in(scene: Scene, shot: Shot, frames: list[int]) -> Shot:
    """Each frame still shows its own moment of a video."""
    if len(frames) == shot.frames:
        return shot
    return (shot if scene.source is None else replace(shot, source_time=shot.source_times)).cut(frames)


def draw(scene: Scene, window: Shot | Window, target: Target = NO_MODEL, progress: Progress = unwatched) -> Guide:
    """A shot is first fitted to the target, and judged against it. A window is of a shot that has been."""
    notes: list[Note] = []
    if isinstance(window, Shot):
        fitted, notes = fit(window, target.profile)
        notes += scene.notes_for(window.resized(*fitted.size)) + target.notes_for(scene, fitted)
        window = Window.of(fitted)
    shot = cut_in(scene, window.shot, list(window.frames))
    if target.encoder.warp == "none":
        return replace(Guide.blank(shot, start_image(scene, shot)), notes=tuple(notes))

    check_video_fits(*shot.size, shot.frames, BYTES_A_PIXEL)
    views = Views(scene, window, target)
    notes += views.subject_notes
    pictures, depth, unknown = gathered(progress(views, shot.frames), shot, target.encoder.filled)
    known = {} if window.frames.start else scene.known_frames(shot)
    first = known[0] if 0 in known else _filled_first_frame(scene, window)
    return Guide(shot, pictures, depth, unknown, known, first, tuple(notes))


def start_image(scene: Scene, shot: Shot) -> np.ndarray:
    """What a video model starts from. A video's new camera may start elsewhere, and its holes are then filled."""
    photo = scene.known_frames(shot).get(0)
    return _filled_first_frame(scene, Window.of(shot)) if photo is None else photo


def _filled_first_frame(scene: Scene, window: Window) -> np.ndarray:
    return next(filled_views(Views(scene, window.only(window.frames.start)))).color


def gathered(views: Iterable[View], shot: Shot, filled: bool) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    shape = (shot.frames, shot.height, shot.width)
    pictures, depth, unknown = np.empty((*shape, 3), np.uint8), np.empty(shape, np.float32), np.empty(shape, bool)
    views, shown = tee(views)
    for frame, (view, own) in enumerate(zip(views, filled_views(shown) if filled else shown, strict=True)):
        pictures[frame], depth[frame], unknown[frame] = own.color, (view.painted or own).depth, view.holes
    return pictures, depth, unknown


def invention_notes(shares: np.ndarray | None) -> list[Note]:
    """How much the model must make up, if that is most of some frame. `shares` is of each frame."""
    if shares is None or shares.max() <= MOSTLY_UNKNOWN:
        return []
    return [
        Note(
            f"From frame {np.argmax(shares > MOSTLY_UNKNOWN)} the move leaves mostly holes "
            f"({shares.max():.0%} at worst), which the model must invent. A smaller move is followed more closely."
        )
    ]
