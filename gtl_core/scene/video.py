"""A scene made from a video: one plate a frame, each where the source camera stood."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import cv2
import numpy as np

from ..errors import InputError
from ..geometry.pictures import as_rgb, fit_image, sparse
from ..notes import Note, WarningNote
from ..shot.chain import Chain, chain_of
from ..shot.model import BoxTrack, Shot
from ..shot.moves import Move, Stabilise
from ..shot.plan import Plan
from . import consistency
from .consistency import Thumbnail
from .depth import is_known
from .framing import check_spans
from .model import SKY, Scene
from .plate import Plate

Frames = Sequence[np.ndarray] | np.ndarray  # read one at a time, so they may lie on a disk
Progress = Callable[[Iterable[Any], int], Iterable[Any]]
HoldsMoves = TypeVar("HoldsMoves", Plan, Chain)

CHECKED_FRAMES = 7  # by which the source camera is judged
MOST_MISALIGNMENT = 0.01  # of the width
PACE_TOLERANCE = 0.02
SHAPE_TOLERANCE = 0.02  # of the aspect ratio
SOUND_LEFT_OUT = WarningNote(
    "The shot changes the video's time, so its sound no longer fits and is left out. Add it in an editor."
)


class Sound(NamedTuple):
    path: Path
    start: float = 0.0  # s after the file's first picture, at which the video begins


@dataclass(frozen=True, eq=False)
class Recording:
    """A video with its depth and the camera that filmed it."""

    pictures: Frames  # (H, W, 3) each
    depths: Frames  # (h, w) m each
    source: Shot  # at the pictures' size, with a frame for each
    depth_scales: np.ndarray  # (T,) which make the depths agree
    thumbnails: Sequence[Thumbnail] = ()  # with those scales; a flat video needs none
    has_masks: bool = False
    sound: Sound | None = None
    _moving: dict[int, np.ndarray] = field(default_factory=dict)

    @property
    def is_flat(self) -> bool:
        return np.size(self.depths[0]) == 1

    def plate(self, number: int, picture: np.ndarray | None = None) -> Plate:
        """`picture` is that frame's, if the caller has it already."""
        picture = as_rgb(self.pictures[number] if picture is None else picture)
        depth = np.minimum(self.depths[number].astype(np.float32) * np.float32(self.depth_scales[number]), SKY)
        return Plate(picture, depth, self.source.intrinsics[number], self.source.camera_to_world[number])

    def moving(self, number: int) -> np.ndarray:
        """A small (h, w) bool map: the person's mask, or else what disagrees with other frames."""
        if number not in self._moving:
            self._moving[number] = (
                consistency.with_margin(self.thumbnails[number].masked)
                if self.has_masks
                else consistency.moving_pixels(self.thumbnails, number)
            )
        return self._moving[number]

    def still_plate(self, number: int, picture: np.ndarray | None = None) -> Plate:
        """Without what moves, which is of unknown depth there."""
        plate = self.plate(number, picture)
        moving = cv2.resize(
            self.moving(number).view(np.uint8), plate.depth.shape[::-1], interpolation=cv2.INTER_NEAREST_EXACT
        )
        return replace(plate, depth=np.where(moving, 0, plate.depth))

    def frames_shown(self, shot: Shot) -> np.ndarray:
        """(T,) the video's frame that each frame of a shot shows. Unless it is retimed, the shot spans them all."""
        return np.floor(shot.source_times * (self.source.frames - 1) + 0.5).astype(int)


