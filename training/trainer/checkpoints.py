"""A stage's progress on disk. STAGE.safetensors is its newest checkpoint, and STAGE.000250.safetensors an earlier one.

Each holds the trained weights and the optimiser's state. Once the stage has ended, the newest is its fp32 result.
"""

import json
import logging
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import Field

from gtl_core import InputError
from gtl_core.errors import decoding, validating
from gtl_core.records import Record
from gtl_core.wan.controls import Control
from gtl_core.wan.person_boxes import PersonBox
from gtl_core.wan.weights import Weights, metadata_if_whole, read_weights, write_weights

from ..cache.selection import Pinned
from . import migration
from .config import Config, Stage
from .recipe import Recipe

log = logging.getLogger(__name__)
METADATA_KEY = "gtl_checkpoint"


class Progress(Record):
    version: Literal[1] = 1
    step: int
    recipe: Recipe
    finished: bool = False  # the checkpoint is then the stage's result, with no optimiser's state
    base: dict[str, str] = Field({})  # a fingerprint of each model that training started from
    clips: dict[str, tuple[str, str | None]] = Field({})  # each source's `Selection.hashes`
    held_out: dict[str, tuple[str, ...]]  # each source's recordings
    pinned: dict[str, Pinned] = Field({})
    controls: tuple[Control, ...] = ()  # those that the stage's clips showed
    person_box: PersonBox | None = None


@dataclass(frozen=True)
class Checkpoint:
    path: Path
    progress: Progress

    def tensors(self) -> Weights:
        return read_weights(self.path)[0]


def numbered_files(folder: Path, stage: Stage) -> dict[int, Path]:
    """The stage's STAGE.STEP.safetensors by step, the oldest first. A stage's name has no dot."""
    pattern = re.compile(rf"{re.escape(stage.name)}\.(\d+)\.safetensors")
    found = {int(match[1]): path for path in folder.glob("*.safetensors") if (match := pattern.fullmatch(path.name))}
    return dict(sorted(found.items()))


def numbered_path(folder: Path, stage: Stage, step: int) -> Path:
    return folder / f"{stage.name}.{step:06d}.safetensors"


@dataclass(frozen=True)
class StageCheckpoints:
    config: Config
    stage: Stage

    @property
    def folder(self) -> Path:
        return self.config.output / "checkpoints"

    @property
    def newest_path(self) -> Path:
        return self.folder / f"{self.stage.name}.safetensors"

    def paths(self) -> list[Path]:
        """The newest first."""
        earlier = reversed(numbered_files(self.folder, self.stage).values())
        return [path for path in (self.newest_path, *earlier) if path.exists()]

    def _read(self, path: Path) -> Checkpoint | None:
        """None if the file is missing or damaged."""
        metadata = metadata_if_whole(path) or {}
        if METADATA_KEY not in metadata:
            return None
        sources = {name: self.config.data[name] for name in self.config.used_sources}
        with decoding(path, "Put back a copy of it, or remove it."), validating(f"The checkpoint {path}"):
            stored = migration.progress(json.loads(metadata[METADATA_KEY]), sources)
            return Checkpoint(path, Progress.model_validate(stored))

    def whole(self) -> list[Checkpoint]:
        """The newest first."""
        return [checkpoint for path in self.paths() if (checkpoint := self._read(path))]

    def newest(self, tell: bool = False) -> Checkpoint | None:
        """A damaged one is passed over for the one before. None if the stage has not begun."""
        paths, whole = self.paths(), self.whole()
        if paths and not whole:
            raise InputError(
                f"{paths[0]} is damaged, and {self.stage.name!r} has no earlier checkpoint. "
                "Put back a copy of it, or remove it to train that stage from its start."
            )
        if tell and whole and whole[0].path != paths[0]:
            log.info("%s is damaged. Falling back to step %d.", paths[0], whole[0].progress.step)
        return whole[0] if whole else None

    def state_at(self, step: int) -> Checkpoint | None:
        """One that training can go on from."""
        return next((each for each in self.whole() if each.progress.step == step and not each.progress.finished), None)

    def save(self, progress: Progress, tensors: Weights) -> None:
        previous = self._read(self.newest_path)
        keep_as = numbered_path(self.folder, self.stage, previous.progress.step) if previous else None
        write_weights(tensors, self.newest_path, {METADATA_KEY: progress.model_dump_json()}, True, keep_as)
        self._remove_oldest(progress.finished)

    def _remove_oldest(self, newest_is_result: bool) -> None:
        """The run keeps `keep_checkpoints` states, over all its stages, and each stage's result besides."""
        earlier = [path for stage in self.config.stages for path in numbered_files(self.folder, stage).values()]
        kept = self.config.keep_checkpoints - (0 if newest_is_result else 1)
        for path in earlier[: max(len(earlier) - kept, 0)]:
            path.unlink()
