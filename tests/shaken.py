"""Footage with a known shake, and measures of what is left of it that use none of the pack's code."""

from itertools import pairwise

import cv2
import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.spatial.transform import Rotation

FLOW_SIDE = 640  # px


def tremor(frames, fps, seed=0):
    """(T, 3) of about unit size: a hand's tremor, a walk's bounce and a slow drift."""
    noise = np.random.default_rng(seed).normal(size=(3, frames + 200, 3))
    bands = [
        gaussian_filter1d(each, seconds * fps, axis=0) for each, seconds in zip(noise, (0.03, 0.12, 0.6), strict=True)
    ]
    return sum(share * band / band.std() for share, band in zip((0.45, 0.7, 0.55), bands, strict=True))[100:-100]


def shaken(pictures, shake, size, focal, enlarged=1.15):
    """Yields the middle of each picture through a camera that turns by `shake`, (T, 3) radians.

    `focal` is in widths of the frame. At a great one the picture only slides and rolls.
    """
    lens = np.array([[focal * size[0], 0, size[0] / 2], [0, focal * size[0], size[1] / 2], [0, 0, 1]])
    for picture, turn in zip(pictures, shake, strict=False):
        height, width = picture.shape[:2]
        scale = enlarged * max(size[0] / width, size[1] / height)
        fitted = np.array(
            [[scale, 0, (size[0] - scale * width) / 2], [0, scale, (size[1] - scale * height) / 2], [0, 0, 1]]
        )
        homography = lens @ Rotation.from_rotvec(turn).as_matrix() @ np.linalg.inv(lens) @ fitted
        yield cv2.warpPerspective(picture, homography, size, flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REFLECT)


def _grey(picture):
    scale = min(1, FLOW_SIDE / max(picture.shape))
    return cv2.resize(
        cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA
    ), scale


def shake_of(video):
    """px: the root mean square change, from frame to frame, of the median optical flow.

    The first is of the whole picture. The second is of each of its four quarters, which also shows roll and wobble.
    """
    motion, flow = [], cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_FAST)
    for (one, scale), (other, _) in pairwise(map(_grey, video)):
        moved = flow.calc(one, other, None)[::4, ::4] / scale
        quarters = [quarter for half in np.array_split(moved, 2) for quarter in np.array_split(half, 2, axis=1)]
        motion.append([np.median(part, axis=(0, 1)) for part in (moved, *quarters)])
    squares = np.square(np.diff(motion, axis=0)).sum(axis=-1)
    return float(np.sqrt(squares[:, 0].mean())), float(np.sqrt(squares[:, 1:].mean()))


def sharpness_of(picture):
    """The variance of the Laplacian."""
    return float(cv2.Laplacian(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), cv2.CV_32F).var())


def enlargement(picture, original):
    """By matching SIFT points."""
    sift = cv2.SIFT.create(1000)
    (points, features), (others, theirs) = (sift.detectAndCompute(_grey(each)[0], None) for each in (original, picture))
    matches = cv2.BFMatcher(crossCheck=True).match(features, theirs)
    before, after = np.float32([(points[each.queryIdx].pt, others[each.trainIdx].pt) for each in matches]).swapaxes(
        0, 1
    )
    return float(np.hypot(*cv2.estimateAffinePartial2D(before.copy(), after.copy())[0][:, 0]))
