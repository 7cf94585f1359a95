"""What a finished run says of itself, and the folder that it makes to be shared."""

import json
import re
import shutil

import numpy as np
import pytest
import torch
from gtl_command import gtl
from training_runs import records, weights_of

from gtl_core.formats.video import read_video
from gtl_core.wan.adapter import load_adapter
from gtl_training.card.credits import Origin, credits_of
from gtl_training.model.generation import VideoModel

SECRET = "Zanzibar"  # in every name and text that is the person's own


@pytest.fixture(scope="module")
def run(config, clips, vace_folder, tmp_path_factory):
    home = tmp_path_factory.mktemp(SECRET)
    for number, clip in enumerate(sorted(clips.iterdir())):
        shutil.copytree(clip, own := home / f"{SECRET}-clips" / f"{SECRET}{number}")
        source = f"camera: Pi3 with MapAnything's lens, depth by {SECRET}-depth; caption: {SECRET} by VGGT.txt"
        (own / "clip.json").write_text(json.dumps({"source": source}))
        (own / "caption.txt").write_text(f"A day in {SECRET}.")
    shutil.copytree(vace_folder, home / f"{SECRET}-model")
    settings = {
        "data": {SECRET: {"path": str(home / f"{SECRET}-clips")}},
        "stages": [{"name": SECRET, "steps": 2, "data": {SECRET: 1}}],
        "optimizer": {"learning_rate": 0.02, "warmup_steps": 0},
        "validation": {"clips": 2, "videos": 1, "scored": 2, "sampling_steps": 2},
    }
    assert gtl("train", config(home / "run", model=home / f"{SECRET}-model", **settings)) == 0
    return home / "run"


def test_nothing_that_is_shared_holds_a_name_or_a_path_of_the_persons(run):
    files = list((run / "share").rglob("*"))
    assert {path.suffix for path in files} == {".md", ".safetensors", ".mp4", ".json", ".png"}
    assert SECRET.encode() in (run / "adapter.safetensors").read_bytes()
    for path in files:
        content = path.name.encode() + path.read_bytes()
        assert SECRET.lower().encode() not in content.lower() and str(run.parents[1]).encode() not in content, path


def test_the_card_gives_the_terms_and_the_scores_of_the_very_adapter(run):
    card = (run / "share" / "README.md").read_text(encoding="utf-8")
    [shared] = (run / "share").glob("*.safetensors")
    assert all(torch.equal(value, load_adapter(shared).weights[name]) for name, value in weights_of(run).items())
    assert f"`{shared.name}`" in card and "| Controls | camera |" in card and "32x32, with 5 frames" in card
    assert "**Not for commercial use**, by the terms of: Pi3." in card and "VGGT" not in card
    assert "| Labels | MapAnything | 6 | Apache-2.0 |" in card and "| Labels | Another depth model | 6 |" in card
    report = json.loads((run / "validation" / "final" / "report" / "report.json").read_text(encoding="utf-8"))
    columns = [report, *report["baselines"]]
    assert report["comparison"] in card and len(columns) == 3
    assert "".join(f" {each['metrics']['flow_error']['value']:.2f} (2) |" for each in columns) in card


def test_each_validation_and_the_end_are_judged_against_both_baselines(run):
    during, final = (record["verdict"] for record in records(run) if "verdict" in record)
    assert re.search("its starting point .* of 1 shot.* stock VACE with the warp .* of 1 shot", during)
    assert final.count("of 2 shots") == 2


def test_the_command_films_the_takes_that_the_run_did_and_all_three_differ(run, tmp_path):
    assert gtl("generate", "--held-out", run, "--steps", 2, "--out", tmp_path) == 0
    again, own = (
        {path.relative_to(place): read_video(path).tobytes() for path in place.rglob(f"{SECRET}*.mp4")}
        for place in (tmp_path, run / "validation" / "final")
    )
    assert again == own and len(set(own.values())) == 6
    assert gtl("generate", "--held-out", run, "--steps", 1, "--no-baselines", "--out", tmp_path) == 0
    assert not (tmp_path / "baselines").exists()


