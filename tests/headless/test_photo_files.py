"""Photos and depth as people bring them to `gtl render`."""

import struct
import zlib

import cv2
import numpy as np
import pytest
from gtl_command import gtl
from photos import room_depth, with_exif
from PIL import Image

from gtl_core import InputError, Plan, load_shot, moves, save_shot
from gtl_core.formats.depth import read_depth
from gtl_core.formats.image import exif_focal_length, load_image
from gtl_core.formats.maps import Maps
from gtl_core.formats.video import write_video
from gtl_core.geometry import poses
from gtl_training.commands import scene_options

PHOTO = np.random.default_rng(0).integers(256, size=(64, 96, 3), dtype=np.uint8)
METRES = np.tile(np.linspace(10, 2, 64, dtype=np.float32)[:, None], 96)
HOLE = np.s_[20:30, 40:50]


@pytest.fixture
def render(tmp_path, monkeypatch):
    """Gives the scene and the shot that were filmed, or None. Files are named from the test's folder."""
    monkeypatch.chdir(tmp_path)
    Image.fromarray(PHOTO).save("photo.png")
    write_video([PHOTO] * 2, tmp_path / "video.mp4", 16)
    scenes, read_shot_in = [], scene_options.read_shot_in
    monkeypatch.setattr(
        scene_options, "read_shot_in", lambda scene, *more: scenes.append(scene) or read_shot_in(scene, *more)
    )

    def run(*flags, shot="plan.json", plan='"width": 96, "height": 64, "frames": 2'):
        (tmp_path / "plan.json").write_text(f'{{"format": "gtl-shot", "version": 1, "plan": {{{plan}}}}}')
        failed = gtl("render", shot, "--out", "out", "--only", "previz", *flags)
        return None if failed else (scenes[-1], load_shot("out/filmed.json"))

    return run


@pytest.mark.parametrize("source", [("--image", "upright.png"), ("--video", "upright.mp4")])
def test_36_mm_run_along_the_long_side(render, tmp_path, source):
    upright = np.ascontiguousarray(np.rot90(PHOTO))
    Image.fromarray(upright).save("upright.png")
    write_video([upright] * 2, tmp_path / "upright.mp4", 16)
    _, shot = render(*source, "--plane", 3, "--focal-length", 24, plan='"width": 64, "height": 96, "frames": 2')
    assert shot.intrinsics[:, 0, 0] == pytest.approx(64)
    _, shot = render(*source, "--plane", 3, plan='"frames": 1')
    assert shot.size == (512, 768) and shot.intrinsics[0, 0, 0] == pytest.approx(768 * 35 / 36)


def test_a_camera_file_with_no_size_takes_the_photos_shape_and_an_odd_size_is_made_even(render, tmp_path):
    np.save("poses.npy", np.eye(4)[None])
    assert render("--image", "photo.png", "--plane", 3, shot="poses.npy")[1].size == (720, 480)
    assert render("--image", "photo.png", "--plane", 3, "--width", 95, "--height", 33)[1].size == (96, 34)


def test_the_floor_is_levelled_unless_an_attitude_is_given(render):
    np.save("room.npy", room_depth(960, 640, 960 * 35 / 36, -20))
    save_shot(Plan(width=96, height=64, frames=2, moves=[moves.Orbit(degrees=30)]), "orbit.json")
    for flags, tilt in (((), -20), (("--attitude", 0, 0), 0)):
        _, shot = render("--image", "photo.png", "--depth", "room.npy", "--depth-units", "m", *flags, shot="orbit.json")
        assert poses.to_pan_tilt_roll(shot.camera_to_world[:, :3, :3])[-1] == pytest.approx((-30, tilt, 0), abs=0.3)


def test_the_lens_in_exif_is_used_unless_another_is_given(render, caplog):
    with_exif(PHOTO, "phone.jpg", orientation=6, FocalLengthIn35mmFilm=24, ExifImageWidth=960, ExifImageHeight=640)
    upright = {"plan": '"width": 64, "height": 96, "frames": 1'}
    assert render("--image", "phone.jpg", "--plane", 3, **upright)[1].intrinsics[0, 0, 0] == pytest.approx(64)
    assert "EXIF gives its lens: 24 mm" in caplog.text
    _, shot = render("--image", "phone.jpg", "--plane", 3, "--focal-length", 36, **upright)
    assert shot.intrinsics[0, 0, 0] == pytest.approx(96)


CANON = {"FocalLength": 50.0, "FocalPlaneXResolution": 6000 / 22.3 * 25.4, "FocalPlaneResolutionUnit": 2}


