"""The photo as every camera of a shot would see it.

Two passes. Each pixel's patch is first splatted, at its true size, into a z-buffer that records which patch wins.
Each screen pixel's ray is then met with its winner's plane, and the photo is sampled there. The first pass leaves no
cracks and the second no stair-steps.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import cv2
import numpy as np
import torch
from torch.nn.functional import grid_sample

from ..formats.image import as_rgb
from ..geometry import lens
from ..scene.model import Scene
from ..scene.surface import Surface
from ..shot.model import Shot
from .parallel import drawing_device, map_frames
from .spec import SPEC

HOLE_GREY = 128
CHUNK_PIXELS = {"cpu": 2**18}  # stays near the cache
ACCELERATOR_CHUNK_PIXELS = 2**22  # about 1 GB of temporaries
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


class Reprojector:
    """Prepares a photo once, for any number of frames."""

    def __init__(self, scene: Scene, shot: Shot, device: torch.device | str = "cpu") -> None:
        scene = scene.fitted(*shot.size)
        self.surface = surface = Surface.of(scene, shot)
        self.shot, self.device = shot, drawing_device(device)
        x, y = lens.pixel_centres(*shot.size).transpose(2, 0, 1)
        plane = [*surface.slopes, surface.inverse_depth - surface.slopes[0] * x - surface.slopes[1] * y]
        self._x, self._y, *_ = self._traced = self._tensor(np.stack([x, y, *plane])).flatten(1)
        self._photo = self._tensor(scene.image).permute(2, 0, 1)[None].contiguous() - HOLE_GREY
        self._carrier = torch.as_tensor(surface.carrier, device=self.device).flatten()
        patches = self._tensor(np.stack([x, y, surface.inverse_depth, surface.spread, surface.doubt])).flatten(1)
        members = [(self._carrier == number).nonzero()[:, 0] for number in range(len(surface.subjects) + 1)]
        self._patches = [(indices, patches[:, indices]) for indices in members]

        # A patch at pixel p with inverse depth w lands on homography @ p + parallax * w.
        motions = surface.motions(shot)
        self._homographies = shot.intrinsics @ motions[..., :3, :3] @ np.linalg.inv(shot.intrinsics[0])
        self._parallaxes = shot.intrinsics @ motions[..., :3, 3:]
        self._presence = surface.presence(shot)

    def _tensor(self, values: np.ndarray) -> torch.Tensor:
        return torch.tensor(values, dtype=torch.float32, device=self.device)

    def __iter__(self) -> Iterator[View]:
        budget = CHUNK_PIXELS.get(self.device.type, ACCELERATOR_CHUNK_PIXELS)
        chunk = max(1, budget // len(self._x))
        chunks = ((slice(first, first + chunk),) for first in range(0, self.shot.frames, chunk))
        for views in map_frames(self.views, chunks, self.shot, device=self.device):
            yield from views

    @torch.no_grad()
    def views(self, frames: slice) -> list[View]:
        count, (width, height) = len(self.shot.times[frames]), self.shot.size
        winners = torch.zeros(count * height * width, dtype=torch.int64, device=self.device)
        for carrier in range(len(self._patches)):
            self._splat(winners, carrier, frames)
        source, bits = winners.view(torch.int32).view(-1, 2).T.contiguous()
        nearness = bits.view(torch.float32).view(count, -1)
        patches = [values.index_select(0, source).view(count, -1) for values in self._traced]

        traced = self._trace(patches, 0, frames)
        for carrier in range(1, len(self._patches)):
            mine = (self._carrier.index_select(0, source) == carrier).view(count, -1)
            traced = [
                own.where(mine, other) for own, other in zip(self._trace(patches, carrier, frames), traced, strict=True)
            ]
        x, y, seen = traced
        seen *= nearness.sign()
        # Each row is a batch item, since those are what a CPU's threads share.
        grid = torch.view_as_real(torch.complex(x.mul_(2 / width).sub_(1), y.mul_(2 / height).sub_(1)))
        photos = self._photo.expand(count * height, -1, -1, -1)
        colors = grid_sample(photos, grid.view(-1, 1, width, 2), padding_mode="border", align_corners=False)
        colors = colors.mul_(seen.view(-1, 1, 1, width)).add_(HOLE_GREY + 0.5).byte().view(count, height, 3, width)
        depths = seen.div_(nearness.clamp_(min=1e-30)).view(count, height, width).cpu().numpy()
        planes = colors.transpose(1, 2).contiguous().cpu().numpy()
        return [View(cv2.merge(list(rgb)), depth) for rgb, depth in zip(planes, depths, strict=True)]

    def _splat(self, winners: torch.Tensor, carrier: int, frames: slice) -> None:
        """Keeps at each pixel the greatest key: inverse depth in the high half, the patch's number in the low."""
        (numbers, (u, v, w, spread, doubt)), (width, height) = self._patches[carrier], self.shot.size
        h = self._tensor(self._homographies[carrier, frames]).permute(1, 2, 0)[..., None]  # (3, 3, frames, 1)
        e = self._tensor(self._parallaxes[carrier, frames]).permute(1, 0, 2)  # (3, frames, 1)
        px, py, pz = (torch.addcmul(h[i, 2], h[i, 0], u).addcmul_(h[i, 1], v).addcmul_(e[i], w) for i in range(3))
        # Masks are floats, which a CPU multiplies much faster than it selects by bools.
        keep = torch.sub(pz, w, alpha=SPEC.near_plane).gt_(0).mul_(self._tensor(self._presence[carrier, frames, None]))
        scale = pz.clamp_(min=1e-9).reciprocal_()

        spans = []
        for i, (position, side) in enumerate(((px.mul_(scale), width), (py.mul_(scale), height))):
            per_u, per_v, per_w = (
                torch.addcmul(top, bottom, position, value=-1).abs_()
                for top, bottom in ((h[i, 0], h[2, 0]), (h[i, 1], h[2, 1]), (e[i], e[2]))
            )
            half = per_u.add_(per_v).addcmul_(per_w, spread).mul_(scale).mul_(0.5).clamp_(max=LARGEST_PATCH)
            keep *= per_w.mul_(scale).mul_(doubt).lt_(FLYING)
            first = torch.sub(position, half, out=per_v).sub_(0.5 + OVERLAP).ceil_().clamp_(0, side)
            extent = position.add_(half).add_(0.5 + OVERLAP).floor_().clamp_(0, side).sub_(first)
            spans.append((first.clamp_(max=side - 1).int(), extent))

        (left, across), (top, down) = spans
        area = keep.mul_(across).mul_(down)
        nearness = scale.mul_(w * SUBJECT_LEAD if carrier else w).mul_(area.sign())
        keys = torch.add(numbers, nearness.view(torch.int32), alpha=2**32).flatten()
        frame_starts = torch.arange(len(keep), device=self.device)[:, None] * (height * width)
        corners = (frame_starts + left.add_(top, alpha=width)).flatten()
        winners.scatter_reduce_(0, corners, keys, "amax")
        larger = area.gt_(1).flatten().nonzero()[:, 0]
        _stamp(winners, width, *(values.flatten().index_select(0, larger) for values in (corners, keys, across, down)))

    def _trace(self, patches: list[torch.Tensor], carrier: int, frames: slice) -> list[torch.Tensor]:
        """Each (frames, N): the x and y in the photo at which each pixel's ray meets its winner's plane, and 1 if it
        sees the patch's front: the photo does not know what anything looks like from behind."""
        backward = np.linalg.inv(self._homographies[carrier, frames])
        h = self._tensor(backward).permute(1, 2, 0)[..., None]
        b = self._tensor(backward @ self._parallaxes[carrier, frames]).permute(1, 0, 2)
        ray = [torch.addcmul(h[i, 2], h[i, 0], self._x).addcmul_(h[i, 1], self._y) for i in range(3)]
        centres, n = patches[:2], patches[2:]
        facing = (n[0] * b[0]).addcmul_(n[1], b[1]).addcmul_(n[2], b[2]).add_(1)
        along = (n[0] * ray[0]).addcmul_(n[1], ray[1]).addcmul_(n[2], ray[2]).div_(facing)
        # Slopes are noisy, so a patch counts as turned away only if a level one in its place would be too.
        seen = facing.clamp_(min=ray[2]).gt_(0)
        x, y, z = (ray[i].addcmul_(b[i], along, value=-1) for i in range(3))
        where = [p.div_(z).sub_(c).nan_to_num_(0).clamp_(-1, 1).add_(c) for p, c in zip((x, y), centres, strict=True)]
        return [*where, seen]


def _stamp(winners: torch.Tensor, width: int, *rectangles: torch.Tensor) -> None:
    """Write each key over its rectangle: corners, keys, widths and heights. Most are small, so lists shrink fast."""

    def longer(lengths: torch.Tensor, *columns: torch.Tensor) -> list[torch.Tensor]:
        more = (lengths > 1).nonzero()[:, 0]
        return [lengths.index_select(0, more).sub_(1), *(column.index_select(0, more) for column in columns)]

    corners, keys, across, down = rectangles
    while len(corners):
        remaining, at, row_keys = across, corners, keys
        while len(at):
            winners.scatter_reduce_(0, at, row_keys, "amax")
            remaining, at, row_keys = longer(remaining, at, row_keys)
            at += 1
        down, corners, keys, across = longer(down, corners, keys, across)
        corners += width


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
