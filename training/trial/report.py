"""What a trial found, in a form that a person can share."""

import re
from collections import Counter
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator

from gtl_core.errors import validating
from gtl_core.files import read_text, write_text
from gtl_core.records import Record

from ..pages import write_page

DATA, PAGE = "report.json", "report.html"
DID_NOT_RUN, NOT_JUDGED = "Did not run", "Cannot be judged"
# A folder's name may hold spaces, so a path is taken to run to a closing quote, or to the end of its line.
PATH = re.compile(
    r"""
    (?: \b[A-Za-z]:[\\/]                    # a Windows drive
      | \\\\                                # a network share
      | \w+://                              # an address
      | (?<![\w)\]°%]) [~.]* /(?=[^\s/])    # from the root or the home folder, unlike f/2.8
      | (?<=\W') (?=[^'\n]*[\\/])           # a relative path, in quotes
    )
    [^"\n]*? (?='(?!\w) | " | $)
    """,
    re.VERBOSE | re.MULTILINE,
)


def without_paths(text: str) -> str:
    return PATH.sub("(a path)", text)


Shareable = Annotated[str, AfterValidator(without_paths)]


class TrialSettings(Record):
    photo: str  # a digest of its pixels
    credit: str = ""
    prompt: str
    subject: tuple[float, float]  # x and y, as shares of the photo's width and height
    seed: int
    slow: bool
    width: int | None  # None is each template's own
    height: int | None
    frames: int | None


class Errors(Record):
    rotation: float  # degrees
    translation: float | None  # cm, or percent of a move over 1 m; None if it was not measured


class ScoredTake(Record):
    route: str
    shot: str
    files: list[str]
    grade: str  # GTL Score Shot's, such as "Roughly obeyed", or DID_NOT_RUN
    obeyed: bool = False
    seconds: float
    errors: Errors | None = None
    errors_of_still_camera: Errors | None = None
    message: Shareable = ""  # what the camera did wrong, or ComfyUI's error
    notes: tuple[Shareable, ...] = ()
    warnings: tuple[Shareable, ...] = ()
    video: str | None = None  # beside the report
    plot: str | None = None


class TrialReport(Record):
    format: Literal["gtl-trial"] = "gtl-trial"
    version: Literal[1] = 1
    system: dict[str, Shareable]
    settings: TrialSettings
    takes: list[ScoredTake]
    not_tried: dict[str, list[str]]  # what each of the other routes lacks

    @property
    def summary(self) -> str:
        counts = Counter(take.grade for take in self.takes)
        return " ".join(f"{grade}: {count} of {len(self.takes)}." for grade, count in counts.most_common())


def write_report(report: TrialReport, folder: Path, descriptions: dict[str, str]) -> None:
    write_text(folder / DATA, report.model_dump_json(indent=2) + "\n")
    write_page("trial.html", folder / PAGE, report=report, descriptions=descriptions)


def read_report(folder: Path) -> TrialReport | None:
    if not (folder / DATA).exists():
        return None
    with validating(f"{folder / DATA}, which a trial would carry on from,"):
        return TrialReport.model_validate_json(read_text(folder / DATA))