def test_the_starting_point_is_the_adapter_before_its_first_step(config, tmp_path):
    stages = [{"name": "none", "steps": 0, "data": {"plain": 1}}]
    assert gtl("train", config(tmp_path, stages=stages, validation={"clips": 1, "sampling_steps": 2})) == 0
    out = tmp_path / "takes"
    assert gtl("generate", "--held-out", tmp_path, "--steps", 2, "--out", out) == 0
    own, start = (read_video(next(place.glob("plain/*.mp4"))) for place in (out, out / "baselines" / "start"))
    assert np.abs(own.astype(int) - start).mean() < 0.5


def test_an_edited_card_is_kept_and_a_lost_one_costs_only_its_sample(run, tmp_path, monkeypatch):
    readme, sampled, sample = run / "share" / "README.md", [], VideoModel.sample
    monkeypatch.setattr(VideoModel, "sample", lambda *given, **named: sampled.append(1) or sample(*given, **named))
    card = readme.read_bytes()
    readme.write_bytes(card + b"Mine.")
    assert gtl("train", run / "config.yaml") == 0 and readme.read_bytes().endswith(b"Mine.") and not sampled
    readme.unlink()
    assert gtl("train", run / "config.yaml") == 0 and readme.read_bytes() == card and len(sampled) == 1


def test_a_longer_run_is_scored_anew_beside_the_same_baselines(run):
    final = run / "validation" / "final"
    before = {path: path.stat().st_mtime_ns for path in final.rglob(f"{SECRET}*.mp4")}
    [shared] = (run / "share").glob("*.safetensors")
    assert gtl("train", run / "config.yaml", "--set", "stages.0.steps=3") == 0
    assert all((path.stat().st_mtime_ns == then) == ("baselines" in path.parts) for path, then in before.items())
    assert not shared.exists() and list(run.glob(f"earlier/*/share/{shared.name}"))


@pytest.mark.parametrize(
    ("source", "weights", "expected"),
    [
        ("camera: BEDLAM2 (Tesch et al. 2025); people: TokenHMR", {}, {"BEDLAM2": False, "TokenHMR": False}),
        (
            "camera: MultiCamVideo (Bai); caption: InternVL2_5-2B-MPO-hf",
            {},
            {"MultiCamVideo": True, "InternVL2.5": True},
        ),
        ("camera: MapAnything", {"mapanything": "facebook/map-anything"}, {"Footage": None, "MapAnything,": None}),
        ("camera: tracked points, depth by zoedepth-nyu-kitti", {}, {"Footage": None, "ZoeDepth": True}),
        ("gtl synth: seed 1, Preset(turn=(1, 2), waves=6)", {}, {"Synthetic": True}),
        ("gtl synth: seed 1, Preset(turn=(1, 2), waves=6), car", {}, {"Synthetic": None}),
        ("", {}, {"Clips": None}),
    ],
)
def test_whose_terms_apply(source, weights, expected):
    data_sets, models = credits_of([Origin(source, weights)])
    assert {credit.title.split()[0]: credit.commercial for credit in data_sets + models} == expected


def test_the_dry_run_prices_every_hour_of_every_card(config, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("gtl_training.trainer.timing.seconds_per_example", lambda *_: 3600)
    monkeypatch.setattr("gtl_training.trainer.timing.seconds_per_latent", lambda *_: 0)
    monkeypatch.setattr("gtl_training.trainer.timing.forward_share", lambda *_: 0.25)
    path = config(tmp_path, validation={"clips": 2, "scored": 2, "sampling_steps": 2}, micro_batch_size=2)
    assert gtl("train", path, "--dry-run", "--gpus", 2, "--price", 1.5) == 0
    # 3 steps of 2 hours. A take is an hour: 3 at the validation, 3 at the end and the sample. A loss is a quarter.
    assert f"Cost: {(6 + 7 + 0.25) * 2 * 1.5:.2f}, at 1.5 an hour" in capsys.readouterr().out
    assert gtl("train", path, "--price", 1.5) == 1
