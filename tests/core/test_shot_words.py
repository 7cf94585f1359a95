"""The words for a shot come from its frames alone."""

import pytest
from shots import AWKWARD_SHOTS, directed, subject

from gtl_core import describe_shot, moves
from gtl_core.geometry import poses
from gtl_core.shot.keys import Key

DOG = subject("dog", (0, 0, 2))
RUN = moves.MoveSubject(subject="dog", right=3)


def words(*steps, **more):
    return describe_shot(directed(*steps, frames=81, **more))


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
        ([moves.DollyZoom()], "pulls back and zooms in for a dolly zoom"),
        ([moves.Pan(degrees=60, end=0.5), moves.Dolly(start=0.5)], "pans right, then pushes in"),
        ([moves.Truck(metres=1, end=0.5), moves.Truck(metres=-1, start=0.5)], "trucks right, then trucks left"),
    ],
)
def test_a_move_is_named(steps, expected):
    assert words(*steps).startswith(f"The camera {expected}. Shot on a")


@pytest.mark.parametrize("pattern", range(4))
@pytest.mark.parametrize("degrees", [0.4, 1.5])
def test_sway_is_handheld_and_no_move(pattern, degrees):
    sway = moves.Handheld(pattern=pattern, degrees=degrees)
    assert words(sway).startswith("The handheld camera holds its frame")
    assert words(sway, moves.Dolly(metres=2)).startswith("The handheld camera pushes in.")


def test_a_tilted_camera_in_any_world_only_pushes_in():
    shot = directed(moves.Dolly(metres=2), camera=[Key(rotation=(0, -35, 0))], frames=81)
    elsewhere = shot.transformed(poses.pose(poses.from_pan_tilt_roll((130, 0, 0)), (5, 6, 7)))
    assert describe_shot(elsewhere) == "The camera pushes in. Shot on a 35mm lens."


def test_subjects_are_named():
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
        ([moves.Focus(f_stop=22)], "Deep focus."),
    ],
)
def test_focus_is_named(steps, expected):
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
