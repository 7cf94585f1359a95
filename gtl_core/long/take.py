"""The loop over a long shot's windows: draw a guide, have a model paint it, and take the result back."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace

import numpy as np
import torch

from ..bridges.masks import grown_holes
from ..errors import InputError
from ..notes import Note, WarningNote
from ..render.footage import start_image
from ..render.warp.fill import filled_views
from ..render.warp.reprojection import Reprojector, gather
from ..render.warp.view import HOLE_GREY, View
from ..scene.model import SKY, Scene
from ..scene.video import VideoScene
from ..shot.model import Shot
from ..shot.window import Window
from ..wan.context import Guide
from .color import matched_colors
from .memory import EstimateDepth, Memory
from .moving import without_moving_subjects
from .plan import LongShot

MASK_FRAMES = 4  # that share one reading of VACE's mask
PLATE_STRIDE = 4  # frames between those that may become plates
NEARLY_ALL_HOLES = 0.9
LEFT_BEHIND = WarningNote(
    "Within one window the camera leaves all that is known, so the guide no longer shows the move. "
    "Use shorter windows, or a slower move."
)

Progress = Callable[[Iterable[View], int], Iterable[View]]


@dataclass(frozen=True, eq=False)
class WindowGuide:
    """What a model is shown of one window."""

    number: int  # from 0
    window: Window  # as a clip of its own
    video: np.ndarray  # (T, H, W, 3) uint8: the known frames, and the warp between them
    mask: np.ndarray  # (T, H, W) bool: what to generate
    unseen: np.ndarray  # (T, H, W) bool: where `video` shows nothing
    start_image: np.ndarray

    @property
    def for_vace(self) -> Guide:
        return Guide(self.video, self.mask)

    @property
    def shows_too_little(self) -> bool:
        return bool(self.unseen.mean(axis=(1, 2)).max() > NEARLY_ALL_HOLES)

    def ending_with(self, pictures: np.ndarray) -> WindowGuide:
        """With its last frames known too, so that it leads into a window that is already there."""
        first = len(self.video) - len(pictures)
        video, mask, unseen = self.video.copy(), self.mask.copy(), self.unseen.copy()
        video[first:], mask[first:], unseen[first:] = pictures, False, False
        known = tuple(sorted({*self.window.known, *range(first, len(video))}))
        return replace(self, window=replace(self.window, known=known), video=video, mask=mask, unseen=unseen)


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
    def start(
        cls, plan: LongShot, estimate_depth: EstimateDepth | None = None, device: torch.device | str = "cpu"
    ) -> LongTake:
        memory = Memory(plan.scene, plan.shot, estimate_depth, device)
        if plan.settings.guide == "none":
            return cls(plan, memory)
        notes = Reprojector(plan.scene, plan.shot).subject_notes() if plan.shot.objects else []
        return cls(plan, memory, unplaced=tuple(plan.stills), notes=tuple(notes))._with_stills_placed()

    @property
    def remaining(self) -> int:
        return len(self.plan.windows) - self.done

    @property
    def frames(self) -> range:
        """Of the next window."""
        return self.plan.windows[self.done]

    def guide(self, progress: Progress = lambda views, count: views) -> WindowGuide:
        """Of the next window."""
        plan, frames = self.plan, self.frames
        pictures = {frame - frames.start: picture for frame, picture in (plan.pinned | self.known).items()}
        known = tuple(sorted(place for place in pictures if 0 <= place < len(frames)))
        window = Window.anchored(plan.shot, frames, known)
        window.shot.check_fits_in_memory()

        video, unseen = self._warp(window.shot, progress)
        for place in known:
            video[place], unseen[place] = pictures[place], False
        if plan.settings.guide == "keep":
            unseen = grown_holes(unseen, plan.settings.mask_margin, MASK_FRAMES, from_photo=0 in known)
            unseen[list(known)] = False
            video[unseen] = HOLE_GREY
        mask = unseen if plan.settings.guide == "keep" else np.ones_like(unseen)
        mask[list(known)] = False
        first = pictures[0] if 0 in known else start_image(plan.scene, window.shot)
        return WindowGuide(self.done, window, video, mask, unseen, first)

    def _warp(self, shot: Shot, progress: Progress) -> tuple[np.ndarray, np.ndarray]:
        if self.plan.settings.guide != "none":
            return gather(progress(self.memory.views(self.frames), shot.frames), shot)
        holes = np.ones((shot.frames, shot.height, shot.width), bool)
        return np.full((*holes.shape, 3), HOLE_GREY, np.uint8), holes

    def window_scene(self) -> Scene:
        """The known world as a scene whose photo is the next window's first frame, for any route to draw from."""
        scene, first = self.memory.known_scene, self.frames.start
        if isinstance(scene, VideoScene) or not self.done:
            return scene
        depth = np.minimum(next(filled_views(self.memory.views([first]))).depth, SKY)
        plates = (without_moving_subjects(scene.plate(self.plan.shot), self.plan.shot, 0), *scene.plates)
        return Scene(
            self.known[first], depth, self.plan.shot.intrinsics[first], thickness=scene.thickness, plates=plates
        )

    def advanced(self, guide: WindowGuide, video: np.ndarray) -> tuple[LongTake, np.ndarray]:
        """The take after this window, and the frames that are now final. Its last ones wait for the next window."""
        plan, frames = self.plan, self.frames
        if video.shape != guide.video.shape:
            raise InputError(
                f"Window {self.done + 1} has {_size_of(guide.video)}, but the result has {_size_of(video)}. "
                "Sample it at the window's own width, height and length."
            )
        video = matched_colors(video, guide.video, ~guide.unseen) if plan.settings.match_color else video.copy()
        taken_over = plan.overlap if self.done else 0
        for place in range(taken_over):
            share = (place + 1) / (taken_over + 1)
            video[place] = (1 - share) * self.known[frames[place]] + share * video[place] + 0.5

        take = replace(self, done=self.done + 1)
        if plan.settings.guide != "none":
            candidates = frames[taken_over:][::-PLATE_STRIDE]
            memory = self.memory.with_frames({frame: video[frame - frames.start] for frame in candidates})
            take = take._with_memory(memory, *([LEFT_BEHIND] if guide.shows_too_little else []))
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


# A window's guide to its (T, H, W, 3) uint8 video.
Paint = Callable[[WindowGuide], np.ndarray]


def film(
    take: LongTake, paint: Paint, progress: Progress = lambda views, count: views
) -> Iterator[tuple[LongTake, np.ndarray]]:
    """After each window, the take so far and the frames that have become final."""
    while take.remaining:
        guide = take.guide(progress)
        take, finished = take.advanced(guide, paint(guide))
        yield take, finished
