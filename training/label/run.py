"""The loop over recordings: shared among processes, resumable, and not stopped by a bad clip."""

import errno
import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

import torch
from accelerate import PartialState
from accelerate.utils import parse_flag_from_env

from gtl_core import InputError
from gtl_core.formats.footage import Footage
from gtl_core.formats.video import write_video
from gtl_core.perception.cameras.solvers import SOLVERS
from gtl_core.perception.catalogue import MissingModel, check_installed
from gtl_core.perception.depth import load_network
from gtl_core.perception.models import Models
from gtl_core.perception.overlay import overlay_frames
from gtl_core.perception.subjects.smpl import SmplTorso

from ..clips import Clip, write_clip
from ..names import printable
from .additions import with_additions
from .excerpts import Excerpt, Remainder, excerpts
from .identity import Identifier
from .labeller import Labeller
from .ledger import Ledger, Outcome, Skip
from .recordings import Item
from .review import OVERLAY, write_review
from .settings import LabelSettings
from .sidecars import Sidecars, names_in

CANNOT_WRITE = (errno.ENOSPC, errno.EDQUOT, errno.EROFS)

log = logging.getLogger(__name__)


def _cannot_write(error: Exception) -> bool:
    return isinstance(error, OSError) and error.errno in CANNOT_WRITE


def _skip_for(error: Exception, first_frame: int | None = None) -> Skip:
    """Raises the error again if it is no fault of the footage, since the next clip would fare no better."""
    if isinstance(error, MissingModel) or _cannot_write(error):
        raise error
    log.debug("A clip failed", exc_info=error)
    reason = error if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
    return Skip(first_frame=first_frame, reason=printable(reason))


class LabelJob:
    def __init__(self, ledger: Ledger, identifier: Identifier, settings: LabelSettings, models: Models) -> None:
        self._ledger, self._identifier, self._settings, self._models = ledger, identifier, settings, models
        self._smpl = SmplTorso.load(Path(settings.smpl)) if settings.smpl else None
        self._network = load_network(settings.depth_model, models.device) if settings.depth_model else None
        if self._network and not self._network.metric:
            raise InputError(
                f"{settings.depth_model} gives relative depth, and labels need metres. Use a metric model."
            )
        self._lister = lru_cache(maxsize=64)(names_in)

    def _write(self, name: str, excerpt: Excerpt, labeller: Labeller) -> None:
        clip = Clip(self._ledger.output / name)
        if not clip.folder.exists():
            labels = labeller.label(excerpt)
            write_clip(clip.folder, excerpt.video, labels.shot, labels.info, labels.caption, **labels.arrays)
        if not (clip.folder / OVERLAY).exists():
            write_video(overlay_frames(excerpt.video, clip.shot()), clip.folder / OVERLAY, excerpt.fps)

    def _results(self, earlier: Outcome, footage: Footage, labeller: Labeller) -> Iterator[str | Skip]:
        """New clips' names, and skips. A clip that was made earlier is not made again, even if it has been deleted."""
        for part in excerpts(footage, self._settings):
            if isinstance(part, Remainder):
                wanted = self._settings.frames
                reason = f"Only {part.frames} frames come before a cut or the end, and --frames is {wanted}."
                yield Skip(first_frame=part.first, reason=reason, failed=False)
            elif (name := f"{earlier.recording}/{part.numbers[0]:06d}") not in earlier.clips:
                try:
                    self._write(name, part, labeller)
                except Exception as error:
                    yield _skip_for(error, part.numbers[0])
                else:
                    yield name

    def _labelled(self, earlier: Outcome, footage: Footage, labeller: Labeller) -> Outcome:
        """The record is kept up after each clip, so that an interrupted run knows whose clips these are."""
        outcome = earlier.model_copy(update={"finished": False, "skipped": ()})
        self._ledger.record(outcome)
        skipped = []
        try:
            for result in self._results(earlier, footage, labeller):
                if isinstance(result, Skip):
                    skipped.append(result)
                    log.info("Skipped in %s: %s", outcome.recording, result.reason)
                else:
                    outcome = outcome.model_copy(update={"clips": tuple(sorted([*outcome.clips, result]))})
                    self._ledger.record(outcome)
                    log.info("%s", result)
        except Exception as error:
            skipped.append(_skip_for(error))
            log.error("Skipped %s: %s", outcome.recording, skipped[-1].reason)
        if not (outcome.clips or skipped):
            skipped.append(Skip(reason="It has no frames. Encode it again."))
        return outcome.model_copy(update={"finished": True, "skipped": tuple(skipped)})

    def _unopened(self, recording: Item, error: Exception) -> Outcome:
        """Clips that were made while the footage was still there keep their record."""
        name, skip = printable(recording.name), _skip_for(error)
        log.error("Skipped %s: %s", name, skip.reason)
        earlier = self._ledger.outcome(name)
        if earlier and earlier.clips:
            return earlier
        self._ledger.record(outcome := Outcome(recording=name, skipped=(skip,)))
        return outcome

    def label(self, recording: Item, retry: bool) -> Outcome:
        try:
            opened = recording.open()
            sidecars = Sidecars(opened.footage.path, self._lister, opened.camera_file)
            outcome = self._identifier.outcome_for(recording, opened.footage)
        except Exception as error:
            return self._unopened(recording, error)
        outcome = with_additions(outcome, sidecars, self._ledger.output)
        if not outcome.finished or (retry and any(skip.failed for skip in outcome.skipped)):
            labeller = Labeller(opened, sidecars, self._settings, self._models, self._smpl, self._network)
            outcome = self._labelled(outcome, opened.footage, labeller)
        self._ledger.record(outcome)
        return outcome


def _check_models(settings: LabelSettings) -> None:
    """Before any footage is read."""
    wanted = {
        "moge": settings.moge,
        "mediapipe": settings.people,
        "internvl": settings.captions,
        "colmap": settings.cameras == "colmap",
    }
    for name in (*SOLVERS[settings.cameras].needs, *(name for name, asked in wanted.items() if asked)):
        check_installed(name)


@contextmanager
def _explaining_a_full_disk(output: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if not _cannot_write(error):
            raise
        raise InputError(
            f"Nothing more can be written to {output} ({error.strerror}). The finished clips are safe. "
            "Make room, and run the same command again to go on."
        ) from None


def label_all(recordings: Sequence[Item], output: Path, settings: LabelSettings, retry: bool = False) -> list[Outcome]:
    """This process's share of the outcomes. `retry` goes over recordings with failed clips again."""
    _check_models(settings)
    # Unless it is told so, Accelerate does not see that CPU processes have company, and each would label everything.
    state = PartialState(cpu=parse_flag_from_env("ACCELERATE_USE_CPU") or not torch.accelerator.is_available())
    ledger = Ledger(output)
    models = Models(settings.weights, state.device)
    with _explaining_a_full_disk(output):
        with state.main_process_first():
            ledger.begin(settings)
        job = LabelJob(ledger, Identifier(ledger, recordings), settings, models)
        try:
            return [job.label(recording, retry) for recording in recordings[state.process_index :: state.num_processes]]
        finally:
            # No process waits for the others, whose shares may take hours longer. The last leaves the whole page.
            listed = None
            while listed != (listed := ledger.outcomes()):
                write_review(output, listed)
                if state.num_processes == 1:
                    break
