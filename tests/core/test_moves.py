"""Each move is judged by where points land on screen."""

import numpy as np
import pytest
from shots import directed, on_screen, subject

from gtl_core import InputError, moves
from gtl_core.geometry import boxes, poses
from gtl_core.shot import optics
from gtl_core.shot.keys import Key

CENTRE = np.array([208, 120])
AHEAD, RIGHT, FAR = (0, 0, 3), (1, 0, 3), (0, 0, 30)


@pytest.mark.parametrize(
    ("move", "point", "direction"),
    [
        (moves.Pan(degrees=10), AHEAD, (-1, 0)),
        (moves.Pan(degrees=-10), AHEAD, (1, 0)),
        (moves.Tilt(degrees=10), AHEAD, (0, 1)),
        (moves.Roll(degrees=10), RIGHT, (-1, -1)),
        (moves.Dolly(metres=1), RIGHT, (1, 0)),
        (moves.Truck(metres=1), AHEAD, (-1, 0)),
        (moves.Pedestal(metres=1), AHEAD, (0, 1)),
        (moves.Crane(metres=1), FAR, (0, -1)),
        (moves.Orbit(degrees=20), FAR, (1, 0)),
        (moves.Zoom(focal_length=70), RIGHT, (1, 0)),
        (moves.DollyZoom(metres=-3), (5, 0, 30), (1, 0)),
    ],
    ids=str,
)
def test_the_scene_slides_the_right_way(move, point, direction):
    track = on_screen(directed(move), point)
    assert tuple(np.sign((track[-1] - track[0]).round(6))) == direction


def test_amounts_are_in_real_units():
    focal = 35 / 36 * 416
    assert on_screen(directed(moves.Pan(degrees=20)), AHEAD)[-1, 0] == pytest.approx(
        208 - focal * np.tan(np.radians(20))
    )
    assert on_screen(directed(moves.Truck(metres=0.6)), AHEAD)[-1, 0] == pytest.approx(208 - focal * 0.2)
    assert directed(moves.Zoom(focal_length=50), sensor_width=25).intrinsics[-1, 0, 0] == pytest.approx(2 * 416)


@pytest.mark.parametrize("move", [moves.Orbit(degrees=360), moves.Crane(metres=2)], ids=str)
def test_the_camera_faces_its_pivot_throughout(move):
    assert on_screen(directed(move, frames=33), AHEAD) == pytest.approx(np.tile(CENTRE, (33, 1)))


def test_an_orbit_circles_a_walking_subject_at_a_constant_distance():
    walk = moves.MoveSubject(right=2, away=1)
    shot = directed(
        walk, moves.Follow(), moves.Orbit(degrees=90, subject="subject"), subjects=[subject(position=(1, 0.5, 4))]
    )
    centres = shot.objects[0].centres
    assert np.ptp(on_screen(shot, centres), axis=0) == pytest.approx(0, abs=1e-9)
    assert np.ptp(np.linalg.norm(centres - shot.camera_to_world[:, :3, 3], axis=1)) == pytest.approx(0, abs=1e-9)


def test_look_at_centres_its_target_and_keeps_the_horizon_level():
    shot = directed(moves.Truck(metres=2), moves.LookAt(point=(-1, -1, 4), end=0.5))
    assert shot.camera_to_world[0] == pytest.approx(np.eye(4))
    assert on_screen(shot, (-1, -1, 4))[2:] == pytest.approx(np.tile(CENTRE, (3, 1)))
    assert shot.camera_to_world[:, 1, 0] == pytest.approx(0)


@pytest.mark.parametrize(
    "steps", [(moves.MoveSubject(right=3, away=2), moves.Follow()), (moves.Orbit(), moves.Carry())]
)
def test_a_subject_can_stay_fixed_on_screen_while_the_world_goes_by(steps):
    shot = directed(*steps, subjects=[subject(position=(0.5, 0.2, 4))])
    for corner in boxes.corners(shot.objects[0].object_to_world, shot.objects[0].size).swapaxes(0, 1):
        assert np.ptp(on_screen(shot, corner), axis=0) == pytest.approx(0, abs=1e-9)
    assert np.ptp(on_screen(shot, FAR)[:, 0]) > 20


def test_a_dolly_zoom_holds_the_subjects_height_over_3_metres():
    person = subject(position=(0.3, 0, 3), size=(0.5, 1.75, 0.3))
    shot = directed(moves.DollyZoom(metres=-3, subject="subject"), subjects=[person], frames=81)
    height = (on_screen(shot, (0.3, 0.875, 3)) - on_screen(shot, (0.3, -0.875, 3)))[:, 1]
    assert np.ptp(height) / height[0] < 0.01
    assert (shot.camera_to_world[-1, 2, 3], shot.focal_length[-1]) == pytest.approx((-3, 70))


