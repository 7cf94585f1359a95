"""Whether a video's camera did what its shot asked."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..guidance.fitting import frames_of_the_move
from ..host import cancellable
from ..metrics.camera import camera_rotation_error, camera_translation_error, path_shape_error, reach
from ..notes import Note
from ..perception.cameras.solve import MIN_CONFIDENCE
from ..perception.cameras.solvers import SOLVERS, solve_camera
from ..perception.cameras.tracked import Priors
from ..perception.models import Models
from ..perception.smoothing import WINDOW
from ..profiles import PROFILES
from ..render.conditions.boxes import object_box_frames
from ..shot.model import Shot
from .verdict import Verdict, verdict_on

STILL = 1e-3  # m
SAME_SHAPE = 0.1  # the share by which two aspect ratios may differ
MOST_HIDDEN = 0.9  # of the picture; boxes that cover more leave too little to follow


@dataclass(frozen=True)
class CameraScore:
    asked: Shot  # at the video's size and length, from its first camera
    achieved: Shot
    metric: bool  # whether both paths are in metres
    method: str
    notes: tuple[Note, ...]
    confidence: float = 1.0  # the chance that `achieved` is what the video's camera did

    @cached_property
    def verdict(self) -> Verdict:
        return verdict_on(self.asked, self.achieved, self.metric, self.confidence < MIN_CONFIDENCE)

    @property
    def rotation_error(self) -> float:
        return camera_rotation_error(self.achieved.camera_to_world, self.asked.camera_to_world)

    @property
    def translation_error(self) -> float | None:
        return (
            camera_translation_error(self.achieved.camera_to_world, self.asked.camera_to_world) if self.metric else None
        )

    @property
    def shape_error(self) -> float:
        return path_shape_error(self.achieved.camera_to_world, self.asked.camera_to_world)

    @property
    def zoom_error(self) -> float:
        """The mean miss of the magnification since frame 0, in percent."""
        achieved, asked = (shot.zoom / shot.zoom[0] for shot in (self.achieved, self.asked))
        return float(100 * np.abs(achieved / asked - 1).mean())

    def summary(self) -> list[Note]:
        translation = (
            f"Translation error: {self.translation_error:.1f} (cm, or percent of a move over 1 m)."
            if self.metric
            else f"Translation error: not measured. With the scale fitted, it is {self.shape_error:.1f}."
        )
        zoom = [f"Zoom error: {self.zoom_error:.1f}%."] if self.asked.has_zoom or self.achieved.has_zoom else []
        return [*map(Note, (f"Rotation error: {self.rotation_error:.2f}°.", translation, *zoom)), *self.notes]


def _subject_pixels(shot: Shot) -> np.ndarray | None:
    if not shot.objects:
        return None
    covered = np.stack([frame.any(axis=2) for frame in cancellable(object_box_frames(shot))])
    return covered if max(map(np.mean, cancellable(covered))) < MOST_HIDDEN else None


def as_filmed(shot: Shot, width: int, height: int, frames: int) -> tuple[Shot, list[Note]]:
    """The shot at a video's size and length. Where a model would give it that length, it is fitted as for that one."""
    lengths = ((profile, frames_of_the_move(shot, profile)) for profile in PROFILES.values() if frames != shot.frames)
    moving = next((own for profile, own in lengths if profile.frames_from(own) == frames), frames)
    notes = []
    if abs(width / height * shot.height / shot.width - 1) > SAME_SHAPE:
        notes.append(f"The video is {width}x{height} and the shot {shot.width}x{shot.height}, so the shot was cropped.")
    if moving != frames:
        notes.append(f"The move takes the video's first {moving} frames, and its end is held for the rest.")
    elif shot.frames != frames:
        notes.append(f"The shot's {shot.frames} frames were spread over the video's {frames}.")
    held = np.minimum(np.arange(frames), moving - 1)
    return shot.resized(width, height).resampled(moving).cut(held), list(map(Note, notes))


def score_camera(
    video: np.ndarray,
    shot: Shot,
    depth: np.ndarray | None = None,
    solver: str = "tracks",
    models: Models | None = None,
    moge: bool = False,
) -> CameraScore:
    """`depth` is (D, h, w) metres, of the video's first D frames; the photo that it began from is enough.

    Of the shot, the solver is told only the lens, where the subjects are, and whether to expect any travel.
    """
    asked, notes = as_filmed(shot, video.shape[2], video.shape[1], len(video))
    asked = asked.from_first_camera()
    priors = Priors(
        asked.intrinsics, depth, _subject_pixels(asked), reach(asked.camera_to_world) > STILL, exact_depth=True
    )
    solve = solve_camera(video, solver, priors, models or Models(), moge).noting(*notes)
    # Networks jitter, but tracks do not, and smoothing them would hide a handheld move that was asked for.
    achieved = solve.shot(shot.fps, WINDOW if SOLVERS[solver].needs else 0)
    return CameraScore(asked, achieved, solve.metric, solve.method, solve.notes, solve.confidence or 0.0)
