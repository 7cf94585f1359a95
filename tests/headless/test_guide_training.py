"""Known leading frames and warped guides, as the trainer gives them."""

from itertools import chain, islice

import numpy as np
import pytest
import torch
from gtl_command import gtl
from shots import directed, psnr

from gtl_core import moves
from gtl_core.render.spec import SPEC
from gtl_core.wan.adapter import load_adapter
from gtl_core.wan.context import build_context
from gtl_training.cache.batches import Draw, Tensors, schedule
from gtl_training.cache.data_source import DataSource
from gtl_training.cache.examples import Example
from gtl_training.cache.guides import random_guide
from gtl_training.cache.store import Cache, CachedExample
from gtl_training.clips import find_clips
from gtl_training.model.sources import open_model
from gtl_training.synthesis.random_shots import PRESETS
from gtl_training.synthesis.synth import film


def test_guides_of_every_kind_show_the_true_clip():
    shot = directed(moves.Truck(metres=0.8), width=48, height=48, frames=9)
    clip, kinds = film(shot, PRESETS["miniature"], np.random.default_rng(0)), set()
    for seed in range(24):
        guide = random_guide(clip.video, shot, np.random.default_rng(seed), True, lambda n: clip.depth[n].astype("f4"))
        leading = np.array_equal(guide.video[:5], clip.video[:5]) and not guide.mask[:5].any()
        shown = (guide.video[6] != 128).any(axis=-1)
        if shown.any():
            assert psnr(guide.video[6][shown], clip.video[6][shown]) > psnr(clip.video[0], clip.video[6]) + 6
        kinds.add((leading, "none" if not shown.any() else "hint" if guide.mask[6].all() else "keep"))
    assert kinds == {(True, "none"), (True, "hint"), (True, "keep"), (False, "hint"), (False, "keep")}


@pytest.mark.parametrize("augment", [("guide",), ("zoom", "guide")])
def test_training_sees_the_guided_context_that_sampling_builds_and_without_it_the_plain_one(clips, tmp_path, augment):
    codec, cache = open_model("miniature").codec(torch.device("cpu")), Cache(tmp_path, "codec", "text", SPEC)
    examples = [
        Example(clip, DataSource(path=clips, augment=augment), 5, ((32, 32),)) for clip in find_clips(clips)[:3]
    ]
    assert not cache.fill(examples, lambda: codec, 0)
    cache.write(cache.text_key(""), torch.ones(1, 4))
    for example in examples:
        video, shot = example.load()
        for guide in (example.guide(video, shot), None):
            item = Tensors(cache, 1)[Draw(cache.entry(example), 0, 0.5, prompted=False, guided=guide is not None)]
            assert torch.allclose(item["context"], build_context(codec.encode, video[0], shot, SPEC, guide), atol=0.02)


def test_guides_are_dropped_as_often_as_asked():
    sources = {"a": [CachedExample(clip="", size=(16, 16, 5), caption="", latents={})]}
    draws = chain(*islice(schedule(sources, {"a": 1}, 0, 8, 5, 0, guide_dropout=0.3), 3000))
    assert np.mean([draw.guided for draw in draws]) == pytest.approx(0.7, abs=0.02)


def test_the_adapter_records_the_guidance_that_it_saw(config, clips, unbroken, tmp_path):
    data = {"plain": {"path": str(clips), "augment": ["guide"], "clips": 2}}
    assert gtl("train", config(tmp_path, model="miniature", data=data)) == 0
    assert [load_adapter(run / "adapter.safetensors").info.guidance for run in (tmp_path, unbroken)] == [
        {"guide"},
        set(),
    ]
