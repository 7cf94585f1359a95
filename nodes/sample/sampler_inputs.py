"""What a graph has given its sampler, read from the latent and the conditioning."""

from dataclasses import dataclass
from typing import Any

import comfy.utils
import torch


@dataclass(frozen=True)
class SamplerInputs:
    conditioning: dict[str, Any]  # the positive prompt's first entry
    latent: torch.Tensor  # where there is audio, it is packed with the video into one row
    denoise_mask: torch.Tensor | None  # in the latent's layout: under 1 where the graph gives the picture itself
    shapes: list[torch.Size]  # of the video, then of any audio

    @property
    def video_shape(self) -> tuple[int, int, int, int]:
        """(channels, t, h, w), without the guide frames that LTX's nodes append to the video."""
        _, channels, frames, height, width = self.shapes[0]
        guide_tokens = self.conditioning.get("keyframe_idxs")
        appended = 0 if guide_tokens is None else guide_tokens.shape[2] // (height * width)
        return channels, frames - appended, height, width

    @property
    def generated(self) -> torch.Tensor:
        """In the latent's layout: true where the model alone decides."""
        if self.denoise_mask is None:
            return torch.ones_like(self.latent, dtype=torch.bool)
        return self.denoise_mask.to(self.latent.device) >= 1

    def as_sampled(self, video: torch.Tensor) -> torch.Tensor:
        """(..., t, h, w) in the latent's layout, with zeros for appended guide frames and for audio."""
        streams = [torch.zeros(shape, dtype=video.dtype, device=self.latent.device) for shape in self.shapes]
        streams[0][:, :, : video.shape[-3]] = video
        return streams[0] if len(streams) == 1 else comfy.utils.pack_latents(streams)[0]

    def first_frame(self) -> torch.Tensor | None:
        """(channels, h, w): the encoded picture that the video is to begin with, if there is one."""
        if not self._video(self.generated)[0, :, 0].any():  # LTX and Wan 2.2 5B
            return self._video(self.latent)[0, :, 0]
        for keyframe in self.conditioning.get("minimax_keyframes", ()):
            if keyframe["resolved_frame_index"] == 0 and "latent" in keyframe:
                return keyframe["latent"][0, :, 0]
        wan_mask = self.conditioning.get("concat_mask")
        if wan_mask is not None and "concat_latent_image" in self.conditioning and not wan_mask[:, :, 0].any():
            return self.conditioning["concat_latent_image"][0, -self.video_shape[0] :, 0]
        return None

    def _video(self, packed: torch.Tensor) -> torch.Tensor:
        return comfy.utils.unpack_latents(packed, self.shapes)[0]
