"""A stage's recipe is the settings that decide its result."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from .config import Config, Stage

Recipe = dict[str, Any]
# Every setting that is not named here is fixed once a stage has begun.
PLACES = {"model", "adapter", "output", "cache"}  # they may move, but must hold the same content
FREE = {
    *("version", "person_box", "micro_batch_size", "precision", "gradient_checkpointing", "offload_activations"),
    *("fp8_backbone", "offload_blocks", "shard", "workers", "checkpoint_every", "keep_checkpoints", "export_every"),
    *("keep_exports", "export_dtype", "log_every", "trackers", "validation"),
}
ADJUSTABLE = {  # the log records each change
    *("stage.steps", "stage.learning_rate"),
    *("optimizer.learning_rate", "optimizer.warmup_steps", "optimizer.decay_share"),
}


@dataclass(frozen=True)
class Change:
    setting: str  # such as optimizer.learning_rate
    old: object
    new: object
    allowed: bool

    def __str__(self) -> str:
        return f"{self.setting} was {self.old}, and is now {self.new}"


def recipe_of(config: Config, stage: Stage) -> Recipe:
    return config.model_dump(mode="json", exclude=PLACES | FREE | {"stages"}) | {
        "stage": stage.model_dump(mode="json"),
        "data": {name: config.data[name].model_dump(mode="json", exclude={"path"}) for name in stage.data},
        "earlier stages": [earlier.name for earlier in config.stages_before(stage)],
        "held-out clips": config.validation.clips,
    }


def changes_since(old: Recipe, config: Config, stage: Stage) -> list[Change]:
    """Only settings that the old recipe knows are compared, so that later versions can add more."""
    new = dict(_flattened(recipe_of(config, stage)))
    return [
        Change(setting, value, new.get(setting), setting in ADJUSTABLE)
        for setting, value in _flattened(old)
        if value != new.get(setting)
    ]


def _flattened(values: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, object]]:
    for key, value in values.items():
        # A stage's shares are one setting: a source that is added changes them all.
        if isinstance(value, dict) and prefix + key != "stage.data":
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
