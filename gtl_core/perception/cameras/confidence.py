"""The chance that a solved camera is right, and the reason if it is low.

The chance is a logistic function of six risks. Five weights were fitted to ray-cast clips of known truth, as
`tests/benchmarks/labelling.py calibrate` does. The distortion's, and the steep part of coverage, were set
by inspection of that script's rough clips of seed 6. Its part `known` tests them on another seed.
"""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from ...geometry import lens
from ...metrics.camera import camera_rotation_error, camera_translation_error, path_shape_error
from ...notes import WarningNote
from .. import progress
from ..tracks import working_pixel
from .fit import Fit
from .reconstruction import refitted_to_background, within_tolerance
from .selection import REVEALED_LENS, CameraChoice, advantage
from .solve import MIN_CONFIDENCE, NOMINAL_DEPTH

# A camera is wrong past any of these mean errors: Eq. 4 in degrees, Eq. 3, and the zoom's in percent.
WRONG_ROTATION, WRONG_TRANSLATION, WRONG_ZOOM = 2.0, 10.0, 5.0
BIAS, WEIGHTS = -1.63, np.array([1.85, 2.96, 1.7, 3.34, 8.75, 55.0])  # of the log-odds of being wrong
# Typical of a right camera. The risk that is farthest above these is the reason.
SOUND_RISKS = np.array([-1.5, 0.25, 0.0, 0.0, 0.0, 0.0])
USUALLY_UNCOVERED = 0.25  # of the picture; blur alone loses up to this much, so more counts steeply
USUAL_DISTORTION = 0.05  # a larger k may have taken in a subject, or a wrong path
LENS, DEPTH, MASKS = "the focal length", "depth", "masks of what moves"
# Past these limits lies next to nothing that the weights were fitted to.
LEAST_AREA = 0.2  # of the picture, which the camera must explain
MOST_DEPTH_CONFLICT = 0.5
MOST_REMOTENESS = 1.4
PLAUSIBLE_LENS = (8.0, 800.0)  # mm on full frame
LONG_LENS = 100.0  # mm


class Reason(NamedTuple):
    cause: str
    remedies: tuple[str, ...] = ()

    def worded(self, supplied: Collection[str]) -> str:
        """It does not ask for what was supplied."""
        wanted = ", or ".join(remedy for remedy in self.remedies if remedy not in supplied)
        return f"{self.cause} Give {wanted}." if wanted else self.cause


class Assessment(NamedTuple):
    confidence: float
    warnings: list[WarningNote]  # one if the camera is doubtful


ON_NEAR_POINTS = Reason("its travel rests on a few near points, which may be a subject.", (MASKS, DEPTH))
REASONS = (
    Reason("the picture does not pin down its lens and path.", (LENS, DEPTH)),
    Reason("a moving subject, a zoom and travel would look much alike here.", (MASKS, DEPTH)),
    Reason("its motion holds in only part of the frame, which may be a subject.", (MASKS,)),
    ON_NEAR_POINTS,
    Reason("it seems to zoom, but a dolly would explain the picture better.", (DEPTH,)),
    Reason("its lens seems to bend the picture, which a moving subject can mimic.", (MASKS, DEPTH)),
)


def _millimetres(focal: float, size: tuple[int, int]) -> float:
    return focal * lens.FULL_FRAME / max(size)


def implausible_lens(focal: float, size: tuple[int, int]) -> str:
    """What is wrong with a focal length in pixels; empty if nothing is."""
    millimetres = _millimetres(focal, size)
    if PLAUSIBLE_LENS[0] <= millimetres <= PLAUSIBLE_LENS[1]:
        return ""
    return f"it needs a {millimetres:.0f} mm lens, which is not plausible. Give the focal length."


def _remoteness(fit: Fit) -> float:
    """How far a travelling camera has pushed the scenery off the depth that was guessed for it, from 0 to 2.

    A fit that follows a subject pushes it towards infinity.
    """
    if fit.evidence.has_depth or not fit.model.travel:
        return 0.0
    nearness = NOMINAL_DEPTH * np.median(fit.bundle.points[fit.inliers, 2])
    return float(min(2, abs(np.log(max(nearness, 1e-3)))))


