import os
from pathlib import Path

import pytest
import torch

from gtl_core import InputError
from gtl_training.trainer import curriculum
from gtl_training.trainer.config import Config, DataSource, OptimizerSettings, Stage, Validation, load_config
from gtl_training.trainer.recipe import OnResume, settings_that_are


@pytest.fixture
def load(tmp_path):
    def from_text(text, *overrides):
        (tmp_path / "mine.yaml").write_text(f"extends: wan-1.3b\n{text}\n", encoding="utf-8")
        return load_config(str(tmp_path / "mine.yaml"), overrides)

    return from_text


@pytest.mark.parametrize("record", [Config, DataSource, Stage, OptimizerSettings, Validation])
def test_every_setting_declares_what_a_resumed_run_may_do_to_it(record):
    assert settings_that_are(record, *OnResume) == set(record.model_fields)


def test_a_tilde_is_the_home_folder_unless_a_run_already_lies_under_that_name(load, tmp_path, monkeypatch, caplog):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("USERPROFILE" if os.name == "nt" else "HOME", str(tmp_path / "home"))
    config = load("output: ~/runs", "data.clips.path=~/clips")
    assert (config.output, config.data["bokeh"].path) == (tmp_path / "home" / "runs", tmp_path / "home" / "clips")
    (tmp_path / "~" / "runs").mkdir(parents=True)
    assert load("output: ~/runs").output == Path("~/runs") and "You can move it there" in caplog.text


@pytest.mark.parametrize("path", [r"D:\runs\new", r"C:\Users\me", r"D:\data"])
def test_a_windows_path_in_double_quotes_is_explained(load, path):
    with pytest.raises(InputError, match="write a Windows path in single quotes"):
        load(f'output: "{path}"')
    assert load(f"output: '{path}'").output == load(f"output: {path}").output == Path(path)


def test_a_repeated_key_is_refused_and_a_merged_one_is_not(load):
    with pytest.raises(InputError, match="gives seed twice, on lines 2 and 4"):
        load("seed: 1\nframes: 5\nseed: 2")
    sources = "data:\n  clips: &all {path: a}\n  zoom: {<<: *all, path: b}\n  bokeh: *all\n  guided: *all"
    assert [str(source.path) for source in load(sources, "data.bokeh.path=c").data.values()] == ["a", "b", "c", "a"]


def test_aliases_cannot_multiply_without_bound(load):
    levels = ["a0: &a0 [x, x]", *(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]" for n in range(1, 40))]
    with pytest.raises(InputError, match="once its aliases are written out"):
        load("\n".join(levels))
    with pytest.raises(InputError, match="nested too deeply"):
        load("data: &self {inner: *self}")


def test_setting_the_clips_path_moves_zoom_and_bokeh_too():
    assert {source.path for source in load_config("wan-14b", ("data.clips.path=mine",)).data.values()} == {Path("mine")}
    paths = [
        str(source.path) for source in load_config("wan-1.3b", ("data.clips.path=a", "data.zoom.path=b")).data.values()
    ]
    assert paths == ["a", "b", "a", "a"]


def test_a_config_of_the_first_release_with_its_own_data_keeps_its_three_stages(load, caplog):
    sources = "clips: {path: a}, zoom: {path: a, augment: [zoom]}, bokeh: {path: a, augment: [bokeh]}"
    assert [stage.name for stage in load(f"data: {{{sources}}}").stages] == ["camera", "objects", "bokeh"]
    assert "The stage 'guides' is left out" in caplog.text
    with pytest.raises(InputError, match="a stage uses guided, which is not under data"):
        load(f"data: {{{sources}}}\nstages: [{{name: guides, steps: 5, data: {{guided: 1}}}}]")


def test_sources_that_a_new_path_leaves_behind_are_named(load, caplog):
    load(
        "data: {clips: {path: old}, zoom: {path: old}, bokeh: {path: old}, guided: {clips_of: clips}}",
        "data.clips.path=new",
    )
    assert "'zoom', 'bokeh' still read old" in caplog.text
    with pytest.raises(InputError, match="clips_of is nothing"):
        load("data: {clips: {clips_of: nothing}}")


def test_a_card_that_emulates_bf16_trains_in_fp32_unless_told_otherwise(load, monkeypatch):
    monkeypatch.setattr(torch.cuda, "get_device_capability", lambda device: (7, 5))
    monkeypatch.setattr(curriculum, "device_name", lambda device: "A T4")
    for text, precision in (("", "fp32"), ("precision: bf16", "bf16")):
        config, (warning,) = curriculum.suited_to(load(text), torch.device("cuda"))
        assert config.precision == precision and "A T4 only emulates bf16" in warning
