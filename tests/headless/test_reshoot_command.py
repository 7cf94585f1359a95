"""Shooting a video again from the command line."""

import tracemalloc
from dataclasses import replace

import av
import numpy as np
import pytest
from filmed import motorcycle
from flash_and_beep import FLASH, beep_of, record
from gtl_command import gtl
from shots import directed, psnr
from sound_track import pitch_of, with_tone

from gtl_core import Plan, load_shot, moves, reproject, save_shot
from gtl_core.formats.spool import Spool
from gtl_core.formats.video import read_video, write_video
from gtl_core.geometry.pictures import fit_image

FRAMES, FPS = 9, 25
SHAKY = directed(
    moves.Handheld(degrees=1, metres=0, frequency=8), width=128, height=72, frames=FRAMES, fps=FPS, focal_length=45
)


@pytest.fixture(scope="module")
def footage(tmp_path_factory):
    """A shaky camera on a tripod, inside a wider photo."""
    folder = tmp_path_factory.mktemp("footage")
    wide = directed(width=128, height=72, frames=1).intrinsics

    shot = SHAKY.cut([0, *range(FRAMES)])
    shot = replace(shot, intrinsics=np.concatenate([wide, SHAKY.intrinsics]))
    write_video(
        reproject(motorcycle()[0], np.full((1, 1), 5.0), shot)[0][1:], folder / "silent.mp4", FPS, lossless=True
    )
    with_tone(folder / "silent.mp4", folder / "video.mp4", FRAMES / FPS)
    save_shot(SHAKY, folder / "camera.json")
    np.save(folder / "depth.npy", np.full((FRAMES, 9, 16), 5000, np.uint16))
    return folder


def render(footage, out, *steps):
    save_shot(Plan(moves=list(steps)), out / "plan.json")
    source = (
        "--video",
        footage / "video.mp4",
        "--depth",
        footage / "depth.npy",
        "--source-camera",
        footage / "camera.json",
    )
    return gtl("render", out / "plan.json", "--out", out, *source, "--on-source", "--only", "take", "--lossless")


def test_a_locked_off_take_stands_still_and_keeps_its_rate_and_sound(footage, tmp_path):
    assert render(footage, tmp_path, moves.Stabilise(mode="lock off")) == 0
    take, source = (read_video(path)[:, 8:-8, 8:-8] for path in (tmp_path / "take.mp4", footage / "video.mp4"))
    assert psnr(take, take[:1]) > 28 and psnr(source, source[:1]) < 20
    assert load_shot(tmp_path / "filmed.json").fps == FPS
    with av.open(str(tmp_path / "take.mp4")) as container:
        assert container.streams.video[0].average_rate == FPS
    assert pitch_of(tmp_path / "take.mp4") == pytest.approx(440, abs=5)


def test_a_video_with_no_depth_and_no_camera_is_flat_and_tracked(footage, tmp_path):
    save_shot(Plan(moves=[moves.Stabilise(mode="lock off")]), tmp_path / "plan.json")
    flags = "--video", footage / "video.mp4", "--on-source", "--only", "take", "--out", tmp_path
    assert gtl("render", tmp_path / "plan.json", *flags) == 0
    take = read_video(tmp_path / "take.mp4")
    assert psnr(take, take[:1]) > 26


def test_a_reversed_take_says_that_it_is_silent_and_saves_its_timing(footage, tmp_path, caplog):
    assert render(footage, tmp_path, moves.Retime(speed=-1)) == 0 and "sound no longer fits" in caplog.text
    assert load_shot(tmp_path / "filmed.json").source_time == pytest.approx(np.linspace(1, 0, FRAMES))
    assert np.array_equal(read_video(tmp_path / "take.mp4")[0], read_video(footage / "video.mp4")[-1])


def test_the_miniature_starts_from_the_videos_first_frame(footage, tmp_path):
    save_shot(Plan(moves=[moves.Pan(degrees=3)]), tmp_path / "plan.json")
    source = "--video", footage / "video.mp4", "--plane", 5, "--source-camera", footage / "camera.json", "--on-source"
    assert (
        gtl(
            "generate",
            "--model",
            "miniature",
            "--shot",
            tmp_path / "plan.json",
            "--out",
            tmp_path / "take.mp4",
            "--steps",
            4,
            *source,
        )
        == 0
    )
    first = fit_image(read_video(footage / "video.mp4")[0], 64, 64)
    assert psnr(read_video(tmp_path / "take.mp4")[0], first) > psnr(first[::-1], first) + 2


def test_a_spool_holds_its_frames_on_disk():
    tracemalloc.start()
    spool = Spool((np.full((512, 512), number, np.uint8) for number in range(100)), "video")
    values = [frame[0, 0] for frame in spool]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert values == list(range(100)) and peak < 5 * 512**2


def test_a_clip_longer_than_the_models_window_is_filmed_whole_with_its_sound(tmp_path):
    save_shot(Plan(moves=[moves.Pan(degrees=3)]), tmp_path / "plan.json")
    flags = "--video", record(tmp_path / "a.mp4"), "--on-source", "--shot", tmp_path / "plan.json", "--steps", 1
    assert gtl("generate", "--model", "miniature", *flags, "--trim", 0.5, 1.1, "--out", tmp_path / "take.mp4") == 0
    assert len(list((tmp_path / "take.windows").iterdir())) > 1
    with av.open(str(tmp_path / "take.mp4")) as container:
        video = container.streams.video[0]
        assert (video.frames, video.average_rate) == (13, 20)
    assert beep_of(tmp_path / "take.mp4") == pytest.approx(FLASH - 0.5, abs=0.02)
