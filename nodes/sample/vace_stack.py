"""Our context as one of the VACE contexts of a conditioning, where WanVaceToVideo nodes add theirs.

VACE adds up the hints of all its contexts, which must have one shape. A reference image lengthens a context by one
latent frame at its start, so the others are given that frame too.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import torch

from ...gtl_core import InputError
from ...gtl_core.profiles import WAN
from ...gtl_core.wan.context import slot_channels
from ..runtime.sockets import latent_format

FRAMES, MASK, STRENGTH = "vace_frames", "vace_mask", "vace_strength"


def entry_of(context: torch.Tensor) -> dict[str, Any]:
    """A (1, 96 or more, t, h, w) context as WanVaceToVideo would leave it. Core normalises the frames itself."""
    frames = [latent_format(WAN).process_out(context[:, slot_channels(slot)]) for slot in ("inactive", "reactive")]
    return {FRAMES: torch.cat(frames, dim=1), MASK: context[:, slot_channels("mask")], STRENGTH: 1.0}


def with_entry(values: Mapping[str, Any], entry: Mapping[str, Any], place: int) -> dict[str, Any]:
    """The conditioning's lists with `entry` at `place`, which is either their end or an entry to replace."""
    return {key: [*values.get(key, ())[:place], item, *values.get(key, ())[place + 1 :]] for key, item in entry.items()}


def reference_frames(values: Mapping[str, Any], shape: Sequence[int]) -> int:
    """How many latent frames a reference image puts before a video whose latent has this (t, h, w)."""
    most = 0
    for frames, mask in zip(values.get(FRAMES, ()), values.get(MASK, ()), strict=True):
        if tuple(frames.shape[2:]) == tuple(shape):
            continue
        if tuple(frames.shape[2:]) != (shape[0] + 1, *shape[1:]) or not _starts_with_reference(frames, mask):
            theirs = (frames.shape[2] - _starts_with_reference(frames, mask), *frames.shape[3:])
            raise InputError(
                f"The shot has {video_size(shape)}, but WanVaceToVideo has {video_size(theirs)}. "
                "Connect GTL Shot Info to its width, height and length."
            )
        most = 1
    return most


def _starts_with_reference(frames: torch.Tensor, mask: torch.Tensor) -> bool:
    """A reference's reactive half is no picture's latent, but exactly zero once it is normalised."""
    reactive = latent_format(WAN).process_in(frames[:, slot_channels("reactive"), :1].float())
    return not mask[:, :, 0].any() and bool(reactive.abs().max() < 0.01)


def sharing_the_reference(values: Mapping[str, Any]) -> dict[str, Any]:
    """The conditioning's frames and masks, where those without the reference image have been given it."""
    shared = {}
    for key in (FRAMES, MASK):
        longest = max(values[key], key=lambda item: item.shape[2])
        shared[key] = [
            item if item.shape == longest.shape else torch.cat([longest[:, :, :1].to(item), item], dim=2)
            for item in values[key]
        ]
    return shared


def video_size(latent_shape: Sequence[int]) -> str:
    """A latent's (t, h, w) in frames and pixels."""
    frames, height, width = latent_shape
    stride = WAN.latent.space_stride
    return f"{(frames - 1) * WAN.latent.time_stride + 1} frames of {width * stride}x{height * stride}"
