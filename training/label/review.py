"""One page on which to look over a data set's labels, the worst first."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from scipy.spatial.transform import Rotation

from gtl_core import InputError, Shot
from gtl_core.geometry import poses
from gtl_core.metrics.camera import reach
from gtl_core.perception.cameras.solve import MIN_CONFIDENCE

from ..clips import Clip, ClipInfo
from ..names import printable
from ..pages import write_page
from ..rejections import REJECTED, read_rejections
from .ledger import Outcome

OVERLAY, REVIEW = "overlay.mp4", "review.html"


def shot_summary(shot: Shot, metric: bool) -> str:
    turns = Rotation.from_matrix(poses.relative_to_first(shot.camera_to_world)[:, :3, :3])
    lens = f"{shot.focal_length[0]:.0f}" + (f" to {shot.focal_length[-1]:.0f}" if shot.has_zoom else "")
    facts = [
        f"{shot.width}×{shot.height}, {shot.frames} frames at {shot.fps:.4g} fps",
        f"{lens} mm",
        f"moves {reach(shot.camera_to_world):.2f} m" if metric else "moves an unknown distance",
        f"turns {np.degrees(turns.magnitude().max()):.0f}°",
        *(box.name for box in shot.objects),
    ]
    return " · ".join(facts)


@dataclass(frozen=True)
class ClipReview:
    name: str
    info: ClipInfo = field(default_factory=ClipInfo)
    summary: str = ""
    caption: str = ""
    problem: str = ""  # why the clip cannot be read

    @classmethod
    def of(cls, output: Path, name: str) -> "ClipReview":
        clip = Clip(output / name)
        try:
            info = clip.info()
            return cls(name, info, info.summary or shot_summary(clip.shot(), info.metric), clip.caption())
        except InputError as error:
            return cls(name, problem=printable(error))

    @property
    def is_doubtful(self) -> bool:
        return self.info.confidence is not None and self.info.confidence < MIN_CONFIDENCE

    @property
    def needs_a_look(self) -> bool:
        return bool(self.problem or self.is_doubtful or self.info.warnings or not self.info.metric)

    @property
    def rank(self) -> tuple[bool, bool, bool, float]:
        """The worst sorts first."""
        confidence = 1.0 if self.info.confidence is None else self.info.confidence
        return not self.problem, not self.is_doubtful, not self.needs_a_look, confidence


def write_review(output: Path, outcomes: Sequence[Outcome]) -> None:
    """Clips that a person has deleted are left out."""
    names = (name for outcome in outcomes for name in outcome.clips if (output / name).is_dir())
    skipped = [(outcome.recording, skip) for outcome in outcomes for skip in outcome.skipped]
    write_page(
        "review.html",
        output / REVIEW,
        cards=sorted((ClipReview.of(output, name) for name in names), key=lambda card: card.rank),
        skipped=sorted(skipped, key=lambda row: not row[1].failed),
        overlay=OVERLAY,
        rejected=read_rejections(output),
        rejected_file=REJECTED,
    )
