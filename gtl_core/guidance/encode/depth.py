"""The depth video that depth controls follow: inverse depth, with the nearest white and the farthest black."""

import numpy as np

from ...host import cancellable
from ...render.video import to_uint8
from ...scene.model import SKY, Scene
from ..guide import Guide
from .encoder import Encoder, ModelInput, Tuning, shares
from .masks import generated, greyed

RANGE_PERCENTILES = (0.1, 99.9)  # as in ComfyUI's MoGeRender, which feeds its own depth templates
MOST_SAMPLES = 2**20
LEAST_RELIEF = 1e-3  # of the nearest inverse depth


def depth_video(depth: np.ndarray) -> np.ndarray:
    """(T, H, W, 3) uint8 from (T, H, W) metres without holes. The sky is black.

    One scale serves the whole shot, so that a wall keeps its grey, and what the camera nears grows brighter.
    """
    samples = depth.ravel()[:: depth.size // MOST_SAMPLES * 2 + 1]
    samples = samples[samples < SKY / 2]
    farthest, nearest = np.percentile(1 / samples, RANGE_PERCENTILES) if samples.size else (0.0, 1.0)
    if nearest - farthest < LEAST_RELIEF * nearest:
        farthest, nearest = 0.0, 2 * nearest  # a flat scene is mid-grey, not rounding noise at full contrast
    video = np.empty((*depth.shape, 3), np.uint8)
    for frame, metres in enumerate(cancellable(depth)):
        video[frame] = to_uint8(np.interp(1 / metres, (farthest, nearest), (0, 255)))[..., None]
    return video


def _depth(guide: Guide, scene: Scene, tuning: Tuning) -> ModelInput:
    return ModelInput(depth_video(guide.depth), invented=shares(guide.unknown))


def _depth_and_warp(guide: Guide, scene: Scene, tuning: Tuning) -> ModelInput:
    mask = generated(guide, tuning.mask_margin)
    return ModelInput(depth_video(guide.depth), mask, greyed(guide.video(), mask), invented=shares(mask))


# A depth video cannot mark a thing's unseen side as unknown, so that hole would only be filled with background.
DEPTH = Encoder(_depth, filled=True, thickness=0)
DEPTH_AND_WARP = Encoder(_depth_and_warp, filled=True, reads=("mask_margin",))
