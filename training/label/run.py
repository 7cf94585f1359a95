"""The loop over recordings: shared among processes, resumable, and not stopped by a bad clip."""

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
from accelerate import PartialState
from accelerate.utils import parse_flag_from_env

from gtl_core import InputError
from gtl_core.formats.video import write_video
from gtl_core.perception.cameras.routes import ROUTES
from gtl_core.perception.catalogue import MissingModel, check_installed
from gtl_core.perception.models import Models
from gtl_core.perception.overlay import overlay_frames
from gtl_core.perception.subjects.smpl import SmplTorso

from ..clips import Clip, write_clip
from .excerpts import Excerpt, Remainder, excerpts
from .labeller import Labeller
from .ledger import Ledger, Outcome, Skip
from .recordings import Recording
from .review import OVERLAY, write_review
from .settings import Settings

log = logging.getLogger(__name__)


def _reason(error: Exception) -> str:
    if isinstance(error, InputError):
        return str(error)
    log.debug("An unexpected failure", exc_info=error)
    return f"{type(error).__name__}: {error}"


def _write(clip: Clip, excerpt: Excerpt, labeller: Labeller) -> None:
    if not clip.folder.exists():
        labels = labeller.label(excerpt)
        write_clip(clip.folder, excerpt.video, labels.shot, labels.info, labels.caption, **labels.arrays)
    if not (clip.folder / OVERLAY).exists():
        write_video(overlay_frames(excerpt.video, clip.shot()), clip.folder / OVERLAY, excerpt.fps)


class Worker:
    def __init__(self, output: Path, settings: Settings, models: Models) -> None:
        self._output, self._settings, self._models = output, settings, models
        self._smpl = SmplTorso.load(Path(settings.smpl)) if settings.smpl else None

    def _clips(self, recording: Recording) -> Iterator[str | Skip]:
        opened = recording.open()
        labeller = Labeller(opened, self._settings, self._models, self._smpl)
        for part in excerpts(opened.footage, self._settings):
            if isinstance(part, Remainder):
                reason = (
                    f"Only {part.frames} frames come before a cut or the end, and --frames is {self._settings.frames}."
                )
                yield Skip(first_frame=part.first, reason=reason, failed=False)
                continue
            name = f"{recording.name}/{part.numbers[0]:06d}"
            try:
                _write(Clip(self._output / name), part, labeller)
            except MissingModel:  # the next clip would fare no better
                raise
            except Exception as error:
                yield Skip(first_frame=part.numbers[0], reason=_reason(error))
            else:
                yield name

    def label(self, recording: Recording) -> Outcome:
        results: list[str | Skip] = []
        try:
            for result in self._clips(recording):
                results.append(result)
                log.info("%s", result if isinstance(result, str) else f"Skipped in {recording.name}: {result.reason}")
        except MissingModel:
            raise
        except Exception as error:
            results.append(Skip(reason=_reason(error)))
            log.warning("Skipped %s: %s", recording.name, error)
        results = results or [Skip(reason="It has no frames. Encode it again.")]
        clips, skipped = (
            tuple(r for r in results if isinstance(r, str)),
            tuple(r for r in results if isinstance(r, Skip)),
        )
        return Outcome(recording=recording.name, clips=clips, skipped=skipped)


def _check_models(settings: Settings) -> None:
    """Before any footage is read."""
    wanted = {
        "moge": settings.moge,
        "mediapipe": settings.people,
        "internvl": settings.captions,
        "colmap": settings.cameras == "colmap",
    }
    for name in (*ROUTES[settings.cameras].needs, *(name for name, asked in wanted.items() if asked)):
        check_installed(name)


def label_all(recordings: Sequence[Recording], output: Path, settings: Settings, retry: bool = False) -> list[Outcome]:
    """This process's share of the outcomes. `retry` goes over recordings with failed clips again."""
    _check_models(settings)
    # Unless it is told so, Accelerate does not see that CPU processes have company, and each would label everything.
    state = PartialState(cpu=parse_flag_from_env("ACCELERATE_USE_CPU") or not torch.accelerator.is_available())
    ledger = Ledger(output)
    worker = Worker(output, settings, Models(settings.weights, state.device))
    with state.main_process_first():
        ledger.begin(settings)
    outcomes = []
    try:
        for recording in recordings[state.process_index :: state.num_processes]:
            outcome = ledger.outcome(recording.name)
            if outcome is None or (retry and any(skip.failed for skip in outcome.skipped)):
                ledger.record(outcome := worker.label(recording))
            outcomes.append(outcome)
    finally:
        # No process waits for the others, whose shares may take hours longer. The last to end leaves the whole page.
        listed = None
        while listed != (listed := ledger.files()):
            write_review(ledger)
    return outcomes
