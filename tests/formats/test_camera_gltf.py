import socket

import camera_writers as write
import numpy as np
import pytest
from camera_writers import Gltf
from numpy.testing import assert_allclose

from gtl_core import InputError

HALF = 0.5**0.5
STILL, QUARTER_LEFT = (0, 0, 0, 1), (0, HALF, 0, HALF)


def along_x(*values):
    return [(value, 0, 0) for value in values]


def xs(shot):
    return shot.camera_to_world[:, 0, 3]


def test_step_holds_until_the_next_key(read):
    file = Gltf().animate(0, "translation", (0.1, 0.7, 1.3), along_x(1, 2, 3), "STEP")
    assert_allclose(xs(read(file.text(), frames=7)[0]), (1, 1, 1, 2, 2, 2, 3))


def test_cubic_keys_are_evaluated_and_not_joined_by_lines(read):
    # x = t³ from 0 to 2 s, then a corner into a line of slope -1.
    file = Gltf().animate(0, "translation", (0, 2, 3), along_x(99, 0, 0, 12, 8, -1, -1, 7, 99), "CUBICSPLINE")
    for frames, count in ((None, 49), (7, 7)):
        t = np.linspace(0, 3, count)
        assert_allclose(xs(read(file.text(), frames=frames)[0]), np.where(t < 2, t**3, 10 - t), atol=1e-6)


def test_a_parent_swings_its_camera_on_an_arc_and_its_scale_leaves_the_lens_alone(read):
    file = Gltf(translation=(0, 0, 1))
    crane = file.add("nodes", children=[0], scale=(2, 2, 2))
    file.add("nodes", children=[crane], matrix=[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 3, 0, 1])
    shot, _ = read(file.animate(crane, "rotation", (0, 1), (STILL, np.negative(QUARTER_LEFT))).text(), frames=4)
    angle = np.radians([0, 30, 60, 90])
    outward = np.stack([np.sin(angle), 0 * angle, -np.cos(angle)], axis=1)
    assert_allclose(shot.camera_to_world[:, :3, 3], 2 * outward + (0, -3, 0), atol=1e-6)
    assert_allclose(shot.camera_to_world[:, :3, 2], -outward, atol=1e-6)


def test_dropped_keys_still_count_as_frames(read):
    shot, _ = read(Gltf().animate(0, "translation", np.array([1, 2, 6]) / 30, along_x(0, 1, 5)).text())
    assert shot.fps == 30
    assert_allclose(xs(shot), range(6), atol=1e-5)


def test_a_zoom_comes_through_the_animation_pointer(read):
    shot, _ = read(Gltf().animate(None, "/cameras/0/perspective/yfov", (0, 1), (1.0, 0.5)).text(), frames=3)
    assert_allclose(shot.intrinsics[:, 0, 0], 240 / np.tan(np.array([1, 0.75, 0.5]) / 2))


def test_the_moving_camera_is_the_default_and_another_can_be_named(read):
    file = Gltf(translation=(7, 0, 0))
    file.animate(file.add("nodes", name="Dolly", camera=0), "translation", (0, 1), along_x(0, 1))
    file.add("nodes", name="Top", camera=file.add("cameras", type="orthographic"))
    shot, notes = read(file.text(), frames=2)
    assert_allclose(xs(shot), (0, 1))
    assert "Took the camera Dolly, of Camera, Dolly, Top" in notes
    assert_allclose(xs(read(file.text(), frames=2, camera="camera")[0]), (7, 7))
    with pytest.raises(InputError, match="orthographic"):
        read(file.text(), camera=3)


def test_quantized_strided_and_sparse_accessors(read):
    file = Gltf().animate(0, "translation", (0, 1), along_x(0, 1)).animate(0, "rotation", (0, 1), (STILL, STILL))
    view = file.view(np.array([0, 0, 0, 32767, 9, 9, 0, 23170, 0, 23170], "<i2").tobytes())
    file.json["bufferViews"][view]["byteStride"] = 12
    file.json["accessors"][3].update(bufferView=view, componentType=5122, normalized=True)
    file.json["accessors"][1]["sparse"] = {
        "count": 1,
        "indices": {"bufferView": file.view(bytes([1, 0, 0, 0])), "componentType": 5121},
        "values": {"bufferView": file.view(np.array([5, 0, 0], "<f4").tobytes())},
    }
    assert_allclose(read(file.text(), frames=2)[0].camera_to_world[1, :3, 2:].T, ((-1, 0, 0), (5, 0, 0)), atol=1e-6)


