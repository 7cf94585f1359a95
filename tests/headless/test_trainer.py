import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
import torch
from gtl_command import gtl, write_config
from training_runs import ON_THE_CPU, TWO_STAGES, distance, records, weights_of

from gtl_core import InputError
from gtl_core.devices import GB
from gtl_core.formats.video import read_video
from gtl_core.wan.adapter import load_adapter
from gtl_core.wan.backbone import PUBLISHED
from gtl_core.wan.context import slot_channels
from gtl_core.wan.weights import read_weights, write_weights
from gtl_training.model.sources import open_model
from gtl_training.model.transformer import Architecture, initial_adapter, is_adapter, wan_weights
from gtl_training.trainer import checkpoints
from gtl_training.trainer.config import load_config
from gtl_training.trainer.config_file import SHIPPED
from gtl_training.trainer.learner import Learner
from gtl_training.trainer.memory import estimate_memory
from gtl_training.trainer.optimizer import Muon

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")


@pytest.fixture(scope="module")
def untrained(vace_folder):
    source = open_model(str(vace_folder))
    return initial_adapter(source.architecture, source.weights(torch.float32))


def test_each_stage_opens_its_own_streams_and_says_so(unbroken):
    for name, controls, silent in (("adapter-camera", 1, [False, True, True]), ("adapter", 4, [False] * 3)):
        adapter = load_adapter(unbroken / f"{name}.safetensors")
        embedding = adapter.weights["vace_patch_embedding.weight"]
        assert [not embedding[:, slot_channels(stream)].any() for stream in adapter.info.streams] == silent
        assert len(adapter.info.controls) == controls


@pytest.mark.parametrize("more", [{}, {"lora_rank": 2}, {"precision": "bf16", "gradient_checkpointing": True}], ids=str)
def test_only_the_adapter_changes_and_it_has_fp32_masters(config, vace_folder, untrained, tmp_path, monkeypatch, more):
    learners, result = [], Learner.result
    monkeypatch.setattr(Learner, "result", lambda self: learners.append(self) or result(self))
    files = {path: path.read_bytes() for path in vace_folder.rglob("*.safetensors")}
    assert gtl("train", config(tmp_path, **more)) == 0

    stored, live = open_model(str(vace_folder)).weights(torch.float32), wan_weights(learners[0].model)
    assert all(torch.equal(value, stored[name].to(value.dtype)) for name, value in live.items() if not is_adapter(name))
    assert all(path.read_bytes() == content for path, content in files.items())
    assert {value.dtype for value in learners[0].parameters.values()} == {torch.float32}
    change = weights_of(tmp_path)["vace_blocks.1.ffn.0.weight"] - untrained["vace_blocks.1.ffn.0.weight"]
    assert (torch.linalg.matrix_rank(change, rtol=1e-3) == 2) == ("lora_rank" in more) and change.any()
    assert weights_of(tmp_path)["vace_patch_embedding.weight"][:, slot_channels("camera")].any()


def test_the_low_memory_modes_export_computes_what_it_trained(config, tmp_path):
    settings = {"validation": {"clips": 2, "videos": 0}, "optimizer": {"learning_rate": 0.02, "warmup_steps": 0}}
    assert gtl("train", config(tmp_path / "lora", lora_rank=2, **settings)) == 0
    frozen = settings | {"optimizer": {"learning_rate": 1e-12}}
    assert (
        gtl("train", config(tmp_path / "merged", adapter=str(tmp_path / "lora" / "adapter.safetensors"), **frozen)) == 0
    )
    assert gtl("train", config(tmp_path / "untrained", **frozen)) == 0
    lora, merged, before = (records(tmp_path / name)[-1]["held_out_loss"] for name in ("lora", "merged", "untrained"))
    assert merged == pytest.approx(lora, rel=1e-5) and lora < before * 0.99


def test_accumulation_checkpointing_and_offloading_change_nothing(config, unbroken, untrained, tmp_path):
    assert (
        gtl(
            "train",
            config(tmp_path, micro_batch_size=3, gradient_checkpointing=True, offload_activations=True, workers=1),
        )
        == 0
    )
    expected = weights_of(unbroken, "adapter-camera")
    assert distance(weights_of(tmp_path), expected) < 0.01 * distance(untrained, expected)