@pytest.mark.parametrize(
    ("tags", "focal_length"),
    [
        ({**CANON, "ExifImageWidth": 6000, "ExifImageHeight": 4000}, 80.7),
        ({**CANON, "ExifImageWidth": 1500, "ExifImageHeight": 1000}, 0),  # scaled since
        ({"FocalLengthIn35mmFilm": 24, "ExifImageWidth": 4000, "ExifImageHeight": 3000}, 0),  # cropped since
        ({"FocalLengthIn35mmFilm": 0}, 0),
        ({"FocalLength": 4.2}, 0),
        ({}, 0),
    ],
)
def test_exif_is_believed_only_where_it_still_describes_the_picture(tmp_path, tags, focal_length):
    assert exif_focal_length(with_exif(PHOTO, tmp_path / "a.jpg", **tags))[0] == pytest.approx(focal_length, abs=0.1)


def test_a_videos_relative_depth_needs_a_scale_as_a_photos_does(render, tmp_path, capsys):
    inverse = np.stack([(1 / METRES - 0.1) / 0.4] * 2).clip(0, 1)
    for values in (inverse, (inverse * 255).round().astype(np.uint8)):
        np.savez("relative.npz", depth=values)
        assert render("--video", "video.mp4", "--depth", "relative.npz") is None
        assert "Give --depth-range NEAR FAR" in capsys.readouterr().err
        with pytest.raises(InputError, match="Save depth in metres"):  # as the labeller reads it
            Maps("depth", [tmp_path / "relative.npz"], stacked=True).read(range(2))
        scene, _ = render("--video", "video.mp4", "--depth", "relative.npz", "--depth-range", 2, 10)
        assert scene.recording.plate(1).depth == pytest.approx(METRES, rel=0.01)
    np.save("centimetres.npy", np.stack([METRES * 100] * 2))
    scene, _ = render("--video", "video.mp4", "--depth", "centimetres.npy", "--depth-units", "cm")
    assert scene.depth == pytest.approx(METRES, rel=1e-3)


@pytest.mark.parametrize("name", ["metres.npz", "millimetres.png"])
def test_distances_are_not_turned_inside_out_by_a_known_distance(render, capsys, name):
    np.savez("metres.npz", depth=METRES)
    cv2.imwrite("millimetres.png", (METRES * 1000).astype(np.uint16))
    flags = "--image", "photo.png", "--depth", name, "--known-distance", 2, 0.5, 1
    assert render(*flags) is None and "--depth-encoding linear" in capsys.readouterr().err
    assert render(*flags, "--depth-encoding", "linear")[0].depth == pytest.approx(METRES, rel=1e-3)


@pytest.mark.parametrize("kind", ["alpha.png", "alpha.tiff", "keyed.png", "alpha.exr", "alpha.npy"])
def test_transparent_depth_is_unknown(render, kind):
    pixels = np.dstack([METRES * 1000] * 3 + [np.full_like(METRES, 65535)]).astype(np.uint16)
    pixels[HOLE] = (500, 900, 500, 0)
    if kind == "keyed.png":
        Image.fromarray(pixels[..., 0]).save(kind, transparency=500)
    elif kind == "alpha.exr":
        pytest.importorskip("OpenEXR").File({}, {"RGBA": pixels.astype(np.float32)}).write(kind)
    else:
        (np.save if kind == "alpha.npy" else cv2.imwrite)(kind, pixels)
    expected = METRES.copy()
    expected[HOLE] = np.nan
    scene, _ = render("--image", "photo.png", "--depth", kind, "--depth-units", "mm")
    assert scene.depth == pytest.approx(expected, abs=1e-3, nan_ok=True)


def test_a_deep_exr_is_refused_by_name(tmp_path):
    exr = pytest.importorskip("OpenEXR")
    samples = np.empty((4, 6), object)
    for pixel in np.ndindex(4, 6):
        samples[pixel] = np.float32([2, 5])
    header = {"type": exr.deepscanline, "compression": exr.ZIPS_COMPRESSION}
    exr.File(header, {"Z": samples}).write(str(tmp_path / "deep.exr"))
    with pytest.raises(InputError, match=r"deep EXR.*Flatten it"):
        read_depth(tmp_path / "deep.exr")


@pytest.mark.parametrize("side", [11_000, 14_200, 65_000])
@pytest.mark.parametrize("name", ["huge.jpg", "huge.png"])
def test_a_huge_picture_gets_our_own_limit(tmp_path, name, side):
    Image.fromarray(PHOTO).save(path := tmp_path / name)
    content = bytearray(path.read_bytes())
    if name == "huge.jpg":
        struct.pack_into(">HH", content, content.index(b"\xff\xc0") + 5, side, side)
    else:
        struct.pack_into(">II", content, 16, side, side)
        struct.pack_into(">I", content, 29, zlib.crc32(content[12:29]))
    path.write_bytes(content)
    for read in (load_image, read_depth):
        with pytest.raises(InputError, match=r"the limit is 110 megapixels\. Scale it down\.$"):
            read(path)
