"""What may change in a run that has begun, what may not, and what it leaves to look at meanwhile."""

import shutil
from dataclasses import replace

import numpy as np
import pytest
from gtl_command import gtl
from training_runs import TWO_STAGES, camera_stage, distance, records, train_and_die, weights_of

from gtl_core import load_shot, save_shot
from gtl_core.formats.video import read_video
from gtl_core.wan.adapter import load_adapter
from gtl_training.trainer import output
from gtl_training.trainer.config import load_config


def names(folder):
    return sorted(path.name.removesuffix(".safetensors") for path in folder.iterdir())


@pytest.fixture(scope="module")
def six_steps(config, tmp_path_factory):
    folder = tmp_path_factory.mktemp("six")
    assert gtl("train", config(folder, stages=camera_stage(6), checkpoint_every=1, export_every=1, keep_exports=3)) == 0
    return folder


@pytest.fixture
def finished(six_steps, config, tmp_path):
    """A copy of that run, to spoil."""
    folder = shutil.copytree(six_steps, tmp_path / "run")
    config(folder, stages=camera_stage(6), checkpoint_every=1)
    return folder


def test_the_last_few_checkpoints_and_loadable_adapters_are_kept(six_steps, unbroken):
    assert names(six_steps / "checkpoints") == ["camera", "camera.000004", "camera.000005", "camera.000006"]
    assert names(six_steps / "adapters") == ["camera.000003", "camera.000004", "camera.000005"]
    snapshot = load_adapter(six_steps / "adapters" / "camera.000003.safetensors")
    assert snapshot.info.stages[-1].steps == 3
    assert distance(snapshot.weights, weights_of(unbroken, "adapter-camera")) == 0


def test_the_log_has_the_pace_and_the_time_left_over_all_stages(unbroken):
    first, *_, last = records(unbroken)
    assert first["seconds_per_step"] > 0 and last["hours_left"] == 0
    assert first["hours_left"] == pytest.approx(16 * first["seconds_per_step"] / 3600)


def test_going_back_repeats_the_run_and_deletes_nothing(finished, six_steps, capsys, caplog):
    assert gtl("train", finished / "config.yaml", "--back-to", "camera:2") == 1
    assert "Go back to one of: camera:0, camera:4, camera:5, camera:6." in capsys.readouterr().err
    assert gtl("train", finished / "config.yaml", "--back-to", "camera:4") == 0
    assert names(finished / "checkpoints") == ["camera.000004"] and not (finished / "adapter.safetensors").exists()
    assert distance(weights_of(finished / "earlier" / "1"), weights_of(six_steps)) == 0
    assert gtl("train", finished / "config.yaml") == 0 and "Resuming 'camera' at step 4." in caplog.text
    assert distance(weights_of(finished), weights_of(six_steps)) == 0


def test_a_resumed_stage_takes_a_new_rate_and_length_and_logs_them(config, tmp_path):
    path = config(tmp_path, stages=camera_stage(9), checkpoint_every=2)
    train_and_die(path, at_step=3)
    assert gtl("train", path, "--set", "optimizer.learning_rate=0.004", "--set", "stages.0.steps=4") == 0
    *_, change, third, fourth = records(tmp_path)
    changed = {"optimizer.learning_rate": [0.001, 0.004], "stage.steps": [9, 4]}
    assert change == {"stage": "camera", "step": 2, "changed": changed}
    assert [(record["step"], record["learning_rate"]) for record in (third, fourth)] == [(3, 0.004), (4, 0.004)]


def test_a_finished_stage_made_longer_equals_one_that_always_was(config, six_steps, unbroken, tmp_path):
    assert gtl("train", config(tmp_path)) == gtl("train", config(tmp_path, stages=camera_stage(6))) == 0
    assert distance(weights_of(tmp_path), weights_of(six_steps)) == 0
    assert distance(weights_of(tmp_path / "earlier" / "1"), weights_of(unbroken, "adapter-camera")) == 0


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("seed=1", "began with other settings: seed was 0, and is now 1"),
        ("stages.0.data.lens=1", "began with other settings: stage.data"),
        ("stages.0.steps=2", "has taken 3 steps, and is now given 2"),
        ("stages.0.steps=9", "since 'all' has begun from its result"),
    ],
)
@pytest.mark.parametrize("flags", [[], ["--dry-run"]], ids=["start", "dry run"])
def test_what_cannot_change_is_refused(unbroken, capsys, change, message, flags):
    assert gtl("train", unbroken / "config.yaml", "--set", change, *flags) == 1
    assert message in "".join(capsys.readouterr())


def test_another_base_model_is_refused_and_a_moved_one_is_not(config, vace_folder, two_experts, tmp_path, capsys):
    train_and_die(config(tmp_path / "run", checkpoint_every=1), at_step=2)
    moved = shutil.copytree(vace_folder, tmp_path / "moved")
    other = shutil.copytree(vace_folder, tmp_path / "other")
    shutil.copytree(two_experts[1] / "transformer_2", other / "transformer", dirs_exist_ok=True)
    assert gtl("train", config(tmp_path / "run", model=other)) == 1
    assert "began on another base model" in capsys.readouterr().err
    assert gtl("train", config(tmp_path / "run", model=moved)) == 0


