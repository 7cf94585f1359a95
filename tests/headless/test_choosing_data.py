"""Which clips train, which are held out, and whether they can teach a stage."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from gtl_command import gtl
from training_runs import TWO_STAGES, camera_stage, records, train_and_die

from gtl_core import load_shot, save_shot
from gtl_core.digest import digest
from gtl_core.shot.plan import SUBJECT_SIZES
from gtl_core.wan.adapter import load_adapter
from gtl_training.cache import survey as surveying
from gtl_training.cache.data_source import DataSource
from gtl_training.cache.selection import sort_out, split
from gtl_training.cache.store import Cache
from gtl_training.cache.survey import Survey, SurveyedClip, read_facts
from gtl_training.clips import Clip, ClipInfo
from gtl_training.rejections import REJECTED
from gtl_training.trainer.held_out import held_out_examples, run_config

BOXES = camera_stage(1, controls=["camera", "objects"])


@pytest.fixture
def copy(clips, tmp_path):
    return shutil.copytree(clips, tmp_path / "clips")


@pytest.fixture
def no_encoding(monkeypatch):
    monkeypatch.setattr(Cache, "fill", lambda *_: pytest.fail("it began to encode"))


def change_shots(folder, change):
    for path in folder.glob("*/shot.json"):
        save_shot(change(load_shot(path)), path)


@pytest.fixture(scope="module")
def selection_of(clips):
    """Of clips that are names alone."""
    facts = read_facts(Clip(clips / "000000"), 5)

    def select(names, **source):
        names = sorted(names, key=digest)
        items = [SurveyedClip(name, Clip(Path("set", name)), name, ClipInfo(), False, facts) for name in names]
        return sort_out(DataSource(path="set", **source), Survey(names, len(names), items, {}), {})

    return select


def names(items):
    return {item.name for item in items}


@pytest.mark.parametrize("layout", ["take{}/00000{}", "f24/scene{}/cam0{}/000000"])
def test_no_source_trains_on_a_recording_that_is_held_out(selection_of, layout):
    clips = [layout.format(recording, part) for recording in range(10, 30) for part in range(3)]
    sources = {"plain": selection_of(clips), "zoom": selection_of(clips, augment=("zoom",), clips=40)}
    assert split(sources, 5, {}, {}) == []
    plain, zoom = sources.values()
    recordings = plain.held_out_recordings
    assert names(plain.held_out) == names(zoom.held_out) and (len(plain.held_out), len(recordings)) == (5, 2)
    assert (len(plain.training), len(zoom.training)) == (54, 40)
    assert not any(name.startswith(recordings) for name in names(plain.training + zoom.training))


def test_one_recording_alone_is_split_by_clip(selection_of):
    selection = selection_of([f"walk/{number:06d}" for number in range(12)])
    (note,) = split({"plain": selection}, 2, {}, {})
    assert "too few recordings" in note and (len(selection.held_out), len(selection.training)) == (2, 10)


def test_one_deletion_changes_one_clip_of_a_subset(selection_of):
    def subset(clips):
        selection = selection_of(clips, clips=100)
        split({"plain": selection}, 0, {}, {})
        return names(selection.training)

    clips = {f"{number:06d}" for number in range(1000)}
    before = subset(clips)
    assert len(subset(clips - {min(before)}) - before) == 1 and subset(clips - {min(clips - before)}) == before


def test_clips_are_held_out_after_unusable_ones_are_dropped(config, copy, tmp_path):
    first, second = sorted((path.name for path in copy.iterdir()), key=digest)[:2]
    (copy / first / "clip.json").write_text('{"metric": false}')
    video = (copy / second / "video.mp4").read_bytes()  # its header stays whole, so only decoding shows the damage
    start, end = video.index(b"mdat") + 4, video.index(b"moov") - 4
    (copy / second / "video.mp4").write_bytes(video[:start] + bytes(end - start) + video[end:])
    assert gtl("train", config(tmp_path, clips=copy, validation={"clips": 1, "videos": 0})) == 0
    assert "held_out_loss" in records(tmp_path)[-1]


def test_a_clip_that_was_trained_on_is_never_held_out_later(config, copy, tmp_path):
    train_and_die(config(tmp_path, clips=copy, validation={"clips": 2, "videos": 0}, checkpoint_every=1), at_step=2)
    removed, kept = held_out_examples(run_config(str(tmp_path), ())).values()
    shutil.rmtree(removed.clip.folder)
    assert list(held_out_examples(run_config(str(tmp_path), ())).values()) == [kept]


def test_a_stage_that_cannot_validate_says_so(config, copy, tmp_path, caplog):
    for folder in sorted(copy.iterdir())[3:]:
        shutil.rmtree(folder)
    assert gtl("train", config(tmp_path, clips=copy, validation={"clips": 2})) == 0
    assert "has no clip to hold out" in caplog.text


def test_doubtful_and_rejected_clips_are_left_out_and_counted(config, copy, tmp_path, caplog):
    for name, confidence in (("000000", 0.05), ("000001", 0.1), ("000002", 0.99)):
        (copy / name / "clip.json").write_text(json.dumps({"confidence": confidence}))
    (copy / REJECTED).write_text("000003\n")
    assert gtl("train", config(tmp_path, clips=copy), "--cache-only") == 0
    assert "5 train and 0 are held out. Left out: 2 doubtful, 1 rejected" in caplog.text
    assert gtl("train", config(tmp_path, clips=copy), "--cache-only", "--set", "data.plain.min_confidence=0") == 0
    assert "7 train and 0 are held out. Left out: 0 doubtful, 1 rejected" in caplog.text


@pytest.mark.parametrize("flags", [[], ["--dry-run"]], ids=["start", "dry run"])
@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda shot: replace(shot, objects=()), "cannot teach objects"),
        (lambda shot: replace(shot, camera_to_world=np.tile(np.eye(4), (5, 1, 1))), "cannot teach camera"),
    ],
    ids=["no boxes", "tripods"],
)
def test_a_stage_that_its_data_cannot_teach_is_refused(
    config, copy, tmp_path, capsys, no_encoding, change, message, flags
):
    change_shots(copy, change)
    assert gtl("train", config(tmp_path, clips=copy, stages=BOXES), *flags) == 1
    assert message in "".join(capsys.readouterr())


def test_bokeh_without_depth_is_refused_before_any_encoding(config, copy, tmp_path, capsys, no_encoding):
    for path in copy.glob("*/depth.npz"):
        path.unlink()
    assert gtl("train", config(tmp_path, clips=copy, stages=TWO_STAGES)) == 1
    assert "None of the clips of 'lens' can be used. Bokeh and guides need depth" in capsys.readouterr().err


def test_a_stage_records_only_the_controls_that_it_saw(config, unbroken, tmp_path, caplog):
    stages = camera_stage(1, controls=["camera", "bokeh"])
    assert gtl("train", config(tmp_path, stages=stages, adapter=str(unbroken / "adapter.safetensors"))) == 0
    assert load_adapter(tmp_path / "adapter.safetensors").info.stages[-1].controls == ("camera",)
    assert "nothing shows bokeh, so the adapter may forget it" in caplog.text


def test_the_adapter_records_how_its_clips_box_people(config, copy, unbroken, tmp_path):
    change_shots(copy, lambda shot: replace(shot, objects=[replace(shot.objects[0], size=SUBJECT_SIZES["torso"])]))
    assert gtl("train", config(tmp_path, model="miniature", clips=copy, stages=BOXES)) == 0
    paths = tmp_path / "adapter.safetensors", unbroken / "adapter.safetensors", unbroken / "adapter-camera.safetensors"
    assert [load_adapter(path).info.person_box for path in paths] == ["torso", "whole", None]


def test_a_dry_run_examines_a_sample_and_reckons_with_all(config, tmp_path, monkeypatch, capsys):
    examined = []
    monkeypatch.setattr(surveying, "SAMPLE_SIZE", 2)
    monkeypatch.setattr(surveying, "read_facts", lambda *given: examined.append(1) or read_facts(*given))
    monkeypatch.setattr("gtl_training.trainer.timing.seconds_of", lambda job, device: 3600)
    assert gtl("train", config(tmp_path, cache=None, batch_size=8), "--dry-run", "--gpus", 2) == 0
    report = capsys.readouterr().out
    assert len(examined) == 2 and "in a sample of the 8 there" in report
    # Each clip has four latents of its own, and each takes the hour that the timed one did.
    assert "Cache: 16 hours for 8 examples. That is 32 device-hours" in report
    assert "Time on 2 x the CPU" in report and "Training: " in report
