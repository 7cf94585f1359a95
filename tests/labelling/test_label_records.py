"""What the labeller remembers between runs."""

import errno
import json
import os
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest
from filmed import motorcycle
from gtl_command import gtl
from photos import small_depth_model
from PIL import Image

from gtl_core.formats.video import read_video, write_video
from gtl_training.clips import Clip, ClipInfo, find_clips
from gtl_training.label import run, sidecars
from gtl_training.label.labeller import Labeller
from gtl_training.label.ledger import Ledger, Outcome
from gtl_training.rejections import REJECTED

SAMPLES = Path(__file__).parents[1] / "samples"
PHOTO = motorcycle((64, 48))[0]
OTHER_PHOTO = PHOTO[::-1]


def film(path, photo=PHOTO, frames=2):
    """Any name will do, since a video is read by its content."""
    write_video([photo] * frames, path.with_name("new.mp4"), 16)
    return path.with_name("new.mp4").rename(path)


def label(source, out, *options):
    return gtl("label", source, "--out", out, "--frames", 2, *options)


def names(out):
    return [clip.folder.relative_to(out).as_posix() for clip in find_clips(out)]


def as_version_1(out):
    """Strips a data set of what version 2 added."""
    added = ("finished", "fingerprint", "caption_hash", "sidecars", "confidence", "warnings", "summary")
    for path in (*Ledger(out).files(), *out.rglob("clip.json")):
        record = {key: value for key, value in json.loads(path.read_bytes()).items() if key not in added}
        path.write_text(json.dumps(record | {"version": 1}))


@pytest.fixture(params=["version 2", "version 1"])
def age(request):
    return as_version_1 if request.param == "version 1" else lambda out: None


def test_a_second_cards_video_of_the_same_name_is_labelled_too(tmp_path, age):
    out = tmp_path / "out"
    first, second = film(tmp_path / "a" / "C0001.mp4"), film(tmp_path / "b" / "C0001.mp4", OTHER_PHOTO)
    label(first.parent, out)
    age(out)
    for card in (second, first, second):
        assert label(card.parent, out) == 0
    one, other = find_clips(out)
    assert one.folder.parent.name == "C0001" and np.abs(one.video()[0] - PHOTO.astype(int)).mean() < 10
    assert np.abs(other.video()[0] - OTHER_PHOTO.astype(int)).mean() < 10


def test_a_namesake_of_another_kind_does_not_duplicate_the_first(tmp_path, age):
    out = tmp_path / "out"
    label(film(tmp_path / "in" / "C0001.mp4").parent, out)
    age(out)
    label(film(tmp_path / "in" / "C0001.mov", OTHER_PHOTO).parent, out)
    assert names(out) == ["C0001/000000", "C0001.mov/000000"]


def test_moved_footage_is_recognised(tmp_path):
    label(film(tmp_path / "cards" / "a" / "walk.mp4").parent, tmp_path / "out")
    label(tmp_path / "cards", tmp_path / "out")
    assert names(tmp_path / "out") == ["walk/000000"]


def test_a_retry_makes_the_failed_clip_and_not_the_deleted_one(tmp_path, monkeypatch, capsys, age):
    source, out, labelling = film(tmp_path / "in" / "walk.mp4", frames=6).parent, tmp_path / "out", Labeller.label
    with monkeypatch.context() as patch:
        patch.setattr(Labeller, "label", lambda self, part: 1 / 0 if part.numbers[0] == 4 else labelling(self, part))
        label(source, out)
    age(out)
    shutil.rmtree(out / "walk" / "000000")
    label(source, out, "--retry")
    assert names(out) == ["walk/000002", "walk/000004"]
    assert "Clips: 2. Skipped: 0." in capsys.readouterr().out.splitlines()[-1]


def test_a_later_caption_reaches_the_clips_but_spares_one_that_was_edited(tmp_path, caplog, age):
    source, out = film(tmp_path / "in" / "walk.mp4", frames=4).parent, tmp_path / "out"
    label(source, out)
    age(out)
    (source / "walk.txt").write_text("The camera pans past a motorcycle.")
    label(source, out)
    first, second = find_clips(out)
    assert first.caption() == second.caption() == "The camera pans past a motorcycle."
    assert "speaks of the camera" in first.info().warnings[-1]

    (second.folder / "caption.txt").write_text("Mine.")
    (source / "walk.txt").write_text("A red motorcycle.")
    np.save(source / "walk.depth.npy", np.ones((4, 2, 2)))
    label(source, out)
    assert (first.caption(), second.caption()) == ("A red motorcycle.", "Mine.")
    assert "speaks of the camera" not in " ".join(first.info().notes)
    assert "keeps its own caption" in caplog.text and "labelled before it had depth" in caplog.text


