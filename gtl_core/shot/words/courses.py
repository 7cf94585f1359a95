"""How far a camera has gone in each of the ways that have a name, frame by frame.

Its moves say so exactly. Frames alone leave it open whether a camera that slides and turns is circling something, so
each stretch of its travel is tested for that.
"""

from itertools import pairwise

import numpy as np

from ...geometry import poses
from ...host import cancellable
from ..chain import chain_of
from ..model import Shot
from ..moves import Crane, Dolly, DollyZoom, Follow, LookAt, Orbit, Pan, Pedestal, Roll, Tilt, Truck
from ..plan import CameraOffset
from .spans import turning_points

Courses = dict[str, np.ndarray]  # each (T,), in metres or degrees

TRAVEL, TURNS = ("truck", "pedestal", "dolly"), ("pan", "tilt", "roll")
SLOWDOWN = 3  # times; a camera that slows this much and speeds up again has begun another move
CORNER = np.cos(np.radians(25))  # and so has one whose path turns this sharply from one frame to the next
LEAST_ARC = 0.9  # degrees
SHORTEST_STRETCH = 0.02  # m
# How far a path may stray from a circle, or its pivot from its place in the picture, over how far it does from a line.
EXACT, PIVOT_HELD = 0.002, 0.3
LEAST_BEND = 0.02  # of radius times angle squared; an arc bends twice as much, and a track past a target not at all
MINOR = 0.15  # of the longest travel at the same time: a track that is only slightly askew


def asked_courses(shot: Shot) -> Courses | None:
    """From the shot's moves, if they are all that moves its camera."""
    chain = chain_of(shot)
    if np.ptp(chain.base.camera_to_world, axis=0).max() > 1e-9:
        return None
    courses = {name: np.zeros(shot.frames) for name in (*TRAVEL, *TURNS, "orbit", "crane")}
    for move in chain.moves:
        if isinstance(move, Pan | Tilt | Roll | Orbit):
            courses[move.kind] += move.degrees * move.progress(shot)
        elif isinstance(move, Dolly | Truck | Pedestal | Crane | DollyZoom):
            courses[move.kind.removesuffix("_zoom")] += move.metres * move.progress(shot)
        elif isinstance(move, Follow) or (isinstance(move, CameraOffset) and len(move.keys) > 1):
            return None
    if any(isinstance(move, LookAt) for move in chain.moves):
        pan, tilt, _ = poses.to_pan_tilt_roll(shot.camera_to_world[:, :3, :3]).T
        courses |= {"pan": pan + courses["orbit"], "tilt": tilt, "pedestal": courses["pedestal"] + courses["crane"]}
        courses["crane"] = np.zeros(shot.frames)
    return courses


def seen_courses(positions: np.ndarray, angles: np.ndarray, sway: float) -> Courses:
    """From (T, 3) positions, and (T, 3) degrees of pan, tilt and roll that an operator sways by `sway`."""
    steps = np.zeros((len(positions), 4))
    for stretch in cancellable(_stretches(positions)):
        path, turns = positions[stretch], angles[stretch]
        orbit, level = _as_orbit(path, turns[:, 0], sway) or (np.zeros(len(path)), _as_tracks(path, turns[:, 0]))
        # A tilted camera that pushes in also loses or gains height, which is no move of its own.
        own = level @ poses.from_pan_tilt_roll(turns[0] * (0, 1, 1))
        travel = own * (1, 0, 1) if np.ptp(own[:, 1]) < np.ptp(level[:, 1]) / 2 else level * (1, -1, 1)
        steps[stretch.start + 1 : stretch.stop] = np.diff(np.column_stack([travel, orbit]), axis=0)
    courses = dict(zip((*TRAVEL, "orbit", *TURNS), (*steps.cumsum(axis=0).T, *angles.T), strict=True))
    return courses | {"pan": courses["pan"] + courses["orbit"]}


