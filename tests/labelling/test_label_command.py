import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from filmed import errors, in_a_room, motorcycle, moved
from gtl_command import gtl

from gtl_core import BoxTrack, metrics, moves
from gtl_core.formats.video import read_video, write_video
from gtl_core.geometry import poses
from gtl_core.perception import catalogue
from gtl_training.clips import Clip, find_clips
from gtl_training.label.labeller import Labeller
from gtl_training.label.ledger import Ledger, Outcome, StoredSettings

SAMPLES = Path(__file__).parents[1] / "samples"
OPTIONS = ("--frames", 9, "--cameras", "tracks", "--focal-length", 28)
MARKUP = '<img src=x onerror="document.title=1"> A block & the camera pans left.'


@pytest.fixture(scope="module")
def labelled(tmp_path_factory):
    folder = tmp_path_factory.mktemp("footage")
    block = BoxTrack(
        poses.pose(poses.from_pan_tilt_roll((200, 0, 0)), np.linspace((0, 0.3, 3), (0.4, 0.3, 3), 9)), (0.6, 0.8, 0.5)
    )
    room = in_a_room(replace(moved(moves.Truck(metres=0.6)), objects=(block,)))
    for name in ("room #1", "no depth"):
        write_video(room.video, folder / "in" / f"{name}.mp4", 16)
    np.savez(folder / "in" / "room #1.depth.npz", depth=room.depth[:, ::2, ::2])
    np.save(folder / "in" / "room #1.masks.npy", room.masks)
    (folder / "in" / "Room #1.TXT").write_bytes(f"\ufeff{MARKUP}\r\n\r\n".encode())
    write_video(np.zeros((12, 64, 64, 3), np.uint8), folder / "in" / "black.mp4", 16)
    (folder / "in" / "broken.mov").write_bytes(b"not a video")
    assert gtl("label", folder / "in", "--out", folder / "out", *OPTIONS) == 0
    return folder, room


def test_a_clip_has_its_camera_in_metres_its_box_and_its_caption(labelled):
    folder, room = labelled
    clip = Clip(folder / "out" / "room #1" / "000000")
    translation, rotation = errors(clip.shot(), room.shot)
    assert clip.info().metric and translation < 3 and rotation < 0.5
    assert clip.shot().objects[0].centres == pytest.approx(room.shot.objects[0].centres, abs=0.12)
    assert clip.caption() == MARKUP and "speaks of the camera" in clip.info().notes[-1]
    assert clip.array("depth").shape == clip.array("masks").shape == read_video(clip.folder / "overlay.mp4").shape[:3]


def test_a_clip_without_scale_is_marked_and_bad_ones_are_skipped_with_reasons(labelled):
    output = labelled[0] / "out"
    assert [clip.info().metric for clip in find_clips(output)] == [False, True]
    reasons = {outcome.recording: [skip.reason for skip in outcome.skipped] for outcome in Ledger(output).outcomes()}
    assert "cannot be followed at frame 1" in reasons["black"][0] and "Only 3 frames" in reasons["black"][1]
    assert "cannot be read as a video" in reasons["broken"][0]


def test_the_review_page_keeps_captions_as_text(labelled):
    page = (labelled[0] / "out" / "review.html").read_text(encoding="utf-8")
    assert "<img" not in page and "&lt;img src=x" in page
    assert 'src="./room%20%231/000000/overlay.mp4"' in page and "Not in metres" in page and "broken.mov" in page


def still_footage(folder, count, frames=4):
    for number in range(count):
        write_video([motorcycle()[0]] * frames, folder / f"{number}.mp4", 16)
    return folder


def test_an_interrupted_run_goes_on_where_it_stopped(tmp_path, monkeypatch, capsys):
    command, done, label = (
        ("label", still_footage(tmp_path / "in", 2), "--out", tmp_path / "out", "--frames", 2),
        [],
        Labeller.label,
    )

    def interrupted_once(self, excerpt):
        done.append(excerpt.numbers[0])
        if len(done) == 4:
            raise KeyboardInterrupt
        return label(self, excerpt)

    monkeypatch.setattr(Labeller, "label", interrupted_once)
    assert gtl(*command) == 130 and "stopped" in capsys.readouterr().err
    assert gtl(*command) == gtl(*command) == 0
    assert done == [0, 2, 0, 2, 2] and len(find_clips(tmp_path / "out")) == 4
    assert gtl(*command[:-1], 3) == 1 and "frames was 2" in capsys.readouterr().err


def test_a_failed_clip_is_tried_again_only_when_asked(tmp_path, capsys):
    command = ("label", still_footage(tmp_path / "in", 1), "--out", tmp_path / "out")
    assert gtl(*command) == 1 and "Only 4 frames" in capsys.readouterr().err
    (tmp_path / "in" / "0.txt").write_bytes("Café".encode("cp1252"))
    assert gtl(*command, "--frames", 4) == 1 and "not UTF-8" in capsys.readouterr().err
    (tmp_path / "in" / "0.txt").write_bytes("Café".encode())
    assert (gtl(*command, "--frames", 4), gtl(*command, "--frames", 4, "--retry")) == (1, 0)


def test_two_processes_share_the_footage(tmp_path):
    launcher = [
        sys.executable,
        "-m",
        "torch.distributed.run",
        "--standalone",
        "--local-addr=127.0.0.1",
        "--nproc-per-node=2",
    ]
    command = [
        "-m",
        "gtl_training",
        "label",
        still_footage(tmp_path / "in", 3),
        "--out",
        tmp_path / "out",
        "--frames",
        "4",
    ]
    result = subprocess.run([*launcher, *command], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert "Clips: 2. Skipped: 0." in result.stdout and "Clips: 1. Skipped: 0." in result.stdout
    assert (tmp_path / "out" / "review.html").read_text(encoding="utf-8").count("<video") == 3


def test_a_missing_model_gives_its_install_line_and_its_terms(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(catalogue, "find_spec", lambda module: None)
    assert gtl("label", still_footage(tmp_path / "in", 1), "--out", tmp_path / "out", "--cameras", "paper") == 1
    message = capsys.readouterr().err
    assert "pip install git+https://github.com/yyfz/Pi3" in message and "non-commercial" in message


def test_version_1_records_stay_readable():
    assert StoredSettings.model_validate_json((SAMPLES / "labelling-v1.json").read_bytes()).settings.frames == 9
    assert Outcome.model_validate_json((SAMPLES / "labelled-v1.json").read_bytes()).skipped[1].first_frame == 9


def test_a_kinect_sequence_is_labelled_close_to_its_true_poses(shared_samples, tmp_path):
    source = shared_samples / "clips" / "7scenes"
    options = ("--source-fps", 5, "--frames", 41, "--cameras", "tracks", "--width", 480, "--height", 360)
    assert gtl("label", source, "--out", tmp_path, *options) == 0
    [clip] = find_clips(tmp_path)
    paths = clip.shot().camera_to_world, [np.loadtxt(path) for path in sorted(source.glob("*.pose.txt"))]
    assert (
        clip.info().metric
        and metrics.camera_translation_error(*paths) <= 6
        and metrics.camera_rotation_error(*paths) <= 3
    )
