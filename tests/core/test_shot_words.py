"""The words for a shot say what it does and nothing else, with its moves and from its frames alone."""

import re
from dataclasses import replace

import numpy as np
import pytest
from shots import AWKWARD_SHOTS, directed, subject

from gtl_core import describe_shot, moves
from gtl_core.geometry import poses
from gtl_core.shot.keys import Key
from gtl_core.shot.moves.base import EASINGS

ROUNDS = 30
DOG = subject("dog", (0, 0, 2))
RUN = moves.MoveSubject(subject="dog", right=3)


@pytest.fixture(params=["with its moves", "frames alone"])
def words(request):
    def describe(*steps, frames=81, **more):
        shot = directed(*steps, frames=frames, **more)
        return describe_shot(shot if request.param == "with its moves" else replace(shot))

    return describe


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ([], "is locked off and static"),
        ([moves.Pan(degrees=-40)], "pans left"),
        ([moves.Pan(degrees=90, end=0.2)], "quickly pans right"),
        ([moves.Tilt(degrees=10)], "slowly tilts up"),
        ([moves.Roll(degrees=40)], "rolls clockwise"),
        ([moves.Dolly(metres=-2)], "pulls back"),
        ([moves.Truck(metres=2)], "trucks right"),
        ([moves.Pedestal(metres=-2)], "descends"),
        ([moves.Zoom()], "zooms in"),
        ([moves.Crane()], "cranes up"),
        ([moves.Orbit(degrees=-360)], "orbits 360 degrees to the left"),
        ([moves.Orbit(), moves.Dolly()], "orbits 30 degrees to the right while it pushes in"),
        ([moves.Orbit(degrees=20, point=(1, 0.3, 2.5))], "orbits 20 degrees to the right"),
        ([moves.Orbit(degrees=-1.2)], "orbits 1 degree to the left"),
        ([moves.Orbit(), moves.Pan(degrees=-40)], "orbits 30 degrees to the right while it pans left"),
        ([moves.Dolly(metres=2), moves.Pan(degrees=40)], "pushes in while it pans right"),
        ([moves.Truck(metres=2), moves.Pan(degrees=-40)], "trucks right while it pans left"),
        ([moves.Truck(metres=2), moves.LookAt(end=0.01)], "trucks right while it pans left"),
        ([moves.Crane(point=(1, 0.3, 2.5))], "cranes up"),
        ([moves.Pan(degrees=1)], "barely moves"),
        ([moves.DollyZoom()], "pulls back and zooms in for a dolly zoom"),
        ([moves.Pan(degrees=60, end=0.5), moves.Dolly(start=0.5)], "pans right, then pushes in"),
        ([moves.Truck(metres=1, end=0.5), moves.Truck(metres=-1, start=0.5)], "trucks right, then trucks left"),
    ],
)
def test_a_move_is_named(words, steps, expected):
    assert words(*steps).startswith(f"The camera {expected}. Shot on a")


@pytest.mark.parametrize("pattern", range(4))
@pytest.mark.parametrize("degrees", [0.4, 1.5])
def test_sway_is_handheld_and_no_move(words, pattern, degrees):
    sway = moves.Handheld(pattern=pattern, degrees=degrees)
    assert words(sway).startswith("The handheld camera holds its frame")
    assert words(sway, moves.Dolly(metres=2)).startswith("The handheld camera pushes in.")


def test_a_tilted_camera_in_any_world_only_pushes_in():
    shot = directed(moves.Dolly(metres=2), camera=[Key(rotation=(0, -35, 0))], frames=81)
    elsewhere = shot.transformed(poses.pose(poses.from_pan_tilt_roll((130, 0, 0)), (5, 6, 7)))
    assert describe_shot(elsewhere) == "The camera pushes in. Shot on a 35mm lens."


def test_subjects_are_named(words):
    assert words(RUN, moves.Follow(subject="dog"), subjects=[DOG]).startswith(
        "The dog moves to the right. The camera tracks with the dog."
    )


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ([moves.Focus(subject="dog", f_stop=1.4), moves.Dolly()], "Shallow depth of field, with the dog in focus."),
        ([moves.Focus(point=(0, 0, 1.5), f_stop=1.4), moves.Dolly()], "Shallow depth of field."),
        ([moves.Focus(subject="dog"), moves.RackFocus(distance=9)], "The focus racks from the dog to the background."),
        ([moves.Focus(distance=9), moves.RackFocus(distance=1)], "racks from the background to the foreground."),
        ([moves.Focus(distance=1, end=0.5)], "starts sharp and opens into a shallow depth of field."),
        ([moves.Focus(point=(1, 0, 2.2), f_stop=1), moves.Pan(degrees=-25)], "Shallow depth of field."),
        ([moves.Focus(f_stop=22)], "Deep focus."),
    ],
)
def test_focus_is_named(words, steps, expected):
    assert words(*steps, subjects=[DOG]).endswith(expected)


