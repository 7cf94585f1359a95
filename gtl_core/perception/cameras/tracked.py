"""A camera from tracked points: the simplest kind of move that accounts for them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from ...errors import InputError
from ...geometry import lens, poses
from ...notes import Note
from ...scene.video import Frames
from .. import progress
from ..tracks import size_of, track_corners, working_pixel
from .bundle import Bundle
from .confidence import Assessment, assess
from .evidence import Evidence
from .fit import Fit
from .reconstruction import with_every_frame
from .scale import in_metres
from .selection import CameraChoice, depth_holds, is_complete, select
from .solve import NOMINAL_DEPTH, Solve

SMALL = 128  # px


@dataclass(frozen=True)
class Priors:
    """What is known of a clip beside its pictures."""

    intrinsics: np.ndarray | None = None  # (3, 3) or (T, 3, 3)
    depth: Frames | None = None  # (h, w) metres, of the first frames or of all
    moving: np.ndarray | None = None  # (T, H, W) bool: pixels that say nothing of the camera
    expect_travel: bool = False
    exact_depth: bool = False  # whether the video was made from that depth, which then need not prove itself


def gather_evidence(video: Frames, priors: Priors) -> Evidence:
    if len(video) < 2:
        raise InputError(f"The video has {len(video)} frame. A camera's move needs 2 or more.")
    size = size_of(video)
    with progress.step(0.3):
        tracks = track_corners(video, None if priors.moving is None else ~priors.moving)
    first_lens = lens.of_photo(lens.DEFAULT_FOCAL_LENGTH, *size) if priors.intrinsics is None else priors.intrinsics
    return Evidence.of(tracks, size, np.broadcast_to(first_lens, (len(video), 3, 3)), priors.depth)


def _as_start(other: Solve, evidence: Evidence, priors: Priors) -> Bundle:
    """Another solver's keyframes, in the units of the evidence, with the tracked points placed to suit them."""
    keys = evidence.keys
    scaled = in_metres(other, priors.depth) if evidence.has_depth else other.at_distance(NOMINAL_DEPTH)
    focals = other.lenses[:, 0, 0] / working_pixel(*other.size) if priors.intrinsics is None else evidence.focals
    cameras = poses.relative_to_first(scaled.camera_to_world[keys])
    return Bundle.triangulated(cameras, focals[keys], evidence.in_frames(keys))


def _assumptions(fit: Fit, priors: Priors) -> Iterator[str]:
    model, (width, height) = fit.model, fit.evidence.size
    is_blind_zoom = model.zoom and not fit.evidence.has_depth
    if not model.travel:
        yield "There is no parallax, so the camera is taken to stay in one place."
    if is_blind_zoom and model.travel:
        yield "The camera both travels and zooms. Without exact depth, how much of each is uncertain."
    elif is_blind_zoom and priors.expect_travel:
        yield "A move towards a flat scene would look the same; only depth can tell it from this zoom."
    if priors.intrinsics is None and not model.lens:
        yield f"The move does not reveal the lens; assumed {lens.DEFAULT_FOCAL_LENGTH:g} mm."
    if max(width, height) < SMALL:
        yield f"At {width}x{height} points cannot be followed closely, so the camera is rough."


def choose_camera(evidence: Evidence, priors: Priors, other: Solve | None = None) -> tuple[CameraChoice, Assessment]:
    """Depth is held to only if the pictures bear it out. A network's flickers and bends, and would hide the travel."""

    def chosen_on(evidence: Evidence) -> tuple[CameraChoice, Assessment]:
        start = None if other is None else _as_start(other, evidence, priors)
        choice = select(evidence, priors.intrinsics is not None, priors.expect_travel, start)
        return choice, assess(choice, lens_known=priors.intrinsics is not None, masked=priors.moving is not None)

    with progress.step(0.6 if evidence.has_depth else 1):
        held = chosen_on(evidence)
    if priors.exact_depth or not evidence.has_depth or is_complete(held[0].chosen):
        return held
    loose = chosen_on(evidence.as_estimate())
    return held if depth_holds(held[0].chosen, loose[0].chosen) else loose


def solve_tracked(evidence: Evidence, priors: Priors, other: Solve | None = None) -> Solve:
    """`other` is another solver's answer, which is refined on the same evidence and kept if it then does best.

    Depth guides the solve, and `in_metres` then sets its scale as for every other solver.
    Closing on a flat wall looks the same as a zoom, and is taken for one unless there is depth.
    """
    choice, (confidence, warnings) = choose_camera(evidence, priors, other)
    fit, evidence = choice.chosen, choice.chosen.evidence
    with progress.step(0.9):
        bundle = with_every_frame(fit.bundle, evidence, fit.model)
    return Solve(
        "tracked points" if fit.model.travel else "rotation and zoom",
        evidence.size,
        bundle.cameras,
        evidence.lenses(bundle),
        metric=not fit.model.travel,
        landmarks=evidence.landmarks(bundle) if fit.model.travel or priors.depth is not None else (),
        notes=(*warnings, *map(Note, _assumptions(fit, priors))),
        confidence=confidence,
    ).bridged(evidence.usable)


def with_landmarks(solve: Solve, video: Frames, moving: np.ndarray | None) -> Solve:
    """A known camera with the points that it sees, so that depth can give it metres."""
    evidence = gather_evidence(video, Priors(solve.lenses, moving=moving))
    no_depth = np.zeros_like(evidence.observed.depth_weight)  # the units are unknown, so a typical depth is no guide
    observed = replace(evidence.observed, depth_weight=no_depth)
    bundle = Bundle.triangulated(solve.camera_to_world, evidence.focals, observed)
    return replace(solve, landmarks=evidence.landmarks(bundle))