def test_a_full_disk_stops_the_run_and_blames_no_clip(tmp_path, monkeypatch, capsys):
    source, out = film(tmp_path / "in" / "walk.mp4", frames=4).parent, tmp_path / "out"

    def full(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr("gtl_training.clips.save_shot", full)
        assert label(source, out) == 1 and "Make room" in capsys.readouterr().err
    assert Ledger(out).outcome("walk").skipped == () and not list(out.glob("walk/.*"))
    assert label(source, out) == 0 and names(out) == ["walk/000000", "walk/000002"]


def test_a_folder_is_listed_once_and_unknown_kinds_are_named(tmp_path, monkeypatch, caplog):
    for name in ("a.mp4", "b.m2ts", "c.3gp", "d.braw"):
        film(tmp_path / "in" / name)
    listed = []
    monkeypatch.setattr(run, "names_in", lambda folder: listed.append(folder) or sidecars.names_in(folder))
    label(tmp_path / "in", tmp_path / "out")
    assert listed == [tmp_path / "in"] and names(tmp_path / "out") == ["a/000000", "b/000000", "c/000000"]
    assert "1 .braw" in caplog.text


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")
def test_links_are_followed_once_and_a_broken_one_is_named(tmp_path, caplog, capsys):
    source = film(tmp_path / "in" / "walk.mp4").parent
    (source / "gone.mp4").symlink_to(tmp_path / "unplugged.mp4")
    (source / "card").symlink_to(film(tmp_path / "elsewhere" / "run.mp4", OTHER_PHOTO).parent)
    (source / "card" / "back").symlink_to(source)
    (source / "up").symlink_to(tmp_path)
    assert label(source, tmp_path / "out") == 0 and names(tmp_path / "out") == ["card/run/000000", "walk/000000"]
    assert "Skipped gone: gone.mp4 cannot be read" in caplog.text


def test_a_depth_model_gives_the_clips_their_depth_unless_it_is_relative(tmp_path, capsys):
    source = film(tmp_path / "in" / "walk.mp4").parent
    for kind, status in (("relative", 1), ("metric", 0)):
        assert label(source, tmp_path / "out", "--depth-model", small_depth_model(tmp_path / kind, kind)) == status
    (clip,) = find_clips(tmp_path / "out")
    assert "labels need metres" in capsys.readouterr().err and "depth by metric" in clip.info().source
    assert clip.array("depth") == pytest.approx(np.full((2, 48, 64), 10), rel=0.01)


def test_a_damaged_record_names_a_remedy_that_works(tmp_path, capsys):
    source, out = film(tmp_path / "in" / "walk.mp4", frames=4).parent, tmp_path / "out"
    label(source, out)
    (out / "walk" / "000000" / "caption.txt").write_text("Mine.")
    [record] = Ledger(out).files()
    record.write_bytes(b"")
    assert label(source, out) == 1 and "delete the file" in capsys.readouterr().err
    record.unlink()
    assert label(source, out) == 0 and [clip.caption() for clip in find_clips(out)] == ["Mine.", ""]


def test_depth_that_is_added_among_a_folders_pictures_gets_a_warning(tmp_path, caplog):
    (source := tmp_path / "walk").mkdir()
    for number in range(2):
        Image.fromarray(PHOTO).save(source / f"{number}.png")
    label(source, tmp_path / "out", "--source-fps", 16)
    for number in range(2):
        np.save(source / f"{number}.depth.npy", np.ones((2, 2)))
    label(source, tmp_path / "out", "--source-fps", 16)
    assert "labelled before it had depth" in caplog.text


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets a name be any bytes")
def test_latin_1_names_are_labelled_or_skipped_like_any_other(tmp_path):
    source, out = tmp_path / "in", tmp_path / "out"
    film(source / os.fsdecode(b"caf\xe9.mp4"))
    (source / os.fsdecode(b"caf\xe9.txt")).write_text("A motorcycle.")
    (source / os.fsdecode(b"cass\xe9.mp4")).write_bytes(b"not a video")
    assert label(source, out) == label(source, out) == 0
    assert names(out) == ["café/000000"] and len(read_video(out / "café" / "000000" / "video.mp4")) == 2
    assert "cassé.mp4 cannot be read" in (out / "review.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "text", ["Room #1/000081\nstreet\n", '\ufeff"room #1\\000081\\"\r\n\r\n./STREET/ \r\n'], ids=["clean", "as saved"]
)
def test_a_list_rejects_clips_and_whole_recordings(tmp_path, text):
    clips = [Clip(tmp_path / name) for name in ("Room #1/000000", "Room #1/000081", "street/000000", "street 2/000000")]
    assert not any(clip.is_rejected() for clip in clips)
    (tmp_path / REJECTED).write_bytes(text.encode())
    assert [clip.is_rejected() for clip in clips] == [False, True, True, False]


def test_version_2_records_stay_readable_and_version_1_clips_are_not_doubtful():
    outcome = Outcome.model_validate_json((SAMPLES / "labelled-v2.json").read_bytes())
    assert outcome.finished and len(outcome.fingerprint) == 32
    assert 0 < ClipInfo.model_validate_json((SAMPLES / "clip-v2.json").read_bytes()).confidence <= 1
    assert not Clip(SAMPLES / "clip-v1" / "000000").is_doubtful()
