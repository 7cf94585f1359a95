"""Naming the camera's moves."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from scipy.ndimage import gaussian_filter1d

from ...geometry import poses
from ...host import cancellable
from ..chain import chain_of
from ..model import Shot
from ..moves import Handheld
from .courses import LEAST_ARC, MINOR, TRAVEL, TURNS, Courses, asked_courses, seen_courses
from .spans import Span, spans_of
from .subjects import followed_subject, name_of


@dataclass(frozen=True)
class Axis:
    """One of the ways in which a camera can move. Amounts are in degrees, metres or the log of magnification."""

    rising: str
    falling: str
    least: float  # that is worth a word
    slow: float = 0  # a second
    fast: float = np.inf


AXES = {
    "orbit": Axis("orbits {} to the right", "orbits {} to the left", LEAST_ARC),
    "crane": Axis("cranes up", "cranes down", 0.05),
    "dolly": Axis("pushes in", "pulls back", 0.05, 0.15, 1.5),
    "truck": Axis("trucks right", "trucks left", 0.05, 0.15, 1.5),
    "pedestal": Axis("rises", "descends", 0.05, 0.15, 1.5),
    "pan": Axis("pans right", "pans left", 2, 5, 40),
    "tilt": Axis("tilts up", "tilts down", 2, 5, 40),
    "roll": Axis("rolls clockwise", "rolls counterclockwise", 2, 5, 40),
    "zoom": Axis("zooms in", "zooms out", 0.04, 0.1, 0.7),
}
DOLLY_ZOOMS = ("pushes in and zooms out in a dolly zoom", "pulls back and zooms in for a dolly zoom")
LEADING = ("follow", "orbit", "crane", "dolly zoom")  # of moves at one time, these are named first
NEAREST_CRANE = 1.0  # m; a camera that tilts faster as it rises than this target needs is holding none
CRANE_TURNS = {"pan": 0.3, "roll": 0.6}  # of its tilt: how a crane turns to hold a target at the side of the picture
LEAST_SWAY = 0.1  # degrees
LEAST_SWAYS = 3  # back and forth, on each of two axes, in a handheld shot
STEADYING = 0.4  # s
MOST_MOVES = 6
STILL = 0.005  # m, or of a rotation matrix's entries


@dataclass(frozen=True)
class Motion:
    axis: str
    span: Span
    words: str


def camera_sentences(shot: Shot) -> list[str]:
    if (courses := asked_courses(shot)) is None:
        motions, is_handheld = _seen_motions(shot)
    else:
        sways = [move.degrees for move in chain_of(shot).moves if isinstance(move, Handheld)]
        motions, is_handheld = _motions(courses, shot.fps), sum(sways) >= LEAST_SWAY
    motions = _with_dolly_zooms([*motions, *_motions({"zoom": np.log(shot.focal_length)}, shot.fps)])
    if motions:
        return [f"The {'handheld ' if is_handheld else ''}camera {_in_sequence(motions)}."]
    if is_handheld:
        return ["The handheld camera holds its frame with a slight sway."]
    is_still = np.ptp(shot.camera_to_world, axis=0).max() < STILL
    return ["The camera is locked off and static." if is_still else "The camera barely moves."]


def _seen_motions(shot: Shot) -> tuple[list[Motion], bool]:
    """From the frames alone, and whether they sway."""
    positions, angles = shot.camera_to_world[:, :3, 3], poses.to_pan_tilt_roll(shot.camera_to_world[:, :3, :3])
    following = []
    if (subject := followed_subject(shot)) is not None:
        positions = positions - subject.centres
        following = [Motion("follow", Span(0, shot.frames - 1, 1), f"tracks with {name_of(subject)}")]
    if sway := _sway(angles):
        sigma = min(STEADYING * shot.fps, shot.frames)
        positions, angles = (gaussian_filter1d(each, sigma, axis=0, mode="nearest") for each in (positions, angles))
    motions = _motions(seen_courses(positions, angles, sway), shot.fps, sway)
    motions = [
        motion for motion in cancellable(motions) if not any(_is_minor_beside(motion, other) for other in motions)
    ]
    return [*following, *_with_cranes(motions)], bool(sway)


def _sway(angles: np.ndarray) -> float:
    """The range of an operator's sway in degrees, or 0 for a camera on a support."""
    swaying = [np.ptp(values) for values in angles.T if len(spans_of(values, LEAST_SWAY)) >= LEAST_SWAYS]
    return float(min(swaying)) if len(swaying) >= 2 else 0


