"""The simplest camera that explains a clip: one that turns, then one that also zooms, travels, or does both."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...metrics.camera import camera_rotation_error
from .. import progress
from .adjustment import CameraModel
from .bundle import Bundle
from .evidence import Evidence
from .fit import Fit
from .reconstruction import background_cost, initial_bundle, mirrored, refitted_to_background

GAIN = 1.1  # a freer camera must have this many times the support to be believed
TIE = 1.02  # supports within this ratio are equal
LEAST_ZOOM = 0.015  # a smaller change of focal length is noise
DEPTH_DRIFT = 0.01  # frames that drift no further from the supplied depth agree with it
SAME_TURN, SAME_LENS = 1.5, 0.1  # degrees, and a share of the focal length; two cameras this close are one
BACKDROP = 0.15  # scenery with less than this share of the foreground's parallax shows no travel
SOUND = 0.6  # travel and zoom together can mimic much, so they must have this support to be believed
BENT = 0.96  # a path was bent by a subject if refitting leaves less than this share of the background's cost
KEPT_SUPPORT = 0.85  # the share that such a refit must keep; blurred tracks of one plane cannot carry a path alone
POOR = 0.4  # a camera with less support may follow a subject before a bare wall
REVEALED_LENS = 0.25  # the most that a focal length may be uncertain by, as a share of itself
# How many times better travel must do than a fixed camera. Without depth, each point's distance is free, and absorbs
# some of its track's error.
TRAVEL_BAR_WITH_DEPTH, TRAVEL_BAR, TRAVEL_BAR_AFTER_A_SUBJECT = 1.4, 2.0, 5.0


class CameraChoice(NamedTuple):
    chosen: Fit
    tried: list[Fit]
    travel_margin: float = np.inf  # the logarithm of how clearly travel was accepted or refused


def _zooms(fit: Fit) -> bool:
    return bool(np.ptp(fit.zoom) > LEAST_ZOOM)


def is_complete(fit: Fit) -> bool:
    """Whether it leaves a freer camera nothing to gain."""
    return fit.support * GAIN >= 1 and fit.depth_drift <= DEPTH_DRIFT


def depth_holds(held: Fit, loose: Fit) -> bool:
    """Whether a camera that is held to the depth keeps step with it, and is not bent by it.

    A sensor's depth may fit the pictures poorly, since it has a lens of its own, and still leave the camera as it is.
    """
    is_same = (
        held.model == loose.model
        and camera_rotation_error(held.bundle.cameras, loose.bundle.cameras) < SAME_TURN
        and abs(np.log(held.bundle.focals[0] / loose.bundle.focals[0])) < SAME_LENS
    )
    return held.depth_drift < 2 * DEPTH_DRIFT and (is_same or held.support > KEPT_SUPPORT * loose.support)


def follows_a_subject(travelling: Fit, fixed: Fit) -> bool:
    """Whether the travel explains only a subject, and not the scenery.

    Any subject that slides across the picture can pass for a near part of the scene. The scenery must then lie at
    infinity, or the subject behind the camera.
    """
    scenery = fixed.inliers & travelling.inliers
    gained = travelling.inliers & ~fixed.inliers
    if not (scenery.any() and gained.any()):
        return False
    inverse_depths = travelling.bundle.points[:, 2]
    far, near = np.median(inverse_depths[scenery]), np.median(inverse_depths[gained])
    return bool(near <= 0 or far < BACKDROP * near)


def advantage(travelling: Fit, fixed: Fit) -> float:
    """How many times better travel does. True travel explains more of the picture, and the scenery more closely."""
    scenery = fixed.inliers & travelling.inliers
    more = (travelling.support + 0.01) / (fixed.support + 0.01)
    closer = 1.0
    if scenery.any():
        closer = (np.median(fixed.errors[scenery]) + 0.01) / (np.median(travelling.errors[scenery]) + 0.01)
    return float(more * closer)


def _travel_margin(travelling: Fit, fixed: Fit) -> float:
    """Above 0 if the camera travels."""
    better = advantage(travelling, fixed)
    if travelling.evidence.has_depth:
        # Only a dolly changes the depth, however like a zoom it looks.
        steadier = (fixed.depth_drift + DEPTH_DRIFT) / (travelling.depth_drift + DEPTH_DRIFT)
        return float(np.log(better * steadier / TRAVEL_BAR_WITH_DEPTH))
    bar = TRAVEL_BAR_AFTER_A_SUBJECT if follows_a_subject(travelling, fixed) else TRAVEL_BAR
    return float(np.log(better / bar))


def _measures_slight_travel(travelling: Fit, fixed: Fit) -> bool:
    """With depth, travel that is too slight to be told from a turn or a zoom can still be measured."""
    is_measurable = travelling.evidence.has_depth and travelling.reach > 2 * travelling.position_deviation
    return is_measurable and travelling.support * TIE > fixed.support


def _locked_off(evidence: Evidence) -> Fit | None:
    """A camera that stays as it is, if points all over the frame do."""
    keys = evidence.keys
    cameras = np.tile(np.eye(4), (len(keys), 1, 1))
    bundle = Bundle.triangulated(cameras, evidence.focals[keys], evidence.in_frames(keys))
    fit = Fit(evidence, CameraModel(turn=False), bundle)
    return fit if fit.coverage_of(fit.steady) > 0.5 else None


def _unbent(fit: Fit) -> Fit:
    """A travelling camera can bend its path to take in a near subject, at a fraction of a pixel on the scenery."""
    other = Fit(fit.evidence, fit.model, refitted_to_background(fit.bundle, fit.evidence, fit.model))
    before, after = (background_cost(each.bundle, fit.evidence) for each in (fit, other))
    # With depth, a bent path cannot explain the subject either, so a true refit gives up no support.
    least_support = fit.support * (1 if fit.evidence.has_depth else KEPT_SUPPORT)
    return other if after < BENT * before and other.support > least_support else fit


class _Search:
    def __init__(self, evidence: Evidence, lens_known: bool) -> None:
        self.evidence = evidence
        self._lens_known = lens_known
        self.tried: list[Fit] = []

    def fit(self, travel: bool = False, zoom: bool = False, start: Bundle | None = None) -> Fit:
        model = CameraModel(travel=travel, zoom=zoom, lens=not self._lens_known, distortion=True)
        with progress.step(0.2 if travel else 0.08):
            self.tried.append(Fit.of(self.evidence, model, start))
        return self.tried[-1]

    def fixed(self) -> Fit:
        turning = self.fit()
        if is_complete(turning):
            return turning
        zooming = self.fit(zoom=True)
        return zooming if _zooms(zooming) and zooming.support > GAIN * turning.support else turning

    def travelling(self, start: Bundle | None) -> Fit:
        best = self.fit(travel=True)
        other_starts = [] if start is None else [start]
        if not self.evidence.has_depth:
            other_starts.append(mirrored(best.bundle, best.observed))
        if not (self.evidence.has_depth or is_complete(best)):
            # The background may be one plane, which two paths explain alike. The other tracks tell them apart.
            every_track = replace(self.evidence, background=np.ones_like(self.evidence.background))
            with progress.step(0.1):
                other_starts.append(initial_bundle(every_track, best.model))
        for other_start in other_starts:
            other = self.fit(travel=True, start=other_start)
            best = other if other.support > TIE * best.support else best
        with progress.step(0.3):
            return _unbent(best)


def _simplest(search: _Search, expect_travel: bool, start: Bundle | None) -> CameraChoice:
    evidence = search.evidence
    fixed = search.fixed()
    # A zoom can mimic a dolly closely, so it always has travel to compete with.
    if is_complete(fixed) and not (fixed.model.zoom or (expect_travel and evidence.has_depth)):
        return CameraChoice(fixed, search.tried)

    travelling = search.travelling(start)
    margin = _travel_margin(travelling, fixed)
    if margin <= 0 and expect_travel and _measures_slight_travel(travelling, fixed):
        return CameraChoice(travelling, search.tried)
    chosen = travelling if margin > 0 else fixed

    if not is_complete(chosen) and (chosen.model.travel or chosen.model.zoom):
        both = search.fit(travel=True, zoom=True)
        is_better = both.support > max(SOUND, GAIN**2 * max(chosen.support, travelling.support))
        if is_better and _zooms(both) and _travel_margin(both, fixed) > 0:
            chosen, margin = both, _travel_margin(both, fixed)
    if chosen.support < POOR:
        chosen = _locked_off(evidence) or chosen
    return CameraChoice(chosen, search.tried, abs(margin))


def _with_usual_lens(fit: Fit) -> Fit:
    """A lens that the move does not reveal has merely wandered, so the usual one is taken if it does as well."""
    if not fit.model.lens or fit.lens_deviation < REVEALED_LENS:
        return fit
    usual = Fit.of(fit.evidence, fit.model._replace(lens=False))
    return usual if usual.support * TIE >= fit.support else fit


def select(evidence: Evidence, lens_known: bool, expect_travel: bool, start: Bundle | None = None) -> CameraChoice:
    """`start` is another solver's travelling camera, which competes with the one that is built from the tracks."""
    selection = _simplest(_Search(evidence, lens_known), expect_travel, start)
    return selection._replace(chosen=_with_usual_lens(selection.chosen))
