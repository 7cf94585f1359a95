import json

import camera_writers as write
import numpy as np
import pytest
from camera_writers import FOCAL, PATH
from numpy.testing import assert_allclose

from gtl_core import InputError, load_camera

LENS = [[FOCAL, 0, 416], [0, FOCAL, 240], [0, 0, 1]]


@pytest.mark.parametrize("name", write.TEXTS)
def test_each_format_is_told_by_its_content_and_gives_the_same_camera(read, tmp_path, name):
    (tmp_path / "cameras.txt").write_text(write.COLMAP_CAMERAS)
    shot, notes = read(write.TEXTS[name]())
    assert_allclose(shot.camera_to_world, PATH, atol=1e-6)
    if name in ("tum", "multicam"):
        assert "no lens; assumed 35 mm" in notes
    else:
        assert_allclose(shot.intrinsics[-1], LENS, atol=1e-4)


@pytest.mark.parametrize(
    ("name", "fps"), [("realestate", 25), ("tum", 25), ("gltf", 24), ("multicam", 15), ("chan", 16)]
)
def test_the_frame_rate_is_the_files(read, name, fps):
    assert read(write.TEXTS[name]())[0].fps == fps


@pytest.mark.parametrize(("size", "focal"), [((480, 480), FOCAL), ((240, 480), FOCAL), ((1664, 480), 2 * FOCAL)])
def test_another_shape_is_cropped_and_never_stretched(read, size, focal):
    shot, notes = read(write.realestate(), width=size[0], height=size[1])
    assert_allclose(shot.intrinsics[0], [[focal, 0, size[0] / 2], [0, focal, size[1] / 2], [0, 0, 1]], atol=1e-4)
    assert "cropped" in notes


def test_realestate_in_pixels_is_refused(read):
    with pytest.raises(InputError, match=r"line 2: .* fractions of the picture"):
        read(write.realestate().replace(" 0.5000000000 0.5000000000", " 416 240"))


@pytest.mark.parametrize(("order", "forward"), [("ZXY", (0, -1, 0)), ("YXZ", (-1, 0, 0))])
def test_chan_turns_about_fixed_axes_in_the_order_given(read, order, forward):
    shot, _ = read("1 0 0 0 90 90 0 40\n", rotation_order=order)
    assert_allclose(shot.camera_to_world[0, :3, 2], forward, atol=1e-9)


def test_chan_asks_for_its_order_only_where_that_changes_the_move(read):
    with pytest.raises(InputError, match=r"differ by up to 120\.00° here\. Set rotation_order to XYZ"):
        read("1 0 0 0 90 0 90\n2 0 0 0 0 0 0\n", "a.chan")
    shot, notes = read("1 0 0 0 0 0 0\n2 0 0 0 30 -90 0\n", "a.chan")  # a pan to the right, and a tilt up
    assert_allclose(shot.camera_to_world[1, :3, 2], (0.75**0.5, -0.5, 0), atol=1e-9)
    assert "give the same move" in notes


def test_chan_frames_may_be_sparse_and_unsorted_but_not_repeated(read):
    shot, _ = read("5 4 0 0 0 0 0 40\n1 0 0 0 0 0 0 40\n2 1 0 0 0 0 0 40\n", speed=1)
    assert_allclose(shot.camera_to_world[:, 0, 3], range(5))
    with pytest.raises(InputError, match="line 13: this frame number came before"):
        read(write.chan() + write.chan().splitlines()[3])


@pytest.mark.parametrize("header", ["qw,qx,qy,qz,time,tx,ty,tz", "#t [ns],p_x,p_y,p_z,q_RS_w,q_RS_x,q_RS_y,q_RS_z"])
def test_tum_columns_follow_their_header(read, header):
    columns = (7, 4, 5, 6, 0, 1, 2, 3) if header.startswith("qw") else (0, 1, 2, 3, 7, 4, 5, 6)
    rows = [",".join(row.split()[at] for at in columns) for row in write.tum().splitlines()[1:]]
    assert_allclose(read("\n".join([header, *rows]))[0].camera_to_world, PATH, atol=1e-6)


