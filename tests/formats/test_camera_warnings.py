"""Whatever a file holds or a person asks for is honoured or refused. Only requests that conflict get a warning."""

import json
import tracemalloc

import camera_writers as write
import numpy as np
import pytest
from camera_writers import Gltf
from numpy.testing import assert_allclose
from scipy.spatial.transform import Rotation

from gtl_core import InputError, Shot, load_shot
from gtl_core.formats.cameras import camera_file, read_camera, read_file
from gtl_core.formats.cameras.export import write_camera
from gtl_core.geometry import poses
from gtl_core.notes import WarningNote
from gtl_core.shot import optics
from gtl_core.shot.file import shot_json
from gtl_training.cli import main

PAN_RIGHT_30 = (0, -np.sin(np.pi / 12), 0, np.cos(np.pi / 12))


@pytest.fixture
def warned(tmp_path):
    """As `read`, but with the warnings alone."""

    def read(content, name="camera.dat", **options):
        (tmp_path / name).write_text(content)
        shot, notes = read_file(camera_file(tmp_path / name, **options))
        return shot, " ".join(note.text for note in notes if isinstance(note, WarningNote))

    return read


def xs(shot):
    return shot.camera_to_world[:, 0, 3]


def colmap_truck(frames):
    return "".join(f"{n} 1 0 0 0 {-n / 10} 0 0 1 frame_{n * 5 + 1:04}.jpg\n\n" for n in frames)


def nerfstudio_truck(frames):
    matrices = {n: [[1, 0, 0, n / 10], [0, 0, -1, 0], [0, 1, 0, 0]] for n in frames}
    return json.dumps({"frames": [{"file_path": f"{n}.png", "transform_matrix": m} for n, m in matrices.items()]})


@pytest.mark.parametrize("truck", [colmap_truck, nerfstudio_truck])
def test_unsolved_frames_keep_their_time(read, truck):
    shot, notes = read(truck([0, 1, 2, 7, 8]))
    assert_allclose(xs(shot), np.arange(9) / 10, atol=1e-9)
    assert "no pose for 4 of its frames" in notes
    assert_allclose(xs(read(truck([0, 1, 2, 7, 8]), frames=5)[0]), (0, 0.1, 0.2, 0.7, 0.8))


def test_photographs_with_scattered_numbers_stay_evenly_spaced(read):
    assert_allclose(xs(read(colmap_truck([0, 1, 2, 900]), frames=7)[0])[:5], (0, 0.05, 0.1, 0.15, 0.2))


@pytest.mark.parametrize("fov", ["", " 30"])
def test_a_chan_file_without_frame_numbers_is_a_truck(read, fov):
    shot, _ = read("".join(f"{x} 1.6 5 0 0 0{fov}\n" for x in (0, 0.25, 0.5, 1)), "houdini.chan")
    assert_allclose(xs(shot), (0, 0.25, 0.5, 1))
    assert_allclose(shot.camera_to_world[:, :3, :3], [np.eye(3)] * 4, atol=1e-9)
    assert shot.intrinsics[0, 1, 1] == pytest.approx(240 / np.tan(np.pi / 12) if fov else 832 * 35 / 36)


def test_whole_metres_that_could_be_frame_numbers_are_asked_about(warned):
    text = "0 1.6 5 0 0 0 30\n1 1.6 5 0 0 0 30\n"
    with pytest.raises(InputError, match="set format to houdini"):
        warned(text, "a.chan")
    assert_allclose(xs(warned(text, "a.chan", format="houdini")[0]), (0, 1))


@pytest.mark.parametrize(("start", "step"), [(1.7e18, 1e8), (0, 1e8), (1.7e15, 1e5), (1.7e12, 100), (1.7e9, 0.1)])
def test_time_stamps_in_any_unit_keep_their_pace(read, start, step):
    shot, _ = read("".join(f"{start + n * step:f} {n / 10} 0 0 0 0 0 1\n" for n in range(21)), speed=1)
    assert_allclose(xs(shot), np.arange(33) / 16, atol=1e-5)


def looking_round(up, dip):
    """Level cameras that pan a little and look `dip` degrees down, in a world with this up."""
    ours = poses.from_pan_tilt_roll(np.array([(pan, -dip, 0) for pan in (0, 10, 20)], float))
    world = Rotation.align_vectors([up, np.roll(up, 1)], [(0, -1, 0), (0, 0, 1)])[0].as_matrix()
    return ours, poses.pose(world @ ours, np.zeros(3))


