"""Saying where the subjects go."""

import numpy as np

from ...geometry import lens
from ...host import cancellable
from ..chain import chain_of
from ..model import BoxTrack, Shot
from ..moves import Follow
from ..moves.base import seen_from_camera
from ..moves.subject import level_heading

LEAST_TRAVEL = 0.2  # m
STEADY_SHARE = 0.1  # of the frame's width: a followed subject strays less
DIRECTIONS = (("to the right", "to the left"), ("down", "up"), ("away from the camera", "toward the camera"))
MOST_SUBJECTS = 3


def name_of(box: BoxTrack) -> str:
    """A name with a capital is taken for a proper one."""
    name = box.name.replace("_", " ").strip() or "subject"
    return name if name[0].isupper() or name.startswith("the ") else f"the {name}"


def followed_subject(shot: Shot) -> BoxTrack | None:
    """A subject that travels, and that a camera which goes with it keeps in its place on screen."""
    named = [move.subject for move in chain_of(shot).moves if isinstance(move, Follow)]
    for box in cancellable(shot.objects):
        seen = seen_from_camera(shot, box.centres)
        if (travel := _extent(box.centres)) < LEAST_TRAVEL or seen[:, 2].min() <= 0:
            continue
        keeps_up = _extent(shot.camera_to_world[:, :3, 3] - box.centres) < travel / 2
        is_steady = np.ptp(lens.project(shot.intrinsics, seen), axis=0).max() < STEADY_SHARE * shot.width
        if box.name in named[-1:] or (keeps_up and is_steady):
            return box
    return None


def _extent(points: np.ndarray) -> float:
    return float(np.linalg.norm(np.ptp(points, axis=0)))


def subject_sentences(shot: Shot) -> list[str]:
    sentences, heading = [], level_heading(shot)
    for box in shot.objects:
        centres = box.centres[box.present]
        if not len(centres):
            continue
        travel = heading.T @ (centres[-1] - centres[0])
        least = max(LEAST_TRAVEL, np.abs(travel).max() / 2)
        ways = [
            words[int(amount < 0)] for words, amount in zip(DIRECTIONS, travel, strict=True) if abs(amount) >= least
        ]
        if ways:
            name = name_of(box)
            sentences.append(f"{name[0].upper()}{name[1:]} moves {' and '.join(ways)}.")
    return sentences[:MOST_SUBJECTS]
