"""A photo's depth from a model of the transformers library."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import torch

from ..errors import InputError, first_line
from ..geometry import lens

ALWAYS_METRIC = ("zoedepth", "depth_pro", "glpn")

# The (H, W) map; whether it is in metres, and not relative inverse depth; and the lens, for a picture that spans 0..1,
# if the model estimates one.
DepthEstimate = tuple[np.ndarray, bool, np.ndarray | None]


def _estimate(model: Any, processor: Any, image: np.ndarray) -> DepthEstimate:
    height, width = image.shape[:2]
    with torch.no_grad():
        outputs = model(**processor(images=image, return_tensors="pt").to(model.device))
    padded = {"source_sizes": [(height, width)]} if model.config.model_type == "zoedepth" else {}
    result = processor.post_process_depth_estimation(outputs, target_sizes=[(height, width)], **padded)[0]
    metric = model.config.model_type in ALWAYS_METRIC or getattr(model.config, "depth_estimation_type", "") == "metric"
    focal = result.get("focal_length")
    intrinsics = None if focal is None else lens.pinhole(float(focal) / width, float(focal) / height, 0.5, 0.5)
    return result["predicted_depth"].float().cpu().numpy(), metric, intrinsics


def depth_estimator(model_id: str, device: torch.device | str = "cpu") -> Callable[[np.ndarray], DepthEstimate]:
    """Loads the model once, for many pictures. `model_id` is a hub id or a folder."""
    from transformers import AutoImageProcessor, AutoModelForDepthEstimation

    try:
        model = AutoModelForDepthEstimation.from_pretrained(model_id, use_safetensors=True).to(device)
        processor = AutoImageProcessor.from_pretrained(model_id)
    except (OSError, ValueError, ImportError) as error:
        raise InputError(
            f"The depth model {model_id} cannot be loaded ({first_line(error)}). "
            "Give a folder or a hub id such as depth-anything/Depth-Anything-V2-Metric-Indoor-Small-hf."
        ) from None
    return partial(_estimate, model, processor)


def estimate_depth(image: np.ndarray, model_id: str, device: torch.device | str = "cpu") -> DepthEstimate:
    return depth_estimator(model_id, device)(image)
