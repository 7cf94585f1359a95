import shutil
from collections import Counter
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

import numpy as np
import pytest
import torch
from shots import directed, psnr, subject

from gtl_core import apply_bokeh, moves
from gtl_core.render.spec import SPEC
from gtl_core.wan.context import as_float, build_context
from gtl_training.cache.augment import add_bokeh, add_zoom
from gtl_training.cache.batches import Draw, Tensors, schedule
from gtl_training.cache.data_source import DataSource
from gtl_training.cache.examples import Example
from gtl_training.cache.store import Cache, CachedExample
from gtl_training.clips import find_clips
from gtl_training.model.sources import open_model
from gtl_training.synthesis.random_shots import PRESETS
from gtl_training.synthesis.synth import film

SHOT = directed(moves.MoveSubject(right=0.3, away=1), subjects=[subject(position=(0, 0, 2.5))], width=128, height=96)


def filmed(shot):
    return film(shot, PRESETS["miniature"], np.random.default_rng(0))


@pytest.fixture(scope="module")
def codec():
    return open_model("miniature").codec(torch.device("cpu"))


def examples(folder, buckets=((32, 32),), **source):
    return [Example(clip, DataSource(path=folder, **source), 5, buckets) for clip in find_clips(folder)]


def test_zoom_augmentation_gives_the_video_that_its_new_shot_would_film():
    video, shot = add_zoom(filmed(SHOT).video, SHOT, np.random.default_rng(1), 2)
    assert psnr(video, filmed(shot).video) > psnr(video, filmed(SHOT).video) + 10


def test_bokeh_augmentation_follows_subjects_or_pulls_smoothly():
    footage, kinds = filmed(SHOT), set()
    for seed in range(12):
        video, shot = add_bokeh(footage.video, footage.depth, SHOT, np.random.default_rng(seed), 0.03)
        assert np.array_equal(video, apply_bokeh(footage.video, footage.depth, shot))
        on_face = np.isclose(shot.focus_distance, SHOT.objects[0].centres[:, 2] - 0.5)
        kinds.add("follows" if on_face.all() else "pulls" if on_face.any() else "holds")
    assert kinds == {"follows", "pulls", "holds"}


@pytest.mark.parametrize(
    "spec", [SPEC, SPEC.model_copy(update={"camera": "rays", "objects": "mask"})], ids=["paper", "ablations"]
)
def test_training_sees_the_context_that_sampling_builds(clips, codec, tmp_path, spec):
    cache, example = Cache(tmp_path, "codec", "text", spec), examples(clips, augment=("zoom", "bokeh"))[0]
    assert not list(cache.fill([example], lambda: codec, 0))
    cache.fill_texts([example.clip.caption()], lambda: lambda text: torch.ones(2, 4))
    item, (video, shot) = Tensors(cache, 3)[Draw(cache.entry(example), 0, 0.5)], example.load()
    assert torch.allclose(item["context"], build_context(codec.encode, video[0], shot, spec), atol=0.02)
    assert torch.allclose(item["latent"], codec.encode(as_float(video)), atol=0.02)
    assert item["text"].sum(dim=1).tolist() == [4, 4, 0]


def test_the_cache_stores_shared_content_once_resumes_and_notices_changes(clips, codec, tmp_path):
    shutil.copytree(clips, tmp_path / "clips")
    encoded = []
    counting = replace(codec, to_latent=lambda video: encoded.append(1) or codec.to_latent(video))
    cache, items = Cache(tmp_path / "cache", "codec", "text", SPEC), examples(tmp_path / "clips")

    def encodes(cache, items, workers=0):
        encoded.clear()
        assert not list(cache.fill(items, lambda: counting, workers))
        return len(encoded)

    assert encodes(cache, items[:3]) == 3 * 4 + 2  # each its video, photo, grid and boxes; one grey video, one board
    assert encodes(cache, items, workers=1) == 5 * 4
    assert encodes(cache, items) == encodes(cache, examples(clips)) == 0
    shutil.copy(items[1].clip.folder / "shot.json", items[0].clip.folder)
    assert cache.entry(items[0]) is None and encodes(cache, items) == 0
    assert cache.entry(items[0]).latents["camera"] == cache.entry(items[1]).latents["camera"]
    assert encodes(replace(cache, spec=SPEC.model_copy(update={"objects": "mask"})), items) == 7
    assert encodes(replace(cache, codec_fingerprint="another"), items[:1]) == 6


def test_a_clip_goes_to_the_bucket_of_its_shape(clips):
    video, shot = examples(clips, ((64, 16), (48, 64), (16, 64)))[0].load()
    assert video.shape == (5, 64, 48, 3) and shot.size == (48, 64)


def test_batches_are_of_one_size_and_mix_sources_by_share():
    def entries(name, sizes):
        return [
            CachedExample(clip=f"{name}{n}", size=(size, 16, 5), caption="", latents={}) for n, size in enumerate(sizes)
        ]

    sources = {"a": entries("a", [16] * 6 + [32] * 2), "b": entries("b", [16] * 40)}
    batches = list(islice(schedule(sources, {"a": 3, "b": 1}, 0, 8, shift=5, prompt_dropout=0.1), 1000))
    draws = list(chain(*batches))
    counts = Counter(draw.entry.clip for draw in draws)
    assert all(len({draw.entry.size for draw in batch}) == 1 for batch in batches)
    assert np.mean([draw.entry.clip[0] == "a" for draw in draws]) == pytest.approx(0.75, abs=0.02)
    assert np.ptp([counts[entry.clip] for entry in sources["b"]]) <= 1
    assert np.mean([draw.prompted for draw in draws]) == pytest.approx(0.9, abs=0.015)
    assert np.median([draw.sigma for draw in draws]) == pytest.approx(5 / 6, abs=0.01)


def test_a_version_1_clip_still_opens():
    (clip,) = find_clips(Path(__file__).parent.parent / "samples" / "clip-v1")
    assert (clip.video().shape, clip.shot().frames, clip.info().metric) == ((5, 16, 16, 3), 5, True)
    assert clip.array("depth").shape == clip.array("masks").shape == (5, 16, 16) and clip.caption().startswith("A room")