@posix
@pytest.mark.parametrize(("stop", "every", "status"), [("SIGKILL", 2, -9), ("SIGTERM", 1000, 75)])
def test_a_run_that_is_stopped_mid_stage_resumes_bit_for_bit(config, unbroken, tmp_path, caplog, stop, every, status):
    path = config(tmp_path, stages=TWO_STAGES, checkpoint_every=every, workers=int(stop == "SIGTERM"))
    # The run waits for its signal at one step, so that it cannot outrun the test.
    waiting = (
        "import sys, time; from gtl_training import cli; from gtl_training.trainer.loop import StageRun as Run; "
        "record = Run._record; "
        "Run._record = lambda self, step, values: (record(self, step, values), step == 7 and sys.stdin.read()); "
        "sys.exit(cli.main())"
    )
    with subprocess.Popen(
        [sys.executable, "-c", waiting, "train", path], stdin=subprocess.PIPE, start_new_session=True
    ) as process:
        while not any(record["step"] == 7 for record in records(tmp_path)):
            assert process.poll() is None
            time.sleep(0.05)
        os.killpg(process.pid, getattr(signal, stop))
    assert process.returncode == status and not (tmp_path / "adapter.safetensors").exists()
    assert gtl("train", path) == 0
    assert f"Resuming 'all' at step {6 if stop == 'SIGKILL' else 7}." in caplog.text
    assert distance(weights_of(tmp_path), weights_of(unbroken)) == 0


# Starting the processes takes longer than the runs, so these share them, and only the last ends their group.
ONE_AFTER_THE_OTHER = """
import sys, unittest.mock, accelerate
from gtl_training import cli
with unittest.mock.patch.object(accelerate.Accelerator, "end_training"):
    assert cli.main(["train", sys.argv[1]]) == 0
sys.exit(cli.main(["train", sys.argv[2]]))
"""


@posix
def test_two_processes_match_one_and_can_take_over_its_checkpoint(config, unbroken, untrained, tmp_path, monkeypatch):
    settings = {"stages": TWO_STAGES, "micro_batch_size": 1, "checkpoint_every": 1}
    paths = [config(tmp_path / name, shard=name == "FSDP2", **settings) for name in ("DDP", "FSDP2")]
    for path in paths:
        with monkeypatch.context() as patch, pytest.raises(SystemExit):
            patch.setattr(Learner, "result", lambda self: sys.exit())
            gtl("train", path)
    (tmp_path / "run.py").write_text(ONE_AFTER_THE_OTHER)
    launcher = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node=2", "--rdzv-backend=c10d"]
    launcher += ["--rdzv-endpoint=127.0.0.1:0", "--local-addr=127.0.0.1"]
    subprocess.run([*launcher, tmp_path / "run.py", *paths], check=True, env=os.environ | ON_THE_CPU)
    for run in (path.parent for path in paths):
        assert distance(weights_of(run), weights_of(unbroken)) < 0.01 * distance(untrained, weights_of(unbroken))
        assert records(run)[-1]["loss"] == pytest.approx(records(unbroken)[-1]["loss"], rel=1e-4)


def test_a_nan_loss_is_reported_and_the_step_before_is_kept(config, unbroken, tmp_path, monkeypatch, capsys):
    path, losses, calls = config(tmp_path), Learner.losses, []
    with monkeypatch.context() as patch:
        patch.setattr(
            Learner, "losses", lambda *a: losses(*a) * (calls.append(1) or (torch.nan if len(calls) == 3 else 1))
        )
        assert gtl("train", path) == 1
    assert "not finite at step 3 of 'camera'" in capsys.readouterr().err
    assert gtl("train", path) == 0
    assert distance(weights_of(tmp_path), weights_of(unbroken, "adapter-camera")) == 0


