"""One account of a video's tracks: the camera path that fits them best, given what the camera is free to do."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
from scipy.spatial.transform import Rotation

from ...errors import InputError
from ...geometry import lens, poses
from ...scene.depth import is_known
from ..tracks import is_seen, sample, working_pixel
from .bundle import Bundle, Freedom, Sightings, adjust, resect
from .solve import NOMINAL_DEPTH, Seen

KEYFRAMES = 16  # at least, if the video has as many frames
KEPT_SHARE = 0.55  # of a keyframe's points that the next one should still see
FEWEST_POINTS = 8
DEPTH_ERROR = 0.02  # a supplied depth that is off by this share costs as much as a pixel
GUESS_ERROR = 10.0  # the same for the guess that keeps points without parallax at a typical depth
EXPLAINED = 1.5  # working px; the most that a track may stray from its point


@dataclass(frozen=True)
class Evidence:
    """Tracks as the adjuster takes them: in square working pixels, from the principal point."""

    seen: Sightings
    count: int  # of points
    keys: np.ndarray  # the frames that are adjusted together; the others are placed one by one
    intrinsics: np.ndarray  # (T, 3, 3), known or guessed
    pixel: float
    has_depth: bool

    @classmethod
    def of(
        cls, tracks: np.ndarray, size: tuple[int, int], intrinsics: np.ndarray, depth: np.ndarray | None
    ) -> Evidence:
        keys = _keyframes(is_seen(tracks))
        tracks = tracks[:, is_seen(tracks[keys]).sum(axis=0) > 1]
        frame, point = np.nonzero(is_seen(tracks))
        pixels, pixel, metres = tracks[frame, point].astype(float), working_pixel(*size), np.zeros(len(frame))
        for index, values in enumerate(() if depth is None else depth):
            metres[frame == index] = sample(values, pixels[frame == index], size)
        known = is_known(metres)
        has_depth = bool(known.sum() >= FEWEST_POINTS)
        typical = np.median(metres[known]) if has_depth else NOMINAL_DEPTH
        metres = np.where(known, metres, typical)
        # A point's depths in successive frames share their error, so together they count as one.
        errors = np.where(known, DEPTH_ERROR * np.sqrt(np.bincount(point, known)[point]), GUESS_ERROR)
        weight = np.minimum(metres, 3 * typical) / errors
        plane = lens.unproject(intrinsics[frame], pixels)[:, :2] * intrinsics[frame, :1, 0] / pixel
        seen = Sightings(frame, point, np.column_stack([plane, 1 / metres]), weight)
        return cls(seen, tracks.shape[1], keys, intrinsics, pixel, has_depth)

    @property
    def focals(self) -> np.ndarray:
        return self.intrinsics[:, 0, 0] / self.pixel

    def in_frames(self, frames: np.ndarray) -> Sightings:
        """Numbered by their place among these rising frames."""
        seen = self.seen.where(np.isin(self.seen.frame, frames))
        return replace(seen, frame=np.searchsorted(frames, seen.frame))

    def lenses(self, bundle: Bundle) -> np.ndarray:
        factor = bundle.focals / self.focals
        return self.intrinsics @ lens.pinhole(factor, factor, 0, 0)

    def explained(self, bundle: Bundle, within: float = EXPLAINED) -> float:
        """The share of sightings whose whole track the bundle accounts for."""
        worst = np.zeros(self.count)
        np.maximum.at(worst, self.seen.point, bundle.misses(self.seen))
        return float((worst[self.seen.point] < within).mean())

    def structure(self, bundle: Bundle) -> tuple[Seen, ...]:
        predicted = bundle.predicted(self.seen)
        good = (bundle.misses(self.seen) < EXPLAINED) & (predicted[:, 2] > 0)
        frame, predicted = self.seen.frame[good], predicted[good]
        points = (
            np.column_stack([predicted[:, :2] / bundle.focals[frame, None], np.ones(len(frame))]) / predicted[:, 2:]
        )
        pixels = lens.project(self.lenses(bundle)[frame], points)
        return tuple(Seen(pixels[frame == index], points[frame == index]) for index in range(len(bundle.cameras)))


def _keyframes(visible: np.ndarray) -> np.ndarray:
    keys, last = [0], len(visible) - 1
    for frame in range(1, last + 1):
        if (visible[keys[-1]] & visible[frame]).sum() < FEWEST_POINTS:
            raise InputError(
                f"The camera cannot be followed at frame {frame}: fewer than {FEWEST_POINTS} points carry over. "
                "The picture may be blank, blurred or cut there. Use a part without that frame."
            )
        fading = frame < last and visible[frame + 1][visible[keys[-1]]].mean() < KEPT_SHARE
        if fading or frame == last or frame - keys[-1] >= last // KEYFRAMES:
            keys.append(frame)
    return np.array(keys)


def _placed(
    bundle: Bundle, seen: Sightings, camera: np.ndarray, focal: float, freedom: Freedom
) -> tuple[np.ndarray, float]:
    placed = resect(replace(bundle, cameras=camera[None], focals=np.array([focal])), seen, freedom)
    return placed.cameras[0], placed.focals[0]


def _mirrored(bundle: Bundle, seen: Sightings) -> Bundle:
    """The other reading of a short move, in which near and far change places and the camera goes the other way."""
    x, y, z = bundle.cameras[:, :3, 3].T
    turns = 2 * np.median(bundle.points[seen.point, 2]) * np.column_stack([-y, x, np.zeros_like(z)])
    rotations = Rotation.from_rotvec(turns).as_matrix() @ bundle.cameras[:, :3, :3]
    return Bundle.seeded(poses.pose(rotations, np.column_stack([-x, -y, z])), bundle.focals, seen, len(bundle.points))


def _keyframe_bundle(evidence: Evidence, freedom: Freedom) -> Bundle:
    keys, given = evidence.keys, evidence.focals[evidence.keys]
    bundle = Bundle.seeded(np.eye(4)[None], given[:1], evidence.in_frames(keys[:1]), evidence.count)
    for count in range(2, len(keys) + 1):
        new, earlier = evidence.in_frames(keys[count - 1 : count]), evidence.in_frames(keys[: count - 1])
        focal = bundle.focals[-1] * given[count - 1] / given[count - 2]
        camera, focal = _placed(
            bundle, new.where(np.isin(new.point, earlier.point)), bundle.cameras[-1], focal, freedom
        )
        seen, last = evidence.in_frames(keys[:count]), count == len(keys)
        bundle = Bundle.seeded(
            np.vstack([bundle.cameras, [camera]]), np.append(bundle.focals, focal), seen, evidence.count
        )
        if last or (freedom.travel and count % 3 == 0):
            doubtful = freedom.travel and not evidence.has_depth and (last or count in (6, 12))
            early = freedom._replace(lens=False)  # a few frames say little of the lens
            bundle = adjust(bundle, seen, early, 5, softness=2)
            if doubtful:
                readings = [adjust(start, seen, early, 8) for start in (bundle, _mirrored(bundle, seen))]
                bundle = min(readings, key=lambda reading: reading.cost(seen))
    return adjust(adjust(bundle, seen, freedom, 10, softness=2), seen, freedom, 20, softness=0.5)


def reconstruct(evidence: Evidence, freedom: Freedom) -> Bundle:
    bundle, frames = _keyframe_bundle(evidence, freedom), np.arange(len(evidence.intrinsics))
    cameras = poses.interpolate_poses(bundle.cameras, evidence.keys, frames)
    focals = evidence.focals * np.interp(frames, evidence.keys, bundle.focals / evidence.focals[evidence.keys])
    for frame in np.setdiff1d(frames, evidence.keys):
        seen = evidence.in_frames(frames[frame : frame + 1])
        cameras[frame], focals[frame] = _placed(bundle, seen, cameras[frame], focals[frame], freedom)
    return replace(bundle, cameras=cameras, focals=focals)