def test_new_data_on_a_finished_run_is_refused_and_moved_data_is_not(finished, clips, tmp_path, capsys, caplog):
    moved, written = shutil.copytree(clips, tmp_path / "moved"), (finished / "adapter.safetensors").stat().st_mtime_ns
    arguments = "train", finished / "config.yaml", "--set", f"data.plain.path={moved}"
    assert gtl(*arguments) == 0 and "nothing to train" in caplog.text
    shutil.copy(moved / "000001" / "video.mp4", moved / "000000")
    for flags in ([], ["--dry-run"]):
        assert gtl(*arguments, *flags) == 1
        assert "is finished, and its clips have changed" in "".join(capsys.readouterr())
    assert (finished / "adapter.safetensors").stat().st_mtime_ns == written


def test_a_finished_adapter_is_replaced_only_when_asked(finished, six_steps, config, capsys):
    shutil.rmtree(finished / "checkpoints")
    assert gtl("train", config(finished)) == 1
    assert "is a finished adapter that this run would replace" in capsys.readouterr().err
    assert gtl("train", config(finished), "--overwrite") == 0
    (kept,) = finished.glob("earlier/*/adapter.safetensors")
    assert (
        distance(weights_of(kept.parent), weights_of(six_steps))
        == 0
        < distance(weights_of(finished), weights_of(six_steps))
    )


def test_a_run_spares_the_adapter_and_the_settings_that_it_starts_from(finished, config, capsys):
    settings = finished / "settings.yaml"
    settings.write_text(text := f"# mine\n{settings.read_text()}")
    assert gtl("train", settings) == 0 and settings.read_text() == text
    shutil.rmtree(finished / "checkpoints")
    for start in ("adapter.safetensors", "adapters/camera.000003.safetensors"):
        assert gtl("train", config(finished, adapter=str(finished / start)), "--overwrite") == 1
        assert "which it would replace" in capsys.readouterr().err


def test_a_stage_can_be_added_to_a_finished_run(config, unbroken, tmp_path):
    assert gtl("train", config(tmp_path)) == gtl("train", config(tmp_path, stages=TWO_STAGES)) == 0
    assert distance(weights_of(tmp_path), weights_of(unbroken)) == 0


@pytest.mark.parametrize("flags", [[], ["--dry-run"], ["--back-to", "camera:0"]], ids=str)
def test_two_runs_cannot_share_an_output(config, tmp_path, monkeypatch, capsys, flags):
    monkeypatch.setattr(output, "LOCK_PATIENCE", 0)
    with output.locked(tmp_path):
        assert gtl("train", config(tmp_path), *flags) == 1
    assert "Another run is using" in capsys.readouterr().err


def test_other_peoples_dot_files_stay_and_our_partial_ones_go(config, tmp_path):
    folder = tmp_path / "checkpoints"
    for name in (".ipynb_checkpoints", ".gtl-0123456789abcdef.partial/new"):
        (folder / name).mkdir(parents=True)
    (folder / ".gitkeep").touch()
    assert gtl("train", config(tmp_path)) == 0
    assert names(folder) == [".gitkeep", ".ipynb_checkpoints", "camera", "camera.000003"]


def test_a_damaged_checkpoint_falls_back_to_the_one_before(config, six_steps, tmp_path, caplog, capsys):
    path = config(tmp_path, stages=camera_stage(6), checkpoint_every=2)
    train_and_die(path, at_step=5)
    newest, earlier = (
        tmp_path / "checkpoints" / "camera.safetensors",
        tmp_path / "checkpoints" / "camera.000002.safetensors",
    )
    newest.write_bytes(newest.read_bytes()[:-100])
    earlier.rename(tmp_path / "copy")
    assert gtl("train", path) == 1 and "has no earlier checkpoint" in capsys.readouterr().err
    (tmp_path / "copy").rename(earlier)
    assert gtl("train", path) == 0 and "is damaged. Falling back to step 2." in caplog.text
    assert distance(weights_of(tmp_path), weights_of(six_steps)) == 0


def test_validation_samples_ones_own_photo_and_shot_as_generate_does(config, vace_folder, clips, photograph, tmp_path):
    save_shot(replace(load_shot(clips / "000003" / "shot.json"), fps=16), shot := tmp_path / "shot.json")
    sample = {"image": str(photograph), "shot": str(shot), "prompt": "an astronaut"}
    assert gtl("train", config(tmp_path, validation={"clips": 0, "samples": [sample], "sampling_steps": 2})) == 0
    panels = read_video(tmp_path / "validation" / "camera-000003-own-0-photograph.mp4")
    files = "--adapter", tmp_path / "adapter.safetensors", "--image", photograph, "--shot", shot

    def difference(*more):
        assert gtl("generate", "--model", vace_folder, *files, "--out", tmp_path / "take.mp4", "--steps", 2, *more) == 0
        return np.abs(panels[:, :, 96:].astype(int) - read_video(tmp_path / "take.mp4")).mean()

    assert difference("--prompt", "an astronaut") < difference("--prompt", "an astronaut", "--seed", 1) / 2


def test_a_missing_photo_is_refused_before_the_run_starts(config, tmp_path, capsys):
    assert gtl("train", config(tmp_path, validation={"samples": [{"image": "nowhere.png", "shot": "a.json"}]})) == 1
    assert "nowhere.png" in capsys.readouterr().err and not (tmp_path / "log.jsonl").exists()


def test_the_recorded_settings_are_the_runs_config(unbroken):
    assert load_config(str(unbroken / "settings.yaml")) == load_config(str(unbroken / "config.yaml"))
