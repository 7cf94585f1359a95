"""Which of a data set's records belongs to a piece of footage. A name cannot say: each camera card has a C0001.mp4."""

import hashlib
import logging
import os
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import cv2

from gtl_core import InputError
from gtl_core.errors import decoding
from gtl_core.formats.footage import Footage
from gtl_core.formats.video import video_frames
from gtl_core.geometry.pictures import fit_image
from gtl_core.perception.cuts import thumbnail

from ..clips import VIDEO
from ..names import printable
from .excerpts import upright_picture
from .ledger import Ledger, Outcome
from .recordings import Item

SAMPLE_BYTES = 1 << 16  # read at the start, the middle and the end of a file
SAME_PICTURE = 0.98  # the correlation that is left by encoding, and by another conversion of the colours
SAME_GREY = 2  # levels; for blank pictures, which have no correlation

log = logging.getLogger(__name__)


def fingerprint(footage: Footage) -> str:
    """A hash of samples of the content, which survives a copy or a rename and does not read hours of video."""
    files = footage.pictures if footage.path.is_dir() else [footage.path]
    hasher = hashlib.sha256(f"{len(files)} {float(footage.span[0])} {float(footage.span[1])}".encode())
    for path in dict.fromkeys([*files[:1], *files[len(files) // 2 :][:1], *files[-1:]]):
        with decoding(path.name, "Check the path."), path.open("rb") as file:
            size = file.seek(0, os.SEEK_END)
            hasher.update(str(size).encode())
            for start in (0, size // 2, max(0, size - SAMPLE_BYTES)):
                file.seek(start)
                hasher.update(file.read(SAMPLE_BYTES))
    return hasher.hexdigest()[:32]


def _was_cut_from(clip_folder: Path, footage: Footage) -> bool:
    """A clip's folder is named after the number of its first frame in the footage."""
    try:
        first = next(video_frames(clip_folder / VIDEO))
        moment = next(moment for moment in footage.moments() if moment.number == int(clip_folder.name))
        picture = fit_image(upright_picture(footage, moment), first.shape[1], first.shape[0])
    except (InputError, StopIteration):
        return False
    ours, theirs = thumbnail(first), thumbnail(picture)
    correlation = cv2.matchTemplate(ours, theirs, cv2.TM_CCOEFF_NORMED)[0, 0]
    return bool(cv2.absdiff(ours, theirs).mean() < SAME_GREY or (ours.std() > SAME_GREY and correlation > SAME_PICTURE))


def _names(recording: Item) -> list[str]:
    return [printable(name) for name in (recording.name, *recording.other_names)]


class Identifier:
    def __init__(self, ledger: Ledger, recordings: Sequence[Item]) -> None:
        """`recordings` are those of the whole run, and not only this process's share."""
        self._ledger = ledger
        self._names_in_run = {name for recording in recordings for name in _names(recording)}
        self._by_fingerprint: dict[str, list[Outcome]] = defaultdict(list)
        for outcome in ledger.outcomes():
            self._by_fingerprint[outcome.fingerprint].append(outcome)

    def _clip_folders(self, name: str) -> list[Path]:
        videos = (self._ledger.output / name).glob(f"*/{VIDEO}")
        return sorted(video.parent for video in videos if video.parent.name.isdecimal())

    def _by_its_clips(self, name: str, footage: Footage) -> Outcome | None:
        """Where the record is missing or has no fingerprint, the clips show whether they are of this footage."""
        outcome, folders = self._ledger.outcome(name), self._clip_folders(name)
        if (outcome and outcome.fingerprint) or (folders and not _was_cut_from(folders[0], footage)):
            return None
        if outcome and outcome.clips:
            return outcome
        # A record without clips may be of other footage, so it is not taken at its word.
        return Outcome(recording=name, finished=False) if folders else None

    def _is_free(self, name: str) -> bool:
        outcome = self._ledger.outcome(name)
        return not (outcome and outcome.clips) and not self._clip_folders(name)

    def outcome_for(self, recording: Item, footage: Footage) -> Outcome:
        """What is recorded of this footage so far. New footage gets an unfinished outcome, under a name of its own."""
        mark, names = fingerprint(footage), _names(recording)
        marked_name = f"{names[0]}-{mark[:8]}"
        same_content = self._by_fingerprint.get(mark, [])
        for outcome in same_content:
            if outcome.recording in (*names, marked_name):
                return outcome
        for name in names:
            if old := self._by_its_clips(name, footage):
                return old.model_copy(update={"fingerprint": mark})
        for outcome in same_content:
            if outcome.clips and outcome.recording not in self._names_in_run:
                log.info("%s is labelled already, as %s.", names[0], outcome.recording)
                return outcome
        if self._is_free(names[0]):
            return Outcome(recording=names[0], fingerprint=mark, finished=False)
        log.info("Other footage is labelled as %s already, so these clips go to %s.", names[0], marked_name)
        return Outcome(recording=marked_name, fingerprint=mark, finished=False)
