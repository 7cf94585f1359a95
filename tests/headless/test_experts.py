"""Wan 2.2: an adapter for each expert, and sampling through both."""

import numpy as np
import pytest
import torch
from gtl_command import gtl
from PIL import Image
from shots import busy_shot
from skimage import data

from gtl_core import InputError
from gtl_core.wan.adapter import Adapter, AdapterInfo, load_adapter
from gtl_core.wan.experts import expert_in_file_name
from gtl_training.cache.batches import noise_level
from gtl_training.model.generation import VideoModel
from gtl_training.model.sampling import Sampling
from gtl_training.model.sources import SingleFiles, open_model
from gtl_training.model.transformer import initial_adapter
from gtl_training.trainer.learner import Learner

CPU = torch.device("cpu")
PHOTO = np.ascontiguousarray(data.astronaut()[:256:8, :384:8])


def untrained(source):
    architecture = source.architecture
    info = AdapterInfo(backbone=architecture.backbone, layers=architecture.adapter_layers, expert=source.expert)
    return Adapter(info, initial_adapter(architecture, source.weights(torch.float32)))


@pytest.mark.parametrize("adapted", [slice(None, None, -1), slice(1)], ids=["both, in any order", "one"])
def test_both_experts_give_diffusers_video(two_experts, adapted):
    pipeline, source = two_experts[0], open_model(str(two_experts[1]))
    model = VideoModel(source, list(map(untrained, source.transformers()))[adapted], CPU, torch.float32)
    shot = busy_shot(width=48, height=32, frames=5)
    ours = model.decode(model.sample(model.context(PHOTO, shot), ("a block", "walls"), Sampling(steps=4), seed=3))
    assert any("low-noise expert has no adapter" in note for note in model.notes(shot)) == (adapted == slice(1))

    frames = [Image.fromarray(PHOTO), *[Image.new("RGB", (48, 32), "#808080")] * 4]
    masks = [Image.new("L", (48, 32), 255 * bool(frame)) for frame in range(5)]
    noise = torch.randn(1, 16, 2, 4, 6, generator=torch.Generator().manual_seed(3))
    size = {"width": 48, "height": 32, "num_frames": 5, "num_inference_steps": 4, "guidance_scale": 6}
    theirs = pipeline("a block", "walls", video=frames, mask=masks, latents=noise, **size).frames[0] * 255
    assert np.abs(ours - theirs).max() < 1


@pytest.mark.parametrize(("expert", "levels"), [("high_noise", (0.9, 1)), ("low_noise", (0, 0.9))])
def test_an_expert_trains_on_its_own_weights_and_noise_levels(
    config, two_experts, tmp_path, monkeypatch, expert, levels
):
    seen, losses = [], Learner.losses
    monkeypatch.setattr(
        Learner, "losses", lambda self, batch: seen.append((self, batch["sigma"])) or losses(self, batch)
    )
    validation = {"clips": 2, "videos": 1, "sampling_steps": 4}
    assert gtl("train", config(tmp_path, model=two_experts[1], expert=expert, validation=validation)) == 0
    sigmas = torch.cat([sigma for _, sigma in seen])
    assert levels[0] <= sigmas.min() < sigmas.max() <= levels[1]
    transformer = two_experts[0].transformer if expert == "high_noise" else two_experts[0].transformer_2
    assert torch.equal(seen[0][0].model.proj_out.weight, transformer.proj_out.weight)
    info = load_adapter(tmp_path / "adapter.safetensors").info
    assert (info.expert_name, info.noise_levels) == (expert, levels) and list(tmp_path.glob("validation/*.mp4"))


def test_an_experts_noise_levels_are_its_part_of_the_shifted_schedule():
    # At shift 5, sigma 0.875 lies at 7/12 of the schedule. Halfway from there to 1 is 19/24, whose sigma is 0.95.
    assert [noise_level(fraction, 5, (0.875, 1)) for fraction in (0, 0.5, 1)] == pytest.approx([0.875, 0.95, 1])


def test_a_run_must_name_the_expert_of_a_model_that_has_them(config, two_experts, tmp_path, capsys):
    assert gtl("train", config(tmp_path, model=two_experts[1])) == 1
    assert "set expert to high_noise or low_noise" in capsys.readouterr().err
    assert gtl("train", config(tmp_path, expert="low_noise")) == 1
    assert "expert is low_noise, but the model is Wan 2.1" in capsys.readouterr().err


def test_an_adapter_of_one_release_of_wan_is_refused_on_the_other(two_experts, vace_folder):
    older, newer = open_model(str(vace_folder)), open_model(str(two_experts[1]))
    with pytest.raises(InputError, match=r"trained on Wan 2\.1, but the model is Wan 2\.2's high-noise expert"):
        VideoModel(newer, [untrained(older)], CPU, torch.float32)
    with pytest.raises(InputError, match=r"trained on Wan 2\.2's low-noise expert, but the model is Wan 2\.1"):
        VideoModel(older, [untrained(newer.transformers()[1])], CPU, torch.float32)


def test_single_files_are_told_by_their_names(tmp_path):
    high, low = (tmp_path / f"wan2.2_fun_vace_{level}_noise_14B_fp8_scaled.safetensors" for level in ("high", "low"))
    assert [expert_in_file_name(name) for name in (high.name, "Wan-LowNoise.safetensors", "wan2.1_vace")] == [
        "high_noise",
        "low_noise",
        None,
    ]
    pair = SingleFiles(high, None, None, low).transformers()
    assert [(each.files("transformer"), each.expert.noise_levels) for each in pair] == [
        ([high], (0.875, 1)),
        ([low], (0, 0.875)),
    ]
    with pytest.raises(InputError, match="cannot make a video alone"):
        VideoModel(SingleFiles(high, None, None), [], CPU, torch.float32)
    with pytest.raises(InputError, match="Give each in its own place"):
        SingleFiles(low, None, None, high).transformers()