@dataclass(frozen=True, eq=False)
class VideoScene(Scene):
    """As a photo, it is the video's first frame. A shot of it is in the source camera's world."""

    recording: Recording = field(kw_only=True)

    @classmethod
    def of_recording(cls, recording: Recording, thickness: float | None = None) -> VideoScene:
        first = recording.plate(0)
        return cls(first.image, first.depth, first.intrinsics, thickness=thickness, recording=recording)

    @property
    def source(self) -> Shot:
        return self.recording.source

    def frames_shown(self, shot: Shot) -> np.ndarray:
        return self.recording.frames_shown(shot)

    def source_pictures(self, shot: Shot) -> Iterator[np.ndarray]:
        return (fit_image(self.recording.pictures[number], *shot.size) for number in self.recording.frames_shown(shot))

    def known_frames(self, shot: Shot) -> dict[int, np.ndarray]:
        """None, since the new camera may start elsewhere."""
        return {}

    def plate(self, shot: Shot, frame: int = 0) -> Plate:
        return self.recording.plate(self.recording.frames_shown(shot)[frame])

    def point(self, shot: Shot, x: float, y: float) -> tuple[np.ndarray, float]:
        return super().point(self.source, x, y)

    def subject(self, shot: Shot, mask: np.ndarray, name: str) -> tuple[Scene, BoxTrack]:
        raise InputError(
            "A video's subjects move as they were filmed. To aim or focus at one, connect its masks to GTL Shot From "
            "Video, which gives it a box."
        )

    def lend_attitude(self, shot: Shot) -> Shot:
        """A shot of its own starts where the source camera did."""
        return shot.transformed(self.source.camera_to_world[0])

    def frames_at(self, fps: float) -> int:
        """Of a shot that lasts as long as the video."""
        return round((self.source.frames - 1) / self.source.fps * fps) + 1

    def with_format(self, plan: Plan) -> Plan:
        """Unless the plan gives a length, it also lasts as long as the video."""
        frames = plan.frames if "frames" in plan.model_fields_set else self.frames_at(plan.fps)
        return super().with_format(plan).model_copy(update={"frames": frames})

    def plan(self, plan: Plan) -> Plan:
        return self.with_format(plan)

    def shot(self, plan: Plan) -> Shot:
        """On top of the source camera."""
        return self.steadied_for(self.with_format(plan)).bake_on(self.source, own_format=True)

    def steadied_for(self, holder: HoldsMoves) -> HoldsMoves:
        """A plan or a chain, in which Stabilise knows how far away the picture is that it must hold still."""
        moves = [
            move.model_copy(update={"distance": min(typical_distance(self.depth), SKY)})
            if _lacks_distance(move)
            else move
            for move in holder.moves
        ]
        if isinstance(holder, Plan):
            return holder.model_copy(update={"moves": moves})
        return replace(holder, moves=tuple(moves))

    def matched(self, shot: Shot) -> tuple[Shot, list[Note]]:
        shot, notes = super().matched(shot)
        chain = chain_of(shot)
        return self.steadied_for(chain).evaluate() if any(map(_lacks_distance, chain.moves)) else shot, notes

    def check_can_show(self, shot: Shot) -> None:
        filmed = {box.name for box in self.source.objects}
        for box in shot.objects:
            if box.name not in filmed and np.ptp(box.object_to_world, axis=0).max() > 1e-9:
                raise InputError(f"{box.name!r} moves, but a video's pixels move only as filmed. Remove its move.")

    def _placed(self, base: Shot, has_moves: bool) -> Shot:
        """The source's own camera is known, so a new one may have any lens and tilt."""
        return base

    def notes_for(self, shot: Shot) -> list[Note]:
        seconds, own = ((each.frames - 1) / each.fps for each in (self.source, shot))
        pace = [Note(f"The video's {seconds:.3g} s are spread over the {own:.3g} s that the shot was given.")]
        return super().notes_for(shot) + (pace if shot.source_time is None and not self.keeps_time(shot) else [])

    def keeps_time(self, shot: Shot) -> bool:
        """Frames that pad the shot to a model's length, by holding its last moment, do not count."""
        source, times = self.source, shot.source_times
        held = np.count_nonzero(times == 1) - 1 if times[-1] == 1 else 0
        played = times[: shot.frames - held] * (source.frames - 1) / source.fps
        drift = np.abs(played - np.arange(len(played)) / shot.fps).max()
        is_frozen = len(played) == 1 < source.frames
        return bool(drift <= max(1 / source.fps, 1 / shot.fps, PACE_TOLERANCE * played.max())) and not is_frozen


def _lacks_distance(move: Move) -> bool:
    return isinstance(move, Stabilise) and not move.distance


