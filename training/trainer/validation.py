"""Held-out loss, sampled videos beside their conditions, and how those compare with the baselines'."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import numpy as np
import torch
from torch.utils.data import default_collate

from gtl_core import Shot
from gtl_core.formats.video import write_video
from gtl_core.render.conditions.streams import STREAMS
from gtl_core.wan.adapter import AdapterInfo
from gtl_core.wan.conditions import condition
from gtl_core.wan.context import build_context
from gtl_core.wan.person_boxes import with_person_boxes
from gtl_core.wan.sampling_defaults import NEGATIVE_PROMPT

from ..cache.batches import Draw, TrainingData, noise_level
from ..cache.examples import Example
from ..cache.selection import in_turns
from ..cache.store import CachedExample
from ..evaluation.take_set import TakeSet
from ..model import low_memory
from ..model.codec import Codec
from ..model.sampling import Phase, Velocity, denoise, guided_velocity, noise_for
from .base_model import DTYPES
from .config import Config, Stage
from .learner import Learner
from .own_samples import OwnShot
from .scoring import Scoring, dispensable, sampling_of

GOLDEN_RATIO = (5**0.5 - 1) / 2  # its multiples cover 0..1 evenly, however many are taken
Item = TypeVar("Item")


@dataclass(frozen=True)
class ValidationTake:
    name: str
    context: torch.Tensor
    prompt: str
    true_latent: torch.Tensor | None
    # What is shown at the right of the sample, and the shot. A clip is read only then, and may be gone.
    reference: Callable[..., tuple[np.ndarray | None, Shot]]
    scored_as: Path | None = None  # its place in the take set


def held_out_of(stage: Stage, data: TrainingData) -> list[tuple[str, Example, CachedExample]]:
    """The stage's sources in turn, the last listed first."""
    named = ([(f"{name}/{pair[0].name}", *pair) for pair in data.held_out[name]] for name in reversed(stage.data))
    return in_turns(named)


def watched(config: Config, stage: Stage, data: TrainingData) -> dict[str, Example]:
    """The held-out clips that each validation films from their first frames alone, as the baselines do."""
    shown = held_out_of(stage, data)[: config.validation.videos]
    return {name: example for name, example, _ in shown}


@dataclass(frozen=True)
class Validator:
    config: Config
    stage: Stage
    learner: Learner
    scoring: Scoring
    data: TrainingData
    info: AdapterInfo
    own_samples: Sequence[OwnShot]
    compared: TakeSet | None  # with the baselines' takes, where there are any

    @cached_property
    def _held_out(self) -> list[tuple[str, Example, CachedExample]]:
        return held_out_of(self.stage, self.data)

    def _rounds(self, items: Sequence[Item]) -> Iterator[tuple[int, Item, bool]]:
        """This process's item in each round, and whether it counts: all processes must run the model every round."""
        accelerator = self.learner.accelerator
        for first in range(0, len(items), accelerator.num_processes):
            mine = first + accelerator.process_index
            index = min(mine, len(items) - 1)
            yield index, items[index], mine < len(items)

    def held_out_loss(self) -> float | None:
        """With the same noise and noise levels every time, so that the curve shows only what was learned."""
        if not self._held_out:
            return None
        total = torch.zeros((), device=self.learner.accelerator.device)
        with self.learner.evaluating():
            for index, (*_, entry), counts in self._rounds(self._held_out):
                sigma = noise_level((0.5 + index * GOLDEN_RATIO) % 1, self.config.shift, self.info.noise_levels)
                batch = default_collate([self.data.tensors[Draw(entry, index, sigma)]])
                total += counts * self.learner.losses(batch).sum()
        return self.learner.accelerator.reduce(total, "sum").item() / len(self._held_out)

    def write_videos(self, stem: Path) -> str:
        """Each shows, from the left: the three conditions, the sample, and for a held-out clip the truth.

        In the main process, it returns how they compare with the baselines, in a sentence.
        """
        for _, take, counts in self._rounds(self._takes):
            latent = self._sample(take)
            if counts:
                with dispensable(f"The validation video {take.name}"):
                    self._write(take, latent, stem)
        report = self.compared and self.scoring.report(self.compared)
        return report.comparison if report else ""

    @cached_property
    def _codec(self) -> Codec:
        return self.scoring.base.source.codec(torch.device("cpu"), DTYPES[self.config.vae_precision])

    @cached_property
    def _takes(self) -> list[ValidationTake]:
        takes = []
        for index, (name, example, entry) in enumerate(self._held_out[: self.config.validation.videos]):
            tensors = self.data.tensors[Draw(entry, index, 1, guided=False)]
            context, latent = tensors["context"], tensors["latent"]
            place = self.compared.take(name) if self.compared else None
            takes.append(ValidationTake(str(index), context, entry.caption, latent, example.load, place))
        for sample in self.own_samples:
            shot = with_person_boxes(sample.shot, self.info.person_box)[0]
            with low_memory.visiting(self._codec.module, self.learner.accelerator.device):
                context = build_context(self._codec.encode, sample.image, shot, self.config.conditions)
            takes.append(ValidationTake(sample.name, context, sample.prompt, None, lambda shot=shot: (None, shot)))
        return takes

    def _sample(self, take: ValidationTake) -> torch.Tensor:
        device = self.learner.accelerator.device
        settings = sampling_of(self.config)
        context = take.context[None].to(device)
        text, negative = (self.data.tensors.text(prompt)[None].to(device) for prompt in (take.prompt, NEGATIVE_PROMPT))
        velocity = guided_velocity(self.learner.model, context, text, negative, settings)
        truth = None if take.true_latent is None else take.true_latent[None].to(device)
        phases = [Phase(0, nullcontext(_alone(velocity, self.info.noise_levels, truth)))]
        with self.learner.evaluating():
            return denoise(phases, noise_for(context, 0).to(device), settings, checked=False)[0]

    def _write(self, take: ValidationTake, latent: torch.Tensor, stem: Path) -> None:
        if take.scored_as:
            take.scored_as.unlink(missing_ok=True)  # an earlier step's must not stand in for it
        truth, shot = take.reference()
        conditions = [condition(name, shot, self.config.conditions) for name in STREAMS]
        with low_memory.visiting(self._codec.module, self.learner.accelerator.device):
            video = self._codec.decode(latent, tiled=True)
        panels = [panel for panel in (*conditions, video, truth) if isinstance(panel, np.ndarray)]
        write_video(np.concatenate(panels, axis=2), stem.with_name(f"{stem.name}-{take.name}.mp4"), shot.fps)
        if take.scored_as:
            write_video(video, take.scored_as, shot.fps)


def _alone(velocity: Velocity, noise_levels: tuple[float, float], truth: torch.Tensor | None) -> Velocity:
    """One of Wan 2.2's experts, without the other, which is not loaded.

    Below its noise levels, the latent goes straight on to the expert's last estimate. Above them it heads for the true
    clip; where there is none, the expert has to take those steps too.
    """
    least, greatest = noise_levels
    last = None

    def stand_in(latent: torch.Tensor, sigma: torch.Tensor) -> torch.Tensor:
        nonlocal last
        if sigma[0] < least and last is not None:
            return last
        last = velocity(latent, sigma)  # even if it is not used, so that all processes run the model equally often
        return (latent - truth) / sigma[0] if sigma[0] >= greatest and greatest < 1 and truth is not None else last

    return stand_in