def _sway(fit: Fit) -> float:
    """How far a travelling camera moves when it is fitted to the background alone: 1 if that would make it wrong.

    Near scenery confirms the background's path, and a slow subject bends it.
    """
    if not fit.model.travel:
        return 0.0
    with progress.step(0.4):
        paths = refitted_to_background(fit.bundle, fit.evidence, fit.model).cameras, fit.bundle.cameras
    translation_error = camera_translation_error if fit.evidence.has_depth else path_shape_error
    return min(1.0, max(camera_rotation_error(*paths) / WRONG_ROTATION, translation_error(*paths) / WRONG_TRANSLATION))


def _hidden_dolly(selection: CameraChoice) -> float:
    """The logarithm of how much better than a chosen zoom any travelling camera did, from 0 to 1.

    Travel only mimics a true zoom, and gains little on it.
    """
    fit = selection.chosen
    if fit.model.travel or not fit.model.zoom:
        return 0.0
    best = max((advantage(other, fit) for other in selection.tried if other.model.travel), default=1.0)
    return float(np.clip(np.log(best), 0, 1))


def risks(selection: CameraChoice, lens_known: bool) -> np.ndarray:
    """(6,), in the order of `REASONS`."""
    fit = selection.chosen
    model = fit.model
    # A lens that was only assumed is as uncertain as one that was sought.
    uncertain = replace(fit, model=model._replace(lens=model.turn and not lens_known))
    rotation = uncertain.rotation_deviation / WRONG_ROTATION
    translation = 100 * uncertain.position_deviation / max(fit.reach, 1) / WRONG_TRANSLATION
    uncovered = 1 - fit.coverage_of(within_tolerance(fit.errors))
    return np.array(
        [
            np.log(max(rotation, translation) + 0.05),
            np.exp(-selection.travel_margin),
            uncovered + 8 * max(0, uncovered - USUALLY_UNCOVERED),
            _sway(fit),
            _hidden_dolly(selection),
            max(0, abs(fit.bundle.distortion) - USUAL_DISTORTION) * model.travel,
        ]
    )


def disqualification(fit: Fit, lens_known: bool) -> Reason | None:
    """Why the camera gets no confidence at all, if anything rules it out."""
    if (area := fit.area(fit.scenery)) < LEAST_AREA:
        cause = f"only {area:.0%} of the tracked picture moves as one rigid scene."
        return Reason(f"{cause} Use a part with more still scenery.")
    if fit.model.travel and fit.depth_conflict > MOST_DEPTH_CONFLICT:
        cause = f"the parallax contradicts {fit.depth_conflict:.0%} of the depth."
        return Reason(f"{cause} Check that the depth is this clip's.")
    if _remoteness(fit) > MOST_REMOTENESS:
        return ON_NEAR_POINTS
    if lens_known:
        return None
    size = fit.evidence.size
    focal = fit.bundle.focals[0] * working_pixel(*size)
    if _millimetres(focal, size) > LONG_LENS and fit.lens_deviation >= REVEALED_LENS:
        return Reason("the picture only slides, as with a long lens or with travel past a flat scene.", (LENS,))
    return Reason(problem) if (problem := implausible_lens(focal, size)) else None


def doubtful_because(reason: str) -> WarningNote:
    return WarningNote(f"The camera is doubtful: {reason}")


def assess(selection: CameraChoice, lens_known: bool, masked: bool) -> Assessment:
    is_supplied = {LENS: lens_known, DEPTH: selection.chosen.evidence.depth_given.any(), MASKS: masked}
    supplied = [remedy for remedy in is_supplied if is_supplied[remedy]]
    if ruled_out := disqualification(selection.chosen, lens_known):
        return Assessment(0.0, [doubtful_because(ruled_out.worded(supplied))])
    values = risks(selection, lens_known)
    confidence = float(np.nan_to_num(expit(-(BIAS + WEIGHTS @ values))))
    reason = REASONS[int(np.argmax(WEIGHTS * (values - SOUND_RISKS)))]
    return Assessment(confidence, [doubtful_because(reason.worded(supplied))] if confidence < MIN_CONFIDENCE else [])
