"""The ways from a video to its camera. A new one is a function and a line in `ROUTES`."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ...errors import InputError
from ..catalogue import is_installed
from ..models import Models
from ..moge import moge_depth
from . import networks
from .colmap import solve_colmap
from .scale import in_metres
from .solve import Solve
from .tracked import solve_tracked, with_structure

LEAST_PARALLAX = 0.1  # travel over the scene's depth; below this COLMAP's start is unreliable


@dataclass(frozen=True)
class Known:
    """What is known of a clip beside its pictures."""

    intrinsics: np.ndarray | None = None  # (3, 3) or (T, 3, 3)
    depth: np.ndarray | None = None  # (D, h, w) metres, of the first D frames
    moving: np.ndarray | None = None  # (T, H, W) bool: pixels that say nothing of the camera
    expect_travel: bool = False


def _tracks(video: np.ndarray, known: Known, models: Models) -> Solve:
    return solve_tracked(video, video.shape[2:0:-1], known.intrinsics, known.depth, known.moving, known.expect_travel)


def _colmap(video: np.ndarray, known: Known, models: Models) -> Solve:
    return solve_colmap(
        video, None if known.intrinsics is None else known.intrinsics.reshape(-1, 3, 3)[0], known.moving
    )


def _geometric(video: np.ndarray, known: Known, models: Models) -> Solve:
    """Tracks tell what kind of move it is. A long one goes on to COLMAP, which ties distant frames together."""
    if not is_installed("colmap"):
        return _tracks(video, known, models)
    try:
        tracked = _tracks(video, known, models)
    except InputError as lost:
        try:
            return _colmap(video, known, models)  # its matching bridges jumps that tracking cannot
        except InputError:
            raise lost from None
    travel = np.linalg.norm(tracked.at_distance(1).camera_to_world[:, :3, 3], axis=1).max()
    if travel < LEAST_PARALLAX or np.ptp(tracked.lenses[:, 0, 0]) > 1e-3:
        return tracked
    try:
        return _colmap(video, known, models)
    except InputError:
        return tracked


def _paper(video: np.ndarray, known: Known, models: Models) -> Solve:
    """Pi3's poses and points with MapAnything's lens; MoGe-2 then gives them metres (3.2)."""
    solve = networks.solve_pi3(models["pi3"], video, models.device)
    if known.intrinsics is not None:
        return replace(solve, intrinsics=known.intrinsics)
    intrinsics = networks.solve_mapanything(models["mapanything"], video, models.device).intrinsics
    return replace(solve, intrinsics=intrinsics, method="Pi3 with MapAnything's lens")


class Route(NamedTuple):
    solve: Callable[[np.ndarray, Known, Models], Solve]
    needs: tuple[str, ...] = ()  # models


def _network(name: str, solve: Callable[..., Solve]) -> Route:
    return Route(lambda video, known, models: solve(models[name], video, models.device), (name,))


ROUTES = {
    "geometric": Route(_geometric),
    "tracks": Route(_tracks),
    "colmap": Route(_colmap),
    "paper": Route(_paper, ("pi3", "mapanything", "moge")),
    "pi3": _network("pi3", networks.solve_pi3),
    "mapanything": _network("mapanything", networks.solve_mapanything),
    "vggt": _network("vggt", networks.solve_vggt),
}


def solve_camera(video: np.ndarray, route: str, known: Known, models: Models, moge: bool = False) -> Solve:
    solve = ROUTES[route].solve(video, known, models)
    return measured(solve, video, known.depth, models, moge or "moge" in ROUTES[route].needs)


def measured(solve: Solve, video: np.ndarray, depth: np.ndarray | None, models: Models, moge: bool) -> Solve:
    """In metres if there is depth, or MoGe-2 may estimate it. The solve then carries that depth."""
    if moge and depth is None:
        depth = moge_depth(models["moge"], video, solve.lenses, models.device)
        solve = replace(solve, method=f"{solve.method}, depth by MoGe-2")
    if not (solve.metric or solve.seen) and depth is not None:
        solve = with_structure(solve, video)
    return replace(in_metres(solve, depth), depth=depth)
