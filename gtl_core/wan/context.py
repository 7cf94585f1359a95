"""The adapter's 144-channel input: stock VACE's image-to-video context, then the three conditions."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from einops import rearrange

from ..deferred import torch
from ..digest import digest
from ..errors import InputError
from ..geometry.pictures import fit_image
from ..profiles import WAN
from ..render.conditions.streams import STREAMS
from ..render.spec import ConditionSpec
from ..render.video import Progress, collect, unwatched
from ..shot.model import Shot
from .conditions import condition

SLOTS = {
    "inactive": 16,
    "reactive": 16,
    "mask": WAN.latent.space_stride**2,
    **dict.fromkeys(STREAMS, WAN.latent.channels),
}
CHANNELS = sum(SLOTS.values())
VACE_CHANNELS = CHANNELS - WAN.latent.channels * len(STREAMS)
GREY = 0.5
REMEMBERED_LATENTS = 12  # 8 MB each at 832x480x81

# A float video (T, H, W, 3) from 0 to 1 to its normalised latent (16, (T + 3) / 4, H / 8, W / 8).
Encode = Callable[["torch.Tensor"], "torch.Tensor"]


def slot_channels(name: str) -> slice:
    start = sum(list(SLOTS.values())[: list(SLOTS).index(name)])
    return slice(start, start + SLOTS[name])


class VaceControl(NamedTuple):
    """VACE's control video and mask. What is not masked is kept, and what is masked is a hint."""

    video: np.ndarray  # (T, H, W, 3) uint8
    mask: np.ndarray  # (T, H, W) bool: what to generate


def as_float(video: np.ndarray) -> torch.Tensor:
    return torch.tensor(video, dtype=torch.float32).div_(255)


def generated_region(frames: int, height: int, width: int, control: VaceControl | None = None) -> torch.Tensor:
    """(T, H, W) bool: VACE's mask. With no control, it is all but the first frame, which is the photo."""
    if control is not None:
        return torch.tensor(control.mask)
    return (torch.arange(frames) > 0)[:, None, None].expand(frames, height, width)


def vace_video(slot: str, image: np.ndarray, frames: int, control: VaceControl | None = None) -> torch.Tensor:
    """The "inactive" video, which is what to keep, or the "reactive" one, which is the rest; grey elsewhere."""
    video = torch.full((frames, *image.shape), GREY) if control is None else as_float(control.video)
    generated = generated_region(frames, image.shape[0], image.shape[1], control)
    if control is None:
        video[0] = as_float(image)
    return video.masked_fill_((generated if slot == "inactive" else ~generated)[..., None], GREY)


def mask_latent(mask: torch.Tensor) -> torch.Tensor:
    """(T, H, W) to (64, t, h, w). The choice of frames skips frame 0, as it did when VACE was trained."""
    frames = (len(mask) - 1) // WAN.latent.time_stride + 1
    chosen = ((torch.arange(frames) + 0.5) * len(mask) / frames).long()
    return rearrange(
        mask[chosen], "t (h y) (w x) -> (y x) t h w", y=WAN.latent.space_stride, x=WAN.latent.space_stride
    ).float()


def unused_stream(name: str, width: int, height: int, frames: int) -> np.ndarray:
    """The stream of a locked-off shot of nothing: a still grid, a black video or the sharp board."""
    still = Shot.still(width, height, 1)
    return np.broadcast_to(collect(STREAMS[name](still), still), (frames, height, width, 3))


def pack(latents: Mapping[str, torch.Tensor]) -> torch.Tensor:
    """Latents (C, t, h, w) by slot to the context; without the conditions, to stock VACE's."""
    slots = list(SLOTS) if latents.keys() & STREAMS.keys() else [slot for slot in SLOTS if slot not in STREAMS]
    return torch.cat([latents[slot].float() for slot in slots])


