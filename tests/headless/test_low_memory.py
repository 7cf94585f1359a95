import shutil

import pytest
import torch
from gtl_command import gtl
from safetensors.torch import load_file, save_file
from training_runs import distance, weights_of

from gtl_training.trainer.learner import Learner

LOW_MEMORY = {"lora_rank": 2, "gradient_checkpointing": True}


@pytest.fixture
def trained(config, tmp_path, monkeypatch):
    """The adapter's weights, and the model that trained them."""
    models, result = [], Learner.result
    monkeypatch.setattr(Learner, "result", lambda self: models.append(self.model) or result(self))

    def train(name, **changes):
        assert gtl("train", config(tmp_path / name, **LOW_MEMORY | changes)) == 0
        return weights_of(tmp_path / name), models[-1]

    return train


def test_offloaded_blocks_leave_the_device_and_change_nothing(trained):
    offloaded, model = trained("offloaded", offload_blocks=True, offload_activations=True)
    frozen = [value for name, value in model.named_parameters() if "blocks" in name and not value.requires_grad]
    assert {value.is_meta for value in frozen if value.ndim == 2} == {True}
    assert distance(offloaded, trained("plain")[0]) == 0


@pytest.mark.parametrize("offload", [False, True])
def test_an_fp8_backbone_trains_as_its_rounded_weights_do(trained, vace_folder, tmp_path, offload):
    (file,) = shutil.copytree(vace_folder, tmp_path / "model").glob("transformer/*.safetensors")
    weights = {name: value.clone() for name, value in load_file(file).items()}
    for name, value in weights.items():
        if name.startswith("blocks.") and weights.get(name.replace(".bias", ".weight")).ndim == 2:
            value.copy_(value.to(torch.float8_e4m3fn))
    file.unlink()
    save_file(weights, file)
    in_fp8, model = trained("fp8", fp8_backbone=True, offload_blocks=offload)
    assert {value.dtype for value in model.blocks.parameters() if value.ndim == 2} == {torch.float8_e4m3fn}
    assert distance(in_fp8, trained("rounded", model=tmp_path / "model")[0]) == 0