def test_a_car_and_its_wheel_are_one_box_and_the_floor_is_none(read):
    file = Gltf()
    cube = file.mesh((-1, 0, -1), (1, 2, 1))
    wheel = file.add("nodes", mesh=cube, translation=(0, 0, 4))
    car = file.add("nodes", name="Car", mesh=cube, children=[wheel], scale=(0.5, 0.5, 0.5))
    file.add("nodes", name="Floor", mesh=cube)
    file.animate(car, "translation", (0, 1), along_x(0, 3)).animate(wheel, "rotation", (0, 1), (STILL, QUARTER_LEFT))
    (box,) = read(file.text(), frames=2)[0].objects
    assert box.name == "Car"
    assert_allclose(box.size, (1, 1, 3))
    assert_allclose(box.centres, ((0, -0.5, -1), (3, -0.5, -1)))
    assert_allclose(box.object_to_world[0, :3, 1:3].T, ((0, 1, 0), (0, 0, -1)))  # upright, facing the file's +z
    assert not read(file.text(), boxes=False)[0].objects


def test_a_rigged_character_follows_its_hips(read):
    file = Gltf()
    hips = file.add("nodes", translation=(0, 1, 0))
    root = file.add("nodes", children=[hips])
    unbind = np.eye(4)
    unbind[3, 1] = -1  # column-major
    skin = file.add("skins", joints=[root, hips], inverseBindMatrices=file.accessor([np.eye(4), unbind]))
    file.add("nodes", name="Walker", mesh=file.mesh((-0.25, 0, -0.15), (0.25, 1.8, 0.15)), skin=skin)
    shot, _ = read(file.animate(hips, "translation", (0, 1), ((0, 1, 0), (2, 1, 0))).text(), frames=2)
    assert_allclose(shot.subject("Walker").centres, ((0, -0.9, 0), (2, -0.9, 0)), atol=1e-6)


def test_a_bin_beside_the_file_is_read_and_a_missing_or_short_one_is_named(read, tmp_path):
    file = write.moving_gltf()
    with pytest.raises(InputError, match=r"my move.bin, which is missing"):
        read(file.text("my%20move.bin"))
    (tmp_path / "my move.bin").write_bytes(file.data[:-1])
    with pytest.raises(InputError, match=r"move.bin is cut short"):
        read(file.text("my%20move.bin"))
    (tmp_path / "my move.bin").write_bytes(file.data)
    assert_allclose(read(file.text("my%20move.bin"))[0].camera_to_world, write.PATH, atol=1e-6)


@pytest.mark.parametrize(
    "uri", ["../out.bin", "..%2Fout.bin", "..\\out.bin", "{}/out.bin", "file://{}/out.bin", "C:out.bin", "a%00.bin"]
)
def test_a_buffer_outside_the_folder_is_not_opened(read, tmp_path, uri):
    file = write.moving_gltf()
    (tmp_path / "out.bin").write_bytes(file.data)
    with pytest.raises(InputError, match="outside its own folder"):
        read(file.text(uri.format(tmp_path)), "scene/camera.gltf")


def test_a_buffer_on_a_server_is_not_fetched(read):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        with pytest.raises(InputError, match="outside its own folder"):
            read(write.moving_gltf().text(f"http://127.0.0.1:{server.getsockname()[1]}/move.bin"))
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.parametrize(
    ("link", "text"),
    [("move.bin", write.moving_gltf().text("move.bin")), ("cameras.txt", write.colmap_text())],
    ids=["gltf", "colmap"],
)
def test_a_link_does_not_lead_out_of_the_folder(read, tmp_path, link, text):
    (tmp_path / "outside").write_bytes(write.moving_gltf().data)
    (tmp_path / "scene").mkdir()
    try:
        (tmp_path / "scene" / link).symlink_to(tmp_path / "outside")
    except OSError:
        pytest.skip("this account may not make links")
    with pytest.raises(InputError, match="outside its own folder"):
        read(text, "scene/camera.dat")


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda file: file.json["nodes"][0].pop("camera"), "has no camera"),
        (lambda file: file.json["nodes"][0].update(children=[0]), "its own ancestor"),
        (lambda file: file.json["accessors"][0].update(count=10**12), "1 to 100,000 frames"),
        (lambda file: file.json["accessors"][1].update(count=3), "12 times for 3 values"),
        (lambda file: file.json["accessors"].pop(), "refers to accessor 3"),
        (lambda file: file.animate(0, "scale", (0, 1e9), ((1, 1, 1), (2, 2, 2))), "lasts over 100,000 frames"),
    ],
)
def test_damage_is_named(read, damage, cause):
    damage(file := write.moving_gltf())
    with pytest.raises(InputError, match=cause):
        read(file.text())
