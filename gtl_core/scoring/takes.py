"""Several takes of one shot, end to end in a batch of frames, and which of them obeyed best."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..errors import InputError
from ..host import cancellable
from ..notes import Note, WarningNote
from ..perception import progress
from ..perception.cuts import SLIGHT_CHANGE, is_cut, thumbnail
from ..scene.model import Scene
from ..shot.model import Shot
from .score import CameraScore, score_camera


class Ranking(NamedTuple):
    best: int  # from 0
    score: CameraScore  # of the best
    notes: list[Note]


def _starts_anew(video: np.ndarray, frame: int) -> bool:
    """Whether a take begins here: after a cut, or with the picture that the first take began with."""
    first, before, this = (thumbnail(video[index]) for index in (0, frame - 1, frame))
    to_first, to_before = (np.abs(this.astype(int) - other).mean() for other in (first, before))
    return bool(to_first <= to_before + SLIGHT_CHANGE / 4) or is_cut(before, this)


def count_takes(video: np.ndarray, shot: Shot, stated: int = 0) -> int:
    """`stated`, or if that is 0, as many as start anew at multiples of the shot's length."""
    if stated:
        if len(video) % stated:
            raise InputError(
                f"The video's {len(video)} frames cannot be {stated} takes of one length. "
                "Correct takes, or make every take as long as the others."
            )
        return stated
    starts = range(shot.frames, len(video), shot.frames)
    divides = shot.frames > 1 and len(video) % shot.frames == 0
    is_batch = divides and all(_starts_anew(video, at) for at in cancellable(starts))
    return len(video) // shot.frames if is_batch else 1


def _scene_depth(scene: Scene, takes: Sequence[np.ndarray]) -> tuple[np.ndarray | None, list[Note]]:
    """The depth of the takes' first frame, if the scene shows it."""
    fitted = scene.fitted(takes[0].shape[2], takes[0].shape[1])
    if all(is_cut(thumbnail(fitted.image), thumbnail(take[0])) for take in takes):
        return None, [Note("The video does not begin with the scene's photo, so its depth is not used.")]
    flat = [Note("The scene has no depth of its own, so its metres are right only if the video is as flat.")]
    return fitted.depth[None], flat if scene.depth.size == 1 else []


def rank_takes(takes: Sequence[np.ndarray], shot: Shot, scene: Scene | None = None) -> Ranking:
    """A take whose camera cannot be followed comes last, and is an error only if all are so."""
    depth, notes = (None, []) if scene is None else _scene_depth(scene, takes)
    scores: dict[int, CameraScore] = {}
    failures: dict[int, InputError] = {}
    for index, take in enumerate(takes):
        try:
            with progress.part(index, len(takes)):
                scores[index] = score_camera(take, shot, depth)
        except InputError as error:
            failures[index] = error
    if not scores:
        raise failures[0]

    order = sorted(scores, key=lambda index: scores[index].verdict.rank)
    best = scores[order[0]]
    if not best.metric and scene is None:
        notes.append(Note("Connect the scene to measure travel in metres."))
    headline = f"Take {order[0] + 1} of {len(takes)} is the best. {best.verdict}" if takes[1:] else str(best.verdict)
    lines = [WarningNote(headline) if best.verdict.miss > 1 else Note(headline)]
    lines += [Note(f"Take {index + 1}: {scores[index].verdict}") for index in order[1:]]
    lines += [Note(f"Take {index + 1} could not be scored. {error}") for index, error in failures.items()]
    return Ranking(order[0], best, [*lines, *best.summary(), *notes])
