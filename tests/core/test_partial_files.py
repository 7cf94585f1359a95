import os

import pytest

from gtl_core.files import clear_partials, replacing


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


def test_only_our_own_stale_partial_files_are_cleared(tmp_path):
    theirs = {".gitignore", ".notes.partial", ".download.partial.zip"}
    for name in (*theirs, ".camera.4321.partial.safetensors"):
        (tmp_path / name).touch()
    killed = replacing(tmp_path / "killed.txt")
    (killed.__enter__().parent / ".tmpOfALibrary").touch()
    for path in tmp_path.iterdir():
        os.utime(path, (0, 0))
    with replacing(tmp_path / "live.txt") as partial:
        partial.touch()
        clear_partials(tmp_path, older_than=60)
    assert {path.name for path in tmp_path.iterdir()} == {*theirs, "live.txt"}
