"""Every check that can be made before anything is spent. A real start and a dry run both go through it."""

from __future__ import annotations

import importlib.util
from dataclasses import dataclass, field
from pathlib import Path

from gtl_core import InputError
from gtl_core.wan.adapter import load_adapter

from ..cache.selection import HeldOut
from . import output
from .base_model import Base, open_cache
from .checkpoints import Progress, StageCheckpoints
from .config import Config, Stage
from .own_samples import OwnShot, read_own_samples
from .recipe import changes_since
from .run_data import RunData, survey_folders
from .training_data import examples_hash

NEW_OUTPUT = "choose another output folder"


def check_processes(config: Config, processes: int) -> None:
    if config.batch_size % processes:
        raise InputError(
            f"batch_size is {config.batch_size}, which {processes} processes cannot share. Use a multiple."
        )
    for tracker in config.trackers:
        if importlib.util.find_spec(tracker) is None:
            raise InputError(f'The tracker {tracker} is not installed. Run `pip install ".[{tracker}]"`.')


def progress_of(config: Config) -> dict[str, Progress]:
    """Of each stage that has begun."""
    newest = {stage.name: StageCheckpoints(config, stage).newest(warn=True) for stage in config.stages}
    return {name: checkpoint.progress for name, checkpoint in newest.items() if checkpoint}


def held_out_so_far(progress: dict[str, Progress]) -> HeldOut | None:
    """None for a run that began under version 0.1."""
    return list(progress.values())[-1].held_out if progress else {}


@dataclass
class Preflight:
    config: Config
    base: Base
    progress: dict[str, Progress]
    data: RunData
    own_samples: list[OwnShot]
    refusals: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, config: Config, processes: int, overwrite: bool = False, sampled: bool = False) -> Preflight:
        """Raises if nothing more can be checked, and otherwise lists all that is wrong."""
        check_processes(config, processes)
        progress = progress_of(config)
        held_out = held_out_so_far(progress)
        base = Base.of(config, began_without_experts=held_out is None and config.expert is None)
        own_samples, notes = read_own_samples(config)
        data = RunData.choose(config, survey_folders(config, sampled), held_out)
        checks = cls(config, base, progress, data, own_samples, warnings=notes)
        for stage in config.stages:
            if stage.name in progress:
                checks._check_begun(stage, progress[stage.name])
        if not overwrite:
            checks._check_adapters_are_ours()
        refusals, warnings = checks.data_problems(data)
        checks.refusals += refusals
        checks.warnings += warnings
        return checks

    def steps_left(self, stage: Stage) -> int:
        return stage.steps - (self.progress[stage.name].step if stage.name in self.progress else 0)

    def is_finished(self, stage: Stage) -> bool:
        return stage.name in self.progress and self.progress[stage.name].is_result and not self.steps_left(stage)

    @property
    def all_finished(self) -> bool:
        return all(map(self.is_finished, self.config.stages))

    def data_problems(self, data: RunData) -> tuple[list[str], list[str]]:
        """Refusals and warnings. A run that version 0.1 began is only warned, since it must be able to go on."""
        if empty := data.empty_sources():
            return empty, []
        untaught, warnings = data.untaught(self.base.info.controls)
        return ([], untaught + warnings) if data.earlier_held_out is None else (untaught, warnings)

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
            self.warnings += [
                f"{where} is finished, so this has no effect on it: {change}."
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
        if not (progress.is_result and stage.steps > progress.step):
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
        if not self._clips_changed(stage, progress):
            return
        if self.all_finished and stage == self.config.stages[-1]:
            self.refusals.append(
                f"{where} is finished, and its clips have changed since. Nothing would learn from the new ones. "
                f"Add a stage for them, or {NEW_OUTPUT}."
            )
        elif self.is_finished(stage):
            self.warnings.append(f"{where} is finished, so it does not learn from the changes to its clips.")

    def _clips_changed(self, stage: Stage, progress: Progress) -> bool:
        if progress.clips:
            pairs = (zip(progress.clips[name], self.data.selections[name].hashes(), strict=True) for name in stage.data)
            return any(new is not None and old != new for pair in pairs for old, new in pair)
        # Version 0.1 recorded only the encoded examples, so its cache has to say whether these are the same.
        selections = [self.data.selections[name] for name in stage.data]
        if not (self.all_finished and self.config.cache_folder.is_dir()) or any(s.survey.scale > 1 for s in selections):
            return False
        cache = open_cache(self.config, self.base.source)
        entries = [cache.entry(example) for each in selections for example in each.examples(each.training, self.config)]
        return None in entries or examples_hash(entry for entry in entries if entry) != progress.data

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
