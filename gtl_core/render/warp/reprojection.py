"""A scene as every camera of a shot would see it."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import cv2
import numpy as np
import torch

from ...geometry.pictures import as_rgb
from ...notes import WarningNote
from ...scene.model import Scene
from ...shot.model import Shot
from ..parallel import drawing_device, map_frames
from .plate_warp import PlateWarp
from .surface import square
from .zbuffer import Fragments

HOLE_GREY = 128
SLIVER_RADIUS = 1 / 832  # of the longer side; what is kept must hold a square of this radius
MOSTLY_HOLES = 0.5
FRAGMENTS_A_PIXEL = 3  # a GPU's first budget
FRAMES_AHEAD = 4  # that a GPU is given before the host takes the first of them


@dataclass(frozen=True)
class View:
    color: np.ndarray  # (H, W, 3) uint8, mid-grey in the holes
    depth: np.ndarray  # (H, W) m, 0 in the holes

    @classmethod
    def of(cls, color: torch.Tensor, depth: torch.Tensor) -> View:
        """From what `PlateWarp.draw` gave, on the CPU. Specks and slivers among the holes become holes too."""
        radius = round(SLIVER_RADIUS * max(depth.shape))
        seen = cv2.morphologyEx((depth.numpy() > 0).view(np.uint8), cv2.MORPH_OPEN, square(radius))
        return cls(cv2.copyTo(color.numpy(), seen, np.full(color.shape, HOLE_GREY, np.uint8)), depth.numpy() * seen)

    @property
    def holes(self) -> np.ndarray:
        return self.depth == 0


@dataclass(frozen=True)
class _Queued:
    """A frame that a GPU is still drawing and copying to the host."""

    frame: int
    budget: int
    results: list[torch.Tensor]  # the picture, its depth, and the fragments that it needed
    arrived: torch.cuda.Event


class Reprojector:
    """Prepares a scene once, for any number of frames."""

    def __init__(self, scene: Scene, shot: Shot, device: torch.device | str = "cpu") -> None:
        self.scene, self.shot, self.device = scene, shot, drawing_device(device)
        self._warp = PlateWarp(scene.plate(shot), shot, self.device, scene.thickness)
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
        if self.device.type == "cpu":
            return View.of(*self._warp.draw(frame, Fragments(self.device, budget=None)))
        return self._collect(self._queue(frame))

    def _queue(self, frame: int) -> _Queued:
        fragments = Fragments(self.device, self._budget)
        drawn = (*self._warp.draw(frame, fragments), fragments.needed)
        results = [result.to("cpu", non_blocking=True) for result in drawn]
        return _Queued(frame, self._budget, results, torch.cuda.current_stream(self.device).record_event())

    def _collect(self, queued: _Queued) -> View:
        queued.arrived.synchronize()
        color, depth, needed = queued.results
        if needed <= queued.budget:
            return View.of(color, depth)
        self._budget = max(self._budget, int(1.5 * needed))
        return self.view(queued.frame)

    @property
    def notes(self) -> list[str]:
        """What of the scene or the shot the warp cannot show as it was asked."""
        carried = {layer.carrier for layer in self._warp.geometry().layers}
        empty = [box.name for number, box in enumerate(self._warp.subjects, start=1) if number not in carried]
        late = [box.name for box in self.shot.objects if box.present.any() and not box.present[0]]
        return [
            *self.scene.notes_for(self.shot),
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

    Depth is in metres, at any resolution; 0, infinity and NaN are unknown. Pixels inside a subject's box move with it,
    and leave a hole behind. Things reach `thickness` metres behind their outlines, or about as far as they are wide.
    """
    shot.check_fits_in_memory()
    return gather(Reprojector(Scene(as_rgb(image), np.asarray(depth), thickness=thickness), shot, device), shot)


def hole_notes(shares: np.ndarray) -> list[str]:
    """A warning if the photo cannot show most of some frame. `shares` is each frame's share of holes."""
    if shares.max() <= MOSTLY_HOLES:
        return []
    return [
        WarningNote(
            f"From frame {np.argmax(shares > MOSTLY_HOLES)} the move leaves mostly holes "
            f"({shares.max():.0%} at worst), which the model must invent. A smaller move will be followed more closely."
        )
    ]
