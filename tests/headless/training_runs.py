"""Short training runs: their stages, and how to stop and read them."""

import json
import sys

import pytest
import torch
from gtl_command import gtl

from gtl_core.wan.adapter import load_adapter
from gtl_training.trainer.loop import StageRun

# The environment for two processes, which could not share a machine's one GPU.
ON_THE_CPU = {"CUDA_VISIBLE_DEVICES": "", "GLOO_SOCKET_IFNAME": "lo"}
TWO_STAGES = [
    {"name": "camera", "steps": 3, "data": {"plain": 1}},
    {"name": "all", "steps": 14, "controls": ["camera", "objects", "zoom", "bokeh"], "data": {"plain": 1, "lens": 1}},
]


def camera_stage(steps, **more):
    return [{"name": "camera", "steps": steps, "data": {"plain": 1}, **more}]


def train_and_die(config, at_step):
    """The run ends as if killed, after this step and before that step's checkpoint."""
    record = StageRun._record
    with pytest.MonkeyPatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(
            StageRun, "_record", lambda run, step, values: sys.exit() if step == at_step else record(run, step, values)
        )
        gtl("train", config)


def weights_of(folder, name="adapter"):
    return load_adapter(folder / f"{name}.safetensors").weights


def distance(one, other):
    return torch.cat([(one[name] - other[name]).flatten() for name in one]).norm().item()


def records(folder):
    path = folder / "log.jsonl"
    return [json.loads(line) for line in path.read_text().split("\n")[:-1]] if path.exists() else []