@posix
def test_a_full_disk_is_reported_and_destroys_nothing(config, unbroken, tmp_path, monkeypatch, capsys, caplog):
    import resource

    path, write = config(tmp_path, checkpoint_every=1), checkpoints.write_weights
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)

    def write_until_full(tensors, target, *more, **options):
        resource.setrlimit(resource.RLIMIT_FSIZE, (10_000 if target.exists() else limits[0], limits[1]))
        try:
            write(tensors, target, *more, **options)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)

    with monkeypatch.context() as patch:
        patch.setattr(checkpoints, "write_weights", write_until_full)
        assert gtl("train", path) == 1
    assert "Step 2 could not be saved" in caplog.text and "Free some disk space" in capsys.readouterr().err
    assert [file.name for file in (tmp_path / "checkpoints").iterdir()] == ["camera.safetensors"]
    assert gtl("train", path) == 0 and "at step 1." in caplog.text
    assert distance(weights_of(tmp_path), weights_of(unbroken, "adapter-camera")) == 0


@pytest.fixture
def damaged_clips(clips, tmp_path):
    folder = shutil.copytree(clips, tmp_path / "clips")
    (folder / "000000" / "video.mp4").write_bytes(b"not a video")
    (folder / "000001" / "shot.json").unlink()
    (folder / "000002" / "clip.json").write_text('{"metric": false}')
    return folder


def test_bad_clips_are_named_and_skipped_and_progress_is_shown(vace_folder, damaged_clips, tmp_path, caplog):
    from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

    validation = {"clips": 2, "videos": 1, "every": 2, "sampling_steps": 1}
    assert (
        gtl(
            "train", write_config(tmp_path, vace_folder, damaged_clips, validation=validation, trackers=["tensorboard"])
        )
        == 0
    )
    for problem in ("cannot be read as a video", "no file at", "not in metres"):
        assert problem in caplog.text
    events = EventAccumulator(str(tmp_path / "gtl")).Reload()
    assert [event.step for event in events.Scalars("held_out_loss")] == [2, 3]
    assert read_video(tmp_path / "validation" / "camera-000003-0.mp4").shape == (5, 32, 5 * 32, 3)


def test_a_dry_run_reports_and_spends_nothing(vace_folder, damaged_clips, tmp_path, capsys):
    path = write_config(tmp_path / "run", vace_folder, damaged_clips)
    assert gtl("train", path, "--dry-run") == 1
    report = capsys.readouterr().out
    assert "5 of 8 clips usable" in report and report.count("Problem:") == 3 and "estimated and not measured" in report
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize(
    ("spoiled", "message"),
    [
        ({"vace_blocks.0.proj_out.unheard_of": torch.ones(1)}, "could not export its adapter"),
        ({"vace_blocks.0.proj_out.bias": torch.full((48,), 1e6)}, "not finite in float16"),
    ],
)
def test_a_run_that_could_not_export_does_not_begin(config, vace_folder, tmp_path, capsys, spoiled, message):
    (file,) = shutil.copytree(vace_folder, tmp_path / "model").glob("transformer/*.safetensors")
    write_weights({name: value.clone() for name, value in read_weights(file)[0].items()} | spoiled, file)
    assert gtl("train", config(tmp_path / "run", model=tmp_path / "model", cache=None, export_dtype="float16")) == 1
    assert message in capsys.readouterr().err and not list((tmp_path / "run").rglob("*.safetensors"))


def test_a_begun_stage_keeps_its_recipe(unbroken, capsys):
    assert gtl("train", unbroken / "config.yaml", "--set", "optimizer.learning_rate=0.5") == 1
    assert "began with other settings: optimizer" in capsys.readouterr().err
    assert gtl("train", unbroken / "config.yaml", "--set", "micro_batch_size=2") == 0


def test_the_miniatures_config_trains_a_model_that_generate_takes(clips, photograph, tmp_path):
    shipped = load_config("miniature")
    changes = [f"output={tmp_path}", "buckets=[[32,32]]", "frames=5", "validation.videos=0", "validation.scored=0"]
    changes += [f"data.{name}.path={clips}" for name in shipped.data] + [
        f"stages.{n}.steps=2" for n in range(len(shipped.stages))
    ]
    assert gtl("train", "miniature", *(f"--set={change}" for change in changes)) == 0
    files = ("--image", photograph, "--shot", clips / "000000" / "shot.json", "--out", tmp_path / "out.mp4")
    assert gtl("generate", "--model", tmp_path, *files) == 0
    assert read_video(tmp_path / "out.mp4").shape == (5, 32, 32, 3)


