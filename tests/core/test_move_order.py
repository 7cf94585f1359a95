"""Moves give what was meant in whatever order they are written, in a plan and one at a time."""

import copy
import gc
import pickle
import weakref
from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest
from shots import directed, on_screen, subject

from gtl_core import BoxTrack, InputError, Shot, fit_to_model, moves
from gtl_core.geometry import poses
from gtl_core.shot import optics
from gtl_core.shot.chain import check_complete, continue_chain, warnings_of, with_move
from gtl_core.shot.keys import Key

CENTRE = np.array([208, 120])
ACTOR = subject(position=(0.5, 0.2, 4))
WALK = moves.MoveSubject(right=2, away=1)
POINT = (0.4, 0.1, 5)


def planned(*steps):
    return directed(*steps, subjects=[ACTOR], frames=9)


def chained(*steps):
    shot = planned()
    for step in steps:
        shot = with_move(shot, step)
    return shot


def in_every_order(*steps):
    for order in permutations(steps):
        for shot in (planned(*order), chained(*order)):
            assert warnings_of(shot) == [], order
            yield shot


def is_steady(track):
    return np.ptp(track, axis=0) == pytest.approx(0, abs=1e-6)


def test_follow_follows_a_later_walk():
    for shot in in_every_order(moves.Follow(), WALK):
        assert is_steady(on_screen(shot, shot.objects[0].centres))
        assert shot.camera_to_world[-1, :3, 3] == pytest.approx((2, 0, 1))


def test_follow_keeps_a_dolly_and_an_arc_about_its_subject():
    for shot in in_every_order(moves.Follow(), WALK, moves.Dolly(), moves.Orbit(degrees=60, subject="subject")):
        arm = shot.objects[0].centres[-1] - shot.camera_to_world[-1, :3, 3]
        assert shot.camera_to_world[-1, :3, :3].T @ arm == pytest.approx((0.5, 0.2, 3))


@pytest.mark.parametrize("move", [moves.Truck(), moves.Pan(), moves.Orbit(), moves.Handheld()], ids=lambda m: m.kind)
def test_carry_rides_with_a_later_move(move):
    for shot in in_every_order(moves.Carry(), move):
        assert is_steady(on_screen(shot, shot.objects[0].centres))


def test_focus_on_a_point_holds_it_through_a_later_dolly():
    for shot in in_every_order(moves.Focus(point=POINT), moves.Dolly(metres=2, easing="linear")):
        assert shot.focus_distance == pytest.approx(np.linspace(5, 3, 9))


@pytest.mark.parametrize("arc", [moves.Orbit(degrees=60), moves.Crane(metres=2)], ids=lambda move: move.kind)
@pytest.mark.parametrize("push", [moves.Dolly(), moves.Dolly(start=0.5), moves.DollyZoom(metres=1)], ids=str)
def test_an_arc_while_pushing_in_keeps_its_target_centred(arc, push):
    for shot in in_every_order(arc, push):
        assert on_screen(shot, (0, 0, 3)) == pytest.approx(np.tile(CENTRE, (9, 1)))
        assert np.hypot(*(shot.camera_to_world[-1, ::2, 3] - (0, 3))) == pytest.approx(2)


@pytest.mark.parametrize("move", [moves.Truck(metres=2), moves.Pedestal(start=0.5), moves.Orbit()], ids=str)
def test_look_at_keeps_its_target_through_other_moves(move):
    for shot in in_every_order(moves.LookAt(point=POINT, end=0.5), move):
        assert on_screen(shot, POINT)[4:] == pytest.approx(np.tile(CENTRE, (5, 1)))


def test_look_at_leaves_the_shake_in_and_gives_way_to_a_later_pan():
    for shot in in_every_order(moves.LookAt(point=POINT, end=0.25), moves.Handheld(degrees=1)):
        assert np.ptp(on_screen(shot, POINT)[2:, 0]) > 2
    for shot in in_every_order(
        moves.LookAt(end=0.25), moves.Pan(degrees=90, start=0.25, end=0.5), moves.Dolly(start=0.5)
    ):
        assert shot.camera_to_world[-1, :3, 2:] == pytest.approx(np.array([(1, 1), (0, 0), (0, 0)]))


def test_moves_written_out_of_time_happen_in_time():
    zooms = moves.Zoom(focal_length=70, end=0.5), moves.Zoom(focal_length=24, start=0.5)
    for shot in in_every_order(*zooms):
        assert shot.focal_length[::4] == pytest.approx([35, 70, 24])
    for racks in permutations([moves.RackFocus(distance=8, end=0.5), moves.RackFocus(distance=2, start=0.5)]):
        assert planned(*racks, moves.Focus()).focus_distance[::4] == pytest.approx([3, 8, 2])


@pytest.mark.parametrize(
    ("steps", "warning"),
    [
        ([moves.Follow()], "nothing to follow: 'subject' stands still. Add a Move Subject"),
        ([moves.Carry()], "the camera stands still"),
        ([WALK, moves.Truck(), moves.Carry()], "Carry replaces the path that 'subject' had"),
        ([WALK, moves.Follow(), moves.Orbit()], "Set its subject to 'subject'"),
        ([moves.Focus(), moves.Focus(distance=9)], "One Focus replaces another"),
        ([moves.Zoom(), moves.Zoom(focal_length=20)], "One Zoom replaces another"),
        ([moves.Orbit(), moves.Zoom(), moves.DollyZoom()], "Put Orbit after Dolly Zoom"),
    ],
)
def test_what_no_order_can_honour_is_named(steps, warning):
    for shot in (planned(*steps), chained(*steps)):
        assert [warning in note for note in warnings_of(shot)] == [True]


