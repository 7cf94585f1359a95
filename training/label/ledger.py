"""What has been labelled and what was skipped, so that a run can go on where it stopped.

The data set's folder .gtl holds the settings, and a file for each recording, so no two processes share one.
"""

from pathlib import Path
from typing import Literal, TypeVar

from pydantic import BaseModel

from gtl_core import InputError
from gtl_core.digest import digest
from gtl_core.errors import validating
from gtl_core.files import read_text, write_text
from gtl_core.records import Record

from .settings import LabelSettings

Stored = TypeVar("Stored", bound=BaseModel)


class Skip(Record):
    first_frame: int | None = None  # in the footage; None is all of it
    reason: str
    failed: bool = True  # false for frames that are merely too few


class Outcome(Record):
    format: Literal["gtl-labelled"] = "gtl-labelled"
    version: Literal[1, 2] = 2
    recording: str
    clips: tuple[str, ...] = ()  # folders, relative to the data set; any that a person has deleted stay listed
    skipped: tuple[Skip, ...] = ()
    finished: bool = True
    fingerprint: str = ""  # of the footage's content; empty if it could not be opened
    caption_hash: str = ""  # of the sidecar's text, as the clips last took it
    sidecars: tuple[str, ...] | None = None  # the other kinds that the clips were labelled with, if that is known


class StoredSettings(Record):
    format: Literal["gtl-labelling"] = "gtl-labelling"
    version: Literal[1] = 1
    settings: LabelSettings


def _read(kind: type[Stored], path: Path) -> Stored:
    with validating(str(path)):
        return kind.model_validate_json(read_text(path))


def _read_outcome(path: Path) -> Outcome:
    """Version 1 lacks every field after `skipped`, and their defaults are right for it."""
    try:
        return _read(Outcome, path).model_copy(update={"version": 2})
    except InputError as error:
        remedy = "Or delete the file: its footage is then gone over again, and the clips that exist are kept."
        raise InputError(f"{str(error).rstrip('.')}. {remedy}") from None


def _write(record: BaseModel, path: Path) -> None:
    write_text(path, record.model_dump_json(indent=2) + "\n")


class Ledger:
    def __init__(self, output: Path) -> None:
        self.output, self._folder = output, output / ".gtl"

    def begin(self, settings: LabelSettings) -> None:
        """Other settings are welcome until there is a clip; after that they would mix two kinds of label."""
        path = self._folder / "settings.json"
        if path.exists() and (earlier := _read(StoredSettings, path).settings) != settings:
            if next(self.output.rglob("shot.json"), None):
                changed = ", ".join(
                    f"{name} was {value}" for name, value in earlier if value != getattr(settings, name)
                )
                raise InputError(
                    f"{self.output} was labelled with other settings ({changed}). Use those, or another folder."
                )
            for stale in self.files():
                stale.unlink(missing_ok=True)
        _write(StoredSettings(settings=settings), path)

    def files(self) -> list[Path]:
        return sorted(self._folder.glob("recording-*.json"))

    def _path(self, recording: str) -> Path:
        return self._folder / f"recording-{digest(recording)}.json"

    def outcome(self, recording: str) -> Outcome | None:
        return _read_outcome(path) if (path := self._path(recording)).exists() else None

    def outcomes(self) -> list[Outcome]:
        return sorted(map(_read_outcome, self.files()), key=lambda outcome: outcome.recording)

    def record(self, outcome: Outcome) -> None:
        if outcome != self.outcome(outcome.recording):
            _write(outcome, self._path(outcome.recording))