def check_alike(shapes: Mapping[str, Sequence[int]]) -> tuple[int, ...]:
    """The (frames, height, width) with which all these videos' shapes begin."""
    sizes = {name: tuple(shape[:3]) for name, shape in shapes.items()}
    if len(set(sizes.values())) > 1:
        listed = "; ".join(f"{name} has {t} frames of {w}x{h}" for name, (t, h, w) in sizes.items())
        raise InputError(f"The videos must match in length and size, but {listed}. Render them all from one shot.")
    return next(iter(sizes.values()))


def slot_latent(
    slot: str, drawn: np.ndarray | torch.Tensor, frames: int, encode: Encode, control: VaceControl | None = None
) -> torch.Tensor:
    """`drawn` is the photo for VACE's two slots, and otherwise a video, or a tensor that is a latent already."""
    if isinstance(drawn, torch.Tensor):
        return drawn
    return encode(vace_video(slot, drawn, frames, control) if slot in ("inactive", "reactive") else as_float(drawn))


class ContextEncoder:
    """Builds contexts with one VAE. It remembers recent latents, so that only what changed is encoded again."""

    def __init__(self) -> None:
        self._latents: OrderedDict[str, torch.Tensor] = OrderedDict()

    def __call__(
        self,
        encode: Encode,
        image: np.ndarray,
        streams: Mapping[str, np.ndarray | torch.Tensor],
        control: VaceControl | None = None,
        conditions: bool = True,
    ) -> torch.Tensor:
        """(144, t, h, w), or stock VACE's 96 channels without `conditions`.

        There must be a stream or a control, and they must be of a size that Wan takes; the photo is fitted to it.
        A stream that is a tensor is a latent already.
        """
        videos = {name: video for name, video in streams.items() if isinstance(video, np.ndarray)}
        videos |= {} if control is None else {"the guide": control.video}
        frames, height, width = check_alike({name: video.shape for name, video in videos.items()})
        image = fit_image(image, width, height)

        def latent(slot: str, draw: Callable[[], np.ndarray], *content: object) -> torch.Tensor:
            key = digest(width, height, frames, *content)
            return self._remembered(key, lambda: slot_latent(slot, draw(), frames, encode, control))

        def stream(name: str) -> torch.Tensor:
            if name not in streams:
                return latent(name, lambda: unused_stream(name, width, height, frames), name)
            given = streams[name]
            return given if isinstance(given, torch.Tensor) else latent(name, lambda: videos[name], given)

        guided = list(control or ())
        latents = {
            "inactive": latent("inactive", lambda: image, "inactive", image, guided),
            "reactive": latent("reactive", lambda: image, "reactive", guided),
            "mask": mask_latent(generated_region(frames, height, width, control)),
        }
        return pack(latents | {name: stream(name) for name in STREAMS if conditions})

    def _remembered(self, key: str, make: Callable[[], torch.Tensor]) -> torch.Tensor:
        if key not in self._latents:
            self._latents[key] = make().cpu()
        self._latents.move_to_end(key)
        while len(self._latents) > REMEMBERED_LATENTS:
            self._latents.popitem(last=False)
        return self._latents[key]


def build_context(
    encode: Encode,
    image: np.ndarray,
    shot: Shot | None,
    spec: ConditionSpec | None,
    control: VaceControl | None = None,
    *,
    streams: Mapping[str, np.ndarray] | None = None,
    encoder: ContextEncoder | None = None,
    progress: Progress = unwatched,
) -> torch.Tensor:
    """The context of a shot that Wan takes. Without a spec there is no adapter, and the context is stock VACE's.

    `streams` are conditions that were drawn already; the shot's others are drawn here.
    """
    drawn: dict[str, np.ndarray | torch.Tensor] = dict(streams or {})
    if shot is not None and spec is not None:
        drawn |= {name: condition(name, shot, spec, progress) for name in STREAMS if name not in drawn}
    return (encoder or ContextEncoder())(encode, image, drawn, control, conditions=spec is not None)