def test_a_version_1_checkpoint_still_resumes(vace_folder, tmp_path, caplog, monkeypatch):
    from diffusers import WanVACETransformer3DModel

    samples = Path(__file__).parent.parent / "samples"
    monkeypatch.chdir(shutil.copytree(samples / "run-v1", tmp_path / "run"))
    sizes = {"num_attention_heads": 1, "attention_head_dim": 12, "ffn_dim": 8, "text_dim": 16, "freq_dim": 8}
    model = WanVACETransformer3DModel(**sizes, num_layers=1, vace_layers=[0])
    model.save_pretrained(shutil.copytree(vace_folder, Path("model")) / "transformer")
    stored = read_weights(Path("checkpoints/camera.safetensors"))[0]
    assert gtl("train", "config.yaml", "--set", f"data.plain.path={samples / 'clip-v1'}") == 0
    assert "Resuming 'camera' at step 1." in caplog.text
    moved = weights_of(Path())["vace_patch_embedding.bias"] - stored["vace_patch_embedding.bias"]
    assert 0 < moved.abs().max() < 0.01


def test_muon_is_torchs():
    torch.manual_seed(0)
    for shape in ((24, 40), (40, 24)):
        ours, theirs = (torch.zeros(shape, requires_grad=True) for _ in range(2))
        optimizers = Muon([ours], 0.01, 0.1), torch.optim.Muon([theirs], 0.01, 0.1, adjust_lr_fn="match_rms_adamw")
        for _ in range(5):
            ours.grad = torch.randn(shape)
            theirs.grad = ours.grad.clone()
            for optimizer in optimizers:
                optimizer.step()
        assert (ours - theirs).norm() < 0.03 * theirs.norm()


@pytest.mark.parametrize("name", sorted(path.stem for path in SHIPPED.glob("wan-*.yaml")))
def test_the_shipped_configs_hold_the_papers_curriculum(name):
    config = load_config(name)
    assert [stage.steps for stage in config.stages[:3]] == [11_000, 13_000, 7_000]
    assert [set(stage.controls) - {"camera"} for stage in config.stages[:3]] == [
        set(),
        {"objects", "zoom"},
        {"objects", "zoom", "bokeh"},
    ]
    assert [config.guidance_in(stage) for stage in config.stages] == [(), (), (), ("leading_frames", "guide")]
    assert (config.batch_size, config.optimizer.learning_rate, config.frames, config.buckets[0]) == (
        8,
        5e-5,
        81,
        (832, 480),
    )


@pytest.mark.parametrize(
    ("name", "model", "gpus", "goal"),
    [
        ("wan-1.3b", "1.3B", 1, 24),
        ("wan-1.3b-low-memory", "1.3B", 1, 16),
        ("wan-14b", "14B", 8, 80),
        ("wan-14b-low-memory", "14B", 1, 24),
        ("recipe-camera", "1.3B", 1, 24),
    ],
)
def test_the_memory_estimates_are_within_the_goals(name, model, gpus, goal):
    backbone = PUBLISHED[f"Wan {model}"]
    memory = estimate_memory(load_config(name), Architecture(backbone, 4096, backbone.adapter_layers), gpus)
    assert goal / 2 < memory.total / GB < goal


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("learning_rate=1", "learning_rate: Extra"),
        ("optimizer.lr=1", "optimizer.lr: Extra"),
        ("frames=80", r"4n\+1"),
        ("buckets=[[830,480]]", "multiple of 16"),
        ("stages.0.data={nowhere: 1}", "uses nowhere"),
        ("stages.0.trains=backbone", "stays frozen"),
        ("stages.0.name=../up", "stages.0.name"),
        ("stages.9.steps=1", "names no setting"),
    ],
)
def test_a_bad_config_is_refused(override, message):
    with pytest.raises(InputError, match=message):
        load_config("wan-1.3b", (override,))
