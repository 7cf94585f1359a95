"""The encoded examples that the steps draw from."""

from collections.abc import Iterable
from dataclasses import dataclass

from gtl_core.digest import digest

from ..cache.batches import Tensors
from ..cache.examples import Example
from ..cache.store import CachedExample
from .config import Stage


def examples_hash(entries: Iterable[CachedExample]) -> str:
    return digest([[entry.latents, entry.caption] for entry in entries])


@dataclass(frozen=True)
class TrainingData:
    """By source."""

    training: dict[str, list[CachedExample]]
    held_out: dict[str, list[tuple[Example, CachedExample]]]
    tensors: Tensors

    def hash_for(self, stage: Stage) -> str:
        return examples_hash(entry for name in stage.data for entry in self.training[name])
