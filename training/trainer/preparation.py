"""Before the first step: the model's source, and every example encoded."""

import logging
from dataclasses import dataclass
from itertools import chain

import torch
from accelerate import Accelerator

from gtl_core import InputError
from gtl_core.wan import miniature
from gtl_core.wan.backbone import Backbone
from gtl_core.wan.context import as_float
from gtl_core.wan.patch_codec import PatchCodec
from gtl_core.wan.sampling_defaults import NEGATIVE_PROMPT
from gtl_core.wan.weights import write_weights

from ..cache.batches import Tensors
from ..cache.examples import Example, examples_of
from ..cache.store import Cache, Entry
from ..model.sources import Miniature, SingleFiles, Source, open_model
from ..model.transformer import Architecture, wan_weights
from .config import Config, ModelFiles, NewMiniature
from .learner import compute_dtype

log = logging.getLogger(__name__)
CODEC_CLIPS = 600


@dataclass(frozen=True)
class Data:
    training: dict[str, list[Entry]]
    held_out: dict[str, list[tuple[Example, Entry]]]
    tensors: Tensors


def all_examples(config: Config) -> dict[str, list[Example]]:
    used = sorted({name for stage in config.stages for name in stage.data})
    return {name: examples_of(config.data[name], config) for name in used}


def model_source(config: Config) -> Source:
    if isinstance(config.model, NewMiniature):
        return Miniature(config.output)
    return SingleFiles(**dict(config.model)) if isinstance(config.model, ModelFiles) else open_model(config.model)


def architecture_of(config: Config) -> Architecture:
    if not isinstance(config.model, NewMiniature):
        return model_source(config).architecture
    backbone = Backbone(**dict(config.model))
    return Architecture(backbone, miniature.TEXT_DIM, backbone.adapter_layers)


def create_miniature(config: Config, sources: list[list[Example]]) -> None:
    """Writes a random backbone and a fitted codec into the output folder, unless they are there."""
    if (config.output / miniature.CODEC_FILE).exists():
        return
    videos = []
    training = [[example for example in examples if not example.held_out] for examples in sources]
    for example in chain.from_iterable(examples[: CODEC_CLIPS // len(sources)] for examples in training):
        try:
            videos.append(as_float(example.load()[0]).permute(3, 0, 1, 2) * 2 - 1)
        except InputError:
            continue  # reported when the cache is filled
    if not videos:
        raise InputError("No clip can be read. Run `gtl train --dry-run` to see why.")
    torch.manual_seed(config.seed)
    architecture = architecture_of(config)
    miniature.save_backbone(wan_weights(architecture.blank(None)), architecture.backbone.heads, config.output)
    write_weights(PatchCodec.fitted(videos).state_dict(), config.output / miniature.CODEC_FILE)


def prepare(config: Config, accelerator: Accelerator) -> tuple[Source, Data]:
    """Each process encodes its share, so all must see the same cache folder."""
    examples = all_examples(config)
    with accelerator.main_process_first():
        if isinstance(config.model, NewMiniature):
            create_miniature(config, [examples[name] for name in config.stages[0].data])
        source = model_source(config)
        cache = Cache(
            config.cache_folder, source.fingerprint("vae"), source.fingerprint("text_encoder"), config.conditions
        )
    mine = slice(accelerator.process_index, None, accelerator.num_processes)

    everything = [example for group in examples.values() for example in group]
    for problem in cache.fill(everything[mine], lambda: source.codec(accelerator.device), config.workers):
        log.warning("Skipping %s", problem)
    accelerator.wait_for_everyone()

    cached = {
        name: [(example, entry) for example in group if (entry := cache.entry(example))]
        for name, group in examples.items()
    }
    texts = sorted({"", NEGATIVE_PROMPT, *(entry.caption for group in cached.values() for _, entry in group)})
    cache.fill_texts(texts[mine], lambda: source.text_encoder(accelerator.device, compute_dtype(config)))
    accelerator.free_memory()
    accelerator.wait_for_everyone()

    training = {name: [entry for example, entry in group if not example.held_out] for name, group in cached.items()}
    for name, entries in training.items():
        if not entries:
            raise InputError(f"None of the clips of {name!r} can be used, for the reasons above. Mend them first.")
    held_out = {name: [pair for pair in group if pair[0].held_out] for name, group in cached.items()}
    return source, Data(training, held_out, Tensors(cache, source.text_length))
