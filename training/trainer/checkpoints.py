"""A stage's progress on disk. Each file is replaced in one step, so a crash leaves the old one or the new."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from gtl_core import InputError
from gtl_core.errors import validating
from gtl_core.records import Record
from gtl_core.wan.weights import Weights, read_weights, write_weights

from .config import Config, Stage

METADATA_KEY = "gtl_checkpoint"


class Progress(Record):
    version: Literal[1] = 1
    step: int
    recipe: dict[str, Any]
    data: str = ""  # a digest of the examples


@dataclass(frozen=True)
class Checkpoint:
    """While a stage runs, its trained weights and optimiser state. Once `step` is its last, its fp32 result."""

    config: Config
    stage: Stage

    @property
    def path(self) -> Path:
        return self.config.output / "checkpoints" / f"{self.stage.name}.safetensors"

    def load(self) -> tuple[Progress, Weights] | None:
        if not self.path.exists():
            return None
        tensors, metadata = read_weights(self.path)
        with validating(f"The checkpoint {self.path}"):
            progress = Progress.model_validate_json(metadata.get(METADATA_KEY, "{}"))
        # Only settings that the checkpoint knows are compared, so that later versions can add more.
        recipe = self.config.recipe(self.stage)
        if changed := [key for key, value in progress.recipe.items() if not _within(value, recipe.get(key))]:
            raise InputError(
                f"The stage {self.stage.name!r} in {self.config.output} began with other settings: "
                f"{changed[0]} was {progress.recipe[changed[0]]}. Put them back, or choose another output folder."
            )
        return progress, tensors

    def save(self, step: int, tensors: Weights, data: str) -> None:
        for stale in self.path.parent.glob(".*"):  # left by a process that was killed while it wrote
            stale.unlink()
        progress = Progress(step=step, recipe=self.config.recipe(self.stage), data=data)
        write_weights(tensors, self.path, {METADATA_KEY: progress.model_dump_json()}, durable=True)


def _within(old: object, new: object) -> bool:
    if isinstance(old, dict) and isinstance(new, dict):
        return all(_within(value, new.get(key)) for key, value in old.items())
    return old == new
