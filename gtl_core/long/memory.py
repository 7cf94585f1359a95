"""What a long shot has seen so far: the scene, and generated frames as plates at their planned cameras."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice, pairwise

import cv2
import numpy as np

from ..geometry import boxes, lens, poses
from ..guidance.drawing import Views
from ..limits import MAX_SIDE
from ..notes import Note
from ..render.spec import SPEC
from ..render.warp.fill import filled_views
from ..render.warp.remembered import RememberedPlates
from ..render.warp.reprojection import Reprojector
from ..render.warp.view import View
from ..scene.depth import is_known
from ..scene.layers.maps import square
from ..scene.model import SKY, Scene
from ..scene.plate import Plate
from ..shot.model import Shot
from ..shot.window import Window
from .alignment import aligned_depth, scaled_depth

# A picture to its (h, w) depth, in any unit. It may be off by a shift in depth or in inverse depth; infinity is sky.
EstimateDepth = Callable[[np.ndarray], np.ndarray]

MOST_PLATES = 48  # 2.8 MB each at 832x480
MUCH_NEW, LITTLE_NEW = 0.15, 0.004  # shares of a frame that no plate shows
CRACK_RADIUS = 0.008  # of the longer side; a narrower hole is an outline's, and another plate would not close it
ENOUGH_KNOWN = 0.2  # of a still's view, to place it by
STANDING_STILL = 1e-3  # m

UNALIGNED = Note(
    "A frame shares almost nothing with what was seen before it, so its depth was only scaled to the scene's. "
    "If it slides when the camera returns, slow the move."
)
FORGETS = Note(
    f"The shot sees more than {MOST_PLATES} plates can hold, so those most like another were dropped. "
    "A place that the camera returns to may be painted anew."
)


@dataclass(frozen=True, eq=False)
class Sight:
    """One frame of the shot."""

    frame: int
    own_view: View  # of the scene alone
    view: Callable[[Sequence[Plate]], View]  # with these plates too


@dataclass(frozen=True, eq=False)
class Memory:
    scene: Scene
    shot: Shot
    estimate_depth: EstimateDepth | None = None  # without it, new surfaces continue the background's depth
    plates: tuple[Plate, ...] = ()
    notes: tuple[Note, ...] = ()

    @property
    def known_scene(self) -> Scene:
        return replace(self.scene, plates=(*self.scene.plates, *self.plates))

    def views(self, frames: range) -> Views:
        """What is known of these frames. The photo wins where it can be seen."""
        return Views(self.known_scene, Window(self.shot, frames))

    def _sights(self, frames: Sequence[int]) -> Iterator[Sight]:
        part = self.shot.cut([0, *frames])  # frame 0 is what places the photo and its subjects in the world
        layers = RememberedPlates(part, self.scene.thickness)
        own_views = islice(Reprojector(replace(self.scene, plates=()), part), 1, None)

        def with_plates(view: View, place: int, own: Plate, plates: Sequence[Plate]) -> View:
            return layers.completed(view, place, own, (*self.scene.plates, *plates))

        for place, (frame, own_view) in enumerate(zip(frames, own_views, strict=True), start=1):
            own = self.scene.plate(part, place)
            yield Sight(frame, own_view, partial(with_plates, own_view, place, own))

    def with_frames(self, pictures: Mapping[int, np.ndarray]) -> Memory:
        """With a plate of each of these frames that shows enough that is new.

        A frame with only a little that is new is passed over if the next has more, since that one will hold it too.
        """
        memory = self
        for sight, following in pairwise(chain(self._sights(sorted(pictures)), [None])):
            assert sight is not None
            new = memory._new_share(sight)
            if new < LITTLE_NEW or (new < MUCH_NEW and following is not None and memory._new_share(following) > new):
                continue
            memory = memory._with_plate(pictures[sight.frame], sight)
        return memory

    def with_still(self, picture: np.ndarray, frame: int, needed: bool) -> Memory | None:
        """With a plate of a pinned still. Unless it is `needed` now, None if too little around it is known yet."""
        (sight,) = self._sights([frame])
        if not needed and 1 - sight.view(self.plates).holes.mean() < ENOUGH_KNOWN:
            return None
        return self._with_plate(picture, sight)

    def _new_share(self, sight: Sight) -> float:
        moving = moving_outlines(self.shot, sight.frame, self.shot.intrinsics[sight.frame], self.shot.size)
        unknown = (sight.view(self.plates).holes & ~moving).view(np.uint8)
        radius = max(1, round(CRACK_RADIUS * max(self.shot.size)))
        return float(cv2.morphologyEx(unknown, cv2.MORPH_OPEN, square(radius)).mean())

    def _with_plate(self, picture: np.ndarray, sight: Sight) -> Memory:
        frame = sight.frame
        depth, notes = self._depth_of(picture, sight.view(self.plates))
        depth[moving_outlines(self.shot, frame, self.shot.intrinsics[frame], self.shot.size)] = 0
        if self.scene.source is not None:  # what the video itself shows may move
            depth[~sight.own_view.holes] = 0
        plates = (
            *self.plates,
            Plate(picture.copy(), depth, self.shot.intrinsics[frame], self.shot.camera_to_world[frame]),
        )
        if len(plates) > MOST_PLATES:
            dropped = _most_redundant(plates, self._typical_depth())
            plates = plates[:dropped] + plates[dropped + 1 :]
            notes.append(FORGETS)
        return replace(self, plates=plates, notes=tuple(dict.fromkeys([*self.notes, *notes])))

    def _depth_of(self, picture: np.ndarray, view: View) -> tuple[np.ndarray, list[Note]]:
        if self.estimate_depth is None:
            depth = next(filled_views([view])).depth
            return np.where(np.isfinite(depth), np.minimum(depth, SKY), self._typical_depth()).astype(np.float32), []
        estimate = np.asarray(self.estimate_depth(picture), np.float32)
        estimate = cv2.resize(estimate, self.shot.size, interpolation=cv2.INTER_NEAREST_EXACT)
        if (aligned := aligned_depth(estimate, view.depth)) is not None:
            return aligned, []
        return scaled_depth(estimate, self._typical_depth()), [UNALIGNED]

    def _typical_depth(self) -> float:
        depth = self.scene.depth
        solid = depth[is_known(depth) & (depth < SKY / 2)]
        return float(np.median(solid)) if solid.size else SKY


def _most_redundant(plates: Sequence[Plate], typical_depth: float) -> int:
    """The later of the two whose cameras are most alike. The newest plate stays, since the next window starts there."""
    cameras = np.stack([plate.camera_to_world[:3] for plate in plates[:-1]])
    cameras[:, :, 3] /= typical_depth
    distances = np.linalg.norm(cameras[:, None] - cameras, axis=(2, 3))
    distances[np.triu_indices(len(cameras))] = np.inf
    return int(distances.min(axis=1).argmin())


def only_turns(shot: Shot) -> bool:
    return bool(np.ptp(shot.camera_to_world[:, :3, 3], axis=0).max() < STANDING_STILL)


def guessed_depth_note(shot: Shot, remedy: str) -> Note:
    """What memory can do for this shot with no depth model. `remedy` says how to give one."""
    if only_turns(shot):
        return Note("The camera only turns, so what is generated is remembered with no depth model.")
    return Note(
        "With no depth model, what is generated is remembered as if it lay on the background. That holds where the "
        f"camera turns, but where it travels, new things will look flat. {remedy}"
    )


def moving_outlines(shot: Shot, frame: int, intrinsics: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    """(H, W) bool: what their boxes cover, from this frame's camera with the given lens and picture size.

    A plate is of the still world, so it must not hold the subjects that move.
    """
    covered = np.zeros(size[::-1], np.uint8)
    for box in shot.objects:
        stands_still = box.present.all() and np.ptp(box.object_to_world, axis=0).max() < 1e-9
        if stands_still or not box.present[frame]:
            continue
        corners = boxes.corners(poses.invert(shot.camera_to_world[frame]) @ box.object_to_world[frame], box.size)
        if corners[:, 2].max() > SPEC.near_plane:
            corners[:, 2] = corners[:, 2].clip(min=SPEC.near_plane)
            pixels = lens.project(intrinsics, corners).clip(-MAX_SIDE, 2 * MAX_SIDE)
            cv2.fillConvexPoly(covered, cv2.convexHull(pixels.astype(np.int32)), 1)
    return cv2.dilate(covered, square(1)) > 0


def without_moving_subjects(plate: Plate, shot: Shot, frame: int) -> Plate:
    """A plate that was taken at this frame, with unknown depth where they are."""
    moving = moving_outlines(shot, frame, plate.intrinsics, plate.size)
    if not moving.any():
        return plate
    depth = cv2.resize(plate.depth.astype(np.float32), plate.size, interpolation=cv2.INTER_NEAREST_EXACT)
    return replace(plate, depth=np.where(moving, 0, depth))
