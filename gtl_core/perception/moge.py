"""Each frame's depth in metres, by MoGe-2."""

from typing import Any

import numpy as np
import torch


def load_moge(weights: str, device: torch.device) -> Any:
    from moge.model.v2 import MoGeModel

    return MoGeModel.from_pretrained(weights).to(device).eval()


def moge_depth(model: Any, video: np.ndarray, intrinsics: np.ndarray, device: torch.device) -> np.ndarray:
    """(T, H, W) float16, infinite for sky. It is told each frame's lens, so that its points and the camera's agree."""
    depth = np.empty(video.shape[:3], np.float16)
    for index, (frame, focal) in enumerate(zip(video, intrinsics[:, 0, 0], strict=True)):
        image = torch.tensor(frame, device=device).permute(2, 0, 1) / 255
        field_of_view = float(np.degrees(2 * np.arctan(frame.shape[1] / 2 / focal)))
        depth[index] = (
            model.infer(image, fov_x=field_of_view, use_fp16=device.type == "cuda")["depth"].half().cpu().numpy()
        )
    return depth
