"""What a run will need and what is wrong with it, from a sample of its clips. It writes nothing."""

import math
import os
import shutil
import time
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import torch

from gtl_core import InputError
from gtl_core.devices import GB, best_device, device_name
from gtl_core.notes import Note

from ..cache import migration
from ..cache.data_source import DataSource
from ..cache.examples import Example
from ..cache.store import Cache
from ..cache.survey import ClipFacts
from . import output, timing
from .base_model import open_cache
from .config import Config, NewMiniature
from .device import in_native_precision, missing_gpu
from .held_out import chosen_for_scoring
from .memory import RUNTIME, count_weights, estimate_memory, latent_shape
from .preflight import Preflight

TOKENS_PER_WORD = 1.4
LATENTS_A_TAKE = 4  # its context and its decoding, in encodings
NO_PRICE = "Cost: give --price, for one GPU for an hour."
DRAWING_BUDGET = 30  # s; once it is spent, the remaining sources are taken to be as slow as the slowest so far


@dataclass(frozen=True)
class CacheWork:
    """What is still to be encoded."""

    examples: float
    latents: float
    caption_tokens: float
    drawing_seconds: float  # of CPU time


def dry_run(
    config: Config, gpus: int, overwrite: bool = False, price: float | None = None
) -> tuple[list[str], list[str]]:
    """The lines of a report, and the problems found. `price` is of one GPU for an hour."""
    device = best_device()
    config, notes = in_native_precision(config, device)
    with output.locked(config.output) if (config.output / output.LOCK_FILE).exists() else nullcontext():
        checks = Preflight.of(config, gpus, overwrite, sampled=True)
    checks.fit_on(device, gpus)
    steps = sum(max(checks.steps_left(stage), 0) for stage in config.stages)
    work = _cache_work(checks)
    disk, disk_problems = _disk(checks, work)
    trained = count_weights(config, checks.base.architecture).trained
    if why := missing_gpu(checks.base.architecture, device):
        notes.append(Note(f"The hours are this CPU's, and a real start here would stop. {why}"))
    report = [
        f"Model: {checks.base.architecture.backbone.name}. {trained:,} weights train, for {steps:,} more steps.",
        *checks.data.summary(),
        _memory(checks, gpus),
        disk,
        *_hours(checks, work, steps, gpus, device, price),
        *(f"{note.kind.capitalize()}: {note}" for note in notes + checks.notes),
    ]
    return report, checks.refusals + checks.data.faults() + disk_problems


def _memory(checks: Preflight, gpus: int) -> str:
    memory = estimate_memory(checks.config, checks.base.architecture, gpus)
    return (
        f"Memory on each of {gpus} GPUs, estimated and not measured: {memory.total / GB:.1f} GB "
        f"({memory.frozen / GB:.1f} frozen, {memory.trained / GB:.1f} trained and optimiser, "
        f"{memory.activations / GB:.1f} activations, {RUNTIME / GB:.1f} runtime), "
        f"and {memory.offloaded / GB:.1f} GB offloaded to main memory."
    )


def _own_latents(facts: ClipFacts, source: DataSource) -> int:
    """The video, the photo and the grid; the two other conditions unless they are constant; and two for a guide."""
    own_board = facts.zooms or facts.has_bokeh or "zoom" in source.augment or "bokeh" in source.augment
    return 3 + (facts.boxes > 0) + own_board + 2 * bool(source.guidance)


