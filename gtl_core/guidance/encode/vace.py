"""Wan VACE's control video and mask, which stock VACE and the paper's adapter read alike."""

import numpy as np

from ...profiles import WAN
from ...scene.model import Scene
from ...wan.context import VaceControl
from ..guide import Guide
from .depth import depth_video
from .encoder import MASK_MARGIN, Encoder, ModelInput, Tuning, shares
from .layout import layout_video
from .masks import generated, greyed


def kept(guide: Guide, margin: float = MASK_MARGIN) -> VaceControl:
    """The warp is kept, and only its holes are generated. VACE reads its mask once for each latent frame."""
    mask = generated(guide, margin, WAN.latent.time_stride)
    return VaceControl(greyed(guide.video(), mask), mask)


def hinted(guide: Guide, hint: np.ndarray | None = None) -> VaceControl:
    """All but the first frame and the known ones is generated, after a loose hint: this video, or else the warp."""
    mask = generated(guide, MASK_MARGIN, keeps_warp=False)
    video = guide.pictures.copy() if hint is None else hint
    for frame, picture in {0: guide.pictures[0], **guide.known}.items():
        video[frame] = picture
    greyed(video[:1], mask[:1])
    return VaceControl(video, mask)


def _warp(guide: Guide, scene: Scene, tuning: Tuning) -> ModelInput:
    video, mask = kept(guide, tuning.mask_margin)
    return ModelInput(video, mask, invented=shares(mask))


def _hint(guide: Guide, scene: Scene, tuning: Tuning) -> ModelInput:
    return ModelInput(*hinted(guide), invented=shares(guide.unknown))


def _depth(guide: Guide, scene: Scene, tuning: Tuning) -> ModelInput:
    return ModelInput(*hinted(guide, depth_video(guide.depth)), invented=shares(guide.unknown))


def _layout(guide: Guide, scene: Scene, tuning: Tuning) -> ModelInput:
    return ModelInput(*hinted(guide, layout_video(scene, guide.shot)))


VACE_WARP = Encoder(_warp, reads=("mask_margin",))
VACE_HINT = Encoder(_hint)
VACE_DEPTH = Encoder(_depth, filled=True, thickness=0)
VACE_LAYOUT = Encoder(_layout, warp="none")
