import numpy as np
import pytest
from flash_and_beep import FLASH, flash_and_beep, record
from gtl_command import gtl
from photos import small_depth_model
from PIL import Image
from shaken import shake_of, shaken, tremor
from shots import psnr

from gtl_core import Scene, direct, load_shot, render_take
from gtl_core.formats.video import read_video, write_video
from gtl_core.guidance.drawing import Views
from gtl_training.commands import depth_options
from gtl_training.photograph import motorcycle

QUICK = "--seconds", 0.25


@pytest.fixture
def photo(tmp_path):
    scene = motorcycle().fitted(148, 100)
    (tmp_path / "in").mkdir()
    Image.fromarray(scene.image).save(tmp_path / "in" / "bike.png")
    np.save(tmp_path / "depth.npy", scene.depth)
    flags = tmp_path / "in" / "bike.png", "--depth", tmp_path / "depth.npy", "--depth-units", "m"
    return Scene(scene.image, scene.depth), flags


def test_it_films_what_python_does_and_render_films_its_shot_again(photo, tmp_path):
    scene, flags = photo
    assert gtl("film", *flags, "--move", "Pull-Out", "--at", 0.5, 0.4, *QUICK, "--out", tmp_path / "out") == 0
    take = read_video(tmp_path / "out" / "bike.mp4")
    assert psnr(take, render_take(scene, direct(scene, "pull out", (0.5, 0.4), seconds=0.25))) > 26
    assert gtl("render", tmp_path / "out" / "bike.json", "--image", *flags, "--only", "take", "--out", tmp_path) == 0
    assert psnr(read_video(tmp_path / "take.mp4"), take) > 40


def test_a_folder_needs_no_depth_flag_and_a_bad_file_stops_no_other(photo, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(depth_options, "SMALL_MODEL", str(small_depth_model(tmp_path / "model", "relative")))
    depth_options._network.cache_clear()
    (tmp_path / "in" / "a bad one.JPG").write_text("not a picture")
    Image.fromarray(photo[0].image[:, :75]).save(tmp_path / "in" / "Bike.jpg")
    assert gtl("film", tmp_path / "in", "--move", "push in", *QUICK, "--out", tmp_path / "out") == 1
    depth_options._network.cache_clear()
    assert "a bad one.JPG was not filmed" in capsys.readouterr().err
    sizes = {path.name: read_video(path).shape[1:3] for path in (tmp_path / "out").glob("*.mp4")}
    assert sizes == {"bike.png.mp4": (100, 148), "Bike.jpg.mp4": (100, 76)}


def test_a_guide_and_its_mask_leave_the_take_alone(photo, tmp_path):
    scene, flags = photo
    common = "film", *flags, "--move", "arc left", *QUICK, "--size", "144x96", "--out", tmp_path
    assert gtl(*common) == gtl(*common, "--for", "Wan 2.1 VACE: warp") == 0
    shot, mask = load_shot(tmp_path / "bike.guide.json"), read_video(tmp_path / "bike.mask.mp4")[..., 0] > 127
    view = Views(scene, shot).view(4)
    assert mask.shape == (5, 96, 144) and not mask[0].any() and mask[4][view.holes].all() and not mask[4].all()
    assert np.array_equal(read_video(tmp_path / "bike.guide.mp4")[4][~mask[4]], view.color[~mask[4]])
    assert len(read_video(tmp_path / "bike.mp4")) == 7


def test_a_clip_is_steadied_with_no_depth_model_and_keeps_its_frames_and_sound(photo, tmp_path, monkeypatch):
    monkeypatch.delattr(depth_options, "_network")
    record(tmp_path / "in" / "flash.mp4")
    write_video(shaken([photo[0].image] * 20, tremor(20, 25) * 0.01, (192, 128), 1), tmp_path / "in" / "hand.mp4", 25)
    assert gtl("film", tmp_path / "in", "--move", "stabilise", "--trim", 0.2, 1.5, "--out", tmp_path) == 0
    before, after = (read_video(folder / "hand.mp4") for folder in (tmp_path / "in", tmp_path))
    assert after.shape == before[5:].shape and shake_of(after)[0] < 0.2 * shake_of(before[5:])[0]
    assert flash_and_beep(tmp_path / "flash.mp4") == pytest.approx((FLASH - 0.2,) * 2, abs=0.02)


def test_a_clip_gets_its_depth_from_a_model_that_knows_no_metres(photo, tmp_path):
    write_video([photo[0].image] * 10, tmp_path / "clip.mp4", 25)
    flags = "--depth-model", small_depth_model(tmp_path / "model", "relative"), "--out", tmp_path / "out"
    assert gtl("film", tmp_path / "clip.mp4", "--move", "from the left", *flags) == 0
    cameras = load_shot(tmp_path / "out" / "clip.json").camera_to_world
    assert cameras[0, 0, 3] < -0.05 and not np.ptp(cameras, axis=0).any()
    assert len(read_video(tmp_path / "out" / "clip.mp4")) == 10


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("--move", "orbit left"), "Only a video model"),
        (("--move", "swoop"), "no move named"),
        (("--move", "push in", "--amount", 0), "amount"),
        (("--move", "push in", "--for", "Wan 2.1 ATI"), "not guided by a video"),
    ],
)
def test_a_wrong_request_stops_before_any_model_is_fetched(photo, tmp_path, capsys, flags, message):
    assert gtl("film", tmp_path / "in", *flags, "--depth-model", tmp_path / "none", "--out", tmp_path / "out") == 1
    assert message in capsys.readouterr().err and not (tmp_path / "out").exists()
