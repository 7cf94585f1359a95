"""Which clips each source trains on, and which are held out.

Clips and recordings are ranked by a hash of their names. So adding or removing one leaves the others where they were.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import chain, zip_longest
from pathlib import Path
from typing import TypeVar

from gtl_core.digest import digest
from gtl_core.notes import Note
from gtl_core.records import Record

from .data_source import DataSource
from .examples import NO_DEPTH
from .survey import SAMPLE_SIZE, Survey, SurveyedClip

Item = TypeVar("Item")
CAMERA_OF_A_SCENE = re.compile(r"/cam\d+$")  # MultiCamVideo's ten cameras film the same action
LONG_RECORDING = 10  # times the clips that are wanted; most of a longer one would be held out for nothing
MOST_HELD_OUT = 1 / 4  # of a folder's usable clips
NOT_METRIC = "Its camera is not in metres. Label it with metric depth, or set allow_non_metric."

# For each source, the recordings that are held out, by their paths in its folder.
HeldOut = Mapping[str, tuple[str, ...]]


class Pinned(Record):
    """A source's clips by name and in order, in place of their rank."""

    held_out: tuple[str, ...]
    subset: tuple[str, ...] | None  # to train on; None is all the others


@dataclass
class Selection:
    """One source's clips, sorted out."""

    source: DataSource
    survey: Survey
    usable: list[SurveyedClip] = field(default_factory=list)
    rejected: int = 0
    doubtful: int = 0
    faults: dict[Path, str] = field(default_factory=dict)
    training: list[SurveyedClip] = field(default_factory=list)
    held_out: list[SurveyedClip] = field(default_factory=list)
    held_out_recordings: tuple[str, ...] = ()

    @property
    def expected_examples(self) -> int:
        """How many there will be to encode, if the survey was of a sample."""
        usable = round(len(self.usable) * self.survey.scale)
        return min(usable, self.source.clips + len(self.held_out)) if self.source.clips else usable

    def hashes(self) -> tuple[str, str | None]:
        """Of the clips that a sample examines, and of all, if all were examined. Both cover all the clips' names."""
        in_sample = set(self.survey.names[:SAMPLE_SIZE])
        contents = {item.name: item.content_hash for item in self.survey.readable if not item.rejected}
        of_sample = digest(self.survey.names, [value for name, value in contents.items() if name in in_sample])
        return of_sample, digest(of_sample, list(contents.values())) if self.survey.scale == 1 else None


def in_turns(groups: Iterable[Iterable[Item]]) -> list[Item]:
    """The first of each group, then the second of each, and so on."""
    return [item for item in chain.from_iterable(zip_longest(*groups)) if item is not None]


def sort_out(source: DataSource, survey: Survey, undrawable: Mapping[Path, str]) -> Selection:
    """`undrawable` are clips that turned out to be faulty only when they were decoded."""
    selection = Selection(source, survey, faults=dict(survey.faults))
    for item in survey.readable:
        folder = item.clip.folder
        needs_depth = "guide" in source.augment or ("bokeh" in source.augment and not item.facts.has_bokeh)
        if item.rejected:
            selection.rejected += 1
        elif item.info.confidence is not None and item.info.confidence < source.min_confidence:
            selection.doubtful += 1
        elif not (item.info.metric or source.allow_non_metric):
            selection.faults[folder] = NOT_METRIC
        elif needs_depth and not item.facts.has_depth:
            selection.faults[folder] = NO_DEPTH
        elif folder in undrawable:
            selection.faults[folder] = undrawable[folder]
        else:
            selection.usable.append(item)
    return selection


def split(
    selections: Mapping[str, Selection], count: int, earlier: HeldOut, pinned: Mapping[str, Pinned]
) -> list[Note]:
    """Fills in each selection's two parts, and returns notes. `earlier` is what the run has held out so far.

    A recording that one source holds out is trained on by none, so that none leaks in through augmentation.
    """
    roots = {name: selection.source.path.resolve() for name, selection in selections.items()}
    held_out: set[Path] = set()
    notes = []
    for root in dict.fromkeys(roots.values()):
        sharing = [name for name in selections if roots[name] == root]
        recordings = {recording for name in sharing for recording in earlier.get(name, ())}
        if not any(name in earlier for name in sharing):
            usable = {item.name: item for name in sharing for item in selections[name].usable}
            recordings = _choose_recordings(map(_recording_of, usable.values()), count)
            if not recordings and (recordings := _choose_recordings(usable.keys(), count)):
                notes.append(
                    Note(f"{root} has too few recordings to hold one out whole, so single clips are held out.")
                )
        held_out |= {root / recording for recording in recordings}

    for name, selection in selections.items():
        inside = (path.relative_to(roots[name]) for path in held_out if path.is_relative_to(roots[name]))
        _split(selection, {path.as_posix() for path in inside}, count)
        if name in pinned:
            _pin(selection, pinned[name])
    return notes


def _recording_of(item: SurveyedClip) -> str:
    """By its path in the data set. A clip at the top of it, or a synthetic one, is a recording of its own."""
    recording = item.name.rpartition("/")[0]
    if not recording or item.info.source.startswith("gtl synth"):
        return item.name
    return CAMERA_OF_A_SCENE.sub("", recording)


def _choose_recordings(recording_of_each_clip: Iterable[str], count: int) -> set[str]:
    """The first in rank that together have `count` clips, passing over those that would take too much of the folder."""
    sizes = Counter(recording_of_each_clip)
    most, taken, chosen = sizes.total() * MOST_HELD_OUT, 0, set()
    for recording in sorted(sizes, key=lambda name: (sizes[name] > LONG_RECORDING * count, digest(name))):
        if taken < count and taken + sizes[recording] <= most:
            chosen.add(recording)
            taken += sizes[recording]
    return chosen


def _split(selection: Selection, recordings: Collection[str], count: int) -> None:
    held_out, training = defaultdict(list), []
    for item in selection.usable:
        recording = _recording_of(item)
        if recording in recordings or item.name in recordings:
            held_out[recording].append(item)
        else:
            training.append(item)
    if selection.source.clips is not None:
        # Each augmentation has a ranking of its own, so that zoom and bokeh do not take the same clips.
        training.sort(key=lambda item: digest(item.name, selection.source.augment))
    selection.training = training[: selection.source.clips]
    selection.held_out = in_turns(held_out.values())[:count]
    selection.held_out_recordings = tuple(sorted(recordings))


def _pin(selection: Selection, pinned: Pinned) -> None:
    usable = {item.name: item for item in selection.usable}
    selection.held_out = [usable.pop(name) for name in pinned.held_out if name in usable]
    selection.training = [usable[name] for name in pinned.subset or usable if name in usable]
