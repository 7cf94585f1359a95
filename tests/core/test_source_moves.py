"""Steadying and retiming the camera of a video, and plans on top of it."""

from dataclasses import replace

import numpy as np
import pytest
from shots import directed, subject

from gtl_core import Plan, Shot, load_shot, moves, save_shot
from gtl_core.geometry import poses
from gtl_core.shot.chain import warnings_of, with_move
from gtl_core.shot.keys import Key

TRUCK = replace(directed(moves.Truck(metres=1, easing="linear"), frames=11))


@pytest.mark.parametrize("move", [moves.Truck, moves.Pan, moves.Orbit])
def test_smoothing_keeps_a_steady_move_to_its_ends(move):
    steady = directed(move(easing="linear"), frames=81)
    assert moves.Stabilise().apply(steady).camera_to_world == pytest.approx(steady.camera_to_world, abs=1e-4)


@pytest.mark.parametrize("hertz", [0.1, 0.3, 2])
def test_a_sway_is_damped_by_the_fourth_power_of_its_frequency(hertz):
    sway = np.sin(2 * np.pi * hertz * np.arange(321) / 16)
    cameras = poses.pose(
        poses.from_pan_tilt_roll(np.outer(sway, (1, 0, 0)) + np.array([180, 0, 0])), np.outer(sway, (0, 1, 0))
    )
    smooth = (
        moves.Stabilise(seconds=1, crop=0)
        .apply(replace(Shot.still(frames=321), camera_to_world=cameras))
        .camera_to_world
    )
    expected = (sway / (1 + (2 * np.pi * hertz / 2.35) ** 4))[80:-80]
    assert smooth[80:-80, 1, 3] == pytest.approx(expected, abs=1e-3)
    assert poses.to_pan_tilt_roll(smooth[:, :3, :3])[80:-80, 0] % 360 - 180 == pytest.approx(expected, abs=1e-3)


def test_a_lock_off_holds_the_mean_pose_under_an_earlier_move():
    shot = with_move(with_move(TRUCK, moves.Dolly(easing="linear")), moves.Stabilise(mode="lock off"))
    assert shot.camera_to_world[:, :3, 3] == pytest.approx(np.outer(TRUCK.times, (0, 0, 1)) + np.array([0.5, 0, 0]))
    assert warnings_of(shot) == []


@pytest.mark.parametrize(
    ("retimes", "tenths"),
    [
        ([{"speed": 0.5, "offset": 0.2}], np.linspace(2, 7, 11)),
        ([{"speed": -1}], range(10, -1, -1)),
        ([{"speed": 0, "start": 0.3, "end": 0.7}], [0, 1, 2, 3, 3, 3, 3, 3, 4, 5, 6]),
        ([{"speed": 0, "start": 0.6, "end": 0.8}, {"speed": 0, "end": 0.2}], [0, 0, 0, 1, 2, 3, 4, 4, 4, 5, 6]),
    ],
)
def test_retiming_takes_the_source_camera_along_unless_it_goes_on(retimes, tenths):
    expected = np.array(tenths) / 10
    for camera, travelled in (("keeps to the video", expected), ("goes on", TRUCK.times)):
        shot = Plan(moves=[moves.Retime(**retime, camera=camera) for retime in retimes]).bake_on(TRUCK)
        assert shot.source_time == pytest.approx(expected)
        assert shot.camera_to_world[:, 0, 3] == pytest.approx(travelled)
        assert warnings_of(shot) == []


def test_a_plan_on_a_source_offsets_its_camera_after_the_freeze(tmp_path):
    source = TRUCK.transformed(poses.pose(poses.from_pan_tilt_roll((90, 0, 0)), (0, 0, 0)))
    keys = [Key(), Key(time=1, position=(0, 0, 2))]
    shot = Plan(camera=keys, subjects=[subject()], moves=[moves.Retime(speed=0)]).bake_on(source)
    assert (shot.size, shot.frames, len(shot.objects)) == (source.size, 11, 1)
    assert shot.camera_to_world[:, :3, 3] == pytest.approx(np.outer(source.times, (2, 0, 0)))
    save_shot(shot, tmp_path / "frozen.json")
    assert load_shot(tmp_path / "frozen.json").source_time == pytest.approx(0)


@pytest.mark.parametrize(
    ("source", "move", "warning"),
    [
        (TRUCK, moves.Retime(speed=2), "runs out in frame 6"),
        (TRUCK, moves.Retime(speed=-1, offset=0.5), "begins 100% into the video and not 50%"),
    ],
)
def test_what_a_source_move_cannot_do_is_named(source, move, warning):
    assert [warning in note for note in warnings_of(with_move(source, move))] == [True]


def test_a_plan_can_keep_its_own_format_and_only_start_where_the_source_does():
    source = TRUCK.transformed(poses.pose(np.eye(3), (3, 0, 0)))
    plan = Plan(width=208, height=120, frames=21, fps=24, focal_length=50)
    riding = plan.bake_on(source, own_format=True)
    standing = plan.model_copy(update={"follows_source": False}).bake_on(source, own_format=True)
    assert {(shot.size, shot.frames, shot.fps) for shot in (riding, standing)} == {((208, 120), 21, 24)}
    assert (riding.camera_to_world[-1, 0, 3], riding.focal_length[0]) == pytest.approx((4, 35))
    assert (standing.camera_to_world[-1, 0, 3], standing.focal_length[0]) == pytest.approx((3, 50))
