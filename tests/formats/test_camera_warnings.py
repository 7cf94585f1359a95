"""Whatever a file holds or a person asks for is honoured, or a warning names it."""

import json
import tracemalloc

import camera_writers as write
import numpy as np
import pytest
from camera_writers import Gltf
from numpy.testing import assert_allclose

from gtl_core import InputError, Shot, load_shot, save_camera
from gtl_core.formats.cameras import read_camera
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
        shot, notes = read_camera(tmp_path / name, **options)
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
def test_unsolved_frames_keep_their_time(read, warned, truck):
    shot, notes = read(truck([0, 1, 2, 7, 8]), frames=9)
    assert_allclose(xs(shot), np.arange(9) / 10, atol=1e-9)
    assert "no pose for 4 of its frames" in notes
    assert "set frames to 9" in warned(truck([0, 1, 2, 7, 8]))[1]


def test_photographs_with_scattered_numbers_stay_evenly_spaced(read):
    assert_allclose(xs(read(colmap_truck([0, 1, 2, 900]), frames=7)[0])[:5], (0, 0.05, 0.1, 0.15, 0.2))


@pytest.mark.parametrize("fov", ["", " 30"])
def test_a_chan_file_without_frame_numbers_is_a_truck(read, fov):
    shot, _ = read("".join(f"{x} 1.6 5 0 0 0{fov}\n" for x in (0, 0.25, 0.5, 1)), "houdini.chan")
    assert_allclose(xs(shot), (0, 0.25, 0.5, 1))
    assert_allclose(shot.camera_to_world[:, :3, :3], [np.eye(3)] * 4, atol=1e-9)
    assert shot.intrinsics[0, 1, 1] == pytest.approx(240 / np.tan(np.pi / 12) if fov else 832 * 35 / 36)


def test_whole_metres_that_could_be_frame_numbers_get_a_warning_and_a_way_out(warned):
    text = "0 1.6 5 0 0 0 30\n1 1.6 5 0 0 0 30\n"
    assert "set format to houdini" in warned(text, "a.chan")[1]
    assert_allclose(xs(warned(text, "a.chan", format="houdini")[0]), (0, 1))


@pytest.mark.parametrize(("start", "step"), [(1.7e18, 1e8), (0, 1e8), (1.7e15, 1e5), (1.7e12, 100), (1.7e9, 0.1)])
def test_time_stamps_in_any_unit_keep_their_pace(read, start, step):
    shot, _ = read("".join(f"{start + n * step:f} {n / 10} 0 0 0 0 0 1\n" for n in range(21)), speed=1)
    assert_allclose(xs(shot), np.arange(33) / 16, atol=1e-5)


def test_an_up_axis_that_the_cameras_contradict_is_named(warned):
    y_up = json.dumps({"frames": [{"transform_matrix": np.eye(4).tolist()}]})
    assert "set up to y" in warned(y_up)[1]
    shot, warnings = warned(y_up, up="y")
    assert_allclose(shot.camera_to_world[0], np.eye(4))
    assert warnings == warned(write.transforms())[1] == ""


def takes():
    file = Gltf().animate(0, "translation", (0, 2), ((0, 0, 0), (1, 0, 0)))
    file.animate(0, "rotation", (0, 2), ((0, 0, 0, 1), PAN_RIGHT_30))
    for animation, name in zip(file.json["animations"], ("truck", "pan"), strict=True):
        animation["name"] = name
    return file.text()


@pytest.mark.parametrize(
    ("clip", "x", "sine"), [(None, 1, 0), ("Pan", 0, 0.5), ("truck, pan", 1, 0.5), ("all", 1, 0.5)]
)
def test_one_take_plays_and_is_chosen_by_name(warned, clip, x, sine):
    shot, warnings = warned(takes(), clip=clip)
    assert_allclose(shot.camera_to_world[-1, 0, 2:], (sine, x), atol=1e-6)
    assert ("Played truck, and not pan" in warnings) == (clip is None)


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
    assert f"holds radians, set focal_length to {write.FOCAL * 36 / 832:.1f}" in warned(json.dumps(file))[1]


@pytest.mark.parametrize("frames", [write.FRAMES, 81])
def test_another_frame_rate_is_a_warning_unless_the_pace_is_kept(warned, frames):
    text = write.moving_gltf().text()
    warnings = warned(text, fps=16, frames=frames)[1]
    assert "24 fps" in warnings
    assert "16 fps" in warnings
    assert warned(text, fps=16, frames=frames, speed=1)[1] == ""


@pytest.mark.parametrize(
    "option", [{"camera": "2"}, {"clip": "a"}, {"rotation_order": "XYZ"}, {"up": "z"}, {"convention": "opengl-c2w"}]
)
def test_an_option_that_the_format_has_no_use_for_is_named(warned, option):
    assert f"option {next(iter(option))} was not used" in warned(write.bedlam(), **option)[1]


def test_what_an_export_leaves_out_is_a_warning(tmp_path):
    notes = save_camera(optics.with_focus(Shot.still(), 3, 2), tmp_path / "a.glb", rotation_order="XYZ")
    assert [note.text for note in notes if isinstance(note, WarningNote)] == [
        "This format does not hold the focus.",
        "The rotation order XYZ was not used: only a .chan file has one.",
    ]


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