def _stretches(positions: np.ndarray) -> list[slice]:
    """The runs of frames over which the camera travels without a halt or a corner."""
    steps = np.diff(positions, axis=0)
    speeds = np.linalg.norm(steps, axis=1)
    if not speeds.any():
        return []
    turns = turning_points(np.log(speeds + 1e-4 * speeds.max()), np.log(SLOWDOWN))
    halts = [step for step, following in pairwise(turns[1:]) if speeds[step] < speeds[following]]
    corners = np.flatnonzero((steps[1:] * steps[:-1]).sum(axis=1) < CORNER * speeds[1:] * speeds[:-1]) + 1
    stretches = []
    for first, last in pairwise(np.unique([0, *halts, *corners, len(steps)]).tolist()):
        path = positions[first : last + 1]
        if (extent := np.ptp(path, axis=0).max()) > 0:
            gone, to_go = (np.linalg.norm(path - end, axis=1) > 1e-3 * extent for end in (path[0], path[-1]))
            stretches.append(slice(first + int(gone.argmax()) - 1, last + 2 - int(to_go[::-1].argmax())))
    return stretches


def _bend(points: np.ndarray) -> float:
    """The root mean square distance of (N, 2) points from their line."""
    return float(np.linalg.svd(points - points.mean(axis=0), compute_uv=False)[-1] / np.sqrt(len(points)))


def _facing(pan: np.ndarray | float, vectors: np.ndarray) -> np.ndarray:
    """(N, 3) world vectors as right, down and ahead of a level camera."""
    return poses.rotate(poses.from_pan_tilt_roll(np.outer(-pan, (1, 0, 0))), vectors)


def _as_tracks(path: np.ndarray, pan: np.ndarray) -> np.ndarray:
    """(N, 3) metres right, down and ahead: as the camera first faces, unless its path turns with it as a car's does."""
    laid = _facing(pan[0], path - path[0])
    steered = np.vstack([np.zeros(3), _facing((pan[1:] + pan[:-1]) / 2, np.diff(path, axis=0)).cumsum(axis=0)])
    return steered if _bend(steered[:, ::2]) < _bend(laid[:, ::2]) / 2 - 1e-9 else laid


def _as_orbit(path: np.ndarray, pan: np.ndarray, sway: float) -> tuple[np.ndarray, np.ndarray] | None:
    """If the camera circles something ahead of it: the (N,) degrees, and what is left of its travel."""
    path = path - path[0]
    ground, ones = path[:, ::2], np.ones(len(path))
    if len(path) < 4 or np.ptp(ground, axis=0).max() < SHORTEST_STRETCH or (bend := _bend(ground)) < 1e-6:
        return None

    def arms(pivot: np.ndarray) -> np.ndarray:
        return (pivot[0], 0, pivot[1]) - path

    # Either the path is a circle, whatever the camera turns to,
    arm = arms(np.linalg.lstsq(np.column_stack([2 * ground, ones]), (ground**2).sum(axis=1), rcond=None)[0])
    orbit = -np.degrees(np.unwrap(np.arctan2(arm[:, 0], arm[:, 2])))
    seen, travel = _facing(pan, arm), path * (0, 1, 0)
    if np.hypot(arm[:, 0], arm[:, 2]).std() > EXACT * bend:
        # or a point stays as far to the side of the lens as it was, while the camera may close on it.
        right = np.column_stack([np.cos(np.radians(pan)), -np.sin(np.radians(pan))])
        pivot = np.linalg.lstsq(np.column_stack([right, ones]), (right * ground).sum(axis=1), rcond=None)[0]
        orbit, seen = -pan, _facing(pan, arms(pivot))
        radius, radians = seen[:, 2].mean(), np.radians(np.ptp(orbit))
        is_held = seen[:, 0].std() < PIVOT_HELD * bend + np.radians(sway) * radius / 4
        if not is_held or bend < LEAST_BEND * radius * min(1, radians) ** 2:
            return None
        # On a rough path, a slight push cannot be told from a pivot at the side of the picture.
        is_exact = seen[:, 0].std() < EXACT * bend
        if np.ptp(seen[:, 2]) > (MINOR if is_exact else 0.5) * radius * min(1, radians):
            travel[:, 2] = seen[0, 2] - seen[:, 2]
    is_ahead = abs(seen[0, 0]) < seen[0, 2] and np.ptp(orbit) >= LEAST_ARC
    return (orbit, travel) if is_ahead else None
