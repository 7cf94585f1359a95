import numpy as np
import pytest

from gtl_core import BoxTrack, Shot
from gtl_core.geometry import poses
from gtl_core.shot.plan import SUBJECT_SIZES
from gtl_core.wan.person_boxes import person_box_of, with_person_boxes


def box(size, name="subject", rotation=(0, 0, 0)):
    return BoxTrack(poses.pose(poses.from_pan_tilt_roll(rotation), (1, 0, 4))[None], size, name)


def shot_with(subject):
    return Shot.still(32, 32, 1).with_subject(subject)


@pytest.mark.parametrize(
    ("subject", "kind"),
    [
        (box(SUBJECT_SIZES["person"]), "whole"),
        (box((0.7, 1.62, 0.4)), "whole"),
        (box(SUBJECT_SIZES["torso"]), "torso"),
        (box((0.33, 0.55, 0.21), "person 2"), "torso"),
        (box((0.33, 0.55, 0.21), "suitcase"), None),
        (box(SUBJECT_SIZES["car"]), None),
    ],
)
def test_people_are_told_from_other_subjects(subject, kind):
    assert person_box_of(subject) == kind


def test_a_standing_persons_torso_runs_from_hips_to_shoulders():
    shot, notes = with_person_boxes(shot_with(box(SUBJECT_SIZES["person"], "Ann")), "torso")
    (torso,) = shot.objects
    above_floor = 1.75 / 2 - torso.centres[0, 1] + np.array([-0.5, 0.5]) * torso.size[1]
    assert above_floor == pytest.approx([0.87, 1.47], abs=0.01)
    assert torso.size == pytest.approx(SUBJECT_SIZES["torso"]) and "'Ann'" in notes[0]


def test_the_torso_of_someone_lying_down_moves_along_their_spine_and_converts_back():
    lying = box(SUBJECT_SIZES["person"], rotation=(0, 0, 90))
    shot = with_person_boxes(shot_with(lying), "torso")[0]
    assert np.abs(shot.objects[0].centres[0] - lying.centres[0]) == pytest.approx([0.2975, 0, 0])
    (again,) = with_person_boxes(shot, "whole")[0].objects
    assert again.object_to_world == pytest.approx(lying.object_to_world) and again.size == pytest.approx(lying.size)


@pytest.mark.parametrize(("size", "kind"), [("car", "torso"), ("person", "whole"), ("person", None)])
def test_what_needs_no_change_gets_none(size, kind):
    shot = shot_with(box(SUBJECT_SIZES[size]))
    assert with_person_boxes(shot, kind) == (shot, [])
