"""Naming the camera's moves."""

from dataclasses import dataclass

import numpy as np
from scipy.ndimage import gaussian_filter1d

from ...geometry import poses
from ..model import Shot
from .spans import Span, spans_of
from .subjects import followed_subject, name_of


@dataclass(frozen=True)
class Axis:
    """One of the ways in which a camera can move. Amounts are in degrees, metres or the log of magnification."""

    rising: str
    falling: str
    least: float  # that is worth a word
    slow: float  # a second
    fast: float


AXES = {
    "dolly": Axis("pushes in", "pulls back", 0.05, 0.15, 1.5),
    "truck": Axis("trucks right", "trucks left", 0.05, 0.15, 1.5),
    "pedestal": Axis("rises", "descends", 0.05, 0.15, 1.5),
    "pan": Axis("pans right", "pans left", 2, 5, 40),
    "tilt": Axis("tilts up", "tilts down", 2, 5, 40),
    "roll": Axis("rolls clockwise", "rolls counterclockwise", 2, 5, 40),
    "zoom": Axis("zooms in", "zooms out", 0.04, 0.1, 0.7),
}
TRAVEL, TURNS = ("dolly", "truck", "pedestal"), ("pan", "tilt", "roll")
# Two axes that move against each other hold a target. The words are for the first one's rise and fall.
COMPOUNDS = {
    ("truck", "pan"): ("orbits {degrees} degrees to the right", "orbits {degrees} degrees to the left"),
    ("pedestal", "tilt"): ("cranes up", "cranes down"),
    ("dolly", "zoom"): ("pushes in and zooms out in a dolly zoom", "pulls back and zooms in for a dolly zoom"),
}
MINOR_TRAVEL = 0.15  # of the longest travel at the same time: a track that is only slightly askew
LEAST_SWAY = 0.1  # degrees
LEAST_SWAYS = 3  # back and forth, on each of two axes, in a handheld shot
STEADYING = 0.4  # s
MOST_MOVES = 6


@dataclass(frozen=True)
class Motion:
    axis: str
    span: Span
    words: str


def camera_sentences(shot: Shot) -> list[str]:
    tracks = _tracks(shot)
    sway = _sway(tracks)
    motions = _motions(tracks, sway, shot.fps)
    if (subject := followed_subject(shot)) is not None:
        # Beside a turn, sideways travel is an orbit, which is still worth saying.
        motions = [motion for motion in _compounded(motions) if motion.axis not in TRAVEL]
        motions.insert(0, Motion("follow", Span(0, shot.frames - 1, 1), f"tracks with {name_of(subject)}"))
    else:
        motions = _compounded(motions)
    camera = "The handheld camera" if sway else "The camera"
    if not motions:
        return [f"{camera} holds its frame with a slight sway." if sway else f"{camera} is locked off and static."]
    return [f"{camera} {_in_sequence(motions)}."]


def _tracks(shot: Shot) -> dict[str, np.ndarray]:
    """(T,) how far the camera has gone on each axis."""
    rotations, positions = shot.camera_to_world[:, :3, :3], shot.camera_to_world[:, :3, 3]
    angles = poses.to_pan_tilt_roll(rotations)
    steps = np.diff(positions, axis=0)
    headings = poses.from_pan_tilt_roll((angles[1:] + angles[:-1]) / 2 * (1, 0, 0))
    right, down, ahead = poses.rotate(headings.transpose(0, 2, 1), steps).T if len(steps) else np.zeros((3, 0))
    # A tilted camera that pushes in also loses or gains height, which is no move of its own.
    tilts = np.radians(angles[1:, 1])
    along_the_lens = np.abs(-down * np.cos(tilts) - ahead * np.sin(tilts)) < np.abs(down) / 2
    travel = {
        "dolly": np.where(along_the_lens, ahead * np.cos(tilts) - down * np.sin(tilts), ahead),
        "truck": right,
        "pedestal": np.where(along_the_lens, 0, -down),
    }
    tracks = {axis: np.concatenate([[0], np.cumsum(values)]) for axis, values in travel.items()}
    return tracks | dict(zip(TURNS, angles.T, strict=True)) | {"zoom": np.log(shot.focal_length)}


def _sway(tracks: dict[str, np.ndarray]) -> float:
    """The range of an operator's sway in degrees, or 0 for a camera on a support."""
    swaying = [axis for axis in TURNS if len(spans_of(tracks[axis], LEAST_SWAY)) >= LEAST_SWAYS]
    return min(float(np.ptp(tracks[axis])) for axis in swaying) if len(swaying) >= 2 else 0


def _motions(tracks: dict[str, np.ndarray], sway: float, fps: float) -> list[Motion]:
    motions = []
    for name, axis in AXES.items():
        values, least = tracks[name], axis.least
        if sway and name != "zoom":
            values = gaussian_filter1d(values, STEADYING * fps, mode="nearest")
            least = max(least, 2 * sway) if name in TURNS else 2 * least
        for span in spans_of(values, least):
            speed = abs(span.change) * fps / (span.last - span.first)
            pace = "slowly " if speed < axis.slow else "quickly " if speed > axis.fast else ""
            motions.append(Motion(name, span, pace + (axis.rising if span.change > 0 else axis.falling)))
    return motions


def _compounded(motions: list[Motion]) -> list[Motion]:
    """With orbits, cranes and dolly zooms named as such, and without minor travel."""
    result = list(motions)
    for (lead_axis, counter_axis), (rising, falling) in COMPOUNDS.items():
        for lead in [motion for motion in result if motion.axis == lead_axis]:
            counters = (other for other in result if other.axis == counter_axis and _opposed(lead.span, other.span))
            if (counter := next(counters, None)) is not None:
                degrees = max(5, 5 * round(abs(counter.span.change) / 5))
                words = (rising if lead.span.change > 0 else falling).format(degrees=degrees)
                result = [motion for motion in result if motion not in (lead, counter)]
                result.append(Motion("compound", lead.span, words))
    return [motion for motion in result if not any(_is_minor_beside(motion, other) for other in motions)]


def _opposed(one: Span, other: Span) -> bool:
    return one.overlaps(other) and one.change * other.change < 0


def _is_minor_beside(motion: Motion, other: Motion) -> bool:
    both_travel = motion.axis in TRAVEL and other.axis in TRAVEL and motion.span.overlaps(other.span)
    return both_travel and abs(motion.span.change) < MINOR_TRAVEL * abs(other.span.change)


def _in_sequence(motions: list[Motion]) -> str:
    """Moves at one time are joined by "while", and later ones by "then". A restless camera keeps its longest."""
    longest = sorted(motions, key=lambda motion: motion.span.first - motion.span.last)[:MOST_MOVES]
    groups: list[list[Motion]] = []
    for motion in sorted(longest, key=lambda motion: motion.span.first):
        together = groups and any(motion.span.overlaps(other.span) for other in groups[-1])
        if together and all(other.axis != motion.axis or other.axis == "compound" for other in groups[-1]):
            groups[-1].append(motion)
        else:
            groups.append([motion])
    return ", then ".join(map(_at_once, groups))


def _at_once(motions: list[Motion]) -> str:
    main, *others = sorted(motions, key=lambda motion: (motion.axis != "follow", motion.axis != "compound"))
    return f"{main.words} while it {' and '.join(other.words for other in others)}" if others else main.words
