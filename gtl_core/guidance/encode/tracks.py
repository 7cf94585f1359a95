"""Points of the photo followed through a shot, for WanMove and ATI."""

import json
from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np

from ...deferred import torch
from ...errors import InputError
from ...geometry import lens, poses
from ...host import cancellable
from ...render.spec import SPEC
from ...render.warp.carriers import FrameCarriers, carriers_in_frame
from ...scene.model import Scene
from ...shot.model import Shot
from ..guide import Guide
from .encoder import Encoder, ModelInput, Tuning

EDGE_CLEARANCE = 5  # px across; a point on a depth edge belongs to neither side
HIDDEN_BEHIND = 1.03  # times the depth of what the pixel shows
SUBJECT_SHARE = 1 / 3  # of the points go on moving subjects, however small those are
ATI_SAMPLES = 121
WANMOVE_POINTS, ATI_POINTS = 128, 24


@dataclass(frozen=True)
class PointTracks:
    pixels: np.ndarray  # (T, N, 2)
    visible: np.ndarray  # (T, N) bool


def _spread_over(allowed: np.ndarray, count: int) -> np.ndarray:
    """Up to `count` (row, column) pairs of an (H, W) mask, each as far as can be from the earlier ones and the rim."""
    candidates = np.argwhere(allowed)
    room = 2 * cv2.distanceTransform(np.pad(allowed, 1).astype(np.uint8), cv2.DIST_L2, 3)[1:-1, 1:-1][allowed]
    thinned = slice(None, None, len(candidates) // 20_000 * 2 + 1)
    candidates, room, chosen = candidates[thinned], room[thinned], []
    for _ in range(min(count, len(candidates))):
        chosen.append(candidates[room.argmax()])
        room = np.minimum(room, np.linalg.norm(candidates - chosen[-1], axis=1))
    return np.array(chosen, int).reshape(-1, 2)


def _starting_pixels(start: FrameCarriers, count: int) -> np.ndarray:
    edges = cv2.dilate(start.on_edge.astype(np.uint8), np.ones((EDGE_CLEARANCE,) * 2, np.uint8))
    each = max(1, int(count * SUBJECT_SHARE / max(len(start.subjects), 1)))
    chosen = [_spread_over((start.carrier == k + 1) & (edges == 0), each) for k in range(len(start.subjects))]
    chosen.append(_spread_over((start.carrier == 0) & (edges == 0), count - sum(map(len, chosen))))
    if not len(pixels := np.concatenate(chosen)[:count]):
        raise InputError(
            "The depth has no smooth surface to put a track on. Check that it is a depth map of the photo."
        )
    return pixels


def follow_points(start: FrameCarriers, depths: Iterable[np.ndarray], shot: Shot, count: int) -> PointTracks:
    """A point is visible while it is in the frame and `depths`, the shot's warp, show nothing before it."""
    rows, columns = _starting_pixels(start, count).T
    carrier = start.carrier[rows, columns]
    first = lens.unproject(shot.intrinsics[0], np.stack([columns, rows], -1) + 0.5, start.depth[rows, columns])
    points = poses.transform(start.motions[carrier].swapaxes(0, 1), first)
    visible = start.presence[carrier].T & (points[..., 2] > SPEC.near_plane)
    points[..., 2] = np.maximum(points[..., 2], SPEC.near_plane)
    pixels = lens.project(shot.intrinsics[:, None], points)
    visible &= ((pixels >= 0) & (pixels < shot.size)).all(axis=-1)
    for frame, depth in enumerate(cancellable(depths)):
        x, y = pixels[frame, visible[frame]].astype(int).T
        # The farthest depth around, so that a slope does not hide its own points.
        shown = cv2.dilate(np.where(depth > 0, depth, np.inf).astype(np.float32), np.ones((3, 3), np.uint8))[y, x]
        visible[frame, visible[frame]] = points[frame, visible[frame], 2] <= HIDDEN_BEHIND * shown
    return PointTracks(pixels, visible)


def ati_json(tracks: PointTracks) -> str:
    """121 samples over the whole shot. The format has no visibility, so a track ends where it is first hidden."""
    frames, at = np.arange(len(tracks.pixels)), np.linspace(0, len(tracks.pixels) - 1, ATI_SAMPLES)
    pixels = poses.interpolate(tracks.pixels, frames, at).round(2)
    lengths = np.cumprod(poses.interpolate(tracks.visible, frames, at) == 1, axis=0).sum(axis=0)
    return json.dumps(
        [
            [{"x": x, "y": y} for x, y in pixels[:length, point].tolist()]
            for point, length in enumerate(lengths)
            if length
        ]
    )


def _followed(guide: Guide, scene: Scene, count: int) -> PointTracks:
    return follow_points(carriers_in_frame(scene, guide.shot), guide.depth * ~guide.unknown, guide.shot, count)


def _wanmove(guide: Guide, scene: Scene, tuning: Tuning) -> ModelInput:
    found = _followed(guide, scene, tuning.points or WANMOVE_POINTS)
    path, visible = torch.from_numpy(found.pixels).float(), torch.from_numpy(found.visible)
    return ModelInput(tracks={"track_path": path, "track_visibility": visible})


def _ati(guide: Guide, scene: Scene, tuning: Tuning) -> ModelInput:
    return ModelInput(track_text=ati_json(_followed(guide, scene, tuning.points or ATI_POINTS)))


WANMOVE_TRACKS = Encoder(_wanmove, reads=("points",))
ATI_TRACKS = Encoder(_ati, reads=("points",))
