"""A run's clips, chosen and audited. This reads headers only, so it comes before anything is encoded."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from gtl_core.notes import Note
from gtl_core.wan.controls import Control

from ..cache.examples import nearest_bucket
from ..cache.selection import HeldOut, Pinned, Selection, sort_out, split
from ..cache.survey import Survey, survey
from ..rejections import REJECTED
from .audit import Audit, audit
from .checkpoints import Progress
from .config import Config

MOST_FAULTS_SHOWN = 10


def survey_folders(config: Config, sampled: bool) -> dict[Path, Survey]:
    folders = dict.fromkeys(config.data[name].path for name in config.used_sources)
    return {folder: survey(folder, config.frames, config.cache_folder, sampled) for folder in folders}


@dataclass(frozen=True)
class RunData:
    config: Config
    surveys: dict[Path, Survey]
    selections: dict[str, Selection]
    held_out: HeldOut  # for checkpoints to record, so that a clip that was trained on is never held out later
    pinned: dict[str, Pinned]
    split_notes: list[Note]
    audits: dict[str, Audit]  # by stage

    @classmethod
    def choose(
        cls,
        config: Config,
        surveys: dict[Path, Survey],
        progress: Mapping[str, Progress],
        undrawable: Mapping[str, Mapping[Path, str]] | None = None,
    ) -> RunData:
        """`undrawable` holds, for a source, the clips that failed when they were drawn."""
        selections = {
            name: sort_out(config.data[name], surveys[config.data[name].path], (undrawable or {}).get(name, {}))
            for name in config.used_sources
        }
        latest = next(reversed(list(progress.values())), None)
        earlier, pinned = (latest.held_out, latest.pinned) if latest else ({}, {})
        notes = split(selections, config.validation.clips, earlier, pinned)
        chosen = {name: each.held_out_recordings for name, each in selections.items() if each.held_out_recordings}
        audits = {stage.name: audit(stage, selections) for stage in config.stages}
        return cls(config, surveys, selections, earlier | chosen, pinned, notes, audits)

    def summary(self) -> list[str]:
        sources = [self._source_summary(name, selection) for name, selection in self.selections.items()]
        return sources + [each.summary() for each in self._adapter_audits()]

    def _source_summary(self, name: str, selection: Selection) -> str:
        survey, buckets = selection.survey, self.config.buckets
        sizes = Counter(nearest_bucket(item.facts.size, buckets) for item in selection.usable)
        listed = ", ".join(f"{count:,} at {width}x{height}" for (width, height), count in sizes.most_common())
        sample = f", in a sample of the {len(survey.names):,} there" if survey.scale > 1 else ""
        return (
            f"Data {name!r}, in {selection.source.path}: "
            f"{len(selection.usable):,} of {survey.examined:,} clips usable ({listed or 'none'})"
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

    def verdict(self, known: set[Control]) -> tuple[list[str], list[Note]]:
        """Refusals and notes. `known` are the starting adapter's controls."""
        if empty := [
            f"None of the clips of {name!r} can be used. {_commonest_reason(selection)}"
            for name, selection in self.selections.items()
            if not selection.training
        ]:
            return empty, []
        refusals, notes = [], list(self.split_notes)
        for each in self._adapter_audits():
            # Where the clips are settled already, the run goes on, and its adapter records what they did show.
            settled = each.stage.data.keys() <= self.pinned.keys()
            refusals += [] if settled else each.refusals(known)
            notes += each.notes(known if not settled else each.stage.controls)
            known = known | set(each.controls)
            if self.config.validation.clips and not any(self.selections[name].held_out for name in each.stage.data):
                notes.append(Note(f"The stage {each.stage.name!r} has no clip to hold out, which takes four or more."))
        return refusals, notes

    def _adapter_audits(self) -> list[Audit]:
        return [each for each in self.audits.values() if each.stage.trains == "adapter" and each.stage.steps]


def _commonest_reason(selection: Selection) -> str:
    reasons = Counter(selection.faults.values())
    reasons["They are doubtful: label them again, or lower the source's min_confidence."] = selection.doubtful
    reasons[f"They are listed in {REJECTED}."] = selection.rejected
    reasons["They are all held out: lower validation.clips."] = len(selection.held_out)
    return reasons.most_common(1)[0][0]
