"""Runs that each release began and was killed in, with their caches, and the log of the same run unbroken.

Their codec is cut down to the values that identify it, so nothing can be encoded with it.
"""

import json
import tarfile
from pathlib import Path

import pytest
from gtl_command import gtl
from training_runs import records, train_and_die

from gtl_core.wan.adapter import load_adapter
from gtl_training.cache.store import Cache
from gtl_training.trainer.base_model import model_source, open_cache
from gtl_training.trainer.config import load_config

SAMPLES = Path(__file__).parent.parent / "samples"


def as_if_made_here():
    """The first release named an entry by its clip's absolute path, which for the sample was another."""
    config = load_config("config.yaml")
    cache, renamed = open_cache(config, model_source(config)), 0
    for source in config.data.values():
        drawing = {"augment": source.augment, "max_zoom": 2.0, "max_blur": 0.02, "allow_non_metric": False}
        for clip in source.path.iterdir():
            files = sorted((path.name, path.stat().st_size, 10**9) for path in clip.iterdir())
            there, here = (
                cache.path(cache.latent_key(cache.spec, [place, *files], [clip.name, drawing, 5, ((16, 16),)]), "json")
                for place in (f"/tmp/stopped-run/clips/{clip.name}", str(clip.resolve()))
            )
            if there.exists():
                here.parent.mkdir(exist_ok=True)
                renamed += bool(there.rename(here))
    assert renamed == 8 + 5


@pytest.fixture(params=["v1", "v2"])
def stopped(request, tmp_path, monkeypatch):
    with tarfile.open(SAMPLES / f"stopped-run-{request.param}.tar.gz") as archive:
        archive.extractall(tmp_path / "here", filter="data")
    monkeypatch.chdir(tmp_path / "here")
    if request.param == "v1":
        as_if_made_here()
    return request.param


def losses(lines):
    return {(line["stage"], line["step"], key): line[key] for line in lines for key in line if key.endswith("loss")}


def test_it_resumes_on_its_own_curve_and_can_be_stopped_and_moved(stopped, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(Cache, "draw", lambda *_: pytest.fail("a clip was drawn again"))
    train_and_die("config.yaml", at_step=5)
    monkeypatch.chdir(tmp_path)
    monkeypatch.chdir((tmp_path / "here").rename(tmp_path / "there"))
    assert gtl("train", "config.yaml", "--set", "validation.scored=0") == 0  # its codec is a stub, and cannot film
    assert "Resuming 'zoom' at step 2." in caplog.text and "Resuming 'zoom' at step 4." in caplog.text
    unbroken = losses(map(json.loads, Path("unbroken.jsonl").read_text().splitlines()))
    assert len(unbroken) == 8 and losses(records(Path("run"))) == pytest.approx(unbroken, rel=1e-5)
    assert load_adapter("run/adapter.safetensors").info.controls == {"camera", "zoom"}


def test_a_dry_run_finds_its_cache_and_its_progress(stopped, monkeypatch, capsys):
    monkeypatch.setattr("gtl_training.trainer.timing.seconds_per_latent", lambda *_: 1)
    assert gtl("train", "config.yaml", "--dry-run") == 0
    report = capsys.readouterr().out
    assert "for 3 more steps" in report and "for 0 examples" in report
