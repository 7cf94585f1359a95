"""The loop over a long shot's windows: draw a guide, have a model paint it, and take the result back."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from ..errors import InputError
from ..guidance.drawing import Views, draw
from ..guidance.guide import Guide
from ..notes import Note
from ..render.video import Progress, unwatched
from ..render.warp.fill import filled_views
from ..scene.model import SKY, Scene
from ..shot.window import Window
from ..wan.context import VaceControl
from .color import matched_colors
from .memory import EstimateDepth, Memory, without_moving_subjects
from .plan import LongShot

PLATE_STRIDE = 4  # frames between those that may become plates
NEARLY_ALL_HOLES = 0.9
LEFT_BEHIND = Note(
    "Within one window the camera left all that was known, so the model made up the rest of that move. "
    "Shorter windows, or a slower move, are followed more closely."
)


class EncodedWindow(NamedTuple):
    number: int  # from 0
    guide: Guide
    control: VaceControl


@dataclass(frozen=True, eq=False)
class LongTake:
    """A long shot after some of its windows. It is immutable, for ComfyUI's cache, and holds no finished frame."""

    plan: LongShot
    memory: Memory
    done: int = 0  # windows
    known: dict[int, np.ndarray] = field(default_factory=dict)  # generated pictures that later windows need, by frame
    unplaced: tuple[int, ...] = ()  # the frames of stills that are not plates yet
    notes: tuple[Note, ...] = ()

    @classmethod
    def start(cls, plan: LongShot, estimate_depth: EstimateDepth | None = None) -> LongTake:
        memory = Memory(plan.scene, plan.shot, estimate_depth)
        if plan.settings.guide == "none":
            return cls(plan, memory)
        notes = Views(plan.scene, plan.shot).subject_notes if plan.shot.objects else []
        return cls(plan, memory, unplaced=tuple(plan.stills), notes=tuple(notes))._with_stills_placed()

    @property
    def remaining(self) -> int:
        return len(self.plan.windows) - self.done

    @property
    def frames(self) -> range:
        """Of the next window."""
        return self.plan.windows[self.done]

    def next_window(self, progress: Progress = unwatched) -> EncodedWindow:
        plan, frames = self.plan, self.frames
        pictures = plan.pinned | self.known
        known = {frame - frames.start: pictures[frame] for frame in frames if frame in pictures}
        if plan.settings.guide == "none":
            guide = Guide.blank(plan.shot.cut(frames), known[0])
        else:
            guide = draw(self.memory.known_scene, Window(plan.shot, frames), progress=progress)
        guide = guide.knowing(known)
        return EncodedWindow(self.done, guide, plan.settings.encoded(guide))

    def window_scene(self) -> Scene:
        """The known world as a scene whose photo is the next window's first frame, for any route to draw from."""
        scene, first = self.memory.known_scene, self.frames.start
        if scene.source is not None or not self.done:
            return scene
        depth = np.minimum(next(filled_views(self.memory.views(range(first, first + 1)))).depth, SKY)
        plates = (without_moving_subjects(scene.plate(self.plan.shot), self.plan.shot, 0), *scene.plates)
        return Scene(
            self.known[first], depth, self.plan.shot.intrinsics[first], thickness=scene.thickness, plates=plates
        )

    def advanced(self, window: EncodedWindow, video: np.ndarray) -> tuple[LongTake, np.ndarray]:
        """The take after this window, and the frames that are now final. Its last ones wait for the next window."""
        plan, frames, shown = self.plan, self.frames, window.control.video
        if video.shape != shown.shape:
            raise InputError(
                f"Window {self.done + 1} has {_size_of(shown)}, but the result has {_size_of(video)}. "
                "Sample it at the window's own width, height and length."
            )
        unseen = window.control.mask if plan.settings.guide == "keep" else window.guide.holes()
        video = matched_colors(video, shown, ~unseen) if plan.settings.match_color else video.copy()
        taken_over = plan.overlap if self.done else 0
        for place in range(taken_over):
            share = (place + 1) / (taken_over + 1)
            video[place] = (1 - share) * self.known[frames[place]] + share * video[place] + 0.5

        take = replace(self, done=self.done + 1)
        if plan.settings.guide != "none":
            candidates = frames[taken_over:][::-PLATE_STRIDE]
            memory = self.memory.with_frames({frame: video[frame - frames.start] for frame in candidates})
            is_lost = unseen.mean(axis=(1, 2)).max() > NEARLY_ALL_HOLES
            take = take._with_memory(memory, *([LEFT_BEHIND] if is_lost else []))
        if not take.remaining:
            return replace(take, known={}), video[: plan.frames - frames.start]

        known = {frame: picture for frame, picture in self.known.items() if frame >= frames.stop}
        known |= {frame: video[frame - frames.start].copy() for frame in frames[-plan.overlap :]}
        if plan.settings.loop and not self.done:  # it runs on into its opening frames
            known |= {frame: video[frame - plan.frames].copy() for frame in range(plan.frames + 1, plan.shot.frames)}
        return replace(take, known=known)._with_stills_placed(), video[: -plan.overlap]

    def _with_stills_placed(self) -> LongTake:
        """A still's depth is aligned to the known scene, so it waits until that reaches it, or until its window."""
        take = self
        for frame in self.unplaced:
            memory = take.memory.with_still(self.plan.pinned[frame], frame, needed=frame in self.frames)
            if memory is not None:
                unplaced = tuple(other for other in take.unplaced if other != frame)
                take = replace(take._with_memory(memory), unplaced=unplaced)
        return take

    def _with_memory(self, memory: Memory, *notes: Note) -> LongTake:
        return replace(self, memory=memory, notes=tuple(dict.fromkeys([*self.notes, *memory.notes, *notes])))


def _size_of(video: np.ndarray) -> str:
    return f"{len(video)} frames of {video.shape[2]}x{video.shape[1]}"


# A window to its (T, H, W, 3) uint8 video.
Paint = Callable[[EncodedWindow], np.ndarray]


def film(take: LongTake, paint: Paint, progress: Progress = unwatched) -> Iterator[tuple[LongTake, np.ndarray]]:
    """After each window, the take so far and the frames that have become final."""
    while take.remaining:
        window = take.next_window(progress)
        take, finished = take.advanced(window, paint(window))
        yield take, finished
