"""A scene as every camera of a shot would see it."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import torch

from ...geometry.pictures import as_rgb
from ...notes import Note, WarningNote, warn_of
from ...scene.model import Scene
from ...scene.plate import Plate
from ...scene.video import VideoScene, video_scene
from ...shot.model import Shot
from ..parallel import drawing_device, map_frames
from ..video import check_video
from .plate_warp import Drawing, PlateWarp
from .remembered import RememberedPlates
from .video_warp import VideoWarp
from .view import View
from .zbuffer import Fragments

MOSTLY_HOLES = 0.5
FRAGMENTS_A_PIXEL = 3  # a GPU's first budget
FRAMES_AHEAD = 4  # that a GPU is given before the host takes the first of them


@dataclass(frozen=True)
class _Queued:
    """A frame that a GPU is still drawing and copying to the host."""

    frame: int
    plate: Plate
    drawing: Drawing
    budget: int  # of fragments
    needed: torch.Tensor
    arrived: torch.cuda.Event


class Reprojector:
    """Prepares a scene once, for any number of frames."""

    def __init__(self, scene: Scene, shot: Shot, device: torch.device | str = "cpu") -> None:
        self.scene, self.shot, self.device = scene, shot, drawing_device(device)
        self._video = VideoWarp(scene, shot, self.device) if isinstance(scene, VideoScene) else None
        if self._video is None:
            self._photo = PlateWarp(scene.plate(shot), shot, self.device, scene.thickness)
        self._remembered = RememberedPlates(shot, scene.thickness)
        self._budget = FRAGMENTS_A_PIXEL * shot.width * shot.height

    def __iter__(self) -> Iterator[View]:
        frames = range(self.shot.frames)
        if self.device.type == "cpu":
            yield from map_frames(self.view, zip(frames), self.shot)
            return
        queue = deque(map(self._queue, frames[:FRAMES_AHEAD]))
        for frame in frames[FRAMES_AHEAD:]:
            queue.append(self._queue(frame))
            yield self._collect(queue.popleft())
        yield from map(self._collect, queue)

    def view(self, frame: int) -> View:
        if self.device.type != "cpu":
            return self._collect(self._queue(frame))
        plate, drawing = self._draw(frame, Fragments(self.device, budget=None))
        return self._completed(frame, plate, drawing)

    def _draw(self, frame: int, fragments: Fragments) -> tuple[Plate, Drawing]:
        """The frame's own plate: the photo, or one frame of the video."""
        warp, its_frame = (self._photo, frame) if self._video is None else self._video.own_warp(frame)
        return warp.plate, warp.draw(its_frame, fragments)

    def _completed(self, frame: int, plate: Plate, drawing: Drawing) -> View:
        view = View.of(drawing)
        if self._video is not None:
            view = self._video.completed(view, frame, plate)
        return self._with_memory(view, frame, plate)

    def _with_memory(self, view: View, frame: int, own: Plate) -> View:
        return self._remembered.completed(view, frame, own, self.scene.plates)

    def _queue(self, frame: int) -> _Queued:
        fragments = Fragments(self.device, self._budget)
        plate, drawing = self._draw(frame, fragments)
        *maps, needed = (values.to("cpu", non_blocking=True) for values in (*drawing, fragments.needed))
        arrived = torch.cuda.current_stream(self.device).record_event()
        return _Queued(frame, plate, Drawing(*maps), self._budget, needed, arrived)

    def _collect(self, queued: _Queued) -> View:
        queued.arrived.synchronize()
        if queued.needed <= queued.budget:
            return self._completed(queued.frame, queued.plate, queued.drawing)
        self._budget = max(self._budget, int(1.5 * queued.needed))
        return self.view(queued.frame)

    @property
    def notes(self) -> list[Note]:
        """What of the scene or the shot the warp cannot show as it was asked."""
        return self.scene.notes_for(self.shot) + self.subject_notes()

    def subject_notes(self) -> list[Note]:
        if self._video is not None:
            return []
        carried = {layer.carrier for layer in self._photo.geometry().layers}
        empty = [box.name for number, box in enumerate(self._photo.subjects, start=1) if number not in carried]
        late = [box.name for box in self.shot.objects if box.present.any() and not box.present[0]]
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
        ]


def gather(views: Iterable[View], shot: Shot) -> tuple[np.ndarray, np.ndarray]:
    """The (T, H, W, 3) video and its (T, H, W) holes."""
    holes = np.empty((shot.frames, shot.height, shot.width), bool)
    video = np.empty((*holes.shape, 3), np.uint8)
    for frame, view in enumerate(views):
        video[frame], holes[frame] = view.color, view.holes
    return video, holes


def reproject(
    image: np.ndarray, depth: np.ndarray, shot: Shot, device: torch.device | str = "cpu", thickness: float | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """(video, holes) of a photo. Frame 0 is its centre crop, and a move uncovers the rest of it.

    Depth is in metres, at any resolution; infinity is sky, and 0 and NaN are unknown. Pixels inside a subject's box
    move with it, and leave a hole behind.

    Things reach `thickness` metres behind their outlines, or about as far as they are wide.
    """
    shot.check_fits_in_memory()
    return gather(Reprojector(Scene(as_rgb(image), np.asarray(depth), thickness=thickness), shot, device), shot)


def reshoot(
    video: np.ndarray,
    depth: np.ndarray,
    source: Shot,
    shot: Shot,
    masks: np.ndarray | None = None,
    device: torch.device | str = "cpu",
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
    return gather(Reprojector(scene, shot, device), shot)
