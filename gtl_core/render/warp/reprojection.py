"""The photo as every camera of a shot would see it.

Two passes. Each pixel's patch is first splatted, at its true size, into a z-buffer that records which patch wins.
Each screen pixel's ray is then met with its winner's plane, and the photo is sampled there. The first pass leaves no
cracks and the second no stair-steps.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial

import cv2
import numpy as np
import torch
from torch.nn.functional import grid_sample

from ...geometry import lens
from ...geometry.pictures import as_rgb
from ...scene.model import Scene
from ...shot.model import Shot
from ..parallel import drawing_device, map_frames
from ..spec import SPEC
from .surface import Surface

HOLE_GREY = 128
CHUNK_PIXELS = {"cpu": 400_000}  # smaller bands fit the cache, but threads then queue for Python's lock
ACCELERATOR_CHUNK_PIXELS = 2**22  # about 1 GB of temporaries
MOST_ROWS = 2**15 - 2  # at once; OpenCV samples no taller a picture
OVERLAP = 0.03  # px; so that rounding opens no seam
LARGEST_PATCH = 48.0  # px from its centre
# A pixel on the far side of a depth edge may be a blend of both sides, in colour or in depth. Once the two have slid
# this many pixels apart, it would fly between them, and is dropped.
FLYING = 0.75
SUBJECT_LEAD = 1.001  # so that a subject cut from a flat scene slides over it, not through it
MOSTLY_HOLES = 0.5


@dataclass(frozen=True)
class View:
    color: np.ndarray  # (H, W, 3) uint8, mid-grey in the holes
    depth: np.ndarray  # (H, W) m, 0 in the holes

    @property
    def holes(self) -> np.ndarray:
        return self.depth == 0


@dataclass(frozen=True)
class _Band:
    """Patches that move together, no more than are worked on at once."""

    carrier: int
    numbers: torch.Tensor  # (N,) int32
    patches: torch.Tensor  # (5, N): x, y, inverse depth, spread and doubt


class Reprojector:
    """Prepares a photo once, for any number of frames."""

    def __init__(self, scene: Scene, shot: Shot, device: torch.device | str = "cpu") -> None:
        plate = scene.plate(shot)
        self.surface = surface = Surface.of(plate, shot)
        self.shot, self.device = shot, drawing_device(device)
        x, y = lens.pixel_centres(*shot.size).transpose(2, 0, 1)
        plane = [*surface.slopes, surface.inverse_depth - surface.slopes[0] * x - surface.slopes[1] * y]
        self._planes = self._tensor(np.stack([x, y, *plane]))
        self._image = np.ascontiguousarray(plate.image)
        self._carrier = torch.as_tensor(surface.carrier, device=self.device).flatten()
        patches = self._tensor(np.stack([x, y, surface.inverse_depth, surface.spread, surface.doubt])).flatten(1)
        budget = CHUNK_PIXELS.get(self.device.type, ACCELERATOR_CHUNK_PIXELS)
        self._rows = min(math.ceil(budget / shot.width), MOST_ROWS)
        self._bands = [
            _Band(carrier, numbers.int(), patches.index_select(1, numbers))
            for carrier in range(len(surface.subjects) + 1)
            for numbers in (self._carrier == carrier).nonzero()[:, 0].split(self._rows * shot.width)
        ]

        # A patch at pixel p with inverse depth w lands on homography @ p + parallax * w.
        motions = surface.motions(shot)
        self._homographies = shot.intrinsics @ motions[..., :3, :3] @ np.linalg.inv(shot.intrinsics[0])
        self._parallaxes = shot.intrinsics @ motions[..., :3, 3:]
        self._presence = surface.presence(shot)

    def _tensor(self, values: np.ndarray) -> torch.Tensor:
        return torch.tensor(values, dtype=torch.float32, device=self.device)

    @cached_property
    def _photo(self) -> torch.Tensor:
        return self._tensor(self._image).permute(2, 0, 1)[None].contiguous() - HOLE_GREY

    def __iter__(self) -> Iterator[View]:
        chunk = max(1, self._rows // self.shot.height)
        chunks = ((slice(first, first + chunk),) for first in range(0, self.shot.frames, chunk))
        for views in map_frames(self.views, chunks, self.shot, device=self.device):
            yield from views

    def view(self, frame: int) -> View:
        return self.views(slice(frame, frame + 1))[0]

    @torch.no_grad()
    def views(self, frames: slice) -> list[View]:
        count, (width, height) = len(self.shot.times[frames]), self.shot.size
        winners = torch.zeros(count * height * width, dtype=torch.int64, device=self.device)
        forward = self._coefficients(self._homographies[:, frames], self._parallaxes[:, frames])
        present = self._tensor(self._presence[:, frames, None])
        for band in self._bands:
            self._splat(winners, band, forward[band.carrier], present[band.carrier])

        inverses = np.linalg.inv(self._homographies[:, frames])
        backward = self._coefficients(inverses, inverses @ self._parallaxes[:, frames])[..., None]
        colors, depths = np.empty((count, height, width, 3), np.uint8), np.empty((count, height, width), np.float32)
        for top in range(0, height, self._rows):
            rows = slice(top, top + self._rows)
            x, y, depth = self._look_up(winners.view(count, height, width)[:, rows], rows, backward)
            depths[:, rows] = depth.cpu().numpy()
            places = (values.view(-1, width) for values in (x.sub_(0.5), y.sub_(0.5), depth.sign()))
            colors[:, rows] = self._colors(*places).reshape(count, -1, width, 3)
        return list(map(View, colors, depths))

    def _coefficients(self, homographies: np.ndarray, parallaxes: np.ndarray) -> torch.Tensor:
        """(carriers, 3, 4, frames, 1): the two side by side, ready to multiply (frames, N) values."""
        return self._tensor(np.concatenate([homographies, parallaxes], -1).transpose(0, 2, 3, 1)[..., None])

    def _splat(self, winners: torch.Tensor, band: _Band, h: torch.Tensor, present: torch.Tensor) -> None:
        """Keeps at each pixel the greatest key: inverse depth in the high half, the patch's number in the low."""
        (u, v, w, spread, doubt), (width, height) = band.patches, self.shot.size
        px, py, pz = ((a * u).addcmul_(b, v).add_(c).addcmul_(e, w) for a, b, c, e in h)
        # Masks are floats, which a CPU multiplies much faster than it selects by bools.
        keep = torch.sub(pz, w, alpha=SPEC.near_plane).gt_(0).mul_(present)
        scale = pz.clamp_(min=1e-9).reciprocal_()

        spans = []
        for i, (position, side) in enumerate(((px.mul_(scale), width), (py.mul_(scale), height))):
            per_u, per_v, per_w = ((position * h[2, j]).sub_(h[i, j]).abs_() for j in (0, 1, 3))
            half = per_u.add_(per_v).addcmul_(per_w, spread).mul_(scale).mul_(0.5).clamp_(max=LARGEST_PATCH)
            keep *= per_w.mul_(scale).mul_(doubt).lt_(FLYING)
            first = torch.sub(position, half, out=per_v).sub_(0.5 + OVERLAP).ceil_().clamp_(0, side)
            extent = position.add_(half).add_(0.5 + OVERLAP).floor_().clamp_(0, side).sub_(first)
            spans.append((first.clamp_(max=side - 1).int(), extent))

        (left, across), (top, down) = spans
        area = keep.mul_(across).mul_(down)
        nearness = scale.mul_(w * SUBJECT_LEAD if band.carrier else w).mul_(area.sign())
        # A complex number is the quickest way to put two 32-bit values side by side.
        keys = torch.complex(band.numbers.view(torch.float32), nearness).view(torch.int64).flatten()
        frame_tops = height * torch.arange(len(keep), dtype=torch.int32, device=self.device)[:, None]
        corners = left.add_(top.add_(frame_tops), alpha=width).long().flatten()
        winners.scatter_reduce_(0, corners, keys, "amax")
        _stamp(winners, width, *_where(area.flatten() > 1, corners, keys, across.flatten(), down.flatten()))

    def _look_up(self, winners: torch.Tensor, rows: slice, backward: torch.Tensor) -> list[torch.Tensor]:
        """Each like the (frames, rows, W) winners: the x and y in the photo that they show, and their depth."""
        source, nearness = winners.int().flatten(), (winners >> 32).int().view(torch.float32)
        patches = [values.index_select(0, source).view_as(nearness) for values in self._planes.flatten(1)]
        trace = partial(_trace, self._planes[0, :1], self._planes[1, rows, :1], patches)
        traced = trace(backward[0])
        for carrier in range(1, len(backward)):
            if (mine := self._carrier.index_select(0, source).view_as(nearness) == carrier).any():
                traced = [own.where(mine, other) for own, other in zip(trace(backward[carrier]), traced, strict=True)]
        x, y, seen = traced
        return [x, y, seen.mul_(nearness.sign()).div_(nearness.clamp_(min=1e-30))]

    def _colors(self, x: torch.Tensor, y: torch.Tensor, seen: torch.Tensor) -> np.ndarray:
        """The photo at (rows, W) places, as uint8 RGB. On a CPU, OpenCV's sampling is the faster."""
        if not x.is_cpu:
            return self._colors_by_torch(x, y, seen)
        width, height = self.shot.size
        # Holes are sent above the photo, to its grey border.
        x, y = x.clamp_(0, width - 1), y.clamp_(0, height - 1).add_(seen.sub_(1), alpha=2 * height)
        return cv2.remap(self._image, x.numpy(), y.numpy(), cv2.INTER_LINEAR, borderValue=(HOLE_GREY,) * 3)

    def _colors_by_torch(self, x: torch.Tensor, y: torch.Tensor, seen: torch.Tensor) -> np.ndarray:
        grid = torch.stack([(2 * place + 1) / side - 1 for place, side in zip((x, y), self.shot.size, strict=True)], -1)
        colors = grid_sample(self._photo, grid[None], padding_mode="border", align_corners=False)[0]
        return colors.mul_(seen).add_(HOLE_GREY + 0.5).byte().permute(1, 2, 0).contiguous().cpu().numpy()