def test_the_lens_is_in_full_frame_terms_and_follows_the_prompt():
    shot = directed(focal_length=42.5, sensor_width=18)
    assert (
        describe_shot(shot, " A cat ") == "A cat. The camera is locked off and static. Shot on an 85mm telephoto lens."
    )


@pytest.mark.parametrize("name", AWKWARD_SHOTS)
def test_any_shot_gets_a_few_sentences(name):
    text = describe_shot(AWKWARD_SHOTS[name])
    assert "camera" in text and "nan" not in text and len(text) < 500


def test_a_path_that_turns_with_the_camera_only_pushes_in():
    angles = np.linspace(0, 90, 81)
    corner = 4 * np.column_stack([1 - np.cos(np.radians(angles)), 0 * angles, np.sin(np.radians(angles))])
    cameras = poses.pose(poses.from_pan_tilt_roll(np.outer(angles, (1, 0, 0))), corner)
    shot = replace(directed(frames=81), camera_to_world=cameras)
    assert describe_shot(shot).startswith("The camera pushes in while it pans right.")


# For each move: the field and range of its amount, and what is said of a positive and of a negative one.
SAID = {
    moves.Pan: ("degrees", 10, 60, "pans right", "pans left"),
    moves.Tilt: ("degrees", 8, 25, "tilts up", "tilts down"),
    moves.Roll: ("degrees", 15, 40, "rolls clockwise", "rolls counterclockwise"),
    moves.Dolly: ("metres", 0.6, 1.5, "pushes in", "pulls back"),
    moves.Truck: ("metres", 0.5, 2, "trucks right", "trucks left"),
    moves.Pedestal: ("metres", 0.5, 1.5, "rises", "descends"),
    moves.Orbit: ("degrees", 5, 120, "orbits {} degrees to the right", "orbits {} degrees to the left"),
    moves.Crane: ("metres", 0.5, 1.2, "cranes up", "cranes down"),
}
PHRASES = "|".join(phrase.format(r"\d+") for row in SAID.values() for phrase in row[3:]) + "|zooms|tracks|handheld"


def random_move(random, kind, **more):
    """The move, and the phrase for it."""
    field, least, most, *phrases = SAID[kind]
    is_negative, amount = int(random.integers(2)), round(random.uniform(least, most), 2 if field == "metres" else None)
    if "point" in kind.model_fields:
        point = tuple(random.uniform((-0.4, -0.2, 1), (0.4, 0.2, 1)) * random.uniform(2.5, 8))
        targets = {"distance": point[2]}, {"point": point}, {"subject": "mark"}
        more |= targets[0 if more.get("start") else random.integers(3)]  # a later move may face away from a point
    return kind(**{field: -amount if is_negative else amount}, **more), phrases[is_negative].format(amount)


def named(shot):
    return re.findall(PHRASES, describe_shot(shot))


def random_shot(random, *steps, tilt=0):
    mark = subject("mark", tuple(random.uniform((-1, -0.5, 3), (1, 0.5, 6))))
    shot = directed(*steps, subjects=[mark], frames=int(random.choice([33, 81])), camera=[Key(rotation=(0, tilt, 0))])
    elsewhere = poses.pose(poses.from_pan_tilt_roll((random.uniform(-180, 180), 0, 0)), random.normal(0, 9, 3))
    return shot, shot.transformed(elsewhere)


@pytest.mark.parametrize("kind", SAID, ids=lambda kind: kind.__name__)
def test_any_one_move_about_any_target_is_named_and_nothing_else(kind):
    random = np.random.default_rng(0)
    for _ in range(ROUNDS):
        move, phrase = random_move(random, kind, easing=random.choice(list(EASINGS)), end=random.uniform(0.5, 1))
        for shot in random_shot(random, move, tilt=random.choice([0, random.uniform(-25, 10)])):
            assert named(shot) == [phrase], move


@pytest.mark.parametrize("kind", SAID, ids=lambda kind: kind.__name__)
def test_any_moves_together_are_named_and_nothing_else(kind):
    random = np.random.default_rng(1)
    for _ in range(ROUNDS):
        others = random.choice([other for other in SAID if other is not kind], 2, replace=False)
        pairs = [
            random_move(random, each, start=random.uniform(0, 0.4), end=random.uniform(0.6, 1))
            for each in (kind, *others)
        ]
        steps, phrases = zip(*pairs, strict=True)
        assert sorted(named(random_shot(random, *steps)[0])) == sorted(phrases), steps
