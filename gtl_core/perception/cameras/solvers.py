"""The ways from a video to its camera. A new one is a function and a line in `SOLVERS`."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...errors import InputError, left_out
from ...metrics.camera import reach
from ...scene.video import Frames
from ..catalogue import is_installed
from ..models import Models
from ..moge import moge_depth
from . import networks
from .scale import in_metres
from .solve import Solve
from .tracked import Priors, gather_evidence, solve_tracked, with_landmarks
from .verification import unverified, verified

LEAST_PARALLAX = 0.1  # travel over the scene's depth; below this COLMAP's start is unreliable


def _tracks(video: Frames, priors: Priors, models: Models) -> Solve:
    return solve_tracked(gather_evidence(video, priors), priors)


def _colmap(video: Frames, priors: Priors, models: Models) -> Solve:
    with left_out("COLMAP", "choose another solver"):
        from .colmap import solve_colmap
    first_lens = None if priors.intrinsics is None else priors.intrinsics.reshape(-1, 3, 3)[0]
    return solve_colmap(video, first_lens, priors.moving)


def _try_colmap(video: Frames, priors: Priors, models: Models) -> Solve | None:
    try:
        return _colmap(video, priors, models) if is_installed("colmap") and len(video) > 1 else None
    except InputError:
        return None


def _geometric(video: Frames, priors: Priors, models: Models) -> Solve:
    """Tracks first. Where they leave a long move in doubt, COLMAP's answer competes with theirs."""
    try:
        evidence = gather_evidence(video, priors)
    except InputError as lost:
        if bridged := _try_colmap(video, priors, models):  # its matching bridges jumps that tracking cannot
            return unverified(bridged, lost)
        raise
    tracked = solve_tracked(evidence, priors)
    is_long = reach(tracked.at_distance(1).camera_to_world) >= LEAST_PARALLAX
    if tracked.is_doubtful and is_long and (other := _try_colmap(video, priors, models)):
        return replace(solve_tracked(evidence, priors, other), method="tracked points and COLMAP")
    return tracked


def _paper(video: Frames, priors: Priors, models: Models) -> Solve:
    """Pi3's poses and points with MapAnything's lens; MoGe-2 then gives them metres (3.2)."""
    video = np.asarray(video)
    solve = networks.solve_pi3(models["pi3"], video, models.device)
    if priors.intrinsics is not None:
        return replace(solve, intrinsics=priors.intrinsics)
    intrinsics = networks.solve_mapanything(models["mapanything"], video, models.device).intrinsics
    return replace(solve, intrinsics=intrinsics, method="Pi3 with MapAnything's lens")


class Solver(NamedTuple):
    solve: Callable[[Frames, Priors, Models], Solve]
    needs: tuple[str, ...] = ()  # models


def _network(name: str, solve: Callable[..., Solve]) -> Solver:
    return Solver(lambda video, priors, models: solve(models[name], np.asarray(video), models.device), (name,))


SOLVERS = {
    "geometric": Solver(_geometric),
    "tracks": Solver(_tracks),
    "colmap": Solver(_colmap),
    "paper": Solver(_paper, ("pi3", "mapanything", "moge")),
    "pi3": _network("pi3", networks.solve_pi3),
    "mapanything": _network("mapanything", networks.solve_mapanything),
    "vggt": _network("vggt", networks.solve_vggt),
}


def solve_camera(video: Frames, name: str, priors: Priors, models: Models, moge: bool = False) -> Solve:
    """With a confidence, whichever solver it is by."""
    solver, needs = SOLVERS[name]
    solve = solver(video, priors, models)
    if solve.confidence is None:
        solve = verified(solve, video, priors, trust_lens=bool(needs))
    return measured(solve, video, priors, models, moge or "moge" in needs)


def measured(solve: Solve, video: Frames, priors: Priors, models: Models, moge: bool) -> Solve:
    """In metres if there is depth, or MoGe-2 may estimate it. The solve then carries that depth."""
    depth = priors.depth
    if moge and depth is None:
        depth = moge_depth(models["moge"], np.asarray(video), solve.lenses, models.device)
        solve = replace(solve, method=f"{solve.method}, depth by MoGe-2")
    if not (solve.metric or solve.landmarks) and depth is not None:
        solve = with_landmarks(solve, video, priors.moving)
    return replace(in_metres(solve, depth), depth=depth)
