"""Whether a take obeyed its shot, in words."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.spatial.transform import Rotation

from ..geometry import poses
from ..metrics.camera import LEAST_TRUE_TRAVEL, fitted_scale, reach
from ..perception.cameras.solve import NOMINAL_DEPTH
from ..shot.model import Shot

SHARE = 0.15  # of the move that was asked for, by which a take may miss it on average
ROUGH = 2.5  # tolerances; a take within this obeys roughly
IGNORED = 0.25  # a take that makes less than this share of a move has ignored it, however small the move is


class Tolerance(NamedTuple):
    least: float  # the mean miss that is always allowed, which is above the scorer's own error
    smallest_move: float  # that can be told from none


ROTATION, TRAVEL, ZOOM = Tolerance(0.75, 0.3), Tolerance(0.03, 0.05), Tolerance(0.015, 0.02)  # degrees, m and shares
TURNS = (("panned", "right", "left"), ("tilted", "up", "down"), ("rolled", "clockwise", "anticlockwise"))
SHIFTS = (("right", "left"), ("down", "up"), ("forward", "back"))


class Miss(NamedTuple):
    kind: str  # "rotation", "travel" or "zoom"
    size: float  # in tolerances, so that kinds can be compared; up to 1 obeys
    words: str  # what happened at the frame that is farthest off


@dataclass(frozen=True)
class Verdict:
    misses: tuple[Miss, ...]  # one of each kind, the worst first
    doubtful: bool  # the take's camera may have been misread
    implied_distance: float | None  # m; where asked travel was not measured, the scene's distance that would suit it

    @property
    def miss(self) -> float:
        return self.misses[0].size

    @property
    def obeyed(self) -> bool:
        return self.grade == "Obeyed"

    @property
    def rank(self) -> tuple[float, float]:
        """Sorts the best take first. A doubtful one comes after those that surely obeyed, even roughly."""
        return max(self.miss, ROUGH) if self.doubtful else self.miss, self.miss

    @property
    def grade(self) -> str:
        if self.doubtful:
            return "Cannot be judged"
        if self.miss > ROUGH:
            return "Did not obey"
        if self.implied_distance is not None:
            return "Distance not measured"
        return "Obeyed" if self.miss <= 1 else "Roughly obeyed"

    def __str__(self) -> str:
        sentences = [f"{self.grade}."]
        faults = [miss.words for miss in self.misses if miss.size > 1]
        if self.doubtful:
            sentences.append("Its camera is doubtful, but " + ("it seems that:" if faults else "no fault was found."))
        if not faults and self.implied_distance is not None:
            sentences.append("Its path has the right shape; how far it travels was not measured.")
            sentences.append(f"It is as far as was asked if the scene is about {self.implied_distance:.1f} m away.")
        return " ".join([*sentences, *faults])


def _size(misses: np.ndarray, asked: np.ndarray, achieved: np.ndarray, tolerance: Tolerance) -> float:
    """Each array is (T,): how far off each frame is, and how far each camera has got from its start."""
    size = float(misses.mean() / max(tolerance.least, SHARE * asked.mean()))
    is_ignored = asked.max() > tolerance.smallest_move and achieved.max() < IGNORED * asked.max()
    return max(size, ROUGH + 1) if is_ignored else size


def _amount(value: float, decimals: int, unit: str, ways: tuple[str, ...]) -> str:
    """Such as "20.0° right"; empty for none."""
    return f"{abs(value):.{decimals}f}{unit} {ways[int(value < 0)]}" if round(value, decimals) else ""


def _contrast(frame: int, verb: str, achieved: str, asked: str) -> str:
    done = f"{verb} {achieved}" if achieved else f"not {verb}"
    wanted = f"where {asked} was asked for" if asked else "which was not asked for"
    return f"By frame {frame} it has {done}, {wanted}."


def _farthest_off(achieved: np.ndarray, asked: np.ndarray) -> tuple[int, int]:
    """The frame and the axis, of two (T, 3) arrays."""
    frame, axis = np.unravel_index(np.abs(achieved - asked).argmax(), asked.shape)
    return int(frame), int(axis)


def _rotation_miss(asked: Shot, achieved: Shot) -> Miss:
    wanted, made = (Rotation.from_matrix(shot.camera_to_world[:, :3, :3].copy()) for shot in (asked, achieved))
    misses, wanted_turns, made_turns = (np.degrees(turns.magnitude()) for turns in (made * wanted.inv(), wanted, made))
    angles = [poses.to_pan_tilt_roll(turns.as_matrix()) for turns in (made, wanted)]
    frame, axis = _farthest_off(*angles)
    verb, ways = TURNS[axis][0], TURNS[axis][1:]
    words = _contrast(frame, verb, *(_amount(each[frame, axis], 1, "°", ways) for each in angles))
    return Miss("rotation", _size(misses, wanted_turns, made_turns, ROTATION), words)


def _travel_miss(asked: Shot, achieved: Shot, metric: bool) -> Miss:
    scale = 1.0 if metric else fitted_scale(achieved.camera_to_world, asked.camera_to_world)
    wanted, made = asked.camera_to_world[:, :3, 3], scale * achieved.camera_to_world[:, :3, 3]
    misses, wanted_ways, made_ways = (np.linalg.norm(shifts, axis=1) for shifts in (made - wanted, wanted, made))
    frame, axis = _farthest_off(made, wanted)
    amounts = (_amount(each[frame, axis], 2, " m", SHIFTS[axis]) for each in (made, wanted))
    words = _contrast(frame, "moved", *amounts)
    if not metric:
        basis = f"a scene {NOMINAL_DEPTH:g} m away" if scale == 1 else "a path as long as the one asked for"
        words = f"{words[:-1]} (taking {basis})."
    return Miss("travel", _size(misses, wanted_ways, made_ways, TRAVEL), words)


def _zoom_miss(asked: Shot, achieved: Shot) -> Miss:
    wanted, made = (np.log(shot.zoom / shot.zoom[0]) for shot in (asked, achieved))
    frame = int(np.abs(made - wanted).argmax())
    percents = (100 * np.expm1(abs(each[frame])) * np.sign(each[frame]) for each in (made, wanted))
    words = _contrast(frame, "zoomed", *(_amount(percent, 0, "%", ("in", "out")) for percent in percents))
    return Miss("zoom", _size(np.abs(made - wanted), np.abs(wanted), np.abs(made), ZOOM), words)


def verdict_on(asked: Shot, achieved: Shot, metric: bool, doubtful: bool) -> Verdict:
    """Both shots start at the origin. Unless `metric`, the achieved one takes its scene to be `NOMINAL_DEPTH` away."""
    distance = None
    if not metric and reach(asked.camera_to_world) >= LEAST_TRUE_TRAVEL:
        distance = NOMINAL_DEPTH * fitted_scale(achieved.camera_to_world, asked.camera_to_world)
    misses = (_rotation_miss(asked, achieved), _travel_miss(asked, achieved, metric), _zoom_miss(asked, achieved))
    return Verdict(tuple(sorted(misses, key=lambda miss: -miss.size)), doubtful, distance)
