"""The pose files of research code and of After Effects, each written here from its format's own description."""

import io
import json

import camera_writers as write
import numpy as np
import pytest
from camera_writers import FOCAL, FOV, PATH, POSITIONS, ROTATIONS, Y_UP, line
from garbling import garbled, with_wrong_values
from numpy.testing import assert_allclose
from scipy.spatial.transform import Rotation

from gtl_core import InputError

LENS = [[FOCAL, 0, 416], [0, FOCAL, 240], [0, 0, 1]]
XYZW = Rotation.from_matrix(ROTATIONS).as_quat()
GL = np.diag([1.0, -1, -1, 1])


def npy(array):
    np.save(file := io.BytesIO(), array)
    return file.getvalue()


def npz(**arrays):
    np.savez_compressed(file := io.BytesIO(), **arrays)
    return file.getvalue()


def kitti():
    return "".join(f"{line(pose[:3])}\n" for pose in PATH)


def euroc(rotations=ROTATIONS):
    header = "#timestamp, p_RS_R_x [m], p_RS_R_y [m], p_RS_R_z [m], q_RS_w [], q_RS_x [], q_RS_y [], q_RS_z []"
    wxyz = np.roll(Rotation.from_matrix(write.Z_UP @ rotations).as_quat(), 1, axis=1)
    rows = [
        f"{1403636580838555648 + 50_000_000 * i} {line(write.Z_UP @ POSITIONS[i], wxyz[i], np.full(9, 0.01))}"
        for i in range(len(PATH))
    ]
    return "\n".join([header, *(row.replace(" ", ",") for row in rows), ""])


def llff():
    right, down, forward, position = PATH[:, :3].transpose(2, 0, 1)
    lens = np.tile((960, 1664, 2 * FOCAL), (len(PATH), 1))
    matrices = np.stack([down, right, -forward, position, lens], axis=-1)
    return npy(np.hstack([matrices.reshape(-1, 15), np.tile((1.0, 9.0), (len(PATH), 1))]))


def splats():
    lens = {"width": 1664, "height": 960, "fx": 2 * FOCAL, "fy": 2 * FOCAL}
    cameras = [
        {"id": 11 - i, "img_name": f"{i}", "position": pose[:3, 3].tolist(), "rotation": pose[:3, :3].tolist(), **lens}
        for i, pose in enumerate(PATH)
    ]
    return json.dumps(cameras[::-1], indent=1)


def instant_ngp():
    turns = Rotation.from_matrix(Y_UP @ ROTATIONS).as_quat().tolist()
    keys = [{"R": r, "T": t, "fov": np.degrees(FOV)} for r, t in zip(turns, (POSITIONS @ Y_UP).tolist(), strict=True)]
    return json.dumps({"loop": False, "time": 0.3, "path": keys}, indent=1)


def exported_by_nerfstudio():
    frames = [{"file_path": f"a/{i}.jpg", "transform": m[:3].tolist()} for i, m in enumerate(write.opengl_in_z_up())]
    return json.dumps(frames, indent=1)


def keyframe_text(*sections, size=(1664, 960)):
    lines = ["Adobe After Effects 8.0 Keyframe Data", "", "\tUnits Per Second\t25"]
    lines += [f"\tSource Width\t{size[0]}", f"\tSource Height\t{size[1]}", "\tComp Pixel Aspect Ratio\t1", ""]
    for title, columns, rows in sections:
        lines += [title, f"\tFrame\t{columns}\t", *("\t" + "\t".join(map(str, row)) + "\t" for row in rows), ""]
    return "\n".join([*lines, "", "End of Keyframe Data", ""])


PIXELS = "X pixels\tY pixels\tZ pixels"


def after_effects():
    """The orientation's matrix is Rx Ry Rz, whose angles have a closed form."""
    angles = [(np.arctan2(-r[1, 2], r[2, 2]), np.arcsin(r[0, 2]), np.arctan2(-r[0, 1], r[0, 0])) for r in ROTATIONS]
    return keyframe_text(
        ("Camera Options\tZoom", "pixels", [("", 2 * FOCAL)]),
        ("Transform\tPosition", PIXELS, [(i + 3, *(100 * p + (832, 480, 0))) for i, p in enumerate(POSITIONS)]),
        ("Transform\tOrientation", "X degrees", [(i + 3, *np.degrees(a) % 360) for i, a in enumerate(angles)]),
    )


WITH_LENS = {
    "llff": llff,
    "3dgs": splats,
    "instant-ngp": instant_ngp,
    "after effects": after_effects,
    "npz with a lens": lambda: npz(cam_c2w=PATH, intrinsic=LENS, names=["a"] * 12, images=np.zeros((12, 9, 9))),
    "houdini": lambda: "".join(row.partition(" ")[2] + "\n" for row in write.chan().splitlines()),
}
FILES = WITH_LENS | {
    "kitti": kitti,
    "sixteen a row": lambda: "".join(f"{line(pose)}\n" for pose in PATH),
    "numbered 3x4": lambda: "".join(f"{i} {line(PATH[i, :3])}\n" for i in reversed(range(12))),
    "numbered 4x4": lambda: "".join(f"{i} {line(pose)}\n" for i, pose in enumerate(PATH)),
    "blocks": lambda: "".join(f"{line(row)}\n" for pose in PATH for row in pose),
    "json matrices": lambda: json.dumps(PATH.tolist(), indent=1),
    "euroc": euroc,
    "nerfstudio export": exported_by_nerfstudio,
    "npy": lambda: npy(PATH),
    "npy 3x4, big-endian, in Fortran order": lambda: npy(np.asfortranarray(PATH[None, :, :3], ">f8")),
    "npy quaternions": lambda: npy(np.hstack([POSITIONS, XYZW])),
    "npz named w2c": lambda: npz(w2c=np.linalg.inv(PATH)),
}


