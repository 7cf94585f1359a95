"""An outside solver's answer, held against the tracks and the depth that judge our own."""

from dataclasses import replace

from ...errors import InputError
from ...metrics.camera import camera_rotation_error, camera_translation_error, path_shape_error
from ...notes import WarningNote
from ...scene.video import Frames
from .confidence import WRONG_ROTATION, WRONG_TRANSLATION, doubtful_because, implausible_lens
from .scale import in_metres
from .solve import NOMINAL_DEPTH, Solve
from .tracked import Priors, gather_evidence, solve_tracked


def _misses(solve: Solve, best: Solve, depth: Frames | None) -> tuple[float, float]:
    """Eq. 4 and Eq. 3 between the two. Without depth, only the shapes of the paths can be compared."""
    rotation = camera_rotation_error(solve.camera_to_world, best.camera_to_world)
    if depth is None:
        return rotation, path_shape_error(*(each.at_distance(NOMINAL_DEPTH).camera_to_world for each in (solve, best)))
    return rotation, camera_translation_error(*(in_metres(each, depth).camera_to_world for each in (solve, best)))


def unverified(solve: Solve, cause: object) -> Solve:
    return replace(solve, confidence=0.0).noting(doubtful_because(f"{solve.method} cannot be checked here. {cause}"))


def verified(solve: Solve, video: Frames, priors: Priors, trust_lens: bool) -> Solve:
    """The same camera, with a confidence: that of the camera which best fits the evidence, if the two agree.

    A network knows a lens from how things look, even where the move does not reveal it. That is `trust_lens`.
    """
    if priors.intrinsics is None and (problem := implausible_lens(solve.lenses[0, 0, 0], solve.size)):
        return replace(solve, confidence=0.0).noting(doubtful_because(problem))
    if trust_lens and priors.intrinsics is None:
        priors = replace(priors, intrinsics=solve.lenses)
    try:
        evidence = gather_evidence(video, priors)
        solve = solve.bridged(evidence.usable)
        best = solve_tracked(evidence, priors, solve)
    except InputError as lost:
        return unverified(solve, lost)
    assert best.confidence is not None
    rotation, translation = _misses(solve, best, priors.depth)
    agreement = 1 / (1 + max(rotation / WRONG_ROTATION, translation / WRONG_TRANSLATION) ** 4)
    judged = replace(solve, confidence=best.confidence * agreement)
    if best.is_doubtful:
        return judged.noting(*(note for note in best.notes if isinstance(note, WarningNote)))
    if judged.is_doubtful:
        difference = f"{rotation:.1f}° and {translation:.0f} cm (or percent of a move over 1 m)"
        other = "the camera that best fits the tracked points and any depth. Use the tracked points instead."
        return judged.noting(doubtful_because(f"{solve.method} differs by {difference} from {other}"))
    return judged
