"""What a model is given besides the photo in a long shot: the frames before it, and a warp of what is known."""

from collections.abc import Callable

import numpy as np

from gtl_core import Shot, reproject
from gtl_core.bridges.vace import inpainting_guide
from gtl_core.profiles import WAN
from gtl_core.render.warp.view import HOLE_GREY
from gtl_core.wan.context import Guide

MOST_LEADING_LATENTS = 4  # after the photo's own, which makes 17 frames
# Shares of the examples.
ONLY_LEADING, ONLY_WARPED = 0.2, 0.35  # where both are asked for; the rest have both
HINTED = 0.35  # the warp is a loose hint, and not to be kept
FROM_LAST_FRAME = 0.25  # as when a camera returns to what it has seen, or an end image is given

# A frame's number to its (H, W) depth in metres.
DepthAt = Callable[[int], np.ndarray]


def random_guide(
    video: np.ndarray, shot: Shot, random: np.random.Generator, leading: bool, depth_at: DepthAt | None
) -> Guide:
    """With known leading frames if `leading`, and with a warp if there is depth."""
    if leading and depth_at is not None:
        choice = random.random()
        leading = choice >= ONLY_WARPED
        depth_at = depth_at if choice < 1 - ONLY_LEADING else None

    pictures, holes = np.full_like(video, HOLE_GREY), np.ones(video.shape[:3], bool)
    if depth_at is not None:
        pictures, warp_holes = _warp(video, shot, depth_at, from_last=random.random() < FROM_LAST_FRAME)
        if random.random() >= HINTED:
            kept = inpainting_guide(pictures, warp_holes)
            assert kept.holes is not None
            pictures, holes = kept.video, kept.holes

    known = _leading_count(shot.frames, random) if leading else 1
    pictures[:known], holes[:known] = video[:known], False
    return Guide(pictures, holes)


def _leading_count(frames: int, random: np.random.Generator) -> int:
    """Whole latent frames, and at least one fewer than there are."""
    most = min(MOST_LEADING_LATENTS, (frames - 1) // WAN.latent.time_stride - 1)
    return 1 + WAN.latent.time_stride * int(random.integers(1, most + 1)) if most > 0 else 1


def _warp(video: np.ndarray, shot: Shot, depth_at: DepthAt, from_last: bool) -> tuple[np.ndarray, np.ndarray]:
    if not from_last:
        return reproject(video[0], depth_at(0), shot)
    backwards = shot.at_frames(np.arange(shot.frames)[::-1])
    pictures, holes = reproject(video[-1], depth_at(shot.frames - 1), backwards)
    return pictures[::-1].copy(), holes[::-1].copy()
