"""Each frame's depth in metres, by its makers' MoGe-2."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..deferred import torch
from ..geometry import lens
from .depth import DepthNetwork, Lens, estimate_depth


def load_moge(weights: str, device: torch.device) -> Any:
    from moge.model.v2 import MoGeModel

    return MoGeModel.from_pretrained(weights).to(device).eval()


def moge_depth(model: Any, video: np.ndarray, intrinsics: np.ndarray, device: torch.device) -> np.ndarray:
    """(T, h, w), infinite for sky. It is told each frame's lens, so that its points and the camera's agree."""

    def run(picture: np.ndarray, known: Lens) -> tuple[np.ndarray, Lens]:
        assert known is not None
        image = torch.tensor(picture, device=device).permute(2, 0, 1) / 255
        result = model.infer(image, fov_x=lens.degrees_across(known), use_fp16=device.type == "cuda")
        return result["depth"].float().cpu().numpy(), known

    lenses = lens.in_shares(intrinsics, video.shape[2], video.shape[1])
    return estimate_depth(DepthNetwork("MoGe-2", True, run), video, lenses).metres
