"""The camera path that best fits a clip's evidence, under one model of what the camera may do."""

from dataclasses import replace
from itertools import accumulate

import numpy as np
from scipy.spatial.transform import Rotation

from ...geometry import poses
from .. import progress
from .adjustment import CameraModel, adjust, resect
from .bundle import Bundle, Observations
from .evidence import INLIER, Evidence, rows_by_frame

# The weight of a track outside the background, while a path is first built. If the camera travels, such a track may
# be near scenery, whose parallax is needed. If not, it can only be a subject.
FOREGROUND_WEIGHT = {True: 0.04, False: 0.002}
OUTLIER_WEIGHT = 1e-3
RECENT = 14  # keyframes that are adjusted together while a path is built, so that each new one costs the same
FRAMES_AT_ONCE = 16


def track_errors(bundle: Bundle, observed: Observations) -> np.ndarray:
    """(N,) px: each point's worst reprojection error. A slow subject nearly fits each frame, but not its track."""
    worst = np.zeros(len(bundle.points))
    np.maximum.at(worst, observed.point, bundle.reprojection_errors(observed))
    return worst


def within_tolerance(errors: np.ndarray, leniency: float = 1) -> np.ndarray:
    """(N,) bool, of tracks' errors. Blurred footage has larger errors throughout, which its best tracks reveal."""
    return errors < leniency * max(INLIER, 4 * np.quantile(errors, 0.25))


def mirrored(bundle: Bundle, observed: Observations) -> Bundle:
    """The Necker reversal, in which near and far change places and the camera goes the other way.

    It holds for a short move, so each step is reversed by itself: twice its parallax becomes a turn.
    """
    nearness = bundle.predicted(observed)[:, 2]
    typical = np.array([np.median(nearness[rows]) for rows in rows_by_frame(observed.frame, len(bundle.cameras) - 1)])
    steps = poses.invert(bundle.cameras[:-1]) @ bundle.cameras[1:]
    x, y, z = steps[:, :3, 3].T
    turns = Rotation.from_rotvec(2 * typical[:, None] * np.column_stack([-y, x, np.zeros_like(z)]))
    steps = poses.pose(turns.as_matrix() @ steps[:, :3, :3], np.column_stack([-x, -y, z]))
    cameras = np.array(list(accumulate(steps, np.matmul, initial=bundle.cameras[0])))
    return Bundle.triangulated(cameras, bundle.focals, observed)


def _with_next_keyframe(bundle: Bundle, observed: Observations, zoom: float, model: CameraModel) -> Bundle:
    """`observed` has one frame more than the bundle has cameras. `zoom` is the known change of lens."""
    is_new = observed.frame == len(bundle.cameras)
    bundle = Bundle.triangulated(bundle.cameras, bundle.focals, observed.where(~is_new))
    known = observed.where(is_new & np.isin(observed.point, observed.point[~is_new]))
    last = replace(bundle, cameras=bundle.cameras[-1:], focals=bundle.focals[-1:] * zoom)
    placed = resect(last, replace(known, frame=np.zeros_like(known.frame)), model)
    return replace(
        bundle, cameras=np.vstack([bundle.cameras, placed.cameras]), focals=np.r_[bundle.focals, placed.focals]
    )


def _favouring_background(evidence: Evidence, model: CameraModel) -> Evidence:
    foreground = FOREGROUND_WEIGHT[model.travel]
    return evidence.weighted(foreground + (1 - foreground) * evidence.background**4)


def _steadied(bundle: Bundle, observed: Observations, model: CameraModel, held: int, may_mirror: bool) -> Bundle:
    bundle = adjust(Bundle.triangulated(bundle.cameras, bundle.focals, observed), observed, model, 5, 2, held)
    if not may_mirror:
        return bundle
    readings = [adjust(start, observed, model, 8) for start in (bundle, mirrored(bundle, observed))]
    return min(readings, key=lambda reading: reading.cost(observed))


