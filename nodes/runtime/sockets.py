"""The pack's own socket types, and conversions between ComfyUI's tensors and the core's arrays."""

from collections.abc import Iterable, Iterator
from typing import Any

import comfy.latent_formats
import cv2
import numpy as np
import torch
from comfy_api.latest import io

from ...gtl_core import Shot
from ...gtl_core.geometry.pictures import as_rgb
from ...gtl_core.host import cancellable
from ...gtl_core.limits import MAX_DISTANCE, check_video_fits
from ...gtl_core.profiles import ModelProfile
from .feedback import with_progress

IMAGE_BYTES, MASK_BYTES = 12, 4  # a pixel
LEVELS = np.arange(256, dtype=np.float32) / 255

ShotSocket = io.Custom("GTL_SHOT")  # gtl_core.Shot
SceneSocket = io.Custom("GTL_SCENE")  # gtl_core.Scene
DepthSocket = io.Custom("GTL_DEPTH")  # gtl_core.scene.depth.Depth
PointSocket = io.Custom("GTL_POINT")  # (x, y, z) in the shot's world, in metres
AdapterSocket = io.Custom("GTL_ADAPTER")  # attachment.LoadedAdapter


def shot_input(tooltip: str = "The camera, lens and subjects, frame by frame.", optional: bool = False) -> io.Input:
    return ShotSocket.Input("shot", optional=optional, tooltip=tooltip)


def scene_input() -> io.Input:
    return SceneSocket.Input("scene", tooltip="The photo with its depth: the shot's first frame is its centre.")


def metres(name: str, default: float, tooltip: str, least: float = -MAX_DISTANCE) -> io.Input:
    return io.Float.Input(name, default=default, min=least, max=MAX_DISTANCE, step=0.01, tooltip=tooltip)


def latent_format(profile: ModelProfile) -> Any:
    """Core's conversion between a family's latents as its VAE gives them and as its model sees them."""
    return getattr(comfy.latent_formats, profile.latent.comfy_format)()


def frames_of(images: torch.Tensor) -> Iterator[np.ndarray]:
    """An IMAGE batch, of any channel count, as uint8 RGB frames."""
    return (as_rgb(image.float().cpu().numpy()) for image in cancellable(images))


def photo_of(images: torch.Tensor) -> np.ndarray:
    return next(frames_of(images))


def video_of(images: torch.Tensor) -> np.ndarray:
    check_video_fits(images.shape[2], images.shape[1], len(images))
    return np.fromiter(frames_of(images), np.dtype((np.uint8, (*images.shape[1:3], 3))), len(images))


def masks_of(masks: torch.Tensor) -> np.ndarray:
    """A MASK, with or without its batch axis, as (B, H, W) bool."""
    return (masks.reshape(-1, *masks.shape[-2:]) > 0.5).cpu().numpy()


def check_images_fit(shot: Shot, masks: int = 0) -> None:
    """Before a node starts to draw an IMAGE output, and this many MASK outputs, of the shot."""
    check_video_fits(*shot.size, shot.frames, IMAGE_BYTES + masks * MASK_BYTES)


def image_batch(frames: Iterable[np.ndarray], count: int) -> torch.Tensor:
    """uint8 frames as an IMAGE batch, filled as they come, with a progress bar.

    NumPy asks the system for large pages, and torch does not. Touching small ones takes longer than most drawing.
    """
    batch = np.empty(0, np.float32)
    for index, frame in enumerate(with_progress(frames, count)):
        if not index:
            check_video_fits(frame.shape[1], frame.shape[0], count, IMAGE_BYTES)
            batch = np.empty((count, *frame.shape), np.float32)
        cv2.LUT(frame, LEVELS, batch[index])
    return torch.from_numpy(batch)


def mask_batch(masks: np.ndarray) -> torch.Tensor:
    check_video_fits(masks.shape[-1], masks.shape[-2], len(masks), MASK_BYTES)
    return torch.from_numpy(masks.astype(np.float32))
