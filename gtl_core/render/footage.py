"""What a video model is given beside a guide: the picture that it starts from, and the footage that is shot again."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import repeat

import numpy as np

from ..geometry.pictures import fit_image
from ..scene.model import Scene
from ..scene.video import VideoScene
from ..shot.model import Shot
from .warp.fill import filled_views
from .warp.reprojection import Reprojector


def start_image(scene: Scene, shot: Shot) -> np.ndarray:
    """What the shot's first frame sees. A video's new camera may start elsewhere, and its holes are then filled."""
    if not isinstance(scene, VideoScene):
        return fit_image(scene.image, *shot.size)
    first = replace(shot, source_time=shot.source_times).cut([0])
    return next(filled_views(Reprojector(scene, first))).color


def source_frames(scene: Scene, shot: Shot) -> Iterator[np.ndarray]:
    """For each frame of the shot, the unwarped picture that it shows, at the shot's size."""
    if not isinstance(scene, VideoScene):
        return repeat(fit_image(scene.image, *shot.size), shot.frames)
    recording = scene.recording
    return (fit_image(recording.pictures[number], *shot.size) for number in recording.frames_shown(shot))
