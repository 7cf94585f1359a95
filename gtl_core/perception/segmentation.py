"""Subjects' masks through a video, by SAM2."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..deferred import no_grad, torch

MEAN, STD = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)
BOX_CORNERS = (2, 3)  # SAM2's labels for a box's top left and bottom right


def load_sam2(weights: str, device: torch.device) -> Any:
    from transformers import Sam2VideoModel

    return Sam2VideoModel.from_pretrained(weights).to(device).eval()


def _prepared(frame: np.ndarray, side: int) -> torch.Tensor:
    """As transformers' processor does it, which needs torchvision."""
    image = ((torch.tensor(frame) / 255 - torch.tensor(MEAN)) / torch.tensor(STD)).permute(2, 0, 1)[None]
    return torch.nn.functional.interpolate(image, (side, side), mode="bilinear", antialias=True)


@no_grad()
def follow_masks(model: Any, video: np.ndarray, rectangles: np.ndarray) -> np.ndarray:
    """(T, H, W) uint8, with k + 1 on what frame 0 shows in rectangle k. These are (K, 4): left, top, right, bottom."""
    from transformers import Sam2VideoInferenceSession

    (height, width), side = video.shape[1:3], model.config.image_size
    session = Sam2VideoInferenceSession(
        video_height=height,
        video_width=width,
        inference_device=model.device,
        inference_state_device=model.device,
        dtype=model.dtype,
    )
    for number, rectangle in enumerate(rectangles):
        points = torch.tensor(rectangle.reshape(1, 1, 2, 2) / (width, height) * side, dtype=torch.float32)
        prompt = {"point_coords": points, "point_labels": torch.tensor([[BOX_CORNERS]], dtype=torch.int32)}
        session.add_point_inputs(session.obj_id_to_idx(number), 0, prompt)
    session.obj_with_new_inputs = list(range(len(rectangles)))
    masks = np.zeros(video.shape[:3], np.uint8)
    for index, frame in enumerate(video):
        logits = model(session, frame=_prepared(frame, side)).pred_masks.float()
        best = torch.nn.functional.interpolate(logits, (height, width), mode="bilinear")[:, 0].max(dim=0)
        masks[index] = ((best.indices + 1) * (best.values > 0)).cpu().numpy()
    return masks
