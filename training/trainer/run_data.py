"""A run's clips, chosen and audited. This reads headers only, so it comes before anything is encoded."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from gtl_core.wan.controls import Control

from ..cache.examples import nearest_bucket
from ..cache.selection import HeldOut, Selection, sort_out, split_by_position, split_by_recording
from ..cache.survey import Survey, survey
from ..rejections import REJECTED
from .audit import Audit, audit
from .config import Config

MOST_FAULTS_SHOWN = 10


def survey_folders(config: Config, sampled: bool) -> dict[Path, Survey]:
    folders = dict.fromkeys(config.data[name].path for name in config.used_sources)
    return {folder: survey(folder, config.frames, config.cache_folder, sampled) for folder in folders}


@dataclass(frozen=True)
class RunData:
    config: Config
    surveys: dict[Path, Survey]
    earlier_held_out: HeldOut | None  # None in a run that began under version 0.1
    selections: dict[str, Selection]
    split_warnings: list[str]
    audits: dict[str, Audit]  # by stage

    @classmethod
    def choose(
        cls,
        config: Config,
        surveys: dict[Path, Survey],
        earlier_held_out: HeldOut | None,
        undrawable: Mapping[str, Mapping[Path, str]] | None = None,
    ) -> RunData:
        """`undrawable` holds, for a source, the clips that failed when they were drawn."""
        selections = {
            name: sort_out(config.data[name], surveys[config.data[name].path], (undrawable or {}).get(name, {}))
            for name in config.used_sources
        }
        warnings = []
        if earlier_held_out is None:
            for selection in selections.values():
                split_by_position(selection, config.validation.clips)
        else:
            warnings = split_by_recording(selections, config.validation.clips, earlier_held_out)
        audits = {stage.name: audit(stage, selections) for stage in config.stages}
        return cls(config, surveys, earlier_held_out, selections, warnings, audits)

    @property
    def held_out(self) -> dict[str, tuple[str, ...]] | None:
        """For checkpoints to record, so that a clip that was trained on is never held out later."""
        if self.earlier_held_out is None:
            return None
        chosen = {name: each.held_out_recordings for name, each in self.selections.items() if each.held_out_recordings}
        return {**self.earlier_held_out, **chosen}

    def summary(self) -> list[str]:
        sources = [self._source_summary(name, selection) for name, selection in self.selections.items()]
        return sources + [each.summary() for each in self._adapter_audits()]

    def _source_summary(self, name: str, selection: Selection) -> str:
        survey, buckets = selection.survey, self.config.buckets
        sizes = Counter(nearest_bucket(item.facts.size, buckets) for item in selection.usable)
        listed = ", ".join(f"{count:,} at {width}x{height}" for (width, height), count in sizes.most_common())
        sample = f", in a sample of the {len(survey.names):,} there" if survey.scale > 1 else ""
        return (
            f"Data {name!r}: {len(selection.usable):,} of {survey.examined:,} clips usable ({listed or 'none'})"
            f"{sample}. {len(selection.training):,} train and {len(selection.held_out)} are held out. Left out: "
            f"{selection.doubtful:,} doubtful, {selection.rejected:,} rejected, {len(selection.faults):,} faulty."
        )

    def faults(self) -> list[str]:
        """Clips that are skipped. Of many, the first few are named and the rest counted."""
        faults = dict.fromkeys(fault for selection in self.selections.values() for fault in selection.faults.items())
        named = [f"{folder}: {reason}" for folder, reason in list(faults)[:MOST_FAULTS_SHOWN]]
        others = Counter(reason for _, reason in list(faults)[MOST_FAULTS_SHOWN:])
        counted = [f"{count:,} more clips: {reason}" for reason, count in others.most_common(MOST_FAULTS_SHOWN)]
        return named + counted

    def empty_sources(self) -> list[str]:
        return [
            f"None of the clips of {name!r} can be used. {_commonest_reason(selection)}"
            for name, selection in self.selections.items()
            if not selection.training
        ]

    def untaught(self, known: set[Control]) -> tuple[list[str], list[str]]:
        """Stages that cannot teach a control, and lesser warnings. `known` are the starting adapter's controls."""
        refusals, warnings = [], list(self.split_warnings)
        for each in self._adapter_audits():
            refusals += each.refusals(known)
            warnings += each.warnings(known)
            known = known | set(each.controls)
            if self.config.validation.clips and not any(self.selections[name].held_out for name in each.stage.data):
                warnings.append(
                    f"The stage {each.stage.name!r} has no clip to hold out, so it gets no held-out loss or videos. "
                    "That takes four usable clips or more."
                )
        return refusals, warnings

    def _adapter_audits(self) -> list[Audit]:
        return [each for each in self.audits.values() if each.stage.trains == "adapter" and each.stage.steps]


def _commonest_reason(selection: Selection) -> str:
    reasons = Counter(selection.faults.values())
    reasons["They are doubtful: label them again, or lower the source's min_confidence."] = selection.doubtful
    reasons[f"They are listed in {REJECTED}."] = selection.rejected
    reasons["They are all held out: lower validation.clips."] = len(selection.held_out)
    return reasons.most_common(1)[0][0]