def read_as(read, name, content):
    return read(content, "camera.zxy.chan" if name == "houdini" else "camera.dat")


@pytest.mark.parametrize("name", FILES)
def test_each_gives_the_same_camera(read, name):
    shot, notes = read_as(read, name, FILES[name]())
    assert_allclose(shot.camera_to_world, PATH, atol=1e-6)
    if name in WITH_LENS:
        assert_allclose(shot.intrinsics[-1], LENS, atol=1e-4)
    else:
        assert "no lens; assumed 35 mm" in notes


@pytest.mark.parametrize("name", [name for name, text in FILES.items() if isinstance(text(), str)])
def test_a_file_saved_on_windows_with_a_title_is_the_same(read, name):
    text = "\ufeffTake 2 of 3\n\n" + FILES[name]().replace("\n", "\r\n\r\n")
    assert_allclose(read_as(read, name, text)[0].camera_to_world, PATH, atol=1e-6)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["llff", "3dgs", "instant-ngp", "after effects", "houdini", "kitti", "euroc"])
def test_garbled_files_load_or_are_refused(read, name):
    whole = FILES[name]()
    contents = [*garbled(whole if isinstance(whole, bytes) else whole.encode(), name, 40)]
    if name in ("3dgs", "instant-ngp"):
        contents += map(json.dumps, with_wrong_values(json.loads(whole), name, 40))
    refused = 0
    for content in contents:
        try:
            read_as(read, name, content)
        except InputError:
            refused += 1
    assert 0 < refused < len(contents)


@pytest.mark.parametrize(
    ("convention", "stored"),
    [
        ("opencv-w2c", np.linalg.inv(PATH)),
        ("opengl-c2w", PATH @ GL),
        ("opengl-w2c", np.linalg.inv(PATH @ GL)),
    ],
)
def test_a_bare_array_states_its_assumption_and_takes_the_option(read, convention, stored):
    assert "assumed opencv-c2w" in read(npy(stored))[1]
    shot, notes = read(npy(stored), convention=convention)
    assert_allclose(shot.camera_to_world, PATH, atol=1e-9)
    assert "assumed opencv" not in notes


def test_eurocs_rate_and_its_inertial_sensor_whose_x_is_up(read):
    right, down, forward = ROTATIONS.transpose(2, 0, 1)
    shot, _ = read(euroc(np.stack([-down, right, forward], axis=-1)), convention="euroc-imu")
    assert_allclose(shot.camera_to_world, PATH, atol=1e-6)
    assert shot.fps == 20


def test_a_path_of_keys_passes_through_them(read):
    assert_allclose(read(instant_ngp(), frames=23)[0].camera_to_world[::2], PATH, atol=1e-6)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (npy(PATH.transpose(0, 2, 1)), "pose 0: .* column-major"),
        (npy(np.zeros((9, 5))), r"no poses, but \(9, 5\)"),
        (npy(np.full((2, 4, 4), np.nan)), "pose 0 holds NaN"),
        (npy(np.array([{"a": 1}])), "holds object"),
        (npy(PATH)[:128].replace(b"(12, 4, 4)", b"(9999999, 4, 4)")[:127] + b"\n", "9,999,999 poses"),
        (b"Ogawa\xff\0\1", "is an Alembic file"),
        (after_effects()[:-300], "cut short"),
        (keyframe_text(("Transform\tPosition", "X pixels\tY pixels", [(0, 1, 2)])), "two-dimensional"),
        (keyframe_text(*[("Transform\tPosition", PIXELS, [(0, 1, 2, 3)])] * 2), "one layer only"),
        (keyframe_text(("Transformieren\tAusrichtung", "X Grad", [(0, 1, 2, 3)])), "English name"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_what_cannot_be_read_gets_its_cause(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


def test_a_two_node_camera_keeps_its_point_of_interest_in_the_centre(read):
    text = keyframe_text(
        ("Transform\tPoint of Interest", PIXELS, [("", 900, 600, 50)]),
        ("Transform\tPosition", PIXELS, [(0, 832, 480, -800), (4, 1400, 100, -500)]),
        ("Transform\tRotation", "degrees", [(0, 0), (4, 90)]),
    )
    shot, notes = read(text)
    target = (np.linalg.inv(shot.camera_to_world) @ (0.68, 1.2, 0.5, 1))[:, :3]
    assert_allclose(target[:, :2], 0, atol=1e-9)
    assert (target[:, 2] > 0).all()
    assert shot.camera_to_world[0, 1, 0] == pytest.approx(0)  # level at first
    assert shot.camera_to_world[-1, 1, 1] == pytest.approx(0)  # and then on its side
    assert (shot.frames, shot.fps) == (5, 25)
    assert "straight lines" in notes


def test_an_aperture_in_pixels_gives_the_blur_of_that_opening(read):
    values = {"Zoom": 1200, "Focus Distance": 400, "Aperture": 5}
    shot, _ = read(keyframe_text(*((f"Camera Options\t{name}", "pixels", [("", v)]) for name, v in values.items())))
    assert_allclose((shot.focus_distance[0], shot.bokeh_strength[0]), (4, FOCAL * 0.05 / 2))