@pytest.mark.parametrize("dip", [0, 50])
@pytest.mark.parametrize("up", [*np.eye(3), *-np.eye(3)], ids=str)
def test_a_format_with_no_up_takes_the_cameras_own(warned, up, dip):
    ours, matrices = looking_round(up, dip)
    shot, warnings = warned(json.dumps(matrices.tolist()))
    assert_allclose(shot.camera_to_world[:, 1, :3], ours[:, 1], atol=1e-9)  # each of its axes' share of down
    assert not warnings


def test_a_drone_that_looks_straight_down_keeps_its_formats_up(read):
    down_z, upright_in_y = (
        np.eye(4),
        np.diag([-1, 1, -1, 1]) @ poses.pose(Rotation.from_rotvec((0, 0.6, 0)).as_matrix(), np.zeros(3)),
    )
    forward = read(json.dumps({"frames": [{"transform_matrix": down_z.tolist()}]}))[0].camera_to_world[0, :3, 2]
    assert_allclose(forward, (0, 1, 0))
    shot, notes = read(json.dumps({"frames": [{"transform_matrix": upright_in_y.tolist()}]}))
    assert_allclose(shot.camera_to_world[0, :3, 1], (0, 1, 0), atol=1e-9)
    assert "took the cameras' own, y" in notes


def takes():
    file = Gltf().animate(0, "translation", (0, 2), ((0, 0, 0), (1, 0, 0)))
    file.animate(0, "rotation", (0, 2), ((0, 0, 0, 1), PAN_RIGHT_30))
    for animation, name in zip(file.json["animations"], ("truck", "pan"), strict=True):
        animation["name"] = name
    return file.text()


@pytest.mark.parametrize(
    ("clip", "x", "sine"), [(None, 1, 0), ("Pan", 0, 0.5), ("truck, pan", 1, 0.5), ("all", 1, 0.5)]
)
def test_one_take_plays_and_is_chosen_by_name(read, clip, x, sine):
    shot, notes = read(takes(), clip=clip)
    assert_allclose(shot.camera_to_world[-1, 0, 2:], (sine, x), atol=1e-6)
    assert ("Played truck, and not pan" in notes) == (clip is None)


def test_a_missing_take_lists_those_that_exist(read):
    with pytest.raises(InputError, match=r"no clip 'crane'. Choose one of truck, pan"):
        read(takes(), clip="crane")


def test_a_prop_that_loops_for_long_does_not_set_the_length(read):
    file = Gltf().animate(0, "translation", (0, 2), ((0, 0, 0), (1, 0, 0)))
    fan = file.add("nodes", name="fan", mesh=file.mesh((-1, -1, -1), (1, 1, 1)))
    shot, _ = read(file.animate(fan, "translation", (0, 20), ((0, 0, 0), (5, 0, 0))).text(), frames=21)
    assert_allclose(xs(shot), np.linspace(0, 1, 21), atol=1e-6)
    assert shot.subject("fan").centres[-1, 0] == pytest.approx(0.5)


def test_an_empty_can_be_named_in_a_cameras_place(read):
    file = Gltf().animate(0, "translation", (0, 2), ((0, 0, 0), (1, 0, 0)))
    file.json["nodes"] = [{"name": "cam_path"}]
    with pytest.raises(InputError, match="set camera to an object that stands for one: cam_path"):
        read(file.text())
    assert_allclose(xs(read(file.text(), camera="cam_path", frames=3)[0]), (0, 0.5, 1))


def test_radians_in_place_of_degrees_are_named_with_the_lens_that_was_meant(warned):
    file = json.loads(write.camera_path())
    file.update(render_width=832, render_height=480)
    for frame in file["camera_path"]:
        frame["fov"] = write.FOV
    with pytest.raises(InputError, match=f"holds radians, set focal_length to {write.FOCAL * 36 / 832:.1f}"):
        warned(json.dumps(file))
    assert_allclose(warned(json.dumps(file), focal_length=26)[0].focal_length, 26)