def test_moves_chain_in_time_and_layer():
    chained = directed(moves.Pan(degrees=90, end=0.5), moves.Dolly(metres=2, start=0.5))
    assert chained.camera_to_world[[2, 4], :3, 3] == pytest.approx(np.array([(0, 0, 0), (2, 0, 0)]))
    layered = directed(moves.Pan(degrees=90), moves.Dolly(metres=2))
    assert layered.camera_to_world[-1, :3, 2:] == pytest.approx(np.array([(1, 0), (0, 0), (0, 2)]))


def test_a_pan_after_a_tilt_keeps_the_horizon_level():
    assert directed(moves.Tilt(degrees=30, end=0.5), moves.Pan(degrees=60, start=0.5)).camera_to_world[
        :, 1, 0
    ] == pytest.approx(0)


@pytest.mark.parametrize(
    ("easing", "quarter"), [("linear", 0.25), ("ease in", 1 / 16), ("ease out", 7 / 16), ("ease in and out", 5 / 32)]
)
def test_easing(easing, quarter):
    assert directed(moves.Dolly(easing=easing)).camera_to_world[[0, 1, 4], 2, 3] == pytest.approx([0, quarter, 1])


def test_handheld_is_seeded_smooth_and_of_the_size_asked_for():
    one, again, other = (directed(moves.Handheld(degrees=1, pattern=n), frames=2000).camera_to_world for n in (1, 1, 2))
    assert np.array_equal(one, again) and not np.allclose(one, other)
    assert one[0] == pytest.approx(np.eye(4))
    pan = poses.to_pan_tilt_roll(one[:, :3, :3])[:, 0]
    assert pan.std() == pytest.approx(1, rel=0.15)
    assert np.corrcoef(pan[1:], pan[:-1])[0, 1] > 0.9


def test_keys_are_hit_on_a_smooth_path_that_can_turn_right_round():
    keys = [
        Key(),
        Key(time=0.25, position=(1, 0, 1), rotation=(90, 0, 0)),
        Key(time=1, position=(0, -1, 3), rotation=(360, 0, 0), ease=True),
    ]
    cameras = directed(camera=keys, frames=401).camera_to_world
    assert cameras[[0, 100, 400], :3, 3] == pytest.approx(np.array([key.position for key in keys]))
    assert poses.to_pan_tilt_roll(cameras[:, :3, :3])[[100, 400], 0] == pytest.approx([90, 360])
    velocity = np.diff(cameras[:, :3, 3], axis=0)
    assert np.abs(np.diff(velocity, axis=0)).max() < 0.03 * np.abs(velocity).max()
    assert np.abs(velocity[-1]).max() < 0.01 * np.abs(velocity).max()


def test_blur_is_a_thin_lenss_circle_of_confusion_even_when_zooming():
    shot = directed(moves.Focus(distance=2, f_stop=1.4), moves.Zoom(focal_length=85))
    for frame, focal in ((0, 0.035), (-1, 0.085)):
        sensor, image = (1 / (1 / focal - 1 / distance) for distance in (2, 6))
        radius = focal / 1.4 / 2 * abs(sensor - image) / image * 416 / 0.036
        assert shot.zoom[frame] * shot.bokeh_strength[frame] * (1 / 2 - 1 / 6) == pytest.approx(radius)
    assert optics.f_stops(moves.Zoom(focal_length=20).apply(shot)) == pytest.approx(1.4)


def test_focus_follows_a_subject_and_racks_away():
    steps = (
        moves.Focus(subject="subject"),
        moves.RackFocus(distance=10, start=0.5),
        moves.Dolly(metres=2, easing="linear"),
    )
    assert directed(*steps, subjects=[subject()]).focus_distance == pytest.approx(
        [4, 3.5, 3, 2 / (1 / 2.5 + 1 / 10), 10]
    )


@pytest.mark.parametrize(
    ("move", "message"),
    [
        (moves.Follow(subject="nobody"), "no subject named 'nobody'"),
        (moves.RackFocus(), "Add a Focus"),
        (moves.DollyZoom(metres=4), "behind the camera in frame 3"),
    ],
)
def test_an_impossible_move_says_why(move, message):
    with pytest.raises(InputError, match=message):
        directed(move)
