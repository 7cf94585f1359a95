"""Every check that can be made before anything is spent. A real start and a dry run both go through it."""

from __future__ import annotations

import importlib.util
from dataclasses import dataclass, field
from pathlib import Path

import torch

from gtl_core import InputError
from gtl_core.notes import Note, WarningNote
from gtl_core.wan.adapter import load_adapter

from . import output
from .base_model import Base
from .checkpoints import Progress, StageCheckpoints, numbered_files
from .config import Config, Stage
from .device import within_memory
from .own_samples import OwnShot, read_own_samples
from .recipe import changes_since
from .run_data import RunData, survey_folders

NEW_OUTPUT = "choose another output folder"


def check_trackers(config: Config) -> None:
    for tracker in config.trackers:
        if importlib.util.find_spec(tracker) is None:
            raise InputError(f'The tracker {tracker} is not installed. Run `pip install ".[{tracker}]"`.')


def progress_of(config: Config) -> dict[str, Progress]:
    """Of each stage that has begun."""
    newest = {stage.name: StageCheckpoints(config, stage).newest(tell=True) for stage in config.stages}
    return {name: checkpoint.progress for name, checkpoint in newest.items() if checkpoint}


@dataclass
class Preflight:
    config: Config
    base: Base
    progress: dict[str, Progress]
    data: RunData
    own_samples: list[OwnShot]
    refusals: list[str] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)

    @classmethod
    def of(cls, config: Config, processes: int, overwrite: bool = False, sampled: bool = False) -> Preflight:
        """Raises if nothing more can be checked, and otherwise lists all that is wrong."""
        check_trackers(config)
        if (size := config.batch_size) % processes:
            raise InputError(f"batch_size is {size}, which {processes} processes cannot share. Use a multiple.")
        progress = progress_of(config)
        base = Base.of(config, has_begun=bool(progress))
        own_samples, notes = read_own_samples(config)
        data = RunData.choose(config, survey_folders(config, sampled), progress)
        checks = cls(config, base, progress, data, own_samples, notes=notes)
        for stage in config.stages:
            if stage.name in progress:
                checks._check_begun(stage, progress[stage.name])
        if not overwrite:
            checks._check_adapters_are_ours()
        checks._check_start_is_spared()
        refusals, notes = data.verdict(base.info.controls)
        checks.refusals += refusals
        checks.notes += notes
        return checks

    def fit_on(self, device: torch.device, gpus: int) -> None:
        if not self.all_finished:
            self.config, notes, refusals = within_memory(self.config, self.base.architecture, device, gpus)
            self.notes += notes
            self.refusals += refusals

    def steps_left(self, stage: Stage) -> int:
        return stage.steps - (self.progress[stage.name].step if stage.name in self.progress else 0)

    def is_finished(self, stage: Stage) -> bool:
        return stage.name in self.progress and self.progress[stage.name].finished and not self.steps_left(stage)

    @property
    def all_finished(self) -> bool:
        return all(map(self.is_finished, self.config.stages))

    def _check_begun(self, stage: Stage, progress: Progress) -> None:
        where = f"The stage {stage.name!r} in {self.config.output}"
        changes = changes_since(progress.recipe, self.config, stage)
        if fixed := [change for change in changes if not change.allowed]:
            self.refusals.append(f"{where} began with other settings: {fixed[0]}. Put them back, or {NEW_OUTPUT}.")
        elif changes and self.all_finished and stage == self.config.stages[-1]:
            self.refusals.append(
                f"{where} is finished, and began with other settings: {changes[0]}. "
                f"To train with the new ones, raise its steps, go back with --back-to, or {NEW_OUTPUT}."
            )
        elif self.is_finished(stage):
            self.notes += [
                WarningNote(f"{where} is finished, so this has no effect on it: {change}. To redo it, use --back-to.")
                for change in changes
                if change.setting.startswith("stage.")
            ]
        if others := [name for name, value in progress.base.items() if self.base.fingerprints.get(name) != value]:
            self.refusals.append(f"{where} began on another {others[0]}. Give the same files again, or {NEW_OUTPUT}.")
        self._check_length(stage, progress, where)
        if not fixed:
            self._check_clips(stage, progress, where)

    def _check_length(self, stage: Stage, progress: Progress, where: str) -> None:
        if stage.steps < progress.step:
            self.refusals.append(
                f"{where} has taken {progress.step} steps, and is now given {stage.steps}. "
                f"Give it {progress.step} or more, or go back with --back-to."
            )
        if not (progress.finished and stage.steps > progress.step):
            return
        if later := [each.name for each in self.config.stages_after(stage) if each.name in self.progress]:
            self.refusals.append(
                f"{where} cannot be made longer, since {later[0]!r} has begun from its result. "
                f"Give it {progress.step} steps again, or first run with --back-to {later[0]}:0."
            )
        elif StageCheckpoints(self.config, stage).state_at(progress.step) is None:
            self.refusals.append(
                f"{where} is finished, and its optimiser's state is no longer kept. "
                f"Give it {progress.step} steps again, and add a stage after it."
            )

    def _check_clips(self, stage: Stage, progress: Progress, where: str) -> None:
        pairs = (zip(old, self.data.selections[name].hashes(), strict=True) for name, old in progress.clips.items())
        if not any(new is not None and old != new for pair in pairs for old, new in pair):
            return
        if self.all_finished and stage == self.config.stages[-1]:
            self.refusals.append(
                f"{where} is finished, and its clips have changed since. Nothing would learn from the new ones. "
                f"Add a stage for them, or {NEW_OUTPUT}."
            )
        elif self.is_finished(stage):
            self.notes.append(Note(f"{where} is finished, so only later stages learn from the changes to its clips."))

    def _check_start_is_spared(self) -> None:
        """The run replaces, prunes or sets aside its own adapters, and needs the one that it began from to resume."""
        config = self.config
        own = [output.final_adapter_path(config)]
        for stage in config.stages:
            own += [output.stage_adapter_path(config, stage)]
            own += numbered_files(config.output / output.SNAPSHOTS, stage).values()
        if config.adapter and any(path.exists() and path.samefile(config.adapter) for path in own):
            self.refusals.append(
                f"The run starts from {config.adapter}, which it would replace. Start from a copy, or {NEW_OUTPUT}."
            )

    def _check_adapters_are_ours(self) -> None:
        """An adapter that no checkpoint here accounts for is another run's, or all that is left of this one."""
        paths = [
            output.stage_adapter_path(self.config, stage)
            for stage in self.config.stages
            if stage.name not in self.progress
        ]
        final = output.final_adapter_path(self.config)
        if final.exists() and not self._made_by_a_stage(final):
            paths.append(final)
        if found := [path for path in paths if path.exists()]:
            self.refusals.append(
                f"{found[-1]} is a finished adapter that this run would replace. "
                f"Move it, {NEW_OUTPUT}, or give --overwrite."
            )

    def _made_by_a_stage(self, path: Path) -> bool:
        try:
            return any(stage.name in self.progress for stage in load_adapter(path).info.stages[-1:])
        except InputError:  # it is damaged, so this run's next export should take its place
            return True
