"""A guide beside the latent that is really sampled."""

import numpy as np
import torch

from ...notes import Note, WarningNote
from ...profiles import LatentLayout

LEAST_CORRELATION = 0.5  # between the latents of two copies of a picture; unrelated pictures give about 0


def video_size(layout: LatentLayout, frames: int, height: int, width: int) -> tuple[int, int, int]:
    """The width, height and frames of the video that a latent of this shape decodes to."""
    one_more = layout.first_frames(frames * layout.time_stride + 1)[frames]
    return width * layout.space_stride, height * layout.space_stride, int(one_more)


def valid_cells(holes: np.ndarray, layout: LatentLayout) -> np.ndarray:
    """(T, H, W) holes to (t, h, w), true where the warp is valid.

    A latent cell spans several frames and pixels. It is read at its centre, in its first frame.
    """
    centres = slice(layout.space_stride // 2, None, layout.space_stride)
    return ~holes[layout.first_frames(len(holes)), centres, centres]


def _detail(frame: torch.Tensor, blank: torch.Tensor) -> torch.Tensor:
    picture = frame.float().cpu() - blank.float().cpu()
    return (picture - picture.mean(dim=(1, 2), keepdim=True)).flatten()


def start_notes(guide: torch.Tensor, given: torch.Tensor | None, blank: torch.Tensor) -> list[Note]:
    """Compares the guide's first latent frame with the one that the model is told to begin from. All are (C, h, w).

    `blank` is a plain grey picture's. It holds the pattern that a VAE leaves in every latent, as at the borders.
    """
    if given is None or given.shape != guide.shape:
        return []
    if torch.allclose(guide.float(), given.to(guide.device).float(), atol=1e-2):
        return []
    if torch.cosine_similarity(_detail(guide, blank), _detail(given, blank), dim=0) >= LEAST_CORRELATION:
        return []
    return [
        WarningNote(
            "The model begins from another picture, or another crop, than the guide does, so the take may jump. "
            "Connect start_image to the image-to-video node."
        )
    ]
