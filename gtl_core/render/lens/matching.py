"""Matching a shot and a depth to pictures that were made elsewhere, with a note on whatever had to give."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import repeat

import numpy as np

from ...errors import InputError
from ...geometry import lens
from ...notes import Note, WarningNote
from ...scene.depth import Depth, fit_depth
from ...scene.model import Scene
from ...shot.model import Shot
from ..spec import SPEC
from ..warp.reprojection import Reprojector
from .blur_radius import FrameFocus
from .discs import SHARP

SHAPE_TOLERANCE = 0.04  # of the aspect ratio; a depth network rounds the sides to whole patches
STILL_WITHIN = 1e-6  # m, radians and pixels
DEPTH_SAMPLING = 4  # px between the depths from which the blur's size is judged


def _same_shape(size: tuple[int, ...], other: tuple[int, ...]) -> bool:
    return abs(size[0] * other[1] / (size[1] * other[0]) - 1) < SHAPE_TOLERANCE


def _changes(track: np.ndarray) -> bool:
    return bool(np.abs(track - track[0]).max() > STILL_WITHIN)


def _view_changes(shot: Shot) -> bool:
    return _changes(shot.camera_to_world) or _changes(shot.intrinsics)


def _subjects_move(shot: Shot) -> bool:
    return any(_changes(box.object_to_world) for box in shot.objects)


def length_notes(shot: Shot, frames: int) -> list[Note]:
    if frames == shot.frames:
        return []
    return [Note(f"The shot has {shot.frames} frames and the video {frames}, so it was spread over the whole video.")]


class BokehInputs:
    """The shot and the depth maps with which to blur one photo, or a video, of this size and length.

    `notes` is complete once `depths` has been read to its end.
    """

    def __init__(
        self,
        shot: Shot,
        size: tuple[int, int],
        frames: int,
        depth: Depth | None,
        scene: Scene | None,
    ) -> None:
        self.notes: list[Note] = []
        if depth is not None and len(depth.metres) not in (1, frames):
            raise InputError(
                f"The depth has {len(depth.metres)} frames and the pictures {frames}. Estimate depth on these pictures."
            )
        source = self._chosen(depth, scene, needs_carrying=frames > 1 and (_view_changes(shot) or _subjects_move(shot)))
        if frames == 1:
            self.shot = self._shot_for_photo(shot, size)
            maps = self._photo_depths(source)
        else:
            self.shot = self._shot_for_video(shot, size, frames)
            maps = self._video_depths(source, shot.resampled(frames))
        self.depths = self._judged(maps)

    def _note(self, text: str) -> None:
        self.notes.append(Note(text))

    def _chosen(self, depth: Depth | None, scene: Scene | None, needs_carrying: bool) -> Depth | Scene:
        if depth is None:
            if scene is None:
                raise InputError("Bokeh needs to know how far away things are. Connect depth or a scene.")
            return scene
        if scene is None:
            return depth
        if needs_carrying and len(depth.metres) == 1:
            self._note("The depth was not used: one map cannot follow this shot, and the scene can.")
            return scene
        self._note("The scene was not used: the depth is that of these very pictures.")
        return depth

    def _shot_for_photo(self, shot: Shot, size: tuple[int, int]) -> Shot:
        """The whole photo is kept, though the shot may see only its middle. So the blur is the shot's on that part."""
        if _view_changes(shot) or _subjects_move(shot):
            held = (
                "One photo was given, so it is held still: the shot's moves are not shown, and a focus that follows "
                "them drifts. To film the photo along the shot, give its scene and the shot to GTL Render Take."
            )
            self.notes.append(WarningNote(held, "images"))
        strength = shot.bokeh_strength
        if strength is not None:
            strength = strength / lens.cover_scale(size, shot.size)
        return replace(shot.resized(*size), bokeh_strength=strength)

    def _shot_for_video(self, shot: Shot, size: tuple[int, int], frames: int) -> Shot:
        self.notes += length_notes(shot, frames)
        if not _same_shape(size, shot.size):
            self._note(
                f"The shot is {shot.width}x{shot.height} and the video {size[0]}x{size[1]}, so the video was taken to "
                "show the middle of the shot."
            )
        return shot.resized(*size).resampled(frames)

    def _photo_depths(self, source: Depth | Scene) -> Iterable[np.ndarray]:
        if isinstance(source, Scene):
            return repeat(fit_depth(source.depth, *self.shot.size, source.image.shape), self.shot.frames)
        self._note_shape(source)
        return repeat(self._cropped(source.metres[0]), self.shot.frames)

    def _video_depths(self, source: Depth | Scene, shot: Shot) -> Iterable[np.ndarray]:
        if isinstance(source, Scene):
            return self._carried(source, shot)
        if len(source.metres) > 1:
            self._note_shape(source)
            return map(self._cropped, source.metres)

        if _subjects_move(shot):
            raise InputError(
                "One depth map cannot follow the shot's moving subjects. Connect depth estimated on this video, "
                "or the scene from GTL Subject From Mask."
            )
        if not _view_changes(shot):
            self._note_shape(source)
            return repeat(self._cropped(source.metres[0]), shot.frames)
        self._note("The one depth map was taken for the first frame's, and carried along the camera's move.")
        blank_photo = np.zeros((*source.metres.shape[1:], 3), np.uint8)
        return self._carried(Scene.of(blank_photo, Depth(source.metres)), shot)

    def _carried(self, scene: Scene, shot: Shot) -> Iterable[np.ndarray]:
        """The scene's depth along the shot. It is drawn in the shot's own shape, which decides how the photo is cut."""
        scale = lens.cover_scale(shot.size, self.shot.size)
        covering = shot.resized(round(scale * shot.width), round(scale * shot.height))
        return (self._cropped(view.depth) for view in Reprojector(scene, covering))

    def _cropped(self, depth: np.ndarray) -> np.ndarray:
        """A map of another shape is cut about its centre, as its picture was."""
        if _same_shape(depth.shape[::-1], self.shot.size):
            return depth
        return fit_depth(depth, *self.shot.size, depth.shape)

    def _note_shape(self, depth: Depth) -> None:
        height, width = depth.metres.shape[1:]
        if not _same_shape((width, height), self.shot.size):
            self._note(
                f"The depth is {width}x{height} and the pictures {self.shot.width}x{self.shot.height}, so it was "
                "cropped about its centre, as a shot crops a photo."
            )

    def _judged(self, maps: Iterable[np.ndarray]) -> Iterator[np.ndarray]:
        """Passes the maps on, and then says if the blur was too small to see or too large to draw."""
        largest = 0.0
        for frame, depth in enumerate(maps):
            samples = depth[::DEPTH_SAMPLING, ::DEPTH_SAMPLING]
            if (known := samples[samples > 0]).size:
                least, greatest = FrameFocus.of(self.shot, frame).radius_bounds(float(known.min()), float(known.max()))
                largest = max(largest, -least, greatest)
            yield depth
        if largest <= SHARP:
            self._note(
                "This lens blurs nothing here by as much as a pixel, so the pictures stay sharp. "
                "Lower the f-stop, use a longer lens, or check that the depth is in metres."
            )
        elif largest >= SPEC.max_blur_radius:
            self._note(
                f"The blur was held at its limit, a radius of {SPEC.max_blur_radius:g} pixels. "
                "Raise the f-stop, or check that the depth is in metres."
            )
