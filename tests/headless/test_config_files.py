import os
import re
from pathlib import Path
from types import SimpleNamespace

import pytest
import torch
from gtl_command import gtl

from gtl_core import InputError
from gtl_core.wan.backbone import PUBLISHED, Backbone
from gtl_training.model.transformer import Architecture
from gtl_training.trainer import curriculum, device
from gtl_training.trainer.config import Config, OptimizerSettings, load_config
from gtl_training.trainer.recipe import ADJUSTABLE, FREE, PLACES

WAN_SMALL = PUBLISHED["Wan 1.3B"]


@pytest.fixture
def load(tmp_path):
    def from_text(text, *overrides):
        (tmp_path / "mine.yaml").write_text(f"extends: wan-1.3b\n{text}\n", encoding="utf-8")
        return load_config(str(tmp_path / "mine.yaml"), overrides)

    return from_text


def test_a_resumed_run_may_change_what_the_manual_says():
    page = (Path(__file__).parents[2] / "docs" / "training-settings.md").read_text(encoding="utf-8")
    places, fixed, adjustable, free = re.findall(r"^These .*?\n\n(.*?)\n\n", page, re.MULTILINE | re.DOTALL)[:4]

    def keys(table):
        return {key for row in table.splitlines() for key in re.findall(r"`(\w+)`", row.split("|")[1])}

    assert (keys(places), keys(free)) == (PLACES, FREE - {"version"})
    assert keys(fixed) == set(Config.model_fields) - PLACES - FREE - {"data"}
    assert all(f"{name.partition('.')[2]}`" in adjustable for name in ADJUSTABLE)


