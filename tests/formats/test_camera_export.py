import tempfile
from dataclasses import replace
from pathlib import Path

import camera_writers as write
import numpy as np
import pytest
import trimesh
from camera_writers import PATH
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.transform import Rotation

from gtl_core import BoxTrack, InputError, Shot, load_camera, save_camera
from gtl_core.formats.cameras.options import ROTATION_ORDERS
from gtl_core.geometry import boxes, lens, poses

SHOT = Shot(832, 480, 24, PATH, lens.pinhole(write.FOCAL, write.FOCAL, 416, 240))


@pytest.mark.parametrize("suffix", [".glb", ".chan", ".txt", ".JSON"])
@given(
    seed=st.integers(0, 2**32),
    frames=st.integers(1, 9),
    size=st.tuples(st.integers(16, 2000), st.integers(16, 2000)),
    fps=st.sampled_from([2, 16, 23.976, 120]),
    order=st.sampled_from(ROTATION_ORDERS),
)
def test_any_camera_and_zoom_come_back(suffix, seed, frames, size, fps, order):
    chance = np.random.default_rng(seed)
    cameras = poses.pose(
        Rotation.from_quat(chance.normal(size=(frames, 4))).as_matrix(), chance.normal(0, 9, (frames, 3))
    )
    shot = Shot(
        *size, fps, cameras, lens.from_focal_length(chance.uniform(24, 24.5, frames).cumsum() ** 0.5 * 4, *size)
    )
    with tempfile.TemporaryDirectory() as folder:
        save_camera(shot, path := Path(folder) / f"move{suffix}", rotation_order=order)
        back = load_camera(path, width=size[0], height=size[1], rotation_order=order)
    assert_allclose(back.camera_to_world, cameras, atol=5e-5)
    assert_allclose(back.intrinsics, shot.intrinsics, rtol=1e-4)
    if suffix != ".chan" and frames > 1:
        assert back.fps == pytest.approx(fps, rel=1e-3)


@pytest.mark.parametrize(("name", "expected"), [("a.chan", write.chan), ("a.txt", write.realestate)])
def test_tables_hold_the_numbers_that_their_formats_define(tmp_path, name, expected):
    save_camera(replace(SHOT, fps=25), tmp_path / name)
    header = int(name == "a.txt")
    theirs = np.loadtxt(expected().splitlines(), skiprows=header)
    assert_allclose(np.loadtxt(tmp_path / name, skiprows=header), theirs, atol=1e-7)


def test_boxes_come_back_with_their_names_and_absences(tmp_path):
    walker = BoxTrack(PATH[::-1], (0.5, 1.7, 0.3), "Zoë <b>", [False] * 3 + [True] * 7 + [False] * 2)
    parked = BoxTrack(PATH[[3] * 12], (2, 1.5, 4), "parked")
    save_camera(replace(SHOT, objects=(walker, parked)), tmp_path / "a.glb")
    back = load_camera(tmp_path / "a.glb")
    for box in (walker, parked):
        assert_allclose(back.subject(box.name).object_to_world, box.object_to_world, atol=1e-5)
        assert_allclose(back.subject(box.name).size, box.size, atol=1e-6)
        assert_array_equal(back.subject(box.name).present, box.present)


def test_trimesh_finds_a_solid_box_where_we_put_it(tmp_path):
    box = BoxTrack(PATH[::-1], (0.5, 2, 3), "box")
    save_camera(replace(SHOT, objects=(box,)), tmp_path / "a.glb")
    scene = trimesh.load(tmp_path / "a.glb")
    matrix, name = scene.graph["box"]
    mesh = scene.geometry[name].copy().apply_transform(matrix)
    assert mesh.is_volume
    assert mesh.volume == pytest.approx(3)
    corners = boxes.corners(box.object_to_world[0], box.size) @ write.Y_UP
    assert_allclose(np.sort(mesh.vertices, axis=0), np.sort(corners, axis=0), atol=1e-5)


def test_chan_angles_run_on_past_half_a_turn_and_a_name_can_carry_the_order(tmp_path):
    pans = np.outer(np.linspace(0, 440, 12), (1, 0, 0))
    shot = replace(SHOT, camera_to_world=poses.pose(poses.from_pan_tilt_roll(pans), (0, 0, 0)))
    save_camera(shot, tmp_path / "a.chan")
    assert_allclose(np.loadtxt(tmp_path / "a.chan")[:, 5], -pans[:, 0], atol=1e-6)
    save_camera(SHOT, tmp_path / "a.xyz.chan")
    assert_allclose(load_camera(tmp_path / "a.xyz.chan", rotation_order="XYZ").camera_to_world, PATH, atol=1e-6)


def test_what_a_format_cannot_hold_is_reported(tmp_path):
    shot = replace(SHOT, intrinsics=lens.pinhole(600, 600, 400, 240), objects=(BoxTrack(PATH, (1, 1, 1)),))
    assert save_camera(shot, tmp_path / "a.chan")[1:] == [
        "This format does not hold the boxes.",
        "This format does not hold a lens centre 16.0 px off the picture's.",
    ]


@pytest.mark.parametrize(
    ("name", "order", "cause"),
    [("a.fbx", None, "Choose one of: glb"), ("a.chan", "XX", "no rotation order"), ("a.xyz.chan", "ZXY", "says XYZ")],
)
def test_a_bad_request_writes_nothing(tmp_path, name, order, cause):
    with pytest.raises(InputError, match=cause):
        save_camera(SHOT, tmp_path / name, rotation_order=order)
    assert not list(tmp_path.iterdir())
