"""The picture that a video model starts from."""

from dataclasses import replace

import numpy as np

from ..scene.model import Scene
from ..shot.model import Shot
from .warp.fill import filled_views
from .warp.reprojection import Reprojector


def start_image(scene: Scene, shot: Shot) -> np.ndarray:
    """What the shot's first frame sees. A video's new camera may start elsewhere, and its holes are then filled."""
    if (photo := scene.known_frames(shot).get(0)) is not None:
        return photo
    first = replace(shot, source_time=shot.source_times).cut([0])
    return next(filled_views(Reprojector(scene, first))).color
