"""What must hold for any pose and any lens."""

from dataclasses import replace

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from shots import busy_shot, on_screen

from gtl_core import Shot, moves
from gtl_core.geometry import boxes, lens, poses


def triples(least, greatest):
    return st.tuples(*[st.floats(least, greatest)] * 3).map(np.array)


any_pose = st.builds(poses.pose, triples(-360, 360).map(poses.from_pan_tilt_roll), triples(-1000, 1000))
any_lens = st.builds(lens.pinhole, *[st.floats(50, 5000)] * 2, *[st.floats(0, 2000)] * 2)
ahead = triples(-5, 5).map(lambda point: point + np.array([0, 0, 6]))
SHOT = busy_shot(frames=3)


@given(any_pose, any_pose, triples(-10, 10))
def test_poses_compose_and_undo(one, other, point):
    moved = poses.transform(one @ other, point)
    assert moved == pytest.approx(poses.transform(one, poses.transform(other, point)), abs=1e-6)
    assert poses.transform(poses.invert(one @ other), moved) == pytest.approx(point, abs=1e-6)


@given(any_lens, ahead)
def test_projection_is_opencvs_and_unprojection_undoes_it(intrinsics, point):
    pixel = lens.project(intrinsics, point)
    assert pixel == pytest.approx(cv2.projectPoints(point, np.zeros(3), np.zeros(3), intrinsics, None)[0].ravel())
    assert lens.unproject(intrinsics, pixel, point[2]) == pytest.approx(point, abs=1e-9)


@given(any_pose, any_pose, st.floats(0, 1))
def test_interpolation_is_rigid_and_turns_at_a_steady_rate(one, other, time):
    def angle(pose):
        return np.arccos(np.clip((np.trace(one[:3, :3].T @ pose[:3, :3]) - 1) / 2, -1, 1))

    between = poses.interpolate_poses(np.stack([one, other]), np.array([0, 1]), np.array([time]))
    poses.check_rigid(between, "it")
    assert angle(between[0]) == pytest.approx(time * angle(other), abs=1e-6)


@given(any_pose, triples(0.01, 20))
def test_a_box_has_four_edges_of_each_length_about_its_centre(pose, size):
    corners = boxes.corners(pose, size)
    lengths = np.linalg.norm(np.diff(corners[boxes.EDGES], axis=1), axis=-1)
    assert np.sort(lengths.ravel()) == pytest.approx(np.sort(size).repeat(4))
    assert corners.mean(axis=0) == pytest.approx(pose[:3, 3], abs=1e-9)


@given(any_pose)
def test_subjects_are_seen_alike_in_any_world(world):
    moved = SHOT.transformed(world)
    for shot in (moved, moved.from_first_camera()):
        assert on_screen(shot, shot.objects[0].centres) == pytest.approx(on_screen(SHOT, SHOT.objects[0].centres))


@given(any_pose, st.sampled_from([moves.Dolly, moves.Truck, moves.Pedestal]), st.floats(-50, 50))
def test_travel_from_any_camera_is_as_long_as_asked_and_can_be_undone(camera, move, metres):
    still = replace(Shot.still(frames=3), camera_to_world=[camera] * 3)
    there = move(metres=metres).apply(still)
    assert np.linalg.norm(there.camera_to_world[-1] - camera) == pytest.approx(abs(metres), abs=1e-6)
    assert move(metres=-metres).apply(there).camera_to_world == pytest.approx(still.camera_to_world, abs=1e-6)


@given(any_pose, st.floats(-720, 720), st.floats(0.5, 100))
def test_an_orbit_from_any_camera_keeps_its_pivot_centred(camera, degrees, distance):
    shot = moves.Orbit(degrees=degrees, distance=distance).apply(
        replace(Shot.still(frames=7), camera_to_world=[camera] * 7)
    )
    pivot = poses.transform(camera, np.array([0, 0, distance]))
    assert on_screen(shot, pivot) == pytest.approx(np.tile([416, 240], (7, 1)), abs=1e-3)
    assert np.linalg.norm(shot.camera_to_world[:, :3, 3] - pivot, axis=1) == pytest.approx(distance)