def _motions(courses: Courses, fps: float, sway: float = 0) -> list[Motion]:
    motions = []
    for name, axis in cancellable(AXES.items()):
        least = max(axis.least, 2 * sway) if name in (*TURNS, "orbit") else axis.least * (2 if sway else 1)
        for span in spans_of(courses[name], least) if name in courses else ():
            speed, degrees = abs(span.change) * fps / (span.last - span.first), round(abs(span.change))
            pace = "slowly " if speed < axis.slow else "quickly " if speed > axis.fast else ""
            words = (axis.rising if span.change > 0 else axis.falling).format(f"{degrees} degree{'s' * (degrees > 1)}")
            motions.append(Motion(name, span, pace + words))
    return motions


def _opposed(motions: list[Motion], lead_axis: str, counter_axis: str) -> Iterator[tuple[Motion, Motion]]:
    """Pairs that run against each other over the same frames, as they do to hold a target."""
    counters = [motion for motion in motions if motion.axis == counter_axis]
    for lead in cancellable([motion for motion in motions if motion.axis == lead_axis]):
        for counter in counters:
            if lead.span.coincides(counter.span) and lead.span.change * counter.span.change < 0:
                yield lead, counter


def _with_cranes(motions: list[Motion]) -> list[Motion]:
    for rise, tilt in _opposed(motions, "pedestal", "tilt"):
        if abs(rise.span.change) > NEAREST_CRANE * np.radians(abs(tilt.span.change)):
            words = AXES["crane"].rising if rise.span.change > 0 else AXES["crane"].falling
            others = [motion for motion in motions if motion not in (rise, tilt) and not _comes_with(motion, tilt)]
            motions = [*others, replace(rise, axis="crane", words=words)]
    return motions


def _comes_with(motion: Motion, cranes_tilt: Motion) -> bool:
    most = CRANE_TURNS.get(motion.axis, 0) * abs(cranes_tilt.span.change)
    return motion.span.overlaps(cranes_tilt.span) and abs(motion.span.change) < most


def _with_dolly_zooms(motions: list[Motion]) -> list[Motion]:
    for dolly, zoom in _opposed(motions, "dolly", "zoom"):
        both = Motion("dolly zoom", dolly.span, DOLLY_ZOOMS[dolly.span.change < 0])
        motions = [*(motion for motion in motions if motion not in (dolly, zoom)), both]
    return motions


def _is_minor_beside(motion: Motion, other: Motion) -> bool:
    both_travel = motion.axis in TRAVEL and other.axis in TRAVEL and motion.span.overlaps(other.span)
    return both_travel and abs(motion.span.change) < MINOR * abs(other.span.change)


def _in_sequence(motions: list[Motion]) -> str:
    """Moves at one time are joined by "while", and later ones by "then". A restless camera keeps its longest."""
    longest = sorted(motions, key=lambda motion: motion.span.first - motion.span.last)[:MOST_MOVES]
    groups: list[list[Motion]] = []
    for motion in sorted(longest, key=lambda motion: motion.span.first):
        together = groups and any(motion.span.overlaps(other.span) for other in groups[-1])
        if together and all(other.axis != motion.axis for other in groups[-1]):
            groups[-1].append(motion)
        else:
            groups.append([motion])
    return ", then ".join(map(_at_once, groups))


def _at_once(motions: list[Motion]) -> str:
    main, *others = sorted(motions, key=lambda motion: [motion.axis != axis for axis in LEADING])
    return f"{main.words} while it {' and '.join(other.words for other in others)}" if others else main.words
