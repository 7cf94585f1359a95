"""The `gtl` command, run as a person runs it."""

import sys

import yaml

from gtl_training.cli import main

MODULE = [sys.executable, "-m", "gtl_training"]


def reset_accelerate():
    """Without this, a second run in one process could not choose another precision."""
    from accelerate.state import AcceleratorState

    AcceleratorState._reset_state(reset_partial_state=True)


def gtl(*arguments):
    """In this process. Returns the exit status."""
    reset_accelerate()
    return main(list(map(str, arguments)))


def write_config(folder, model, clips, **changes):
    """A short run of one stage at 32x32x5, whose output is `folder`."""
    config = {
        "model": model if isinstance(model, dict) else str(model),
        "output": str(folder),
        "data": {"plain": {"path": str(clips)}, "lens": {"path": str(clips), "augment": ["zoom", "bokeh"]}},
        "stages": [{"name": "camera", "steps": 3, "data": {"plain": 1}}],
        "buckets": [[32, 32]],
        "frames": 5,
        "batch_size": 4,
        "micro_batch_size": 4,
        "optimizer": {"learning_rate": 1e-3, "warmup_steps": 0},
        "precision": "fp32",
        "gradient_checkpointing": False,
        "workers": 0,
        "log_every": 1,
        "validation": {"clips": 0},
        "export_dtype": "float32",
    }
    config |= changes
    config["validation"] = {"scored": 0} | config["validation"]
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "config.yaml").write_text(yaml.safe_dump(config), encoding="utf-8")
    return folder / "config.yaml"
