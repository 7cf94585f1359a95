"""Points followed through a video by CoTracker 3."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import numpy as np

from ..deferred import torch

CHECKPOINT = "scaled_offline.pth"


def load_cotracker(weights: str, device: torch.device) -> Any:
    from cotracker.predictor import CoTrackerPredictor
    from huggingface_hub import hf_hub_download

    path = weights if Path(weights).is_file() else hf_hub_download(weights, CHECKPOINT)
    state = torch.load(path, map_location="cpu", weights_only=True)
    predictor = CoTrackerPredictor(checkpoint=None)
    predictor.model.load_state_dict(state.get("model", state))
    return predictor.to(device).eval()


def cotrack(model: Any, video: np.ndarray, queries: np.ndarray, device: torch.device) -> np.ndarray:
    """The (T, N, 2) tracks of (N, 2) pixels of frame 0. It places hidden points too, so none is NaN."""
    frames = torch.tensor(video, device=device).permute(0, 3, 1, 2)[None].float()  # 0 to 255
    starts = torch.tensor(np.insert(queries - 0.5, 0, 0, axis=1), dtype=torch.float32, device=device)
    return model(frames, queries=starts[None])[0][0].cpu().numpy() + 0.5
