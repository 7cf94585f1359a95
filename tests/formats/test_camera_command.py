import camera_writers as write
from camera_writers import PATH
from numpy.testing import assert_allclose

from gtl_core import load_camera, load_shot
from gtl_training.cli import main


def test_inspecting_says_where_the_camera_goes(tmp_path, capsys):
    (tmp_path / "a.chan").write_text("1 0 0 0 0 0 0\n2 -30 0 -40 0 -20 0\n")
    assert main(["camera", str(tmp_path / "a.chan"), "--scale", "0.1", "--focal-length", "50"]) == 0
    printed = capsys.readouterr().out
    assert "travels 5 m and ends 3 m left, 4 m forward, turned 20° right." in printed
    assert "2 frames at 16 fps, 50.0 mm on a 36 mm sensor" in printed


def test_converting_through_a_shot_file_keeps_the_camera_and_the_size(tmp_path):
    tum, shot, backwards, chan = (str(tmp_path / name) for name in ("a.txt", "a.json", "b.json", "a.chan"))
    (tmp_path / "a.txt").write_text(write.tum())
    assert main(["camera", tum, "--width", "64", "--height", "32", "--first-frame", "2", "--out", shot]) == 0
    assert main(["camera", shot, "--reverse", "--out", backwards]) == 0
    assert main(["camera", backwards, "--out", chan, "--out-rotation-order", "yxz"]) == 0
    assert load_shot(backwards).size == (64, 32)
    assert_allclose(load_camera(chan, rotation_order="YXZ").camera_to_world, PATH[:1:-1], atol=1e-6)


def test_a_bad_file_is_one_line_and_a_failing_status(tmp_path, capsys):
    (tmp_path / "a.txt").write_text(write.tum()[:-40])
    assert main(["camera", str(tmp_path / "a.txt")]) == 1
    assert capsys.readouterr().err.startswith("gtl camera: a.txt, line 13 has")
