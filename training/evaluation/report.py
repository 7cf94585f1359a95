"""The results, as report.json stores them."""

from pathlib import Path
from typing import Literal

from gtl_core.files import replacing
from gtl_core.records import Record

from ..pages import write_page

# Table 2's columns.
PAPER = {
    "fid": "FID ↓",
    "fvd": "FVD ↓",
    "qwen_vqa_score": "Qwen VQA score ↑",
    "camera_translation_error": "Camera translation error ↓",
    "camera_rotation_error": "Camera rotation error (°) ↓",
    "miou": "mIoU ↑",
    "box_centre_error": "Box centre error (%) ↓",
    "box_rotation_error": "Box rotation error (°) ↓",
    "trajectory_error": "Trajectory error (%) ↓",
}
# Ours, and substitutes, which never take a name from above.
OTHERS = {
    "path_shape_error": "Path shape error, scale fitted ↓",
    "zoom_error": "Zoom error (%) ↓",
    "lucas_kanade_error": "Lucas-Kanade track error (%) ↓",
    "other_vqa_score": "VQA score, not by Qwen ↑",
}
TITLES = PAPER | OTHERS
JSON, PAGE = "report.json", "report.html"


class Measure(Record):
    value: float | None = None
    note: str = ""  # what measured it, or why it is not measured

    def __str__(self) -> str:
        return "not measured" if self.value is None else f"{self.value:.2f}"


class ClipResult(Record):
    name: str
    caption: str
    has_reference: bool
    metrics: dict[str, Measure]
    notes: tuple[str, ...]
    video: str  # relative to the report
    plot: str | None

    @property
    def measured(self) -> dict[str, Measure]:
        return {key: measure for key, measure in self.metrics.items() if measure.value is not None}


class Report(Record):
    format: Literal["gtl-report"] = "gtl-report"
    version: Literal[1] = 1
    metrics: dict[str, Measure]
    clips: tuple[ClipResult, ...]
    skipped: dict[str, str]

    def write(self, folder: Path) -> None:
        with replacing(folder / JSON) as partial:
            partial.write_text(self.model_dump_json(indent=2) + "\n", encoding="utf-8")
        write_page("report.html", folder / PAGE, report=self, titles=TITLES)