def _trace(
    across: torch.Tensor, down: torch.Tensor, patches: list[torch.Tensor], h: torch.Tensor
) -> list[torch.Tensor]:
    """Each (frames, rows, W): the x and y in the photo at which each pixel's ray meets its winner's plane, and 1 if it
    sees the patch's front: the photo does not know what anything looks like from behind."""
    ray, b = [row[0] * across + (row[1] * down + row[2]) for row in h], h[:, 3]
    centres, n = patches[:2], patches[2:]
    facing = (n[0] * b[0]).addcmul_(n[1], b[1]).addcmul_(n[2], b[2]).add_(1)
    along = (n[0] * ray[0]).addcmul_(n[1], ray[1]).addcmul_(n[2], ray[2]).div_(facing)
    # Slopes are noisy, so a patch counts as turned away only if a level one in its place would be too.
    seen = facing.clamp_(min=ray[2]).gt_(0)
    x, y, z = (ray[i].addcmul_(b[i], along, value=-1) for i in range(3))
    where = [p.div_(z).sub_(c).nan_to_num_(0).clamp_(-1, 1).add_(c) for p, c in zip((x, y), centres, strict=True)]
    return [*where, seen]


def _where(chosen: torch.Tensor, *columns: torch.Tensor) -> list[torch.Tensor]:
    # NumPy finds them several times faster than torch does on a CPU.
    places = torch.from_numpy(np.flatnonzero(chosen.numpy())) if chosen.is_cpu else chosen.nonzero()[:, 0]
    return [column.index_select(0, places) for column in columns]