def test_a_tilde_is_the_home_folder_unless_a_run_already_lies_under_that_name(load, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("USERPROFILE" if os.name == "nt" else "HOME", str(tmp_path / "home"))
    config = load("output: ~/runs", "data.clips.path=~/clips")
    assert (config.output, config.data["bokeh"].path) == (tmp_path / "home" / "runs", tmp_path / "home" / "clips")
    (tmp_path / "~" / "runs").mkdir(parents=True)
    assert load("output: ~/runs").output == tmp_path / "~" / "runs"


@pytest.mark.parametrize("path", [r"D:\runs\new", r"C:\Users\me", r"D:\data"])
def test_a_windows_path_in_double_quotes_is_explained(load, path):
    with pytest.raises(InputError, match="write a Windows path in single quotes"):
        load(f'output: "{path}"')
    assert load(f"output: '{path}'").output == load(f"output: {path}").output == Path(path)


def test_a_repeated_key_is_refused_and_a_merged_one_is_not(load):
    with pytest.raises(InputError, match="gives seed twice, the second time on line 4"):
        load("seed: 1\nframes: 5\nseed: 2")
    sources = "data:\n  clips: &all {path: a}\n  zoom: {<<: *all, path: b}\n  bokeh: *all\n  guided: *all"
    assert [str(source.path) for source in load(sources, "data.bokeh.path=c").data.values()] == ["a", "b", "c", "a"]


def test_aliases_cannot_multiply_without_bound(load):
    levels = ["a0: &a0 [x, x]", *(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]" for n in range(1, 40))]
    for text in ("\n".join(levels), "data: &self {inner: *self}"):
        with pytest.raises(InputError, match="once its aliases are written out"):
            load(text)
    with pytest.raises(InputError, match="nested too deeply"):
        load("data: " + "[" * 100_000 + "]" * 100_000)


@pytest.mark.parametrize(
    "text", ["${oc.env:HOME}", "${seed}", "costs ${", r"\${x}", "???", r"\???", "????", "é 😀 1e5"]
)
def test_what_looks_like_a_variable_stays_text(load, text):
    written = f"validation: {{samples: [{{image: '{text}', shot: b, prompt: '{text}'}}]}}"
    config = load(written, f"output={text}", f"validation.samples.0.shot='{text}'")
    (sample,) = config.validation.samples
    assert sample.prompt == text and sample.image == sample.shot == config.output == Path(text)


def test_extends_and_set_replace_whole_values(load):
    config = load("optimizer: {kind: muon}", "stages.1.data={zoom: 3}", "validation.every=7", "lora_rank=", "shift=1e1")
    assert config.optimizer == OptimizerSettings(kind="muon") and config.stages[1].data == {"zoom": 3}
    assert (config.validation.every, config.lora_rank, config.shift) == (7, None, 10)


def test_setting_the_clips_path_moves_zoom_and_bokeh_too():
    assert {source.path for source in load_config("wan-14b", ("data.clips.path=mine",)).data.values()} == {Path("mine")}
    paths = [
        str(source.path) for source in load_config("wan-1.3b", ("data.clips.path=a", "data.zoom.path=b")).data.values()
    ]
    assert paths == ["a", "b", "a", "a"]


def test_a_config_of_the_first_release_with_its_own_data_keeps_its_three_stages(load, caplog):
    caplog.set_level("INFO")
    sources = "clips: {path: a}, zoom: {path: a, augment: [zoom]}, bokeh: {path: a, augment: [bokeh]}"
    assert [stage.name for stage in load(f"data: {{{sources}}}").stages] == ["camera", "objects", "bokeh"]
    assert "The stage 'guides', which teaches long shots, is left out" in caplog.text
    with pytest.raises(InputError, match="a stage uses guided, which is not under data"):
        load(f"data: {{{sources}}}\nstages: [{{name: guides, steps: 5, data: {{guided: 1}}}}]")


def test_clips_of_must_name_a_source(load):
    with pytest.raises(InputError, match="clips_of is nothing"):
        load("data: {clips: {clips_of: nothing}}")


def test_a_card_that_emulates_bf16_trains_in_fp32_unless_told_otherwise(load, monkeypatch):
    monkeypatch.setattr(torch.cuda, "get_device_capability", lambda device: (7, 5))
    monkeypatch.setattr(device, "device_name", lambda _: "A T4")
    for text, precision, kind in (("", "fp32", "note"), ("precision: bf16", "bf16", "warning")):
        config, (note,) = device.in_native_precision(load(text), torch.device("cuda"))
        assert (config.precision, note.kind) == (precision, kind) and "A T4 only emulates bf16" in note


@pytest.mark.parametrize(
    ("gigabytes", "changes", "offloads", "refused"),
    [
        (80, (), (False, False), False),
        (24, (), (True, False), False),
        (20, (), (True, True), False),
        (20, ("offload_activations=false",), (False, True), True),
        (8, (), (True, True), True),
    ],
)
def test_a_run_offloads_what_its_card_cannot_hold_or_is_refused(monkeypatch, gigabytes, changes, offloads, refused):
    card = SimpleNamespace(name="A card", total_memory=gigabytes * 2**30)
    monkeypatch.setattr(torch.cuda, "get_device_properties", lambda _: card)
    paper = load_config("wan-1.3b", changes).model_dump(exclude_unset=True)
    config = Config(**{key: value for key, value in paper.items() if changes or key != "offload_activations"})
    architecture = Architecture(WAN_SMALL, 4096, WAN_SMALL.adapter_layers)
    config, notes, refusals = device.within_memory(config, architecture, torch.device("cuda"), 1)
    assert ((config.offload_activations, config.offload_blocks), bool(refusals)) == (offloads, refused)
    assert len(notes) == sum(offloads)


def test_a_wan_of_real_size_trains_on_the_cpu_only_when_asked(config, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(device, "PUBLISHED", {"Wan": Backbone(dim=48, ffn_dim=64, heads=2, layers=3)})
    monkeypatch.setattr(curriculum, "best_device", lambda: torch.device("cpu"))
    assert gtl("train", config(tmp_path, cache=None)) == 1 and "launch --cpu" in capsys.readouterr().err
    assert not list(tmp_path.rglob("*.safetensors"))
    monkeypatch.setenv("ACCELERATE_USE_CPU", "true")
    assert gtl("train", config(tmp_path)) == 0


def test_gpus_that_a_start_would_not_use_are_refused(config, tmp_path, capsys):
    assert gtl("train", config(tmp_path), "--gpus", 8) == 1
    assert "accelerate launch --num_processes 8" in capsys.readouterr().err