def initial_bundle(evidence: Evidence, model: CameraModel) -> Bundle:
    """The keyframes, added one at a time. A few frames say little of the lens, so it waits until all are there."""
    evidence = _favouring_background(evidence, model)
    keys, so_far = evidence.keys, model._replace(lens=False, distortion=False)
    cameras, focals = np.tile(np.eye(4), (len(keys), 1, 1)), evidence.focals[keys]
    for count in range(2, len(keys) + 1):
        progress.report(count / len(keys))
        first = max(0, count - RECENT)
        observed = evidence.in_frames(keys[first:count]).renumbered()
        recent = Bundle(cameras[first : count - 1], focals[first : count - 1], np.empty(0), np.empty(0))
        zoom = evidence.focals[keys[count - 1]] / evidence.focals[keys[count - 2]]
        recent = _with_next_keyframe(recent, observed, zoom, model)
        if model.travel and count % 3 == 0 and count < len(keys):
            may_mirror = not evidence.has_depth and count <= RECENT  # later, the older cameras hold the reading
            with progress.part(count, len(keys)):
                recent = _steadied(recent, observed, so_far, RECENT // 2 if first else 1, may_mirror)
        cameras[first:count], focals[first:count] = recent.cameras, recent.focals
    observed = evidence.in_frames(keys)
    bundle = Bundle.triangulated(cameras, focals, observed)
    return adjust(bundle, observed, model._replace(distortion=False), 5, loss_scale=2) if model.travel else bundle


def without_outliers(bundle: Bundle, evidence: Evidence, leniency: float = 1) -> Observations:
    """The keyframes' observations, with next to no weight on the tracks that the bundle does not explain."""
    errors = track_errors(bundle, evidence.in_frames(evidence.keys))
    return evidence.weighted(np.where(within_tolerance(errors, leniency), 1, OUTLIER_WEIGHT)).in_frames(evidence.keys)


def refined(bundle: Bundle, evidence: Evidence, model: CameraModel) -> Bundle:
    """A bundle of the keyframes, adjusted first to the background and then to every track that it explains."""
    favoured = _favouring_background(evidence, model)
    observed = favoured.in_frames(evidence.keys)
    bundle = adjust(bundle, observed, model, 12, loss_scale=2)
    if not model.travel:
        for _ in range(2):
            bundle = adjust(bundle, without_outliers(bundle, favoured), model, 8, loss_scale=0.5)
        return bundle
    for leniency in (8, 2):
        # A step that is read backwards sends its points behind the camera, where nothing would draw them back.
        bundle = Bundle.triangulated(bundle.cameras, bundle.focals, observed, bundle.distortion)
        bundle = adjust(bundle, without_outliers(bundle, evidence, leniency), model, 6, loss_scale=0.5)
    return adjust(bundle, without_outliers(bundle, evidence), model, 6, loss_scale=0.5)


def _background_alone(evidence: Evidence) -> Evidence:
    return _favouring_background(evidence, CameraModel(travel=False))


def background_cost(bundle: Bundle, evidence: Evidence) -> float:
    return bundle.cost(_background_alone(evidence).in_frames(evidence.keys), loss_scale=0.5)


def refitted_to_background(bundle: Bundle, evidence: Evidence, model: CameraModel) -> Bundle:
    """Adjusted closely to the background alone, and only then to the other tracks that it still explains."""
    background, model = _background_alone(evidence), model._replace(distortion=False)  # one plane cannot tell it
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
    others = np.setdiff1d(evidence.usable, keys) if model.free.any() else keys[:0]
    for first in range(0, len(others), FRAMES_AT_ONCE):
        progress.report(first / len(others))
        some = others[first : first + FRAMES_AT_ONCE]
        placed = resect(replace(bundle, cameras=cameras[some], focals=focals[some]), trusted.in_frames(some), model)
        cameras[some], focals[some] = placed.cameras, placed.focals
    return replace(bundle, cameras=cameras, focals=focals)