def _stamp(winners: torch.Tensor, width: int, *rectangles: torch.Tensor) -> None:
    """Write each key over the rest of its rectangle: corners, keys, widths and heights. Most are small, so the lists
    shrink fast."""
    corners, keys, across, down = rectangles
    while len(corners):
        at, row_keys, remaining = _where(across > 1, corners, keys, across)
        while len(at):
            winners.scatter_reduce_(0, at.add_(1), row_keys, "amax")
            at, row_keys, remaining = _where(remaining.sub_(1) > 1, at, row_keys, remaining)
        corners, keys, across, down = _where(down > 1, corners, keys, across, down)
        winners.scatter_reduce_(0, corners.add_(width), keys, "amax")
        down -= 1


def gather(views: Iterable[View], shot: Shot) -> tuple[np.ndarray, np.ndarray]:
    """The (T, H, W, 3) video and its (T, H, W) holes."""
    holes = np.empty((shot.frames, shot.height, shot.width), bool)
    video = np.empty((*holes.shape, 3), np.uint8)
    for frame, view in enumerate(views):
        video[frame], holes[frame] = view.color, view.holes
    return video, holes


def reproject(
    image: np.ndarray, depth: np.ndarray, shot: Shot, device: torch.device | str = "cpu"
) -> tuple[np.ndarray, np.ndarray]:
    """(video, holes) of a photo that frame 0 sees. Depth is in metres, at any resolution; 0, inf and NaN are unknown.

    Pixels inside a subject's box move with it, and leave a hole behind.
    """
    shot.check_fits_in_memory()
    return gather(Reprojector(Scene(as_rgb(image), np.asarray(depth)), shot, device), shot)


def hole_notes(shares: np.ndarray) -> list[str]:
    """A warning if the photo cannot show most of some frame. `shares` is each frame's share of holes."""
    if shares.max() <= MOSTLY_HOLES:
        return []
    return [
        f"From frame {np.argmax(shares > MOSTLY_HOLES)} the move leaves mostly holes ({shares.max():.0%} at worst), "
        "which the model must invent. A smaller move will be followed more closely."
    ]
