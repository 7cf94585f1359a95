"""The results, as report.json stores them."""

import math
from pathlib import Path
from typing import Any, Literal

from pydantic import model_validator

from gtl_core.metrics.camera import reach
from gtl_core.records import Record
from gtl_core.scoring.score import CameraScore

from ..pages import write_page

# Table 2's columns.
PAPER = {
    "fid": "FID ↓",
    "fvd": "FVD ↓",
    "qwen_vqa_score": "Qwen VQA score ↑",
    "camera_translation_error": "Camera translation error (cm, or % of a move over 1 m) ↓",
    "camera_rotation_error": "Camera rotation error (°) ↓",
    "miou": "mIoU ↑",
    "box_centre_error": "Box centre error (%) ↓",
    "box_rotation_error": "Box rotation error (°) ↓",
    "trajectory_error": "Trajectory error (%) ↓",
}
# Ours, and substitutes, which never take a name from above.
OTHERS = {
    "path_shape_error": "Path shape error, scale fitted (cm, or % of a move over 1 m) ↓",
    "zoom_error": "Zoom error (%) ↓",
    "lucas_kanade_error": "Lucas-Kanade track error (%) ↓",
    "flow_error": "Optical flow error (%) ↓",
    "other_vqa_score": "VQA score, not by Qwen ↑",
}
TITLES = PAPER | OTHERS
# The ranking's columns, with short headings.
RANKED = {
    "camera_rotation_error": "Rotation (°)",
    "camera_translation_error": "Translation (cm or %)",
    "path_shape_error": "Shape (cm or %)",
    "zoom_error": "Zoom (%)",
}
JSON, PAGE = "report.json", "report.html"


class Measure(Record):
    value: float | None = None
    note: str = ""  # what measured it, or why it is not measured
    clips: int | None = None  # that a mean is of
    doubtful: int = 0  # how many of the cameras behind it may have been misread

    @property
    def basis(self) -> str:
        return f"({self.clips}{f', {self.doubtful} doubtful' * bool(self.doubtful)})" if self.clips else ""

    def __str__(self) -> str:
        return "not measured" if self.value is None else f"{self.value:.2f}"


class CameraVerdict(Record):
    grade: str
    words: str
    worst: str  # the largest of the camera's errors against its tolerance, with its unit
    obeyed: bool
    rank: float  # the lower, the better; up to 1 obeys
    confidence: float

    @classmethod
    def of(cls, score: CameraScore) -> "CameraVerdict":
        verdict = score.verdict
        travel = score.shape_error if score.translation_error is None else score.translation_error
        travel_unit = "% of the move" if reach(score.asked.camera_to_world) > 1 else " cm"
        errors = {
            "rotation": f"rotation error {score.rotation_error:.1f}°",
            "travel": f"{'translation' if score.metric else 'path shape'} error {travel:.1f}{travel_unit}",
            "zoom": f"zoom error {score.zoom_error:.1f}%",
        }
        return cls(
            grade=verdict.grade,
            words=str(verdict),
            worst=errors[verdict.misses[0].kind],
            obeyed=verdict.obeyed,
            rank=verdict.rank[0],
            confidence=score.confidence,
        )


class ClipResult(Record):
    name: str
    caption: str
    has_reference: bool
    metrics: dict[str, Measure]
    notes: tuple[str, ...]
    video: str  # relative to the report
    plot: str | None
    verdict: CameraVerdict | None  # None if the camera could not be followed
    beside: tuple[str, ...] = ()  # the baselines whose takes its video shows too

    @property
    def measured(self) -> dict[str, Measure]:
        return {key: measure for key, measure in self.metrics.items() if measure.value is not None}


class Baseline(Record):
    """Other takes of the same shots, and on how many of those the report's own followed better or worse."""

    title: str
    metrics: dict[str, Measure]
    clips: int
    wins: int
    losses: int

    @property
    def heading(self) -> str:
        return self.title[0].upper() + self.title[1:]


class Report(Record):
    format: Literal["gtl-report"] = "gtl-report"
    version: Literal[3] = 3
    metrics: dict[str, Measure]
    clips: tuple[ClipResult, ...]
    skipped: dict[str, str]
    baselines: tuple[Baseline, ...] = ()
    comparison: str = ""  # with those, in a sentence

    @model_validator(mode="before")
    @classmethod
    def _migrated(cls, stored: Any) -> Any:
        """Version 1 gave no verdicts, and version 2 no baselines."""
        if isinstance(stored, dict) and stored.get("version") in (1, 2):
            return stored | {"version": 3, "clips": [{"verdict": None} | clip for clip in stored.get("clips", ())]}
        return stored

    def side_by_side(self) -> dict[str, list[Measure]]:
        """Each mean that was measured at all: its own, and then each baseline's."""
        columns = [self.metrics, *(baseline.metrics for baseline in self.baselines)]
        rows = {key: [column.get(key, Measure()) for column in columns] for key in TITLES}
        return {key: row for key, row in rows.items() if any(measure.value is not None for measure in row)}

    def ranked(self) -> list[ClipResult]:
        """The clip whose camera obeyed best comes first."""
        return sorted(self.clips, key=lambda clip: clip.verdict.rank if clip.verdict else math.inf)

    def write(self, folder: Path) -> None:
        (folder / JSON).write_text(self.model_dump_json(indent=2) + "\n", encoding="utf-8")
        write_page("report.html", folder / PAGE, report=self, titles=TITLES, columns=RANKED)
