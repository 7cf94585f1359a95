"""A command's output is the old set or the new set, and never one of its inputs."""

import shutil
import signal

import pytest
from gtl_command import gtl
from shots import directed

from gtl_core import InputError, load_shot, moves, save_shot
from gtl_core.formats.video import read_video
from gtl_training.commands import render, scene_options
from gtl_training.commands.generating import one_take


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def film(photograph, tmp_path):
    def run(command, out, *more, frames=5):
        save_shot(directed(moves.Truck(metres=frames / 50), width=32, height=32, frames=frames), tmp_path / "a.json")
        given = [tmp_path / "a.json"] if command == "render" else ["--shot", tmp_path / "a.json", "--frames", frames]
        given += [] if command == "render" else ["--model", "miniature", "--steps", 1, "--cfg", 1]
        return gtl(command, *given, "--image", photograph, "--plane", 4, "--out", tmp_path / out, *more)

    return run


@pytest.mark.parametrize(
    ("module", "words"),
    [(render, ("render", "h", "--take", "--passes", "png")), (one_take, ("generate", "h/take.mp4"))],
    ids=["render", "generate"],
)
def test_a_stop_leaves_the_old_set_and_a_rerun_clears_what_a_kill_left(film, tmp_path, monkeypatch, module, words):
    folder = tmp_path / "h"
    assert film(*words, frames=9) == 0
    (folder / "notes.txt").write_text("mine")
    old = contents(folder)

    def stop(*_):
        shutil.copytree(folder, tmp_path / "killed")
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(module, "save_shot", stop)  # the last file, after all the videos and frames
        assert film(*words) == 130
    assert contents(folder) == old
    shutil.copytree(tmp_path / "killed", folder, dirs_exist_ok=True)
    assert contents(folder).items() > old.items()

    assert film(*words) == 0
    assert len(read_video(folder / "take.mp4")) == load_shot(next(folder.glob("*filmed.json"))).frames == 5
    assert set(contents(folder)) == {path for path in old if not path.match("*.000[6-9].png")}


def test_another_shots_files_are_set_aside_and_the_same_shots_stay(film, tmp_path):
    folder = tmp_path / "h"
    assert film("render", "h", "--only", "take", "--passes", "png") == film("render", "h", "--only", "previz") == 0
    old = contents(folder)
    assert (folder / "take.mp4").exists() and not (folder / "earlier").exists()
    assert film("render", "h", "--only", "previz", frames=9) == 0
    assert {path.name for path in folder.iterdir()} == {"previz.mp4", "filmed.json", "earlier"}
    assert contents(folder / "earlier" / "1") == {path: data for path, data in old.items() if path.name != "previz.mp4"}


@pytest.mark.parametrize(
    "inputs",
    [
        "a.json --video clip.mp4 --source-camera h/filmed.json",
        "h/passes/shot.json --video clip.mp4",
        "a.json --image h/passes/photo.png",
        "a.json --video h/passes/previz",
        "a.json --video h/../h/take.mp4",
    ],
)
def test_no_input_is_replaced(film, tmp_path, monkeypatch, capsys, inputs):
    assert film("render", "h", "--only", "take", "--passes", "png") == 0
    monkeypatch.chdir(tmp_path)
    shutil.copy("h/take.mp4", "clip.mp4")
    old = contents(tmp_path)
    monkeypatch.setattr(scene_options, "read_scene", lambda *_, **__: pytest.fail("the work began"))
    assert gtl("render", *inputs.split(), "--plane", 4, "--take", "--passes", "--out", tmp_path / "h") == 1
    assert "would replace" in capsys.readouterr().err and contents(tmp_path) == old


@pytest.mark.parametrize("words", [("render", "h", "--only", "take"), ("generate", "h/take.mp4")], ids=str)
def test_sound_that_cannot_be_copied_does_not_cost_the_take(film, tmp_path, monkeypatch, capsys, words):
    def damaged(*_):
        raise InputError("The sound cannot be copied.")

    monkeypatch.setattr(scene_options, "add_sound", damaged)
    assert film(*words) == 1 and "The sound cannot be copied." in capsys.readouterr().err
    assert len(read_video(tmp_path / "h" / "take.mp4")) == 5


def test_a_test_set_is_replaced_whole_and_is_never_its_own_input(clips, tmp_path, monkeypatch, capsys):
    def generate(folder):
        return gtl("generate", "--model", "miniature", "--clips", folder, "--frames", 5, "--steps", 1, "--out", takes)

    takes = tmp_path / "takes"
    for name in ("000000", "000001"):
        shutil.copytree(clips / name, tmp_path / f"set{name}" / name)
    assert generate(tmp_path / "set000000") == 0
    old = contents(takes)
    assert generate(takes / "reference") == 1 and "would replace" in capsys.readouterr().err
    with monkeypatch.context() as patch:
        patch.setattr("gtl_training.evaluation.take_set.write_video", lambda *_: signal.raise_signal(signal.SIGINT))
        assert generate(tmp_path / "set000001") == 130
    assert contents(takes) == old and generate(tmp_path / "set000001") == 0
    assert {path.name for path in takes.rglob("0*")} == {"000001", "000001.mp4"}
