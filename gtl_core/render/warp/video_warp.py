"""A video as the cameras of a new shot would see it.

Each frame shows one frame of the source, with everything that moves. What stands still is shared between frames.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

import cv2
import numpy as np

from ...geometry import lens, poses
from ...host import cancellable
from ...limits import MAX_SIDE
from ...scene.consistency import evenly_chosen
from ...scene.outlined import outlined
from ...scene.plate import Plate
from ...scene.video import VideoScene
from ...shot.model import Shot
from ..spec import SPEC
from .plate_warp import PlateWarp
from .shared import Pixels, SharedPlates, values_at, without_outlines
from .view import View

FRAMES_A_KEY, FEWEST_KEYS, MOST_KEYS = 10, 12, 64  # source frames that are shared
LEAST_BLEND = 0.1


class VideoWarp:
    def __init__(self, scene: VideoScene, shot: Shot) -> None:
        self._recording = recording = scene.recording
        self._shot = shot = replace(shot, objects=())
        self._shown = recording.frames_shown(shot)
        count = min(max(recording.source.frames // FRAMES_A_KEY, FEWEST_KEYS), MOST_KEYS)
        keys = evenly_chosen(range(recording.source.frames), count)
        # Any frame may ask for any of them, and a file gives one only by decoding from its own last key frame.
        held = {number: recording.pictures[number] for number in cancellable(keys)}
        self._shared = SharedPlates(
            lambda number: recording.still_plate(number, held.get(number)),
            keys,
            shot,
            scene.thickness,
            recording.has_masks,
        )

        @lru_cache(maxsize=3)  # slow motion and a freeze show one frame many times
        def warp_of(number: int) -> PlateWarp:
            return PlateWarp(
                outlined(recording.plate(number)), shot.cut(np.flatnonzero(self._shown == number)), scene.thickness
            )

        self._warp_of = warp_of

    def view(self, frame: int) -> View:
        """The source frame that this frame shows, with what the other frames saw."""
        number = self._shown[frame]
        warp = self._warp_of(number)
        view, own = warp.view(int(np.count_nonzero(self._shown[:frame] == number))), warp.plate
        neighbours = [other for other in (number - 1, number + 1) if 0 <= other < self._recording.source.frames]
        share, other = max(((self._share_of(other, frame), other) for other in neighbours), default=(0, number))
        view = self._with_cut_off_parts(self._with_moving_sides_only(view, frame, own), frame)
        if share < LEAST_BLEND:
            return self._shared.completed(view, frame, own)
        return self._shared.completed(self._blended(view, frame, other, share), frame, own, first=[other])

    def _with_moving_sides_only(self, view: View, frame: int, own: Plate) -> View:
        """The side of a still thing is a guess, and other frames may know better. Nobody else saw what moves."""
        assert view.cover is not None
        rows, columns = np.nonzero(view.holes & (view.cover > 0))
        x, y, _, moves = Pixels(rows, columns, 1 / view.cover[rows, columns]).in_plate(own, self._shot, frame)
        moves[moves] = values_at(self._recording.moving(self._shown[frame]), x[moves], y[moves], own.size)
        cover = view.cover.copy()
        cover[rows[~moves], columns[~moves]] = 0
        return replace(view, cover=cover)

    def _with_cut_off_parts(self, view: View, frame: int) -> View:
        """What moves and is cut off by the source's border goes on beyond it, and hides the background there."""
        number, shot = self._shown[frame], self._shot
        thumbnail = self._recording.thumbnails[number]
        to_camera = poses.invert(shot.camera_to_world[frame]) @ thumbnail.camera_to_world
        assert view.cover is not None
        cover = view.cover
        for corners, depth in _continuations(self._recording.moving(number), thumbnail.depth):
            points = poses.transform(to_camera, lens.unproject(thumbnail.intrinsics, corners, depth))
            if points[:, 2].min() > SPEC.near_plane:
                outline = lens.project(shot.intrinsics[frame], points).clip(-MAX_SIDE, 2 * MAX_SIDE).astype(np.int32)
                cover = np.maximum(cover, cv2.fillConvexPoly(np.zeros_like(cover), outline, 1 / points[:, 2].mean()))
        return replace(view, cover=cover)

    def _blended(self, view: View, frame: int, other: int, share: float) -> View:
        """A camera between two source cameras takes what stands still from both, which evens out their errors."""
        rows, columns = np.nonzero(view.depth)
        pixels = Pixels(rows, columns, view.depth[rows, columns])
        pixels = pixels.chosen(pixels.seen_by(self._recording.still_plate(self._shown[frame]), self._shot, frame)[0])
        seen, colors = pixels.seen_by(without_outlines(self._recording.still_plate(other)), self._shot, frame)
        at, color = (pixels.rows[seen], pixels.columns[seen]), view.color.copy()
        color[at] = (1 - share) * color[at] + share * colors + 0.5
        return replace(view, color=color)

    def _share_of(self, other: int, frame: int) -> float:
        """How far the camera has come from its own source camera towards another: from 0 to a half."""
        source = self._recording.source.camera_to_world
        start, end, here = (
            source[self._shown[frame], :3, 3],
            source[other, :3, 3],
            self._shot.camera_to_world[frame, :3, 3],
        )
        from_start, from_end, between = (float(np.linalg.norm(way)) for way in (here - start, here - end, end - start))
        return min(from_start / (from_start + from_end), 0.5) if from_end < between else 0.0


def _continuations(moving: np.ndarray, depth: np.ndarray) -> Iterator[tuple[np.ndarray, float]]:
    """For each moving thing at the border: the (4, 2) corners of a rectangle that continues it, and its depth."""
    height, width = moving.shape
    count, labels, boxes, _ = cv2.connectedComponentsWithStats(moving.view(np.uint8))
    for label in range(1, count):
        left, top, across, down, _ = boxes[label]
        right, bottom, reach = left + across, top + down, max(across, down)
        known = depth[(labels == label) & (depth > 0)]
        rectangles = [
            *([(-reach, top, 0, bottom)] if left == 0 else []),
            *([(width, top, width + reach, bottom)] if right == width else []),
            *([(left, -reach, right, 0)] if top == 0 else []),
            *([(left, height, right, height + reach)] if bottom == height else []),
        ]
        for x0, y0, x1, y1 in rectangles if len(known) else []:
            yield np.array([(x0, y0), (x1, y0), (x1, y1), (x0, y1)], float), float(np.quantile(known, 0.25))
