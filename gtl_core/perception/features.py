"""The features whose distributions FID and FVD compare."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..deferred import no_grad, torch
from ..errors import InputError
from ..geometry.pictures import fit_image

# Neither is on a model hub.
SOURCES = {"inception": "weights-inception-2015-12-05-6726825d.pth", "i3d": "i3d_torchscript.pt"}
BATCH = 16
I3D_SIDE, I3D_FEWEST_FRAMES = 224, 9


def load_inception(weights: str, device: torch.device) -> Any:
    from torch_fidelity.feature_extractor_inceptionv3 import FeatureExtractorInceptionV3

    return FeatureExtractorInceptionV3("inception-v3-compat", ["2048"], weights).to(device).eval()


@no_grad()
def inception_features(model: Any, video: np.ndarray, device: torch.device) -> np.ndarray:
    """(T, 2048): a row a frame."""
    batches = torch.tensor(video).permute(0, 3, 1, 2).split(BATCH)
    return torch.cat([model(batch.contiguous().to(device))[0] for batch in batches]).cpu().numpy()


def load_i3d(weights: str, device: torch.device) -> Any:
    return torch.jit.load(weights, map_location=device).eval()


@no_grad()
def i3d_features(model: Any, video: np.ndarray, device: torch.device) -> np.ndarray:
    """(1, 400): the logits of Kinetics' classes for the centre square of the whole clip."""
    if len(video) < I3D_FEWEST_FRAMES:
        raise InputError(f"The video has {len(video)} frames, and I3D needs {I3D_FEWEST_FRAMES} or more.")
    square = np.stack([fit_image(frame, I3D_SIDE, I3D_SIDE) for frame in video])
    clip = (torch.tensor(square, device=device).permute(3, 0, 1, 2)[None] / 127.5 - 1).contiguous()
    return model(clip, rescale=False, resize=False, return_features=True).cpu().numpy()
