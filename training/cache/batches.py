"""Which examples, noise and prompts each step gets.

All of it follows from the seed, the stage's name, the step and the place in the batch. So a run has no random state
or data position to lose, and is the same however it is split over processes.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
import torch

from gtl_core.digest import digest
from gtl_core.wan.context import generated_region, mask_latent, pack
from gtl_core.wan.experts import ALL_NOISE_LEVELS

from ..model.text import padded
from .examples import Example
from .store import GUIDED, Cache, CachedExample, unpacked_bits

SEEDS = 2**63


@dataclass(frozen=True)
class Draw:
    entry: CachedExample
    seed: int
    sigma: float
    prompted: bool = True
    guided: bool = True  # if the example has a guide


def shifted(sigma: float, shift: float) -> float:
    return shift * sigma / (1 + (shift - 1) * sigma)


def noise_level(fraction: float, shift: float, noise_levels: tuple[float, float] = ALL_NOISE_LEVELS) -> float:
    """The sigma that lies this far, from 0 to 1, along the part of the shifted schedule between two noise levels."""
    first, last = (level if level in (0, 1) else shifted(level, 1 / shift) for level in noise_levels)
    return shifted(first + fraction * (last - first), shift)


def _epochs(entries: Sequence[CachedExample], random: np.random.Generator) -> Iterator[CachedExample]:
    while True:
        yield from (entries[index] for index in random.permutation(len(entries)))


def schedule(
    sources: Mapping[str, Sequence[CachedExample]],
    shares: Mapping[str, float],
    seed: object,
    batch_size: int,
    shift: float,
    prompt_dropout: float,
    noise_levels: tuple[float, float] = ALL_NOISE_LEVELS,
    guide_dropout: float = 0,
) -> Iterator[list[Draw]]:
    """Endless batches. Each is of one size, and mixes the sources by their shares."""
    random = np.random.default_rng(int(digest(seed), 16))
    pools: dict[tuple[int, ...], list[tuple[float, Iterator[CachedExample]]]] = defaultdict(list)
    for name, share in sorted(shares.items()):
        for size in sorted({entry.size for entry in sources[name]}):
            entries = [entry for entry in sources[name] if entry.size == size]
            pools[size].append((share * len(entries) / len(sources[name]), _epochs(entries, random)))
    buckets = [(np.array([weight for weight, _ in pool]), [epochs for _, epochs in pool]) for pool in pools.values()]
    totals = np.array([weights.sum() for weights, _ in buckets])

    def draw(entry: CachedExample) -> Draw:
        noise_seed = int(random.integers(SEEDS))
        sigma = noise_level(random.random(), shift, noise_levels)
        prompted = random.random() >= prompt_dropout
        # Another random number here would change the order of runs that began before there were guides.
        return Draw(entry, noise_seed, sigma, prompted, guided=noise_seed / SEEDS >= guide_dropout)

    while True:
        weights, epochs = buckets[random.choice(len(buckets), p=totals / totals.sum())]
        yield [draw(next(epochs[pool])) for pool in random.choice(len(epochs), batch_size, p=weights / weights.sum())]


@lru_cache(maxsize=8)
def _mask(width: int, height: int, frames: int) -> torch.Tensor:
    return mask_latent(generated_region(frames, height, width))


@dataclass(frozen=True)
class Tensors:
    """A torch data set whose keys are draws."""

    cache: Cache
    text_length: int

    def text(self, prompt: str) -> torch.Tensor:
        return padded(self.cache.read(self.cache.text_key(prompt)), self.text_length)

    def __getitem__(self, draw: Draw) -> dict[str, Any]:
        keys = {slot: key for slot, key in draw.entry.latents.items() if not slot.startswith(GUIDED)}
        if draw.guided:
            keys |= {slot.removeprefix(GUIDED): key for slot, key in draw.entry.latents.items() if slot not in keys}
        latents = {slot: self.cache.read(key) for slot, key in keys.items()}
        mask = unpacked_bits(latents["mask"]) if "mask" in latents else _mask(*draw.entry.size)
        return {
            "clip": draw.entry.clip,
            "latent": latents["video"],
            "context": pack(latents | {"mask": mask}),
            "text": self.text(draw.entry.caption if draw.prompted else ""),
            "noise": torch.randn(latents["video"].shape, generator=torch.Generator().manual_seed(draw.seed)),
            "sigma": torch.tensor(draw.sigma),
        }


@dataclass(frozen=True)
class TrainingData:
    """The encoded examples that the steps draw from, by source."""

    training: dict[str, list[CachedExample]]
    held_out: dict[str, list[tuple[Example, CachedExample]]]
    tensors: Tensors
