"""What a model is given besides the photo in a long shot: the frames before it, and a warp of what is known."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from gtl_core import Scene, Shot
from gtl_core.guidance.drawing import draw
from gtl_core.guidance.encode import vace
from gtl_core.guidance.guide import Guide
from gtl_core.profiles import WAN
from gtl_core.shot.window import Window
from gtl_core.wan.context import VaceControl

MOST_LEADING_LATENTS = 4  # after the photo's own, which makes 17 frames
# Shares of the examples.
ONLY_LEADING, ONLY_WARPED = 0.2, 0.35  # where both are asked for; the rest have both
HINTED = 0.35  # the warp is a loose hint, and not to be kept
FROM_LAST_FRAME = 0.25  # as when a camera returns to what it has seen, or an end image is given

# A frame's number to its (H, W) depth in metres.
DepthAt = Callable[[int], np.ndarray]


def random_guide(
    video: np.ndarray, shot: Shot, random: np.random.Generator, leading: bool, depth_at: DepthAt | None
) -> VaceControl:
    """With known leading frames if `leading`, and with a warp if there is depth."""
    if leading and depth_at is not None:
        choice = random.random()
        leading = choice >= ONLY_WARPED
        depth_at = depth_at if choice < 1 - ONLY_LEADING else None

    guide, keeps = Guide.blank(shot, video[0]), False
    if depth_at is not None:
        guide = _warp(video, shot, depth_at, from_last=random.random() < FROM_LAST_FRAME)
        keeps = random.random() >= HINTED
    guide = guide.knowing(dict(enumerate(video[: _leading_count(shot.frames, random) if leading else 1])))
    return vace.kept(guide) if keeps else vace.hinted(guide)


def _leading_count(frames: int, random: np.random.Generator) -> int:
    """Whole latent frames, and at least one fewer than there are."""
    most = min(MOST_LEADING_LATENTS, (frames - 1) // WAN.latent.time_stride - 1)
    return 1 + WAN.latent.time_stride * int(random.integers(1, most + 1)) if most > 0 else 1


def _warp(video: np.ndarray, shot: Shot, depth_at: DepthAt, from_last: bool) -> Guide:
    if not from_last:
        return draw(Scene(video[0], depth_at(0)), Window.of(shot))
    backwards = shot.at_frames(np.arange(shot.frames)[::-1])
    guide = draw(Scene(video[-1], depth_at(shot.frames - 1)), Window.of(backwards))
    forwards = {name: getattr(guide, name)[::-1] for name in ("pictures", "depth", "unknown")}
    return replace(guide, shot=shot, known={}, **forwards)
