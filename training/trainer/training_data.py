"""The encoded examples that the steps draw from."""

from dataclasses import dataclass

from gtl_core.digest import digest

from ..cache.batches import Tensors
from ..cache.examples import Example
from ..cache.store import CachedExample
from .config import Stage


@dataclass(frozen=True)
class TrainingData:
    """By source."""

    training: dict[str, list[CachedExample]]
    held_out: dict[str, list[tuple[Example, CachedExample]]]
    tensors: Tensors

    def hash_for(self, stage: Stage) -> str:
        return digest([[entry.latents, entry.caption] for name in stage.data for entry in self.training[name]])
