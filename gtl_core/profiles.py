"""What each family of video models takes: its frame rule, rate, sizes and latent layout. A new family is one row."""

import math
from dataclasses import dataclass

import numpy as np

from .errors import InputError


@dataclass(frozen=True)
class LatentLayout:
    channels: int
    space_stride: int  # pixels along each side of one latent pixel
    time_stride: int  # frames in a full latent frame
    # The first frame has a latent frame to itself. In some families, so has one frame in every so many after it.
    restarts_every: int | None = None
    comfy_format: str = ""  # the class in ComfyUI's `latent_formats` that normalises it

    def first_frames(self, frames: int) -> np.ndarray:
        """For each latent frame of a video, the first of the video's frames that it holds."""
        numbers = np.arange(frames)
        since_restart = numbers % (self.restarts_every or frames)
        return numbers[(since_restart == 0) | ((since_restart - 1) % self.time_stride == 0)]

    def shape(self, width: int, height: int, frames: int) -> tuple[int, int, int, int]:
        """(channels, t, h, w)."""
        return self.channels, len(self.first_frames(frames)), height // self.space_stride, width // self.space_stride


@dataclass(frozen=True)
class ModelProfile:
    name: str
    title: str
    fps: float  # 0 for any
    frame_step: int  # a video has frame_step * n + least_frames frames
    least_frames: int
    trained_frames: int  # the longest video that it knows
    size_multiple: int  # of the width and the height
    native_size: tuple[int, int]  # width and height, in landscape
    latent: LatentLayout
    usual_frames: int  # about five seconds, as its makers' own workflows have it
    other_sizes: tuple[tuple[int, int], ...] = ()  # that it was trained at
    usual_size: tuple[int, int] | None = None  # where its makers' own workflows sample below the native size

    def frames_from(self, frames: int) -> int:
        """The least number of frames that it takes, from this one up."""
        return max(self.least_frames, frames + (self.least_frames - frames) % self.frame_step)

    def frames_near(self, frames: float) -> int:
        """The nearest number of frames that it takes, and of two the shorter."""
        steps = math.ceil((frames - self.least_frames) / self.frame_step - 0.5)
        return self.least_frames + max(0, steps) * self.frame_step

    def size_near(self, width: float, height: float) -> tuple[int, int]:
        """The nearest width and height that it takes."""
        across, down = (max(1, int(side / self.size_multiple + 0.5)) for side in (width, height))
        return across * self.size_multiple, down * self.size_multiple


_WAN_LATENT = LatentLayout(16, 8, 4, comfy_format="Wan21")
_WAN_5B_LATENT = LatentLayout(48, 16, 4, comfy_format="Wan22")
_LTX_LATENT = LatentLayout(128, 32, 8, comfy_format="LTXAV")
_H3_LATENT = LatentLayout(24, 16, 4, restarts_every=17, comfy_format="MiniMaxH3AV")

PROFILES = {
    profile.name: profile
    for profile in (
        # name, title, fps, frame step, least and trained frames, size multiple, native size, latent, usual frames
        ModelProfile("wan2.1", "Wan 2.1", 16, 4, 1, 81, 16, (832, 480), _WAN_LATENT, 81, ((1280, 720),)),
        ModelProfile("wan2.2", "Wan 2.2", 16, 4, 1, 81, 16, (832, 480), _WAN_LATENT, 81, ((1280, 720),)),
        ModelProfile("wan2.2-5b", "Wan 2.2 5B", 24, 4, 1, 121, 32, (1280, 704), _WAN_5B_LATENT, 121),
        ModelProfile("ltx-2.3", "LTX-2.3", 25, 8, 1, 497, 32, (1280, 704), _LTX_LATENT, 121),  # its clock spans 20 s
        ModelProfile("minimax-h3", "MiniMax H3", 24, 17, 5, 362, 32, (1344, 768), _H3_LATENT, 124, (), (864, 480)),
    )
}
WAN = PROFILES["wan2.1"]  # the paper's backbone, and so the adapter's and the default shot's


def profile_named(name: str) -> ModelProfile:
    if name not in PROFILES:
        raise InputError(f"There is no model family named {name!r}. Choose one of: {', '.join(PROFILES)}.")
    return PROFILES[name]


@dataclass(frozen=True)
class NativeFormat:
    width: int
    height: int
    frames: int
    fps: float
    model: str  # a key of PROFILES


def native_formats() -> dict[str, NativeFormat]:
    """Each family's trained sizes, in landscape and portrait. Workflows store these names, so none may change."""
    formats = {}
    for profile in PROFILES.values():
        for landscape in (profile.native_size, *profile.other_sizes):
            for width, height in (landscape, landscape[::-1]):
                name = f"{profile.title}: {width}x{height}, {profile.usual_frames} frames, {profile.fps:g} fps"
                formats[name] = NativeFormat(width, height, profile.usual_frames, profile.fps, profile.name)
    return formats