@pytest.mark.parametrize("fps", [12, 48])
def test_another_frame_rate_keeps_the_moves_seconds(warned, fps):
    text = Gltf().animate(0, "translation", np.arange(25) / 24, np.outer(np.arange(25) / 24, (1, 0, 0))).text()
    shot, warnings = warned(text, fps=fps)
    assert_allclose(xs(shot), np.arange(fps + 1) / fps, atol=1e-6)
    assert shot.fps == fps and not warnings
    assert "covers 50% of the move" in warned(text, fps=fps, speed=1, frames=fps // 2 + 1)[1]


@pytest.mark.parametrize(
    ("asked", "size"), [({}, (480, 854)), ({"width": 720}, (720, 1280)), ({"shape": (4000, 3000)}, (640, 480))]
)
def test_a_size_that_is_not_asked_for_has_the_pictures_shape(warned, asked, size):
    file = json.loads(write.camera_path()) | {"render_width": 1080, "render_height": 1920}
    shot, warnings = warned(json.dumps(file), **asked)
    assert shot.size == size and not warnings
    if "shape" not in asked:
        assert_allclose(2 * np.arctan(size[1] / 2 / shot.intrinsics[:, 1, 1]), write.FOV, rtol=1e-6)


def test_instant_ngps_aperture_blurs_as_its_renderer_does(read):
    key = {"R": (0, 0, 0, 1), "T": (0, 0, 0), "fov": 90, "scale": 1.5, "slice": 0.5, "aperture_size": 0.05}
    shot, _ = read(json.dumps({"path": [key]}))
    # A ray from the opening's rim through the point in focus, 2 m away, is 0.05 m off the axis again at 4 m.
    assert shot.bokeh_strength[0] * (1 / shot.focus_distance[0] - 1 / 4) == pytest.approx(240 * 0.05 / 4)


def test_a_lens_in_shares_of_the_picture_is_read_and_one_for_other_poses_refused(tmp_path):
    poses_ = np.tile(np.eye(4), (3, 1, 1))
    np.savez(tmp_path / "a.npz", poses=poses_, intrinsics=[[0.5, 0, 0.5], [0, 1, 0.5], [0, 0, 1]])
    assert_allclose(
        read_camera(tmp_path / "a.npz", width=200, height=100)[0].intrinsics[0, :2], [(100, 0, 100), (0, 100, 50)]
    )
    np.savez(tmp_path / "a.npz", poses=poses_, intrinsics=[[[90, 0, 50], [0, 90, 50], [0, 0, 1]]] * 2)
    with pytest.raises(InputError, match="one for each of the 3 poses"):
        read_camera(tmp_path / "a.npz")


@pytest.mark.parametrize(
    "option", [{"camera": "2"}, {"clip": "a"}, {"rotation_order": "XYZ"}, {"up": "z"}, {"convention": "opengl-c2w"}]
)
def test_an_option_that_the_format_has_no_use_for_is_named(warned, option):
    assert f"option {next(iter(option))} was not used" in warned(write.bedlam(), **option)[1]


def test_what_an_export_leaves_out_is_a_warning(tmp_path):
    notes = write_camera(optics.with_focus(Shot.still(), 3, 2), tmp_path / "a.glb", rotation_order="XYZ")
    assert [note.text for note in notes if isinstance(note, WarningNote)] == ["This format does not hold the focus."]


def test_a_shot_file_takes_the_sensor_that_was_asked_for(read):
    shot, _ = read(shot_json(optics.with_focus(Shot.still(frames=2), 3, 2.8)), sensor_width=25, focal_length=50)
    assert_allclose(shot.intrinsics[:, 0, 0], 2 * 832)
    assert_allclose(optics.f_stops(shot), 2.8)


@pytest.mark.parametrize("frames", [None, 9])
def test_a_zoom_that_is_cut_keeps_its_f_stop(read, frames):
    zoom = optics.zoomed(optics.with_focus(Shot.still(frames=9, focal_length=24), 3, 2.8), np.geomspace(1, 4, 9))
    shot, _ = read(shot_json(zoom), first_frame=4, frames=frames)
    assert_allclose(shot.focal_length[[0, -1]], (48, 96))
    assert_allclose(optics.f_stops(shot)[:: 2 if frames else 1], 2.8)


@pytest.mark.parametrize(("given", "out"), [("images.txt", "./images.txt"), (".", "images.txt"), (".", "cameras.txt")])
def test_the_command_never_writes_over_what_it_read(tmp_path, capsys, given, out):
    files = {"images.txt": write.colmap_text(), "cameras.txt": write.COLMAP_CAMERAS}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert main(["camera", str(tmp_path / given), "--out", f"{tmp_path}/{out}"]) == 1
    assert "would replace the input" in capsys.readouterr().err
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files


@pytest.mark.parametrize("load", [read_camera, load_shot])
def test_ten_million_keys_are_refused_by_their_count(tmp_path, load):
    keys = "{}," * 10**7
    (tmp_path / "a.json").write_text(f'{{"format": "gtl-shot", "version": 1, "plan": {{"camera": [{keys}{{}}]}}}}')
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="millions"):
            load(tmp_path / "a.json")
        assert tracemalloc.get_traced_memory()[1] < 200 * 2**20
    finally:
        tracemalloc.stop()
