"""A scene as every camera of a shot would see it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from ...geometry.pictures import as_rgb
from ...host import cancellable
from ...notes import Note, WarningNote, warn_of
from ...scene.model import Scene
from ...scene.video import VideoScene, video_scene
from ...shot.model import Shot
from ..parallel import map_frames
from ..video import check_video
from .carriers import moving_subjects
from .flat_warp import FlatWarp
from .photo_warp import PhotoWarp
from .remembered import RememberedPlates
from .video_warp import VideoWarp
from .view import View

PHOTO_BYTES, PLATE_BYTES = 40, 200  # a pixel, while a frame is drawn


class Reprojector:
    """Prepares a scene once, for any number of frames."""

    def __init__(self, scene: Scene, shot: Shot) -> None:
        self.scene, self.shot = scene, shot
        self._remembered = RememberedPlates(shot, scene.thickness)

    @cached_property
    def _warp(self) -> PhotoWarp | FlatWarp | VideoWarp:
        if not isinstance(self.scene, VideoScene):
            return PhotoWarp(self.scene, self.shot)
        return (FlatWarp if self.scene.recording.is_flat else VideoWarp)(self.scene, self.shot)

    def __iter__(self) -> Iterator[View]:
        """Where a photo is held, as in a focus pull, its frames are one and the same view."""
        yield (view := self.view(0))  # it prepares the scene, which the other frames' threads would each do
        warp, remembers = self._warp, bool(self.scene.plates)
        work = PLATE_BYTES if remembers or isinstance(warp, VideoWarp) else PHOTO_BYTES
        is_new = warp.changes if isinstance(warp, PhotoWarp) and not remembers else np.ones(self.shot.frames, bool)
        drawn = map_frames(self.view, zip(np.flatnonzero(is_new)[1:].tolist()), self.shot, bytes_a_pixel=work)
        for new in cancellable(is_new[1:]):
            yield (view := next(drawn) if new else view)

    def view(self, frame: int) -> View:
        return self._with_memory(self._warp.view(frame), frame)

    def _with_memory(self, view: View, frame: int) -> View:
        if not self.scene.plates:
            return replace(view, cover=None)
        return self._remembered.completed(view, frame, self.scene.plate(self.shot, frame), self.scene.plates)

    @property
    def notes(self) -> list[Note]:
        """What of the scene or the shot the warp cannot show as it was asked."""
        return self.scene.notes_for(self.shot) + self.subject_notes()

    def subject_notes(self) -> list[Note]:
        if self.scene.source is not None:
            return []
        moves = moving_subjects(self.scene.plate(self.shot), self.shot)
        empty = self._warp.empty_subjects() if moves and isinstance(self._warp, PhotoWarp) else []
        late = [box.name for box in self.shot.objects if box.present.any() and not box.present[0]]
        new = [box.name for box in self.shot.objects if box.present[0] and box.silhouette == ""]
        return [
            *(
                WarningNote(
                    f"The box of {name!r} holds none of the photo's pixels, so nothing moves with it in the warp. "
                    "Put the box on the subject, or make it with Subject From Mask."
                )
                for name in empty
            ),
            *(
                WarningNote(
                    f"{name!r} enters after the first frame, so it is not in the photo or the warp. "
                    "Name it in the prompt."
                )
                for name in late
            ),
            *(Note(f"{name!r} is not in the photo, and so not in the warp. Name it in the prompt.") for name in new),
        ]


def gather(views: Iterable[View], shot: Shot) -> tuple[np.ndarray, np.ndarray]:
    """The (T, H, W, 3) video and its (T, H, W) holes."""
    holes = np.empty((shot.frames, shot.height, shot.width), bool)
    video = np.empty((*holes.shape, 3), np.uint8)
    for frame, view in enumerate(views):
        video[frame], holes[frame] = view.color, view.holes
    return video, holes


def reproject(
    image: np.ndarray, depth: np.ndarray, shot: Shot, thickness: float | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """(video, holes) of a photo. Frame 0 is its centre crop, and a move uncovers the rest of it.

    Depth is in metres, at any resolution; infinity is sky, and 0 and NaN are unknown. Pixels inside a subject's box
    move with it, and leave a hole behind.

    Things reach `thickness` metres behind their outlines, or about as far as they are wide.
    """
    shot.check_fits_in_memory()
    return gather(Reprojector(Scene(as_rgb(image), np.asarray(depth), thickness=thickness), shot), shot)


def reshoot(
    video: np.ndarray,
    depth: np.ndarray,
    source: Shot,
    shot: Shot,
    masks: np.ndarray | None = None,
    thickness: float | None = None,
) -> tuple[np.ndarray, np.ndarray]:
    """(video, holes) of a video that `source` filmed, from the cameras of `shot`, which are in the same world.

    `depth` is (T, h, w) metres. `masks`, (T, h, w), mark what moves; without them, that is what the frames disagree on.
    A doubtful source camera is a Python warning.
    """
    check_video(video)
    shot.check_fits_in_memory()
    scene, notes = video_scene(video, np.asarray(depth), source, masks, thickness)
    warn_of(notes)
    return gather(Reprojector(scene, shot), shot)
