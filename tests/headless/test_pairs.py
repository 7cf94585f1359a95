"""`gtl pairs`. With GTL_TRAINERS_PYTHON and GTL_MAKERS, the trainers' own code reads what it writes."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from gtl_command import gtl

from gtl_core import load_shot, render_camera_grid, render_depth_of_field, render_object_boxes
from gtl_core.formats.video import read_video


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    """Two clips in landscape and one in portrait, of sizes and lengths that neither model takes."""
    folder = tmp_path_factory.mktemp("data")
    for name, count, width, height, frames in (("wide", 2, 100, 64, 12), ("tall", 1, 64, 100, 18)):
        size = "--width", width, "--height", height, "--frames", frames
        assert gtl("synth", "--out", folder / name, "--clips", count, "--subjects", 1, *size) == 0
    (folder / "tall" / "000000" / "caption.txt").write_text('A "café", 部屋.', encoding="utf-8")
    (folder / "wide" / "000001" / "caption.txt").unlink(missing_ok=True)
    return folder


def written(data, out, *flags):
    assert gtl("pairs", data, "--out", out, *flags) == 0
    return json.loads((out / "dataset.json").read_text())


def test_a_pair_is_its_clips_first_frames_with_all_three_conditions(data, tmp_path):
    rows = written(data, tmp_path, "--for", "ltx")
    assert [read_video(tmp_path / row["video"]).shape[:3] for row in rows] == [(17, 96, 64), (9, 64, 96), (9, 64, 96)]
    assert rows[0]["caption"] == 'A "café", 部屋.'
    video, reference = (read_video(tmp_path / rows[1][key]).astype(int) for key in ("video", "reference_video"))
    assert np.abs(video - read_video(data / "wide/000000/video.mp4")[:9, :, 2:98]).mean() < 3
    shot = load_shot(data / "wide/000000/shot.json").resized(96, 64).cut(range(9))
    cubes, boxes = render_camera_grid(shot).astype(int), render_object_boxes(shot).astype(int)
    front = (reference - render_depth_of_field(shot) / 4) / 0.75
    on_cube, on_box = cubes.max(axis=-1) > 8, boxes.max(axis=-1) > 8
    for where, expected in ((~boxes.any(-1), cubes), (~cubes.any(-1), boxes), (on_cube & on_box, (cubes + boxes) / 2)):
        assert expected[where].any() and np.abs(front - expected)[where].max() < 1.5


def test_clips_that_cannot_teach_are_left_out_and_counted(data, tmp_path, capsys):
    shutil.copytree(data, own := tmp_path / "data")
    (own / "wide/000000/clip.json").write_text('{"confidence": 0.1}')
    (own / "wide/000001/depth.npz").unlink()
    assert len(written(own, tmp_path / "out", "--for", "musubi", "--reference", "warp")) == 1
    said = capsys.readouterr().out
    assert "Left out 1: Its camera is doubtful." in said and "need depth" in said
    assert len(written(own, tmp_path / "out", "--for", "ltx", "--augment", "bokeh")) == 3
    assert "bokeh in 1." in capsys.readouterr().out and not (tmp_path / "out" / "config.toml").exists()


def test_it_replaces_only_its_own_pairs_and_none_that_a_trainer_has_encoded(data, tmp_path, capsys):
    (tmp_path / "dataset.json").write_text("mine")
    assert gtl("pairs", data, "--for", "ltx", "--out", tmp_path) == 1
    assert (tmp_path / "dataset.json").read_text() == "mine"
    written(data, out := tmp_path / "out", "--for", "ltx")
    assert len(written(data / "tall", out, "--for", "ltx")) == len(list(out.glob("references/*/*"))) == 1
    (out / ".precomputed").mkdir()
    assert gtl("pairs", data, "--for", "ltx", "--out", out) == 1 and "has encoded" in capsys.readouterr().err


@pytest.mark.parametrize(
    "flags", [("--width", 96), ("--width", 80, "--height", 64), ("--frames", 13), ("--frames", 25)]
)
def test_what_the_model_or_the_clips_do_not_allow_writes_nothing(data, tmp_path, flags):
    assert gtl("pairs", data, "--for", "ltx", "--out", tmp_path, *flags) == 1 and not list(tmp_path.iterdir())


@pytest.mark.parametrize(("trainer", "checkout"), [("ltx", "LTX-2"), ("musubi", "musubi-tuner")])
def test_the_trainers_own_code_reads_them(data, tmp_path, trainer, checkout):
    source, python = Path(os.environ.get("GTL_MAKERS", ""), checkout), os.environ.get("GTL_TRAINERS_PYTHON")
    if not (python and source.is_dir()):
        pytest.skip(f"set GTL_MAKERS to a folder with {checkout}, and GTL_TRAINERS_PYTHON to a Python that can run it")
    rows = written(data, tmp_path / "elsewhere", "--for", trainer)
    out = (tmp_path / "elsewhere").rename(tmp_path / "moved")
    subprocess.run([python, Path(__file__).with_name("trainers_reading.py"), trainer, source], cwd=out, check=True)
    read = np.load(out / "read.npz")
    assert len(read.files) == 3 * len(rows)
    for video, reference, caption in map(dict.values, rows):
        stem = Path(video).stem
        assert np.array_equal(read[f"{stem} reference"], read_video(out / reference))
        assert np.abs(read[f"{stem} video"].astype(int) - read_video(out / video)).mean() < 1.5
        assert str(read[f"{stem} caption"]) == caption