def test_multicam_takes_its_lens_from_the_data_sets_folder(read):
    shot, notes = read(write.multicam(), "f24_aperture5/scene1/cameras/camera_extrinsics.json", camera="cam02")
    assert_allclose(shot.intrinsics[0, (0, 1), (0, 1)], 24 / 23.76 * 832)
    assert_allclose(shot.camera_to_world[-1], PATH[0], atol=1e-6)
    assert "f24_aperture5" in notes
    with pytest.raises(InputError, match=r"no camera 'cam03'. Choose one of cam01, cam02"):
        read(write.multicam(), camera="cam03")


@pytest.mark.parametrize("given", [".", "sparse/0", "sparse/0/images.bin", "sparse/0/cameras.bin"])
def test_a_binary_colmap_model_is_found_from_any_of_its_paths(tmp_path, given):
    (model := tmp_path / "sparse" / "0").mkdir(parents=True)
    for name, content in write.colmap_binary().items():
        (model / name).write_bytes(content)
    shot = load_camera(tmp_path / given)
    assert_allclose(shot.camera_to_world, PATH, atol=1e-9)
    assert_allclose(shot.intrinsics[0], LENS)


def test_colmap_images_with_their_own_cameras(read, tmp_path):
    (tmp_path / "cameras.txt").write_text(write.COLMAP_CAMERAS + "2 SIMPLE_PINHOLE 416 240 450 208 120\n")
    text = write.colmap_text().replace(" 1 3.jpg", " 2 3.jpg")
    assert_allclose(read(text)[0].intrinsics[2:5, 0, 0], (FOCAL, 900, FOCAL))
    assert_allclose(read(text, camera=2)[0].camera_to_world, PATH[3:4], atol=1e-6)
    with pytest.raises(InputError, match=r"uses camera 5, which cameras.txt lacks"):
        read(text.replace(" 2 3.jpg", " 5 3.jpg"))


def test_colmap_without_its_cameras_says_so(read):
    assert "no cameras.txt" in read(write.colmap_text())[1]


def one_frame(rotation, **lens):
    matrix = np.column_stack([rotation, (0, 0, 2)]).tolist()
    return json.dumps({**lens, "frames": [{"file_path": "a.png", "transform_matrix": matrix}]})


@pytest.mark.parametrize(("scale", "note"), [(1, "nearest rotation"), (3, "scaled by")])
def test_a_typed_matrix_is_mended_and_reported(read, scale, note):
    shot, notes = read(one_frame(scale * np.array([[0.7, -0.7, 0], [0.7, 0.7, 0], [0, 0, 1]])))
    assert_allclose(shot.camera_to_world[0, :3, 0], (0.5**0.5, 0, 0.5**0.5), atol=1e-9)
    assert note in notes


@pytest.mark.parametrize(
    ("rotation", "cause"),
    [(np.diag([1, 1, -1]), "mirror"), (np.ones((3, 3)), "shears"), (np.zeros((3, 3)), "shears")],
)
def test_a_matrix_that_is_no_rotation_is_refused_by_name(read, rotation, cause):
    with pytest.raises(InputError, match=f"frame a.png: .*{cause}"):
        read(one_frame(rotation))


@pytest.mark.parametrize(
    ("lens", "expected"),
    [
        ({"camera_angle_x": np.pi / 2}, (416, 416, 416, 240)),
        ({"camera_angle_x": np.pi / 2, "camera_angle_y": 2 * np.arctan(0.25)}, (960, 960, 416, 240)),
        ({"fl_x": 100, "fl_y": 110, "cx": 200, "cy": 130, "w": 416, "h": 240}, (200, 220, 400, 260)),
    ],
)
def test_nerfstudio_lenses(read, lens, expected):
    assert_allclose(read(one_frame(np.eye(3), **lens))[0].intrinsics[0, (0, 1, 0, 1), (0, 1, 2, 2)], expected)
