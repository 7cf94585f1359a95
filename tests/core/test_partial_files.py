import os
import shutil

import pytest

from gtl_core import InputError
from gtl_core.files import clear_partials, replacing, replacing_set, sparing


def test_two_writers_with_one_process_id_do_not_share_a_partial_file(tmp_path):
    with replacing(tmp_path / "a.txt") as first:
        first.write_text("first")
        with replacing(tmp_path / "a.txt") as second:
            second.write_text("second")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("a.txt", "first")]


def test_a_failed_write_leaves_the_old_file_where_it_was(tmp_path):
    (tmp_path / "a.txt").write_text("old")
    with pytest.raises(ZeroDivisionError), replacing(tmp_path / "a.txt", keep_as=tmp_path / "b.txt") as partial:
        partial.write_text(f"{1 / 0}")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("a.txt", "old")]


def test_only_our_own_dead_partial_files_are_cleared(tmp_path):
    theirs = {".gitignore", ".notes.partial", ".download.partial.zip"}
    for name in (*theirs, ".camera.4321.partial.safetensors"):
        (tmp_path / name).touch()
    with replacing(tmp_path / "live.txt") as partial:
        partial.touch()
        dead = shutil.copytree(next(tmp_path.glob(".gtl-*")), tmp_path / ".gtl-0123456789abcdef.partial")
        clear_partials(tmp_path, older_than=60)
        assert dead.exists()
        clear_partials(tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == {*theirs, "live.txt"}


OLD = {"take": "old", "frames/1": "old", "frames/2": "old", "frames/3": "old"}
NEW = {"take": "new", "frames/1": "new", "frames/2": "new", "more/1": "new"}
THEIRS = {"frames/notes": "theirs"}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def visible(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and ".partial" not in str(path))
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


def replace_old(folder):
    with replacing_set(folder, [folder / name for name in OLD]) as new:
        write(new, NEW)


@pytest.mark.parametrize("moves", range(len(OLD) + len(NEW)))
def test_a_stop_at_any_point_leaves_the_old_set_or_the_new(tmp_path, monkeypatch, moves):
    stopped, killed, move, done = tmp_path / "stopped", tmp_path / "killed", shutil.move, []
    write(stopped, OLD | THEIRS)

    def stopping_move(*paths):
        done.append(paths)
        if len(done) == moves + 1:
            shutil.copytree(stopped, killed)  # what a kill at this moment leaves
            raise KeyboardInterrupt
        move(*paths)

    monkeypatch.setattr(shutil, "move", stopping_move)
    with pytest.raises(KeyboardInterrupt):
        replace_old(stopped)
    assert not {"old", "new"} <= set(visible(killed).values())
    clear_partials(killed)
    assert visible(stopped) == visible(killed) == (OLD if moves < len(OLD) else NEW) | THEIRS
    assert not list(tmp_path.glob("*/.gtl-*"))


def test_a_file_that_cannot_be_moved_costs_neither_set(tmp_path, monkeypatch):
    write(tmp_path, OLD)
    move = shutil.move

    def as_on_windows(source, target):
        if source == tmp_path / "frames/2":
            raise PermissionError("it is being used by another process")
        move(source, target)

    monkeypatch.setattr(shutil, "move", as_on_windows)
    with pytest.raises(InputError, match=r"the new ones in .*new-1: it is being used"):
        replace_old(tmp_path)
    assert visible(tmp_path) == OLD | {f"new-1/{name}": text for name, text in NEW.items()}


@pytest.mark.parametrize("given", ["out/frames/3", "out/frames", "linked"])
def test_an_input_is_spared_under_any_name_before_anything_is_written(tmp_path, given):
    write(tmp_path / "out", OLD)
    os.link(tmp_path / "out/frames/3", tmp_path / "linked")
    with sparing([tmp_path / given]):
        for writer in (replacing(tmp_path / "out/frames/3"), replacing_set(tmp_path / "out", tmp_path.glob("out/*/*"))):
            with pytest.raises(InputError, match=r"would replace (part of )?the input"), writer:
                pytest.fail("the work began")
    assert visible(tmp_path / "out") == OLD
    replace_old(tmp_path / "out")
    assert visible(tmp_path / "out") == NEW
