"""The geometry that ComfyUI's own MoGe and Depth Anything 3 nodes put on their sockets."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from .deferred import torch
from .errors import InputError
from .geometry import lens, poses
from .scene.depth import Depth

Geometry = Mapping[str, Any]
# Models whose payloads look alike share a name.
GeometryModel = Literal["MoGe-2", "MoGe without normals", "DA3-Mono or DA3-Metric", "DA3-Small or DA3-Base"]

DA3_RESOLUTION = 504  # px along the longer side, by default
DA3_CANONICAL_FOCAL = 300  # px; DA3-Metric gives depth as if the picture that it saw had this focal length


@dataclass(frozen=True, eq=False)
class Multiview:
    """Depth Anything 3's multiview result, in its own unit of length."""

    camera_to_world: np.ndarray  # (T, 4, 4)
    intrinsics: np.ndarray  # (T, 3, 3) in pixels of `depth`
    depth: np.ndarray  # (T, H, W)
    confidence: np.ndarray  # (T, H, W)


def _array(tensor: torch.Tensor) -> np.ndarray:
    """The tensor leaves its device before any widening, since a Mac's GPU has no float64."""
    return tensor.cpu().float().numpy()


def model_of(geometry: Geometry) -> GeometryModel:
    if "mode" in geometry:
        return "DA3-Mono or DA3-Metric" if "sky" in geometry else "DA3-Small or DA3-Base"
    return "MoGe-2" if "normal" in geometry else "MoGe without normals"


def lenses_of(geometry: Geometry) -> np.ndarray | None:
    """(T, 3, 3) for a picture that spans 0..1, or None if the model gives no lens."""
    if "intrinsics" not in geometry:
        return None
    lenses = _array(geometry["intrinsics"]).astype(float).reshape(-1, 3, 3)
    if "mode" not in geometry:
        return lenses
    # Depth Anything 3 gives identities where it has no camera head. Otherwise it gives pixels of the reduced picture
    # that it saw, though its depth is enlarged again. The principal point is that picture's centre.
    centres = lenses[:, :2, 2]
    if not centres.all():
        return None
    return lens.pinhole(0.5 / centres[:, 0], 0.5 / centres[:, 1], 0, 0) @ lenses


def lens_of(geometry: Geometry) -> np.ndarray | None:
    """(3, 3) the first of `lenses_of`."""
    lenses = lenses_of(geometry)
    return None if lenses is None else lenses[0]


def depth_of(geometry: Geometry) -> np.ndarray:
    """(T, H, W) in the model's own unit, with sky infinitely far."""
    if "depth" not in geometry or ("mode" not in geometry and "intrinsics" not in geometry):
        raise InputError(
            "This geometry is a panorama's, or has no depth. Run MoGe or Depth Anything 3 on a plain photo."
        )
    depth = geometry["depth"].cpu().float()
    if "sky" in geometry:
        depth = depth.masked_fill(geometry["sky"].cpu() >= 0.5, torch.inf)
    if "mask" in geometry:
        depth = depth.masked_fill(~geometry["mask"].cpu().bool(), torch.inf)
    return depth.numpy()


def moge_depth(geometry: Geometry) -> Depth:
    """Of a video that was filmed with one lens."""
    lenses = lenses_of(geometry)
    if lenses is None or model_of(geometry) != "MoGe-2":
        raise InputError(
            "This MoGe geometry is not certain to be in metres. Use MoGe-2 with normals, or pass it through "
            "GTL Depth From Geometry and connect that to depth."
        )
    return Depth(depth_of(geometry), np.median(lenses, axis=0))


def da3_metres(depth: np.ndarray, focal_length: float, resolution: int = DA3_RESOLUTION) -> np.ndarray:
    """DA3-Metric's output in metres. `focal_length` is in mm, as on full frame."""
    return depth * np.float32(focal_length / lens.FULL_FRAME * resolution / DA3_CANONICAL_FOCAL)


def da3_views(geometry: Geometry) -> Multiview:
    lenses = lenses_of(geometry)
    if lenses is None or "extrinsics" not in geometry:
        raise InputError("This Depth Anything 3 geometry has no cameras. Run DA3-Small or DA3-Base in multiview mode.")
    depth = _array(geometry["depth"])
    height, width = depth.shape[-2:]
    world_to_camera = _array(geometry["extrinsics"][0]).astype(float)
    return Multiview(
        camera_to_world=poses.invert(poses.pose(world_to_camera[:, :3, :3], world_to_camera[:, :3, 3])),
        intrinsics=lens.pinhole(width, height, 0, 0) @ lenses,
        depth=depth,
        confidence=_array(geometry["confidence"]) if "confidence" in geometry else np.ones_like(depth),
    )
