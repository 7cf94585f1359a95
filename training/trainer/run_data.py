"""A run's clips, chosen and audited. This reads headers only, so it comes before anything is encoded."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from pathlib import Path

from gtl_core.notes import Note, WarningNote
from gtl_core.wan.controls import Control
from gtl_core.wan.person_boxes import PersonBox

from ..cache.data_source import DataSource
from ..cache.examples import nearest_bucket
from ..cache.selection import HeldOut, Pinned, Selection, sort_out, split
from ..cache.survey import ClipFacts, Survey, survey
from ..rejections import REJECTED
from .checkpoints import Progress
from .config import Config, Stage

LEAST_SHARE = 0.01  # of a stage's examples; a control that is shown less often is not taught

FEATURES: dict[str, Callable[[ClipFacts, DataSource], bool]] = {
    "travel": lambda facts, source: facts.travels,
    "turns": lambda facts, source: facts.turns,
    "boxes": lambda facts, source: facts.boxes > 0,
    "zoom": lambda facts, source: facts.zooms or "zoom" in source.augment,
    "bokeh": lambda facts, source: facts.has_bokeh or "bokeh" in source.augment,
    "depth": lambda facts, source: facts.has_depth,
    "captions": lambda facts, source: facts.caption_words > 0,
}
# The features that teach a control, and how to get them.
TAUGHT_BY: dict[Control, tuple[tuple[str, ...], str]] = {
    "camera": (("travel", "turns"), "Add clips whose camera moves"),
    "objects": (("boxes",), "Label or import the clips with --people"),
    "zoom": (("zoom",), "Give the stage a source with `augment: [zoom]`"),
    "bokeh": (("bokeh",), "Give the stage a source with `augment: [bokeh]`"),
}
EXPECTED = {
    "travel": "no camera travels, so the adapter will learn only to turn",
    "turns": "no camera turns, so the adapter will learn only to travel",
    "captions": "no clip has a caption, so all train with the empty prompt (label or import with --captions)",
}

MOST_FAULTS_SHOWN = 10


@dataclass(frozen=True)
class Audit:
    stage: Stage
    shares: dict[str, float]  # for each feature, the share of the stage's examples that have it
    person_box: PersonBox | None

    @property
    def controls(self) -> tuple[Control, ...]:
        """Those of the stage's controls that its clips show."""
        return tuple(control for control in self.stage.controls if any(map(self._shows, TAUGHT_BY[control][0])))

    def _shows(self, feature: str) -> bool:
        return self.shares[feature] >= LEAST_SHARE

    def summary(self) -> str:
        shares = ", ".join(f"{feature} {share:.0%}" for feature, share in self.shares.items())
        return f"Stage {self.stage.name!r}, by share of its examples: {shares}."

    def refusals(self, known: Collection[Control]) -> list[str]:
        """`known` are the controls that earlier stages taught."""
        return [
            f"The stage {self.stage.name!r} cannot teach {control}: under {LEAST_SHARE:.0%} of its examples have "
            f"{' or '.join(TAUGHT_BY[control][0])}. {TAUGHT_BY[control][1]}, or take {control} out of its controls."
            for control in self.stage.controls
            if control not in self.controls and control not in known
        ]

    def notes(self, known: Collection[Control]) -> list[Note]:
        where = f"In the stage {self.stage.name!r}"
        return [Note(f"{where}, {lack}.") for feature, lack in EXPECTED.items() if not self._shows(feature)] + [
            WarningNote(
                f"{where}, nothing shows {control}, so the adapter may forget it or never learn it. "
                f"{TAUGHT_BY[control][1]}."
            )
            for control in self.stage.controls
            if control not in self.controls and control in known
        ]


def audit(stage: Stage, selections: Mapping[str, Selection]) -> Audit:
    shares = dict.fromkeys(FEATURES, 0.0)
    boxes = torsos = whole_people = 0.0
    for name, share in stage.data.items():
        selection = selections[name]
        for item in selection.training:
            weight = share / sum(stage.data.values()) / len(selection.training)
            for feature, has in FEATURES.items():
                shares[feature] += weight * has(item.facts, selection.source)
            boxes += weight * item.facts.boxes
            torsos += weight * item.facts.torsos
            whole_people += weight * item.facts.whole_people
    # A box that is not a torso holds all of its subject, whether or not that is a person.
    person_box: PersonBox = "torso" if torsos > whole_people else "whole"
    return Audit(stage, shares, person_box if boxes and "objects" in stage.controls else None)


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
