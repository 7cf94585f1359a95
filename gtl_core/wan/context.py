"""The adapter's 144-channel input: stock VACE's image-to-video context, then the three conditions."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from einops import rearrange

from .. import limits
from ..digest import digest
from ..errors import InputError
from ..formats.image import fit_image, fit_map
from ..render.streams import STREAMS
from ..render.video import collect
from ..shot.model import Shot
from .backbone import LATENT_CHANNELS

TIME_STRIDE, SPACE_STRIDE = 4, 8
SIZE_MULTIPLE = 16
SLOTS = {"inactive": 16, "reactive": 16, "mask": SPACE_STRIDE**2, **dict.fromkeys(STREAMS, LATENT_CHANNELS)}
CHANNELS = sum(SLOTS.values())
VACE_CHANNELS = CHANNELS - LATENT_CHANNELS * len(STREAMS)
GREY = 0.5
REMEMBERED_LATENTS = 12  # 8 MB each at 832x480x81

# A float video (T, H, W, 3) from 0 to 1 to its normalised latent (16, (T + 3) / 4, H / 8, W / 8).
Encode = Callable[[torch.Tensor], torch.Tensor]


def slot_channels(name: str) -> slice:
    start = sum(list(SLOTS.values())[: list(SLOTS).index(name)])
    return slice(start, start + SLOTS[name])


def wan_size(width: int, height: int, frames: int) -> tuple[int, int, int]:
    """The nearest multiples of 16, and the next 4n+1 frames."""
    width, height = (max(1, int(side / SIZE_MULTIPLE + 0.5)) * SIZE_MULTIPLE for side in (width, height))
    return width, height, frames + (1 - frames) % TIME_STRIDE


def fit_to_wan(shot: Shot) -> Shot:
    width, height, frames = wan_size(shot.width, shot.height, shot.frames)
    limits.check_video_fits(width, height, frames)
    return shot.resized(width, height).resampled(frames)


def fit_video_to_wan(video: np.ndarray) -> np.ndarray:
    """`fit_to_wan` for a video, or (T, H, W) masks, already drawn: cropped alike, with the nearest frames repeated."""
    width, height, frames = wan_size(video.shape[2], video.shape[1], len(video))
    if video.shape[:3] == (frames, height, width):
        return video
    fit = fit_image if video.ndim == 4 else fit_map
    return np.stack([fit(video[i], width, height) for i in np.linspace(0.5, len(video) - 0.5, frames).astype(int)])


@dataclass(frozen=True)
class Guide:
    """A rough version of the video, such as a reprojection.

    With `holes` (T, H, W), the rest is to be kept and only they are generated. Without, all of it is generated and
    the video is a hint in the reactive slot.
    """

    video: np.ndarray
    holes: np.ndarray | None = None


def as_float(video: np.ndarray) -> torch.Tensor:
    return torch.tensor(video, dtype=torch.float32).div_(255)


def generated_region(frames: int, height: int, width: int, guide: Guide | None = None) -> torch.Tensor:
    """(T, H, W) bool: VACE's mask. The first frame is always the photo."""
    mask = torch.ones(frames, height, width, dtype=torch.bool)
    if guide is not None and guide.holes is not None:
        mask = torch.tensor(guide.holes, dtype=torch.bool)
    mask[0] = False
    return mask


def vace_video(slot: str, image: np.ndarray, frames: int, guide: Guide | None = None) -> torch.Tensor:
    """The "inactive" video, which is what to keep, or the "reactive" one, which is the rest; grey elsewhere."""
    video = torch.full((frames, *image.shape), GREY) if guide is None else as_float(guide.video)
    video[0] = as_float(image)
    generated = generated_region(frames, image.shape[0], image.shape[1], guide)
    return video.masked_fill_((generated if slot == "inactive" else ~generated)[..., None], GREY)


def mask_latent(mask: torch.Tensor) -> torch.Tensor:
    """(T, H, W) to (64, t, h, w). The choice of frames skips frame 0, as it did when VACE was trained."""
    frames = (len(mask) - 1) // TIME_STRIDE + 1
    chosen = ((torch.arange(frames) + 0.5) * len(mask) / frames).long()
    return rearrange(mask[chosen], "t (h y) (w x) -> (y x) t h w", y=SPACE_STRIDE, x=SPACE_STRIDE).float()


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


class ContextEncoder:
    """Builds contexts with one VAE. It remembers recent latents, so that only what changed is encoded again."""

    def __init__(self) -> None:
        self._latents: OrderedDict[str, torch.Tensor] = OrderedDict()

    def __call__(
        self,
        encode: Encode,
        image: np.ndarray,
        streams: Mapping[str, np.ndarray],
        guide: Guide | None = None,
        conditions: bool = True,
    ) -> torch.Tensor:
        """(144, t, h, w), or stock VACE's 96 channels without `conditions`.

        There must be a stream or a guide, and they must be of a size that Wan takes; the photo is fitted to it.
        """
        videos = dict(streams) | ({} if guide is None else {"the guide": guide.video})
        frames, height, width = check_alike({name: video.shape for name, video in videos.items()})
        image = fit_image(image, width, height)

        def latent(video: Callable[[], torch.Tensor], *content: object) -> torch.Tensor:
            return self._remembered(digest(width, height, frames, *content), lambda: encode(video()))

        def stream(name: str) -> torch.Tensor:
            if name not in streams:
                return latent(lambda: as_float(unused_stream(name, width, height, frames)), name)
            return latent(lambda: as_float(streams[name]), streams[name])

        guided = [] if guide is None else [guide.video, guide.holes]
        latents = {
            "inactive": latent(lambda: vace_video("inactive", image, frames, guide), "inactive", image, guided),
            "reactive": latent(lambda: vace_video("reactive", image, frames, guide), "reactive", guided),
            "mask": mask_latent(generated_region(frames, height, width, guide)),
        }
        return pack(latents | {name: stream(name) for name in STREAMS if conditions})

    def _remembered(self, key: str, make: Callable[[], torch.Tensor]) -> torch.Tensor:
        if key not in self._latents:
            self._latents[key] = make().cpu()
        self._latents.move_to_end(key)
        while len(self._latents) > REMEMBERED_LATENTS:
            self._latents.popitem(last=False)
        return self._latents[key]
