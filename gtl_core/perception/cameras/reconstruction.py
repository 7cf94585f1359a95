"""The camera path that best fits a clip's evidence, under one model of what the camera may do."""

from dataclasses import replace

import numpy as np
from scipy.spatial.transform import Rotation

from ...geometry import poses
from .. import progress
from .adjustment import CameraModel, adjust, resect
from .bundle import Bundle, Observations
from .evidence import INLIER, Evidence

# The weight of a track outside the background, while a path is first built. If the camera travels, such a track may
# be near scenery, whose parallax is needed. If not, it can only be a subject.
FOREGROUND_WEIGHT = {True: 0.04, False: 0.002}
OUTLIER_WEIGHT = 1e-3


def track_errors(bundle: Bundle, observed: Observations) -> np.ndarray:
    """(N,) px: each point's worst reprojection error. A slow subject nearly fits each frame, but not its track."""
    worst = np.zeros(len(bundle.points))
    np.maximum.at(worst, observed.point, bundle.reprojection_errors(observed))
    return worst


def within_tolerance(errors: np.ndarray) -> np.ndarray:
    """(N,) bool, of tracks' errors. Blurred footage has larger errors throughout, which its best tracks reveal."""
    return errors < max(INLIER, 4 * np.quantile(errors, 0.25))


def _placed(bundle: Bundle, observed: Observations, camera: np.ndarray, focal: float, model: CameraModel) -> Bundle:
    return resect(replace(bundle, cameras=camera[None], focals=np.array([focal])), observed, model)


def mirrored(bundle: Bundle, observed: Observations) -> Bundle:
    """The Necker reversal of a short move, in which near and far change places and the camera goes the other way."""
    x, y, z = bundle.cameras[:, :3, 3].T
    turns = 2 * np.median(bundle.points[observed.point, 2]) * np.column_stack([-y, x, np.zeros_like(z)])
    rotations = Rotation.from_rotvec(turns).as_matrix() @ bundle.cameras[:, :3, :3]
    cameras = poses.pose(rotations, np.column_stack([-x, -y, z]))
    return Bundle.triangulated(cameras, bundle.focals, observed, len(bundle.points))


def _with_next_keyframe(bundle: Bundle, evidence: Evidence, model: CameraModel) -> Bundle:
    keys = evidence.keys[: len(bundle.cameras) + 1]
    new = evidence.in_frames(keys[-1:])
    known = new.where(np.isin(new.point, evidence.in_frames(keys[:-1]).point))
    focal = bundle.focals[-1] * evidence.focals[keys[-1]] / evidence.focals[keys[-2]]
    placed = _placed(bundle, known, bundle.cameras[-1], focal, model)
    cameras = np.vstack([bundle.cameras, placed.cameras])
    focals = np.append(bundle.focals, placed.focals)
    return Bundle.triangulated(cameras, focals, evidence.in_frames(keys), evidence.count)


def _favouring_background(evidence: Evidence, model: CameraModel) -> Evidence:
    foreground = FOREGROUND_WEIGHT[model.travel]
    return evidence.weighted(foreground + (1 - foreground) * evidence.background**4)


def initial_bundle(evidence: Evidence, model: CameraModel) -> Bundle:
    """The keyframes, added one at a time."""
    evidence = _favouring_background(evidence, model)
    keys = evidence.keys
    bundle = Bundle.triangulated(
        np.eye(4)[None], evidence.focals[keys[:1]], evidence.in_frames(keys[:1]), evidence.count
    )
    for count in range(2, len(keys) + 1):
        bundle = _with_next_keyframe(bundle, evidence, model)
        is_last = count == len(keys)
        if model.travel and (is_last or count % 3 == 0):
            observed = evidence.in_frames(keys[:count])
            so_far = model if is_last else model._replace(lens=False)  # a few frames say little of the lens
            bundle = adjust(bundle, observed, so_far, 5, loss_scale=2)
            if not evidence.has_depth and not is_last and count in (6, 12):
                readings = [adjust(start, observed, so_far, 8) for start in (bundle, mirrored(bundle, observed))]
                bundle = min(readings, key=lambda reading: reading.cost(observed))
    return bundle


def without_outliers(bundle: Bundle, evidence: Evidence) -> Observations:
    """The keyframes' observations, with next to no weight on the tracks that the bundle does not explain."""
    errors = track_errors(bundle, evidence.in_frames(evidence.keys))
    return evidence.weighted(np.where(within_tolerance(errors), 1, OUTLIER_WEIGHT)).in_frames(evidence.keys)


def refined(bundle: Bundle, evidence: Evidence, model: CameraModel) -> Bundle:
    """A bundle of the keyframes, adjusted first to the background and then to every track that it explains."""
    favoured = _favouring_background(evidence, model)
    bundle = adjust(bundle, favoured.in_frames(evidence.keys), model, 12, loss_scale=2)
    trusted = evidence if model.travel else favoured
    for _ in range(2):
        bundle = adjust(bundle, without_outliers(bundle, trusted), model, 8, loss_scale=0.5)
    return bundle


def _background_alone(evidence: Evidence) -> Evidence:
    return _favouring_background(evidence, CameraModel(travel=False))


def background_cost(bundle: Bundle, evidence: Evidence) -> float:
    return bundle.cost(_background_alone(evidence).in_frames(evidence.keys), loss_scale=0.5)


def refitted_to_background(bundle: Bundle, evidence: Evidence, model: CameraModel) -> Bundle:
    """Adjusted closely to the background alone, and only then to the other tracks that it still explains."""
    background = _background_alone(evidence)
    bundle = adjust(bundle, background.in_frames(evidence.keys), model, 12, loss_scale=1)
    bundle = adjust(bundle, without_outliers(bundle, background), model, 8, loss_scale=0.3)
    return adjust(bundle, without_outliers(bundle, evidence), model, 8, loss_scale=0.5)


def with_every_frame(bundle: Bundle, evidence: Evidence, model: CameraModel) -> Bundle:
    """From a bundle of the keyframes."""
    keys, frames = evidence.keys, np.arange(len(evidence.intrinsics))
    errors = track_errors(bundle, evidence.in_frames(keys))
    trusted = evidence.weighted(1 / (1 + (errors / INLIER) ** 4))
    cameras = poses.interpolate_poses(bundle.cameras, keys, frames)
    focals = evidence.focals * np.interp(frames, keys, bundle.focals / evidence.focals[keys])
    for frame in np.setdiff1d(evidence.usable, keys) if model.free.any() else ():
        progress.report()
        placed = _placed(bundle, trusted.in_frames(frames[frame : frame + 1]), cameras[frame], focals[frame], model)
        cameras[frame] = placed.cameras[0]
        focals[frame] = placed.focals[0]
    return replace(bundle, cameras=cameras, focals=focals)
