"""A pan out and back that is far longer than the miniature knows, and how well a video follows it."""

import cv2
import numpy as np
from painted_room import out_and_back
from shots import psnr

from gtl_core import moves
from gtl_core.geometry import poses
from gtl_core.geometry.pictures import fit_image

SHOT = out_and_back(moves.Pan, 30, (64, 64), 49)


def measured(video, photo):
    """The share of steps whose flow has the right sign, the gain in dB at the end, and seams' steps over others'."""
    grey = [cv2.cvtColor(frame, cv2.COLOR_RGB2GRAY) for frame in video]
    flow = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_MEDIUM)
    slides = np.array([np.median(flow.calc(grey[step], grey[step + 1], None)[..., 0]) for step in range(48)])
    turns = np.diff(poses.to_pan_tilt_roll(SHOT.camera_to_world[:, :3, :3])[:, 0])
    photo = fit_image(photo, 64, 64)
    steps = np.abs(np.diff(video.astype(float), axis=0)).mean(axis=(1, 2, 3))
    # A window's first frame follows step 3, 7, ..., and its first new frame follows step 8, 12, ...
    others = np.setdiff1d(np.arange(48), [*range(3, 40, 4), *range(8, 48, 4)])
    seams = max(steps[3:40:4].mean(), steps[8::4].mean()) / steps[others].mean()
    return np.mean(slides * turns < 0), psnr(video[-1], photo) - psnr(video[24], photo), seams
