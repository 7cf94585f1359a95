"""A shot's guide at the size and length of the latent that is really sampled."""

from collections.abc import Iterable

import numpy as np
import torch

from ..notes import Note, WarningNote
from ..profiles import LatentLayout
from ..render.warp.fill import filled_views
from ..render.warp.reprojection import View, gather
from ..shot.model import Shot

# Models round each side to their own multiple, which changes a picture's shape by up to about this share.
SHAPE_TOLERANCE = 0.04
LEAST_CORRELATION = 0.5  # between the latents of two copies of a picture; unrelated pictures give about 0


def video_size(layout: LatentLayout, frames: int, height: int, width: int) -> tuple[int, int, int]:
    """The width, height and frames of the video that a latent of this shape decodes to."""
    one_more = layout.first_frames(frames * layout.time_stride + 1)[frames]
    return width * layout.space_stride, height * layout.space_stride, int(one_more)


def fit_to_sampler(shot: Shot, width: int, height: int, frames: int) -> tuple[Shot, list[Note]]:
    """The whole move, cropped and scaled to this size and spread over these frames, and what that changed."""
    notes: list[Note] = []
    sizes = f"The shot is {shot.width}x{shot.height} and the sampler makes {width}x{height}"
    if abs(np.log((width / height) / (shot.width / shot.height))) > SHAPE_TOLERANCE:
        notes.append(WarningNote(f"{sizes}, so the framing is not the shot's. Give both the same shape."))
    elif (width, height) != shot.size:
        notes.append(Note(f"{sizes}, so the guide was drawn at that size."))
    if frames != shot.frames:
        notes.append(
            WarningNote(
                f"The shot has {shot.frames} frames and the sampler makes {frames}, so the whole move was spread "
                "over those. To keep its pace, give both the same length and frame rate."
            )
        )
    return shot.resized(width, height).resampled(frames), notes


def filled_warp(views: Iterable[View], shot: Shot) -> tuple[np.ndarray, np.ndarray]:
    """The (T, H, W, 3) video, and the (T, H, W) holes that were filled: a model would keep them if they were grey."""
    holes = []

    def noting_holes(view: View) -> View:
        holes.append(view.holes)
        return view

    video, _ = gather(filled_views(map(noting_holes, views)), shot)
    return video, np.stack(holes)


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
