"""The compositor's export, of a card that stands before a wall, where every answer has a closed form."""

import zipfile

import numpy as np
import pytest
import trimesh
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image

from gtl_core import BoxTrack, InputError, Scene, Shot, load_camera
from gtl_core.formats import extras
from gtl_core.formats.compositing import export_passes, write_passes
from gtl_core.formats.depth import read_depth
from gtl_core.geometry import lens, poses
from gtl_core.notes import WarningNote
from gtl_core.render.warp.reprojection import Reprojector

WALL, CARD, FOCAL = 4.0, 2.0, 64
PHOTO = np.dstack([*np.meshgrid(np.arange(64) * 4, np.arange(64) * 4), np.zeros((64, 64))]).astype(np.uint8)
DEPTH = np.full((64, 64), WALL, np.float32)
DEPTH[24:40, 24:40] = CARD
SCENE = Scene(PHOTO, DEPTH)
# The camera starts away from the origin, and trucks 0.5 m to the right. The shot is wider than the photo.
START = poses.pose(poses.from_pan_tilt_roll((30, 0, 0)), (1, -1.5, 2))
TRUCK = poses.pose(np.eye(3), [(0, 0, 0), (0.25, 0, 0), (0.5, 0, 0)])
SHOT = Shot(64, 48, 24, START @ TRUCK, lens.pinhole(FOCAL, FOCAL, 32, 24))
Y_UP = np.diag([1.0, -1, -1, 1])


def in_first_camera(points):
    return poses.transform(np.linalg.inv(START) @ Y_UP, np.array(points, float))


def assert_lies_where_the_photo_saw_it(points, pixels):
    points = in_first_camera(points)
    assert_allclose(lens.project(lens.pinhole(FOCAL, FOCAL, 32, 32), points), pixels, atol=1e-3)
    from_centre = np.abs(pixels - 32).max(axis=1)
    on_card = np.isclose(points[:, 2], CARD, atol=1e-4)
    assert from_centre[on_card].max() < 8.01
    assert from_centre[~on_card].min() > 7.99
    assert_allclose(points[~on_card, 2], WALL, atol=1e-4)
    assert np.ptp(pixels[:, 1]) > 62.9  # the whole photo, and not the shot's crop


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    export_passes(SCENE, SHOT, folder := tmp_path_factory.mktemp("passes"))
    return folder


def test_the_glb_holds_the_textured_photo_and_no_skin_across_its_edges(exported):
    [mesh] = trimesh.load(exported / "scene.glb").geometry.values()
    assert_lies_where_the_photo_saw_it(mesh.vertices, (mesh.visual.uv * (1, -1) + (0, 1)) * 64)
    assert_array_equal(mesh.visual.material.baseColorTexture, PHOTO)
    assert np.ptp(in_first_camera(mesh.vertices)[mesh.faces, 2], axis=1).max() < 1e-3
    assert len(mesh.faces) == 2 * 64**2
    assert len(mesh.vertices) == 65**2 + 4 * 16  # those of the card's outline are doubled
    assert (mesh.face_normals @ (Y_UP @ START)[:3, 2] < -0.99).all()


def test_the_usd_holds_the_same_mesh(exported):
    pxr = pytest.importorskip("pxr.Usd")
    stage = pxr.Stage.Open(str(exported / "scene.usdc"))
    mesh = stage.GetPrimAtPath("/Shot/Photo")
    points, st = (np.array(mesh.GetAttribute(name).Get()) for name in ("points", "primvars:st"))
    assert_lies_where_the_photo_saw_it(points, (st * (1, -1) + (0, 1)) * 64)
    texture = stage.GetPrimAtPath("/Shot/PhotoMaterial/Texture").GetAttribute("inputs:file").Get()
    assert_array_equal(Image.open(texture.resolvedPath), PHOTO)


@pytest.mark.parametrize("name", ["scene.glb", "scene.usdc", "camera.usda", "camera.zxy.chan", "shot.json"])
def test_every_camera_is_the_shots(exported, name):
    if ".usd" in name:
        pytest.importorskip("pxr")
    back = load_camera(exported / name, width=64, height=48)
    assert_allclose(back.camera_to_world, SHOT.camera_to_world, atol=1e-5)
    assert_allclose(back.intrinsics, SHOT.intrinsics, atol=1e-4)


