"""A stage's recipe is the settings that decide its result."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

from .config import Config, OnResume, Stage

Recipe = dict[str, Any]


@dataclass(frozen=True)
class Change:
    setting: str  # such as optimizer.learning_rate
    old: object
    new: object
    allowed: bool

    def __str__(self) -> str:
        return f"{self.setting} was {self.old}, and is now {self.new}"


def settings_that_are(record: BaseModel | type[BaseModel], *kinds: OnResume) -> set[str]:
    fields = (record if isinstance(record, type) else type(record)).model_fields
    return {name for name, field in fields.items() if any(kind in field.metadata for kind in kinds)}


def _decisive(record: BaseModel) -> Recipe:
    return record.model_dump(mode="json", include=settings_that_are(record, OnResume.FIXED, OnResume.STEERED))


def recipe_of(config: Config, stage: Stage) -> Recipe:
    return _decisive(config) | {
        "optimizer": _decisive(config.optimizer),
        "stage": _decisive(stage),
        "data": {name: config.data[name].model_dump(mode="json", exclude={"path"}) for name in stage.data},
        "earlier stages": [earlier.name for earlier in config.stages_before(stage)],
        "held-out clips": config.validation.clips,
    }


def changes_since(old: Recipe, config: Config, stage: Stage) -> list[Change]:
    """Only settings that the old recipe knows are compared, so that later versions can add more."""
    steered = {
        f"{prefix}.{name}"
        for prefix, record in (("optimizer", config.optimizer), ("stage", stage))
        for name in settings_that_are(record, OnResume.STEERED)
    }
    new = dict(_flattened(recipe_of(config, stage)))
    return [
        Change(setting, value, new.get(setting), setting in steered)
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