def _cache_work(checks: Preflight) -> CacheWork:
    config = checks.config
    # Opening a cache needs the model's files, which are here if it has been used.
    model_exists = bool(checks.progress) or not isinstance(config.model, NewMiniature)
    in_use = model_exists and any(config.cache_folder.glob("*/*.safetensors"))
    cache = open_cache(config, checks.base.source) if in_use else None
    examples = latents = drawing = slowest = 0.0
    tokens_by_folder: dict[Path, float] = {}
    deadline = time.monotonic() + DRAWING_BUDGET
    for name, selection in checks.data.selections.items():
        if not selection.training:
            continue
        sample = config.examples(name, sorted(selection.training, key=lambda item: item.facts.boxes))
        cached = (
            {each for each in sample if cache.entry(each)} | set(migration.former_entries(cache, sample))
            if cache
            else ()
        )
        missing = selection.expected_examples * (1 - len(cached) / len(sample))
        typical = sample[len(sample) // 2]
        seconds = _seconds_to_draw(typical, config) if missing and time.monotonic() < deadline else slowest
        slowest = max(slowest, seconds)
        examples += missing
        drawing += missing * seconds
        latents += missing * fmean(_own_latents(item.facts, selection.source) for item in selection.training)
        tokens = missing * TOKENS_PER_WORD * fmean(item.facts.caption_words for item in selection.training)
        folder = selection.source.path  # sources of one folder share their captions
        tokens_by_folder[folder] = max(tokens, tokens_by_folder.get(folder, 0))
    return CacheWork(examples, latents, sum(tokens_by_folder.values()), drawing)


def _seconds_to_draw(example: Example, config: Config) -> float:
    """Of CPU time."""
    empty = Cache(config.cache_folder, "no codec", "no text encoder", config.conditions)
    started = time.process_time()
    empty.draw(example)
    return time.process_time() - started


def _hours(
    checks: Preflight, work: CacheWork, steps: int, gpus: int, device: torch.device, price: float | None
) -> list[str]:
    config = checks.config
    drawing_cores = min(gpus * max(config.workers, 1), os.cpu_count() or 1)
    try:
        has_codec = not isinstance(config.model, NewMiniature)  # a new miniature's is yet to be fitted, and is quick
        latent = timing.seconds_per_latent(config, checks.base, device) if has_codec else 0
        example = timing.seconds_per_example(config, checks.base, device)
    except torch.OutOfMemoryError:
        raise InputError(
            f"Even a few blocks of this model do not fit on {device_name(device)}. "
            "Use smaller buckets or fewer frames, or a larger card."
        ) from None
    encoding, step = work.latents * latent, example * config.batch_size / gpus
    caching = max(encoding / gpus, work.drawing_seconds / drawing_cores)  # the two overlap
    forward = example * timing.forward_share(config, checks.base)
    take = 2 * config.validation.sampling_steps * forward + LATENTS_A_TAKE * latent  # with and without the prompt
    takes, losses = _validation_rounds(checks, gpus)
    validation = takes * take + losses * forward
    total = caching + steps * step + validation
    cost = f"Cost: {total / 3600 * gpus * price:,.2f}, at {price:g} an hour for each GPU." if price else NO_PRICE
    return [
        f"Time on {gpus} x {device_name(device)}, scaled up from pieces that were timed here:",
        f"  Cache: {_in_hours(caching)} hours for {work.examples:,.0f} examples. That is {_in_hours(encoding)} "
        f"device-hours of encoding, beside {_in_hours(work.drawing_seconds)} CPU-hours of drawing "
        f"on {drawing_cores} cores.",
        f"  Training: {_in_hours(steps * step)} hours at {step:,.2f} s a step.",
        f"  Validation and scoring: {_in_hours(validation)} hours, for {takes:,} takes on each GPU.",
        f"  In all: {_in_hours(total)} hours, without downloads and saving.",
        cost,
    ]


def _validation_rounds(checks: Preflight, gpus: int) -> tuple[int, int]:
    """How many takes each GPU has yet to sample, and how many held-out losses to take."""
    config, wanted = checks.config, checks.config.validation
    baselines = (1 + checks.base.architecture.has_vace) * (checks.base.source.expert is None)
    takes = losses = 0
    for stage in config.stages:
        if (left := checks.steps_left(stage)) <= 0:
            continue
        times = 1 + (stage.steps - 1) // wanted.every - (stage.steps - left) // wanted.every
        held_out = sum(len(checks.data.selections[name].held_out) for name in stage.data)
        losses += times * math.ceil(held_out / gpus)
        if stage.trains == "adapter":
            videos = min(wanted.videos, held_out)
            takes += times * math.ceil((videos + len(wanted.samples)) / gpus) + baselines * math.ceil(videos / gpus)
    if baselines and wanted.scored and not checks.all_finished:
        scored = min(wanted.scored, len(chosen_for_scoring(config, checks.data)))
        takes += 1 + (1 + baselines) * math.ceil(scored / gpus)  # one is the card's sample
    return takes, losses


def _in_hours(seconds: float) -> str:
    hours = seconds / 3600
    return f"{hours:,.0f}" if hours >= 10 else f"{hours:.2f}"


def _disk(checks: Preflight, work: CacheWork) -> tuple[str, list[str]]:
    config, architecture = checks.config, checks.base.architecture
    cache = 2 * (work.latents * math.prod(latent_shape(config)) + work.caption_tokens * architecture.text_dim)  # fp16

    counts = count_weights(config, architecture)
    snapshots = min(config.keep_exports, sum(stage.steps // config.export_every for stage in config.stages))
    exports = (len(config.stages) + 2 + snapshots) * counts.adapter * getattr(torch, config.export_dtype).itemsize
    results = len(config.stages) * counts.adapter * 4
    states = (config.keep_checkpoints + 1) * counts.trained * 12  # one more while the newest is being written
    written = sum(path.stat().st_size for path in config.output.glob("checkpoints/*.safetensors"))
    outputs = max(exports + results + states - written, 0)

    needs: dict[int, tuple[Path, float]] = {}  # by disk
    for folder, need in ((config.output, outputs), (config.cache_folder, cache)):
        disk = _nearest_existing(folder).stat().st_dev
        first_folder, so_far = needs.get(disk, (folder, 0))
        needs[disk] = first_folder, so_far + need
    problems = [
        f"The disk of {folder} needs about {need / GB:,.1f} GB more, and has {free / GB:,.1f} GB free."
        for folder, need in needs.values()
        if need > (free := shutil.disk_usage(_nearest_existing(folder)).free)
    ]
    line = f"Disk, estimated: {cache / GB:,.1f} GB of cache, {outputs / GB:,.1f} GB of checkpoints and adapters."
    return line, problems


def _nearest_existing(folder: Path) -> Path:
    return next(path for path in (folder.resolve(), *folder.resolve().parents) if path.exists())
