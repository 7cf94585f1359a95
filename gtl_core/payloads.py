"""The geometry that ComfyUI's own MoGe and Depth Anything 3 nodes put on their sockets."""

from typing import Any

import numpy as np
import torch

from .errors import InputError
from .geometry import lens
from .scene.depth import Depth


def lens_of(geometry: dict[str, Any]) -> np.ndarray | None:
    """For a picture that spans 0..1, as MoGe gives it; Depth Anything 3 gives pixels, under a scene axis."""
    if (intrinsics := geometry.get("intrinsics")) is None:
        return None
    first = intrinsics.reshape(-1, 3, 3)[0].double().cpu().numpy()
    height, width = geometry["depth"].shape[-2:]
    return lens.pinhole(1 / width, 1 / height, 0, 0) @ first if "mode" in geometry else first


def depth_of(geometry: dict[str, Any]) -> np.ndarray:
    if "depth" not in geometry or ("mode" not in geometry and "intrinsics" not in geometry):
        raise InputError(
            "This geometry is a panorama's, or has no depth. Run MoGe or Depth Anything 3 on a plain photo."
        )
    depth = geometry["depth"].float().cpu()
    if "sky" in geometry:
        depth = depth.masked_fill(geometry["sky"].cpu() >= 0.5, torch.inf)
    if "mask" in geometry:
        depth = depth.masked_fill(~geometry["mask"].bool().cpu(), torch.inf)
    return depth.numpy()


def moge_depth(geometry: dict[str, Any]) -> Depth:
    # Only MoGe-2 has normals, and nothing else in the payload tells it from MoGe-1, whose depth is relative.
    if not {"depth", "intrinsics", "normal"} <= set(geometry):
        raise InputError(
            "This MoGe geometry is not certain to be in metres. Use MoGe-2 with normals, or pass it through "
            "GTL Depth From Geometry and connect that to depth."
        )
    return Depth(
        geometry["depth"].float().cpu().numpy(), geometry["intrinsics"].median(dim=0).values.double().cpu().numpy()
    )
