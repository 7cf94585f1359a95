"""Whether a stage's clips can teach its controls."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

from gtl_core.notes import Note, WarningNote
from gtl_core.wan.controls import Control
from gtl_core.wan.person_boxes import PersonBox

from ..cache.data_source import DataSource
from ..cache.selection import Selection
from ..cache.survey import ClipFacts
from .config import Stage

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
