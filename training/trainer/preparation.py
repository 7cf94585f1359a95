"""Before the first step: every example encoded. Each process encodes its share, so all must see the same cache."""

import logging
import math
from collections import defaultdict
from functools import cache
from pathlib import Path

import torch
from accelerate import Accelerator
from accelerate.utils import gather_object

from gtl_core import InputError
from gtl_core.devices import free_memory
from gtl_core.wan import miniature
from gtl_core.wan.context import as_float
from gtl_core.wan.patch_codec import PatchCodec
from gtl_core.wan.sampling_defaults import NEGATIVE_PROMPT
from gtl_core.wan.weights import write_weights

from ..cache import migration
from ..cache.batches import Tensors, TrainingData
from ..cache.examples import Example
from ..cache.store import Cache, CachedExample
from ..model.transformer import wan_weights
from .base_model import DTYPES, open_cache
from .config import NewMiniature
from .preflight import Preflight
from .run_data import RunData

log = logging.getLogger(__name__)
CODEC_CLIPS = 600
TEXT_ENCODER_WEIGHTS = 5.7e9


def create_miniature(checks: Preflight) -> None:
    """Writes a random backbone and a fitted codec into the output folder, unless they are there."""
    config, architecture = checks.config, checks.base.architecture
    if (config.output / miniature.CODEC_FILE).exists():
        return
    videos = []
    sources = config.stages[0].data
    for name in sources:
        for example in config.examples(name, checks.data.selections[name].training[: CODEC_CLIPS // len(sources)]):
            try:
                videos.append(as_float(example.load()[0]).permute(3, 0, 1, 2) * 2 - 1)
            except InputError:
                continue  # reported when the cache is filled
    if not videos:
        raise InputError("No clip can be read. Run `gtl train --dry-run` to see why.")
    torch.manual_seed(config.seed)
    miniature.save_backbone(wan_weights(architecture.blank(None)), architecture.backbone.heads, config.output)
    write_weights(PatchCodec.fitted(videos).state_dict(), config.output / miniature.CODEC_FILE)


def prepare(checks: Preflight, accelerator: Accelerator) -> tuple[RunData, TrainingData]:
    """The clips as they are chosen in the end, and their encodings."""
    config, source = checks.config, checks.base.source
    with accelerator.main_process_first():
        if isinstance(config.model, NewMiniature):
            create_miniature(checks)
        store = open_cache(config, source)
    if accelerator.is_main_process:
        store.clear_stale_partials()
    data = _encode_clips(checks, store, accelerator)
    _free_device(accelerator)

    training, held_out = {}, {}
    for name, selection in data.selections.items():
        training[name] = [_entry(store, example) for example in config.examples(name, selection.training)]
        held_out[name] = [(example, _entry(store, example)) for example in config.examples(name, selection.held_out)]
    captions = {entry.caption for entries in training.values() for entry in entries}
    captions |= {entry.caption for pairs in held_out.values() for _, entry in pairs}
    texts = sorted({"", NEGATIVE_PROMPT, *captions, *(sample.prompt for sample in checks.own_samples)})
    mine = texts[accelerator.process_index :: accelerator.num_processes]
    dtype = DTYPES[config.precision]
    too_large = (free_memory(accelerator.device) or math.inf) < TEXT_ENCODER_WEIGHTS * dtype.itemsize
    encoder = cache(lambda: source.text_encoder(accelerator.device, dtype, offloaded=too_large))
    migration.adopt_texts(store, mine, encoder)
    store.fill_texts(mine, encoder)
    encoder.cache_clear()
    _free_device(accelerator)
    accelerator.wait_for_everyone()
    return data, TrainingData(training, held_out, Tensors(store, source.text_length))


def _encode_clips(checks: Preflight, store: Cache, accelerator: Accelerator) -> RunData:
    """A clip that fails only when it is decoded is dropped, and the choice is made again without it."""
    config, data = checks.config, checks.data
    codec = cache(lambda: checks.base.source.codec(accelerator.device, DTYPES[config.vae_precision]))
    undrawable: dict[str, dict[Path, str]] = defaultdict(dict)
    while True:
        source_of = [
            (example, name)
            for name, selection in data.selections.items()
            for example in config.examples(name, selection.held_out + selection.training)
        ][accelerator.process_index :: accelerator.num_processes]
        examples = [example for example, _ in source_of]
        migration.adopt_entries(store, examples)
        faults = store.fill(examples, codec, config.workers)
        found = [(name, example.clip.folder, faults[example]) for example, name in source_of if example in faults]
        if not (found := gather_object(found)):
            return data
        for name, folder, reason in found:
            log.info("Skipping %s: %s", folder, reason)
            undrawable[name][folder] = reason
        data = RunData.choose(config, data.surveys, checks.progress, undrawable)
        if refusals := data.verdict(checks.base.info.controls)[0]:
            raise InputError("\n".join(refusals))


def _free_device(accelerator: Accelerator) -> None:
    if accelerator.device.type != "cpu":
        accelerator.free_memory()


def _entry(store: Cache, example: Example) -> CachedExample:
    if (entry := store.entry(example)) is None:
        raise InputError(
            f"{example.clip.folder} was encoded, but is not in {store.folder}. "
            "Start again if it has just changed, and see that all machines share that folder."
        )
    return entry