def sound_for(scene: Scene | None, shot: Shot) -> tuple[Sound | None, list[Note]]:
    """A video's own, if that still fits the shot."""
    if not isinstance(scene, VideoScene) or scene.recording.sound is None:
        return None, []
    return (scene.recording.sound, []) if scene.keeps_time(shot) else (None, [SOUND_LEFT_OUT])


def typical_distance(depth: np.ndarray) -> float:
    """m: the median of a map's known values, or 0."""
    known = (values := sparse(np.asarray(depth)))[is_known(values)]
    return float(np.median(known)) if known.size else 0.0


def check_maps(pictures: Frames, depths: Frames, masks: Frames | None) -> None:
    for name, maps in (("depth", depths), ("masks", masks)):
        if maps is not None and (len(maps) != len(pictures) or np.ndim(maps[0]) != 2):
            raise InputError(
                f"The video has {len(pictures)} frames, but {name} has {len(maps)} of shape {np.shape(maps[0])}. "
                "Give one (height, width) map for each frame."
            )
        if maps is not None:
            check_spans(np.shape(maps[0]), np.shape(pictures[0])[1::-1], f"The video's {name}")


def video_scene(
    pictures: Frames,
    depths: Frames,
    source: Shot,
    masks: Frames | None = None,
    thickness: float | None = None,
    *,
    fps: float | None = None,
    sound: Sound | None = None,
    progress: Progress = lambda items, count: items,
) -> tuple[VideoScene, list[Note]]:
    """The scene, and notes on how well its parts fit. `source` filmed the pictures; `masks` mark what moves.

    `fps` is the video's rate, if that is not the source's.
    """
    check_maps(pictures, depths, masks)
    if not any(is_known(depth).any() for depth in depths):
        raise InputError("The video's depth is zero, negative, infinite or NaN everywhere. Check what made it.")
    source, notes = _fitted_source(source, as_rgb(pictures[0]).shape, len(pictures))
    source = replace(source, fps=fps or source.fps)
    unaligned = Recording(pictures, depths, source, np.ones(source.frames), (), masks is not None, sound)
    thumbnails = [
        Thumbnail.of(unaligned.plate(number), None if masks is None else masks[number])
        for number in progress(range(source.frames), source.frames)
    ]
    scales = consistency.depth_scales(thumbnails)
    aligned = [thumbnail.scaled(scale) for thumbnail, scale in zip(thumbnails, scales, strict=True)]
    scene = VideoScene.of_recording(replace(unaligned, depth_scales=scales, thumbnails=aligned), thickness)
    if np.abs(scales - 1).max() > 0.01:
        by = f"{scales.min():.3g} to {scales.max():.3g} times"
        notes.append(Note(f"Scaled the frames' depth {by}, so that the background stands still for the camera."))
    return scene, notes + _camera_notes(aligned)


def _fitted_source(source: Shot, shape: tuple[int, ...], frames: int) -> tuple[Shot, list[Note]]:
    """A camera that was solved or exported at another size or length. `_camera_notes` checks it by the pictures."""
    notes: list[Note] = []
    height, width = shape[:2]
    if abs(np.log(source.width * height / (source.height * width))) > SHAPE_TOLERANCE:
        notes.append(Note(f"The source camera's {source.width}x{source.height} was cropped to {width}x{height}."))
    if source.frames != frames:
        notes.append(Note(f"The source camera's {source.frames} frames were spread over the video's {frames}."))
    fps = source.fps * (frames - 1) / (source.frames - 1) if min(frames, source.frames) > 1 else source.fps
    return replace(source.resized(width, height).resampled(frames), fps=fps, source_time=None), notes


def _camera_notes(frames: Sequence[Thumbnail]) -> list[Note]:
    """A warning if the source camera does not explain the pictures."""
    if (slide := consistency.misalignment(consistency.evenly_chosen(frames, CHECKED_FRAMES))) <= MOST_MISALIGNMENT:
        return []
    return [
        WarningNote(
            f"The source camera is doubtful: with it, the background slides by {slide:.0%} of the width between "
            "frames, so what they share will not line up. If it was tracked, give the clip's focal length or a shorter "
            "part. If you gave it, check its lens, frames and units, and that it is not smoothed."
        )
    ]