@pytest.mark.parametrize(("sequences", "metre"), [("exr", 1), ("png", 1000)])
def test_depth_is_metric_and_the_matte_marks_its_holes(tmp_path, sequences, metre):
    if sequences == "exr":
        pytest.importorskip("OpenEXR")
    export_passes(SCENE, SHOT, tmp_path, sequences=sequences)
    depth, holes = (read_depth(tmp_path / name / f"{name}.0003.{sequences}")[0] for name in ("depth", "holes"))
    # The card has slid 16 px and the wall 8, which opens a hole beside the card and one at the border.
    assert_allclose(depth[24, [3, 16, 28, 44, 60]] / metre, (WALL, CARD, 0, WALL, 0), atol=1e-3)
    assert_array_equal(holes > 0, depth == 0)
    assert_allclose(np.array(Image.open(tmp_path / "previz" / "previz.0003.png"))[24, 44], PHOTO[32, 52], atol=1)


def test_a_subjects_pixels_ride_on_its_box(tmp_path):
    rising = START @ poses.pose(np.eye(3), [(0, 0, CARD), (0, -0.1, CARD), (0, -0.2, CARD)])
    scene = Scene(np.dstack([PHOTO[..., :2], np.uint8(255) * (DEPTH == CARD)]), DEPTH)  # outlines follow the picture
    export_passes(scene, SHOT.with_subject(BoxTrack(rising, (0.6, 0.6, 0.2), "card")), tmp_path)
    card = load_camera(tmp_path / "scene.glb").subject("card")
    assert_allclose(card.object_to_world, rising, atol=1e-5)
    assert_allclose(card.size[:2], 16 * CARD / FOCAL, atol=1e-5)


def test_points_in_an_archive(tmp_path):
    export_passes(SCENE, SHOT, tmp_path / "a.ZIP", geometry="points")
    with zipfile.ZipFile(tmp_path / "a.ZIP") as archive, archive.open("points.ply") as file:
        cloud = trimesh.load(file, "ply")
    assert_lies_where_the_photo_saw_it(cloud.vertices, cloud.colors[:, :2] / 4 + 0.5)


def test_what_is_left_out_is_named_and_an_older_take_leaves_no_frames(tmp_path, monkeypatch):
    export_passes(SCENE, SHOT, tmp_path)
    (tmp_path / "depth" / "mine.txt").touch()
    monkeypatch.setattr(extras, "is_installed", lambda module: False)
    notes = write_passes(Scene(PHOTO, DEPTH * 20), SHOT.resampled(2), tmp_path, sequences="png")
    warnings = " ".join(note.text for note in notes if isinstance(note, WarningNote))
    assert any("pip install usd-core" in note for note in notes)
    assert "this reaches 80 m" in warnings
    assert sorted(path.name for path in (tmp_path / "depth").iterdir()) == [
        "depth.0001.png",
        "depth.0002.png",
        "mine.txt",
    ]
    assert not list(tmp_path.glob("*.usd*"))


def test_an_export_that_is_stopped_leaves_the_earlier_one_whole(tmp_path):
    def content():
        return {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}

    def one_frame():
        yield next(iter(Reprojector(SCENE, other)))
        raise KeyboardInterrupt

    export_passes(SCENE, SHOT, tmp_path, geometry="points")
    before, other = content(), SHOT.cut([2, 1])
    with pytest.raises(KeyboardInterrupt):
        export_passes(SCENE, other, tmp_path, views=one_frame())
    assert content() == before


def test_sky_in_a_png_is_white_and_no_warning(tmp_path):
    depth = np.where(np.arange(len(DEPTH))[:, None] < len(DEPTH) // 3, np.inf, DEPTH)
    notes = write_passes(Scene(PHOTO, depth), SHOT.cut([0]), tmp_path, sequences="png", geometry="points")
    assert np.array(Image.open(tmp_path / "depth" / "depth.0001.png"))[1, 9] == 65535
    assert not [note for note in notes if isinstance(note, WarningNote) and "65.5" in note]


def test_a_bad_choice_writes_nothing(tmp_path):
    with pytest.raises(InputError, match="Choose one of: exr, png"):
        export_passes(SCENE, SHOT, tmp_path, sequences="tiff")
    assert not list(tmp_path.iterdir())
