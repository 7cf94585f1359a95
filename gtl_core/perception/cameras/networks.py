"""Networks that see a whole clip at once and give its cameras: Pi3, MapAnything and VGGT."""

from __future__ import annotations

from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from typing import Any

import numpy as np

from ...deferred import no_grad, torch
from ...devices import has_flash_attention, inference_dtype
from ...errors import InputError
from ...formats.cameras.axes import nearest_rotations
from ...geometry import lens, poses
from ...geometry.pictures import fit_image
from .solve import Solve, landmarks_in_map

PATCH = 14  # px
PI3_PIXELS = 255_000
PI3_CONFIDENCE = 0.1
VGGT_SIDE = 518


def half_type(device: torch.device, needs_flash_attention: bool = False) -> torch.dtype:
    """In bf16, Pi3 insists on flash attention, which PyTorch's builds for Windows lack. In fp16 it takes any kernel."""
    if needs_flash_attention and not has_flash_attention(device):
        return torch.float16
    return inference_dtype(device)


def half_precision(device: torch.device, needs_flash_attention: bool = False) -> AbstractContextManager[Any]:
    if device.type != "cuda":
        return nullcontext()
    return torch.autocast("cuda", half_type(device, needs_flash_attention))


def to_numpy(values: torch.Tensor) -> np.ndarray:
    return values.float().cpu().numpy()


def _in_patches(video: np.ndarray, scale: float) -> tuple[int, int]:
    width, height = (PATCH * max(1, round(side * scale / PATCH)) for side in video.shape[2:0:-1])
    return width, height


def _batch(video: np.ndarray, size: tuple[int, int], device: torch.device) -> torch.Tensor:
    """(1, T, 3, h, w) from 0 to 1, cropped and never stretched."""
    return (
        torch.from_numpy(np.stack([fit_image(frame, *size) for frame in video])).to(device).permute(0, 3, 1, 2)[None]
        / 255
    )


def dense_solve(
    method: str,
    size: tuple[int, int],
    camera_to_world: np.ndarray,
    intrinsics: np.ndarray,
    depth: np.ndarray,
    reliable: np.ndarray,
) -> Solve:
    """From (T, h, w) maps and (T, 3, 3) lenses of the picture as a network saw it, fitted to (w, h) from `size`.

    Networks' lenses flicker from frame to frame (Appendix D), so the clip gets their median, with the crop undone.
    """
    own_size = (depth.shape[2], depth.shape[1])
    own_lens = np.median(intrinsics.astype(float), axis=0)
    if not (np.isfinite(camera_to_world).all() and np.isfinite(own_lens).all() and (own_lens.diagonal() > 0).all()):
        raise InputError(f"{method} gave no usable camera for this clip. Try another camera solver.")
    whole_lens = np.linalg.inv(lens.fit(np.eye(3), size, own_size)) @ own_lens
    rays = lens.unproject(own_lens, lens.pixel_centres(*own_size))
    pixels = lens.project(whole_lens, rays)
    landmarks = tuple(
        landmarks_in_map(pixels, rays * z[..., None], good) for z, good in zip(depth, reliable, strict=True)
    )
    cameras = poses.pose(nearest_rotations(camera_to_world[:, :3, :3].astype(float)), camera_to_world[:, :3, 3])
    return Solve(method, size, cameras, whole_lens, False, landmarks)


def lens_of_points(points: np.ndarray) -> np.ndarray:
    """The centred lens with square pixels that best projects (h, w, 3) points onto their own pixels."""
    height, width = points.shape[:2]
    plane, pixels = points[..., :2] / points[..., 2:], lens.pixel_centres(width, height) - (width / 2, height / 2)
    focal = np.median(np.linalg.norm(pixels, axis=-1) / np.maximum(np.linalg.norm(plane, axis=-1), 1e-9))
    return lens.pinhole(focal, focal, width / 2, height / 2)


@no_grad()
def solve_pi3(model: Any, video: np.ndarray, device: torch.device) -> Solve:
    size = _in_patches(video, min(1, np.sqrt(PI3_PIXELS / video[0, ..., 0].size)))
    with half_precision(device, needs_flash_attention=True):
        output = model(_batch(video, size, device))
    points, reliable = (
        to_numpy(output["local_points"][0]),
        to_numpy(output["conf"][0, ..., 0].sigmoid()) > PI3_CONFIDENCE,
    )
    lenses = np.stack([lens_of_points(frame) for frame in points])
    return dense_solve(
        "Pi3", video.shape[2:0:-1], to_numpy(output["camera_poses"][0]), lenses, points[..., 2], reliable
    )


@no_grad()
def solve_mapanything(model: Any, video: np.ndarray, device: torch.device) -> Solve:
    from mapanything.utils.image import find_closest_aspect_ratio, preprocess_inputs

    size = tuple(find_closest_aspect_ratio(video.shape[2] / video.shape[1], 518))
    # Cropped here and not by the library, so that the crop is known exactly.
    views = preprocess_inputs([{"img": fit_image(frame, *size)} for frame in video], "fixed_size", size)
    outputs = model.infer(views, memory_efficient_inference=True, use_amp=device.type == "cuda")
    cameras, lenses, depth, mask = (
        np.stack([to_numpy(output[key][0]) for output in outputs])
        for key in ("camera_poses", "intrinsics", "depth_z", "mask")
    )
    lenses = lens.pinhole(1, 1, 0.5, 0.5) @ lenses  # its pixel centres are whole numbers
    solve = dense_solve("MapAnything", video.shape[2:0:-1], cameras, lenses, depth[..., 0], mask[..., 0] > 0)
    return replace(solve, metric=True)


@no_grad()
def solve_vggt(model: Any, video: np.ndarray, device: torch.device) -> Solve:
    from mapanything.models.external.vggt.utils.pose_enc import pose_encoding_to_extri_intri

    size = _in_patches(video, VGGT_SIDE / max(video.shape[1:3]))
    with half_precision(device):
        output = model(_batch(video, size, device))
    views, lenses = (to_numpy(part[0]) for part in pose_encoding_to_extri_intri(output["pose_enc"].float(), size[::-1]))
    cameras, confidence = poses.invert(poses.pose(views[..., :3], views[..., 3])), to_numpy(output["depth_conf"][0])
    depth = to_numpy(output["depth"][0, ..., 0])
    return dense_solve("VGGT", video.shape[2:0:-1], cameras, lenses, depth, confidence >= np.median(confidence))
