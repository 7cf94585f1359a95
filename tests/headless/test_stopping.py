"""A stop that is asked for at a bad moment."""

import os
import shutil
import signal
import subprocess
import sys

import pytest
from gtl_command import gtl
from training_runs import ON_THE_CPU, distance, records, weights_of

from gtl_training.cache.store import Cache
from gtl_training.trainer.learner import Learner
from gtl_training.trainer.stopping import outliving_the_launcher
from gtl_training.trainer.validation import Validator

VALIDATING = {"clips": 2, "videos": 1, "every": 2, "sampling_steps": 1}


def signal_before(patch, owner, method, call, number=signal.SIGINT):
    """Returns a list with an item for each call that has returned."""
    original, returned = getattr(owner, method), []

    def patched(*arguments, **options):
        if len(returned) + 1 == call:
            signal.raise_signal(number)
        returned.append(original(*arguments, **options))
        return returned[-1]

    patch.setattr(owner, method, patched)
    return returned


def test_a_step_in_progress_is_abandoned_and_taken_again(config, unbroken, tmp_path, monkeypatch, capsys):
    with monkeypatch.context() as patch:
        passes = signal_before(patch, Learner, "losses", 3, signal.SIGTERM)
        assert gtl("train", config(tmp_path)) == 75
    assert len(passes) == 2 and "Stopped and saved at step 2" in capsys.readouterr().err
    assert gtl("train", config(tmp_path)) == 0
    assert distance(weights_of(tmp_path), weights_of(unbroken, "adapter-camera")) == 0


# In each run, one process alone gets the signal, just as its second step's backward pass begins.
SIGNAL_IN_BACKWARD = """
import itertools, os, signal, sys, accelerate, torch
from gtl_training import cli
backward = torch.Tensor.backward
def signalled(loss):
    if next(calls) == 2 and os.environ["RANK"] == "1":
        signal.raise_signal(signal.SIGTERM)
    backward(loss)
torch.Tensor.backward = signalled
accelerate.Accelerator.end_training = lambda accelerator: None  # the runs share one process group
for config in sys.argv[1:]:
    calls = itertools.count(1)
    assert cli.main(["train", config]) == 75
"""


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
def test_two_processes_stop_together_inside_a_backward_pass(config, tmp_path):
    modes = {"DDP": {"lora_rank": 2, "fp8_backbone": True, "offload_blocks": True}, "FSDP2": {"shard": True}}
    paths = [config(tmp_path / name, gradient_checkpointing=True, **more) for name, more in modes.items()]
    (tmp_path / "run.py").write_text(SIGNAL_IN_BACKWARD)
    launcher = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node=2", "--rdzv-backend=c10d"]
    launcher += ["--rdzv-endpoint=127.0.0.1:0", "--local-addr=127.0.0.1"]
    subprocess.run([*launcher, tmp_path / "run.py", *paths], check=True, env=os.environ | ON_THE_CPU)
    for path, more in zip(paths, modes.values(), strict=True):
        assert [record["step"] for record in records(path.parent)] == [1]
        alone = config(path.parent / "alone", gradient_checkpointing=True, **more)
        assert gtl("train", path) == gtl("train", alone) == 0
        losses = [[record["loss"] for record in records(run.parent)] for run in (path, alone)]
        assert losses[0] == pytest.approx(losses[1], rel=1e-4)


# A stop in the third step, whose checkpoint's disk stalls until the launcher has lost patience and killed its worker.
SLOW_DISK = """
import itertools, os, pathlib, signal, sys, time
from gtl_training import cli
from gtl_training.trainer import checkpoints, learner
launcher, calls, update, write = os.getppid(), itertools.count(1), learner.Learner.update, checkpoints.write_weights
def stopped_in_the_third(*given):
    if next(calls) == 3:
        signal.raise_signal(signal.SIGTERM)
    return update(*given)
def stalled(*given):
    os.kill(launcher, signal.SIGTERM)
    while not pathlib.Path(sys.argv[1]).with_name("killed").exists():
        time.sleep(0.05)
    write(*given)
learner.Learner.update, checkpoints.write_weights = stopped_in_the_third, stalled
cli.main(["train", sys.argv[1]])
"""


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
def test_a_checkpoint_is_finished_though_the_launcher_kills_its_worker(config, unbroken, tmp_path, caplog):
    (tmp_path / "run.py").write_text(SLOW_DISK)
    launcher = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node=1", "--rdzv-backend=c10d"]
    launcher += ["--rdzv-endpoint=127.0.0.1:0", "--local-addr=127.0.0.1", tmp_path / "run.py", config(tmp_path)]
    with (tmp_path / "said").open("w") as said:
        subprocess.run(launcher, stderr=said, env=os.environ | ON_THE_CPU | {"TORCH_ELASTIC_SHUTDOWN_TIMEOUT": "1"})
    (tmp_path / "killed").touch()
    assert "forcefully exiting" in (tmp_path / "said").read_text()
    assert gtl("train", config(tmp_path)) == 0 and "Resuming 'camera' at step 2." in caplog.text
    assert distance(weights_of(tmp_path), weights_of(unbroken, "adapter-camera")) == 0


@pytest.mark.skipif(os.name != "posix", reason="needs fork")
def test_a_failed_write_is_heard_of_under_the_launcher(tmp_path, monkeypatch):
    monkeypatch.setenv("TORCHELASTIC_RUN_ID", "none")
    with pytest.raises(FileNotFoundError):
        outliving_the_launcher((tmp_path / "nowhere" / "a").touch, tmp_path / "lock")


@pytest.mark.parametrize(("call", "message"), [(1, "saved at step 2"), (2, "saved at the end")])
def test_ctrl_c_in_validation_saves(config, tmp_path, monkeypatch, capsys, call, message):
    signal_before(monkeypatch, Validator, "write_videos", call)
    assert gtl("train", config(tmp_path, validation=VALIDATING)) == 75
    assert message in capsys.readouterr().err and (tmp_path / "adapter.safetensors").exists() == (call == 2)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=["Ctrl+C", "SIGTERM"])
def test_a_stop_in_caching_keeps_what_is_encoded(config, tmp_path, monkeypatch, capsys, number):
    path = config(tmp_path, model="miniature", cache=None)
    with monkeypatch.context() as patch:
        signal_before(patch, Cache, "_encode", 4, number)
        assert gtl("train", path, "--cache-only") == 75
    assert "Run the same command to go on" in capsys.readouterr().err
    encoded = signal_before(monkeypatch, Cache, "_encode", call=None)
    assert gtl("train", path, "--cache-only") == 0 and len(encoded) == 5


def test_a_held_out_clip_that_is_removed_costs_only_its_video(config, clips, tmp_path, monkeypatch, caplog):
    copy, update = shutil.copytree(clips, tmp_path / "clips"), Learner.update
    monkeypatch.setattr(Learner, "update", lambda *given: shutil.rmtree(copy, ignore_errors=True) or update(*given))
    assert gtl("train", config(tmp_path, clips=copy, validation=VALIDATING)) == 0
    assert "The validation video 0 is skipped" in caplog.text and "held_out_loss" in records(tmp_path)[-1]
