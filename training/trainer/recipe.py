"""A stage's recipe is the settings that decide its result. Each setting declares what a resumed run may do to it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

from pydantic import BaseModel

if TYPE_CHECKING:
    from .config import Config, Stage


class OnResume(Enum):
    FIXED = "cannot change once a stage has begun"
    STEERED = "may change, and the log records it"
    FREE = "may change, since it does not decide what is learned"
    LOCATION = "may name another place, which must hold the same content"
    NESTED = "each of its own settings declares this"


Value = TypeVar("Value")
Fixed = Annotated[Value, OnResume.FIXED]
Steered = Annotated[Value, OnResume.STEERED]
Free = Annotated[Value, OnResume.FREE]
Location = Annotated[Value, OnResume.LOCATION]
Nested = Annotated[Value, OnResume.NESTED]

Recipe = dict[str, Any]
BEFORE_THEY_WERE_SETTINGS = {"expert": None, "vae_precision": "fp32"}  # what version 0.1 did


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
        "data": {name: _decisive(config.data[name]) for name in stage.data},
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
        for setting, value in _flattened(BEFORE_THEY_WERE_SETTINGS | old)
        if value != new.get(setting)
    ]


def _flattened(values: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, object]]:
    for key, value in values.items():
        # A stage's shares are one setting: a source that is added changes them all.
        if isinstance(value, dict) and prefix + key != "stage.data":
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
