"""Files that other programs wrote."""

import json

import numpy as np
import pytest
from numpy.testing import assert_allclose

from gtl_core import load_camera
from gtl_core.geometry import poses


@pytest.fixture
def cameras(shared_samples):
    return shared_samples / "cameras"


@pytest.mark.parametrize(
    ("name", "order"),
    [("crane.glb", None), ("crane.xyz.chan", "XYZ"), ("crane.zxy.chan", "zxy"), ("crane.xyz.chan", None)],
)
def test_blender_exports_match_their_truth(cameras, name, order):
    truth = json.loads((cameras / "blender" / "crane.truth.json").read_text())
    shot = load_camera(cameras / "blender" / name, frames=33, rotation_order=order)
    assert_allclose(poses.relative_to_first(shot.camera_to_world), truth["camera_to_world"], atol=1e-5)
    assert_allclose(shot.intrinsics[:, (0, 1), (0, 1)], truth["focal_px"], atol=1e-3)
    assert shot.camera_to_world[0, 1, 3] == pytest.approx(-1.97739)  # above the floor
    assert shot.fps == truth["fps"]


def test_blenders_actor_is_a_box(cameras):
    truth = json.loads((cameras / "blender" / "crane.truth.json").read_text())
    actor = load_camera(cameras / "blender" / "crane.glb").from_first_camera().subject("Actor")
    assert_allclose(actor.centres, truth["actor_centre"], atol=1e-5)
    assert_allclose(actor.size, (0.5, 1.7, 0.3), atol=1e-6)


@pytest.mark.parametrize(
    ("camera", "pan_tilt_roll", "position"),
    [("cam01", (19.9, 0, 0), 0), (3, (0, 9.9, 0), 0), ("CAM05", 0, (0, 0, 1.99)), ("7", None, (0, -0.99, 0))],
)
def test_multicam_moves_go_the_way_they_are_named(cameras, camera, pan_tilt_roll, position):
    shot = load_camera(cameras / "multicam" / "camera_extrinsics.json", camera=camera).from_first_camera()
    assert_allclose(shot.camera_to_world[80, :3, 3], position, atol=0.01)
    if pan_tilt_roll is not None:
        assert_allclose(poses.to_pan_tilt_roll(shot.camera_to_world[:, :3, :3])[80], pan_tilt_roll, atol=0.06)


@pytest.mark.parametrize(
    ("name", "count", "focal"),
    [
        ("re10k/0bf152ef84195293.txt", 16, 0.844111024 * 480),
        ("re10k/fun_Zoom_In.txt", 81, 0.946026558 * 480),
        ("tum/freiburg1_xyz-groundtruth.txt", 3000, 35 / 36 * 832),
        ("colmap", 11, 2971.71 * 832 / 2832),
        ("colmap/cameras.txt", 11, 2971.71 * 832 / 2832),
        ("nerfstudio/lego_transforms_train.json", 1, 416 / np.tan(0.6911112 / 2)),
    ],
)
def test_the_other_samples_load_with_square_pixels(cameras, name, count, focal):
    assert load_camera(cameras / name).frames == count
    shot = load_camera(cameras / name, frames=81)
    assert shot.frames == 81
    assert_allclose(shot.intrinsics[40], [[focal, 0, 416], [0, focal, 240], [0, 0, 1]], atol=1e-3)


def test_the_lego_camera_looks_down_at_the_origin(cameras):
    pose = load_camera(cameras / "nerfstudio" / "lego_transforms_train.json").camera_to_world[0]
    assert_allclose(pose[:3, 2], -pose[:3, 3] / np.linalg.norm(pose[:3, 3]), atol=1e-5)
    assert pose[1, 3] == pytest.approx(-1.20808, abs=1e-5)