def test_follow_says_that_it_replaces_the_cameras_keys():
    shot = directed(WALK, moves.Follow(), subjects=[ACTOR], camera=[Key(), Key(time=1, position=(0, 0, 1))])
    assert "replaces the camera's own path" in warnings_of(shot)[0]


def test_a_chain_goes_on_past_a_new_subject_and_names_a_step_that_bakes_it():
    focused = chained(moves.Focus(point=POINT))
    peopled = focused.with_subject(BoxTrack(focused.camera_to_world, (1, 1, 1), "extra"))
    peopled = continue_chain(focused, peopled, "Subject")
    pushed = with_move(peopled, moves.Dolly())
    assert (pushed.focus_distance[-1], len(pushed.objects)) == (pytest.approx(4), 2)

    fitted = continue_chain(focused, fit_to_model(focused, "wan2.2-5b"), "Fit")
    assert warnings_of(with_move(fitted, moves.Dolly()))[0].text.endswith("Put Dolly before Fit.")
    assert warnings_of(with_move(fitted, moves.RackFocus())) == []


@pytest.mark.parametrize("copied", [copy.copy, copy.deepcopy, lambda shot: pickle.loads(pickle.dumps(shot))])
def test_a_copy_lands_later_moves_where_the_original_does(copied):
    shot = chained(moves.Orbit(degrees=40), moves.Follow())
    twin = copied(shot)
    assert warnings_of(twin) == warnings_of(shot) != []
    assert not twin.camera_to_world.flags.writeable and not twin.objects[0].size.flags.writeable
    peopled = continue_chain(twin, twin.with_subject(BoxTrack(twin.camera_to_world, (1, 1, 1), "extra")), "Subject")
    for start in (twin, peopled):
        for later in (moves.Dolly(), WALK):
            assert np.array_equal(with_move(start, later).camera_to_world, with_move(shot, later).camera_to_world)
    end = with_move(copied(chained(moves.Orbit(degrees=90))), moves.Dolly()).camera_to_world[-1, :3, 3]
    assert end == pytest.approx((2, 0, 3))


def test_changed_frames_are_never_taken_for_the_chains():
    shot = chained(moves.Orbit(degrees=90), moves.Follow())
    raised = replace(shot, camera_to_world=poses.pose(np.eye(3), (0, -5, 0)) @ shot.camera_to_world)
    assert warnings_of(raised) == []
    assert np.array_equal(with_move(raised, moves.Dolly()).camera_to_world, moves.Dolly().apply(raised).camera_to_world)


def test_a_move_waits_for_a_later_one_that_it_needs():
    for shot in in_every_order(moves.RackFocus(distance=9), moves.Focus(distance=2), moves.Truck()):
        check_complete(shot)
        assert shot.focus_distance[[0, -1]] == pytest.approx([2, 9])
    for shot in in_every_order(moves.DollyZoom(metres=4, point=(0, 0, 3), start=0.5), moves.Dolly(metres=-3, end=0.5)):
        check_complete(shot)
        assert (shot.camera_to_world[-1, 2, 3], shot.focal_length[-1]) == pytest.approx((1, 35 * 2 / 6))


def test_a_move_that_is_still_waiting_stops_where_the_chain_ends():
    waiting = chained(moves.RackFocus(), moves.Truck())
    with pytest.raises(InputError, match="Add a Focus"):
        check_complete(waiting)
    with pytest.raises(InputError, match="Add a Focus"):
        continue_chain(waiting, waiting.resampled(5), "Fit")


def test_a_changed_copy_has_no_past_and_a_dropped_shot_is_freed():
    shot = chained(moves.Truck())
    assert with_move(replace(shot, fps=30), moves.Pan()).fps == 30
    reference = weakref.ref(shot)
    del shot
    gc.collect()
    assert reference() is None


def test_focus_opens_from_sharp_to_the_blur_of_its_f_stop():
    still = Shot.still(frames=9)
    opened = moves.Focus(f_stop=1.4, start=0.25, end=0.75, easing="linear").apply(still)
    throughout = moves.Focus(f_stop=1.4).apply(still)
    assert opened.bokeh_strength / throughout.bokeh_strength == pytest.approx([0, 0, 0, 0.25, 0.5, 0.75, 1, 1, 1])
    assert opened.focus_distance == pytest.approx(3)
    racked = directed(moves.RackFocus(distance=9), moves.Focus(start=0.5, end=1), moves.Zoom())
    assert optics.f_stops(racked)[[2, 4]] == pytest.approx([np.inf, 2])
    assert racked.focus_distance[[0, 4]] == pytest.approx([3, 9])
    stopped_down = directed(moves.Focus(f_stop=2), moves.Focus(f_stop=16, start=0.5, end=1))
    assert optics.f_stops(stopped_down)[[2, 4]] == pytest.approx([2, 16])
    with pytest.raises((InputError, ValueError), match="end it after its start"):
        moves.Focus(start=0.5)
