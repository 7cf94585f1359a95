"""A shot, or a video drawn from one, at a size and length that a model takes."""

import numpy as np

from .. import limits
from ..geometry.pictures import fit_image, fit_map
from ..profiles import ModelProfile
from .model import Shot


def snap_to_model(shot: Shot, profile: ModelProfile) -> Shot:
    """The least change that lets the model take the shot: the nearest size, and the next number of frames."""
    width, height = profile.size_near(*shot.size)
    frames = profile.frames_from(shot.frames)
    limits.check_video_fits(width, height, frames)
    return shot.resized(width, height).resampled(frames)


def snap_video_to_model(video: np.ndarray, profile: ModelProfile) -> np.ndarray:
    """`snap_to_model` for a video or (T, H, W) masks: cropped alike, with the nearest frames repeated."""
    width, height = profile.size_near(video.shape[2], video.shape[1])
    frames = profile.frames_from(len(video))
    if video.shape[:3] == (frames, height, width):
        return video
    fit = fit_image if video.ndim == 4 else fit_map
    nearest_frames = np.linspace(0.5, len(video) - 0.5, frames).astype(int)
    return np.stack([fit(video[frame], width, height) for frame in nearest_frames])
