"""Held-out loss, and sampled videos beside their conditions."""

from itertools import chain, zip_longest
from pathlib import Path

import numpy as np
import torch
from torch.utils.data import default_collate

from gtl_core.formats.video import write_video
from gtl_core.render.conditions.streams import STREAMS
from gtl_core.wan.conditions import condition
from gtl_core.wan.sampling_defaults import NEGATIVE_PROMPT

from ..cache.batches import Draw, shifted
from ..cache.examples import Example
from ..cache.store import Entry
from ..model.sampling import Sampling, sample
from ..model.sources import Source
from .config import Config, Stage
from .learner import Learner
from .preparation import Data

GOLDEN_RATIO = (5**0.5 - 1) / 2  # its multiples cover 0..1 evenly, however many are taken


def _held_out(data: Data, stage: Stage) -> list[tuple[Example, Entry]]:
    """The stage's sources in turn, the last listed first."""
    return [pair for pair in chain(*zip_longest(*(data.held_out[name] for name in reversed(stage.data)))) if pair]


def _shares(items: list, learner: Learner) -> list[tuple[int, bool]]:
    """This process's item in each round, and whether it counts: sharded processes must all run every round."""
    count, me = learner.accelerator.num_processes, learner.accelerator.process_index
    return [(min(first + me, len(items) - 1), first + me < len(items)) for first in range(0, len(items), count)]


def held_out_loss(learner: Learner, data: Data, config: Config, stage: Stage) -> float | None:
    """With the same noise and noise levels every time, so that the curve shows only what was learned."""
    if not (pairs := _held_out(data, stage)):
        return None
    total = torch.zeros((), device=learner.accelerator.device)
    with learner.evaluating():
        for index, counts in _shares(pairs, learner):
            draw = Draw(pairs[index][1], index, shifted((0.5 + index * GOLDEN_RATIO) % 1, config.shift))
            total += counts * learner.losses(default_collate([data.tensors[draw]])).sum()
    return learner.accelerator.reduce(total, "sum").item() / len(pairs)


def write_videos(learner: Learner, source: Source, data: Data, config: Config, stage: Stage, stem: Path) -> None:
    """Each shows, from the left: the three conditions, the sample, and the true clip."""
    pairs = _held_out(data, stage)[: config.validation.videos]
    device = learner.accelerator.device
    settings = Sampling(steps=config.validation.sampling_steps, shift=config.sampling_shift)
    for index, counts in _shares(pairs, learner):
        example, entry = pairs[index]
        batch = default_collate([data.tensors[Draw(entry, index, 1)]]) | {
            "negative": data.tensors.text(NEGATIVE_PROMPT)[None]
        }
        with learner.evaluating():
            inputs = (batch[name].to(device) for name in ("noise", "context", "text", "negative"))
            latent = sample(learner.model, *inputs, settings=settings)  # type: ignore[misc]
        if counts:
            video, shot = example.load()
            drawn = [
                value for name in STREAMS if isinstance(value := condition(name, shot, config.conditions), np.ndarray)
            ]
            panels = [*drawn, source.codec(device).decode(latent[0]), video]
            write_video(np.concatenate(panels, axis=2), f"{stem}-{index}.mp4", shot.fps)
