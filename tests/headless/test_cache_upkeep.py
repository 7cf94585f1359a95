"""A cache that is moved, damaged, or left by the first release."""

import os
import shutil
import threading
from dataclasses import replace

import pytest
import torch
import transformers
from gtl_command import gtl

from gtl_core import InputError
from gtl_core.render.spec import SPEC
from gtl_core.wan.context import as_float
from gtl_training.cache.data_source import DataSource
from gtl_training.cache.examples import Example
from gtl_training.cache.migration import adopt_texts
from gtl_training.cache.store import Cache
from gtl_training.clips import find_clips
from gtl_training.model.sources import open_model

CPU = torch.device("cpu")


def examples(folder):
    source = DataSource(path=folder, augment=("bokeh",))
    return [Example(clip, source, 5, ((32, 32),)) for clip in find_clips(folder)[:2]]


@pytest.fixture(scope="module")
def codec():
    return open_model("miniature").codec(CPU)


@pytest.fixture
def cache(clips, codec, tmp_path):
    cache = Cache(tmp_path / "here" / "cache", "codec", "text", SPEC)
    assert not cache.fill(examples(shutil.copytree(clips, tmp_path / "here" / "clips")), lambda: codec, 0)
    return cache


def assert_nothing_is_drawn(cache, folder):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Cache, "draw", lambda *_: "it was drawn")
        assert not cache.fill(examples(folder / "clips"), pytest.fail, 0)


def moved(cache, folder):
    """As a copy to another machine leaves it: under another path, with other times."""
    cache.folder.parent.rename(folder)
    for path in folder.rglob("*"):
        os.utime(path, (1, 1))
    return replace(cache, folder=folder / "cache")


def test_a_moved_data_set_and_cache_need_no_drawing(cache, tmp_path):
    assert_nothing_is_drawn(moved(cache, tmp_path / "there"), tmp_path / "there")


@pytest.mark.parametrize("suffix", ["json", "safetensors"])
def test_empty_cache_files_are_made_again(config, tmp_path, suffix):
    path = config(tmp_path, model="miniature", cache=None)
    assert gtl("train", path, "--cache-only") == 0
    whole = {file: file.read_bytes() for file in tmp_path.glob(f"cache/*/*.{suffix}")}
    for file in whole:
        file.write_bytes(b"")
    assert gtl("train", path) == 0
    assert whole and all(file.read_bytes() == content for file, content in whole.items())


def test_the_next_clip_is_drawn_while_one_is_encoded(clips, codec, tmp_path, monkeypatch):
    first, second = examples(clips)
    encoding, drawn, draw = threading.Event(), threading.Event(), Cache.draw

    def draw_in_turn(cache, example):
        if example is second:
            assert encoding.wait(30)
            drawn.set()
        return draw(cache, example)

    def encode_in_turn(video):
        encoding.set()
        assert drawn.wait(30)
        return codec.to_latent(video)

    monkeypatch.setattr(Cache, "draw", draw_in_turn)
    cache = Cache(tmp_path, "codec", "text", SPEC)
    assert not cache.fill([first, second], lambda: replace(codec, to_latent=encode_in_turn), 0) and cache.entry(second)


def test_a_vae_that_overflows_caches_nothing(clips, codec, tmp_path):
    overflowing = replace(codec, to_latent=lambda video: codec.to_latent(video) * torch.inf)
    with pytest.raises(InputError, match="Set vae_precision to fp32"):
        Cache(tmp_path, "codec", "text", SPEC).fill(examples(clips), lambda: overflowing, 0)
    assert not list(tmp_path.rglob("*.safetensors"))


def test_a_half_precision_vae_is_close_and_has_a_cache_of_its_own(config, vace_folder, clips, tmp_path):
    source, video = open_model(str(vace_folder)), as_float(examples(clips)[0].load()[0])
    exact, half = (source.codec(CPU, dtype).encode(video) for dtype in (torch.float32, torch.float16))
    assert 0 < (half - exact).std() < 0.01 * exact.std()
    counts = []
    for precision in ("fp32", "fp16"):
        path = config(tmp_path, model="miniature", cache=None, vae_precision=precision)
        assert gtl("train", path, "--cache-only") == 0
        counts.append(len(list(tmp_path.glob("cache/*/*.safetensors"))))
    assert counts[1] - counts[0] == 8 * 4 + 2


@pytest.mark.parametrize("offloaded", [False, True])
def test_prompts_are_read_even_if_transformers_leaves_the_embedding_empty(
    pipeline, vace_folder, monkeypatch, offloaded
):
    load = transformers.UMT5EncoderModel.from_pretrained

    def as_in_transformers_5_1(*given, **options):
        model = load(*given, **options)
        model.encoder.embed_tokens = torch.nn.Embedding.from_pretrained(torch.zeros_like(model.shared.weight))
        return model

    monkeypatch.setattr(transformers.UMT5EncoderModel, "from_pretrained", as_in_transformers_5_1)
    ours = open_model(str(vace_folder)).text_encoder(CPU, torch.float32, offloaded)("a red block")
    theirs = pipeline.encode_prompt("a red block", do_classifier_free_guidance=False)[0][0]
    assert torch.allclose(ours, theirs[: len(ours)], atol=1e-5) and not theirs[len(ours) :].any()


@pytest.mark.parametrize(("spoiled", "encodings"), [(0, 4), (1, 5), (8, 9)])
def test_embeddings_of_the_first_release_are_kept_only_if_they_are_sound(tmp_path, spoiled, encodings):
    cache, calls = Cache(tmp_path, "codec", "text", SPEC), []
    true = dict(
        zip("abcdefgh", torch.randn(8, 3, 16, generator=torch.Generator().manual_seed(0)).half().float(), strict=True)
    )
    for number, (text, embedding) in enumerate(true.items()):
        cache.write(cache.text_key(text), embedding * (number < 8 - spoiled))
    for _ in range(2):
        for step in (adopt_texts, Cache.fill_texts):
            step(cache, true, lambda: lambda text: calls.append(text) or true[text])
    assert all(torch.equal(cache.read(cache.text_key(text)), embedding) for text, embedding in true.items())
    assert len(calls) == encodings
