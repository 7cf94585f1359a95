"""A person's box is either their torso, as in the paper (A.3), or all of them. An adapter knows only one kind."""

from dataclasses import replace
from typing import Literal

import numpy as np

from ..geometry import poses
from ..notes import Note
from ..shot.model import BoxTrack, Shot
from ..shot.plan import SUBJECT_SIZES

PersonBox = Literal["torso", "whole"]

WHOLE, TORSO = np.array(SUBJECT_SIZES["person"]), np.array(SUBJECT_SIZES["torso"])
TORSO_RISE = 0.17  # of a person's height: from their middle up to midway between hips and shoulders
STANDING_HEIGHTS = (1.45, 2.1)  # m
WIDEST_PERSON = 0.45  # of their height
TALLEST_TORSO = 0.9  # m


def person_box_of(box: BoxTrack) -> PersonBox | None:
    """None if the box is not taken for a person.

    A whole person is told by their proportions. Many things are the size of a torso, so one counts only if it has the
    preset's size, or is named as the labeller names people.
    """
    width, height, length = box.size
    if np.allclose(box.size, TORSO) or (box.name.lower().startswith("person") and height <= TALLEST_TORSO):
        return "torso"
    if STANDING_HEIGHTS[0] <= height <= STANDING_HEIGHTS[1] and max(width, length) <= WIDEST_PERSON * height:
        return "whole"
    return None


def with_person_boxes(shot: Shot, kind: PersonBox | None) -> tuple[Shot, list[Note]]:
    """The shot with each person boxed as `kind` says, and a note of what changed. None changes nothing.

    This is for drawing an adapter's conditions. A warp still needs the box that holds the subject's pixels.
    """
    changing = [box for box in shot.objects if kind is not None and person_box_of(box) not in (None, kind)]
    if not changing:
        return shot, []
    convert = _torso_of if kind == "torso" else _whole_person_of
    boxes = tuple(convert(box) if box in changing else box for box in shot.objects)
    names = ", ".join(repr(box.name) for box in changing)
    learned = "the torso" if kind == "torso" else "the whole body"
    note = f"This adapter learned people by a box around {learned}, so that is the box it gets for {names}."
    return replace(shot, objects=boxes), [Note(note)]


def _torso_of(person: BoxTrack) -> BoxTrack:
    height = person.size[1]
    return _raised(person, TORSO_RISE * height, TORSO * height / WHOLE[1])


def _whole_person_of(torso: BoxTrack) -> BoxTrack:
    size = WHOLE * torso.size[1] / TORSO[1]
    return _raised(torso, -TORSO_RISE * size[1], size)


def _raised(box: BoxTrack, metres: float, size: np.ndarray) -> BoxTrack:
    """Moved along its own spine, whose y points down."""
    return replace(box, object_to_world=box.object_to_world @ poses.pose(np.eye(3), (0, -metres, 0)), size=size)
