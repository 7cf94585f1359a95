"""Sidecars that were added or changed after their footage was labelled."""

import logging
from pathlib import Path

from gtl_core import InputError
from gtl_core.digest import digest
from gtl_core.files import write_text

from ..clips import CAPTION, INFO, Clip
from ..names import printable
from .labeller import CAMERA_TALK_WARNING, caption_warnings
from .ledger import Outcome
from .sidecars import Sidecars

log = logging.getLogger(__name__)


def _write(path: Path, text: str) -> None:
    write_text(path, text + "\n")


def _was_edited(clip: Clip, earlier_hash: str) -> bool:
    """Whether the clip's caption is neither the sidecar's earlier text nor a model's."""
    caption = clip.caption()
    author = clip.info().source.partition("caption: ")[2]
    by_model = bool(author) and not author.lower().endswith(".txt")
    return bool(caption) and digest(caption) != earlier_hash and not by_model


def _recaption(clip: Clip, caption: str, author: str) -> None:
    info = clip.info()
    source = f"{info.source.partition('; caption: ')[0]}; caption: {author}"

    def renewed(notes: tuple[str, ...]) -> tuple[str, ...]:
        kept = [note for note in notes if not note.startswith(CAMERA_TALK_WARNING)]
        return *kept, *map(str, caption_warnings(caption))

    changes = {"source": source, "notes": renewed(info.notes), "warnings": renewed(info.warnings)}
    _write(clip.folder / CAPTION, caption)
    _write(clip.folder / INFO, info.model_copy(update=changes).model_dump_json(indent=2))


def _with_caption(outcome: Outcome, sidecars: Sidecars, output: Path) -> Outcome:
    caption, path = sidecars.caption(), sidecars.caption_file
    if not (path and caption) or digest(caption) == outcome.caption_hash:
        return outcome
    author = printable(path.name)
    clips = [Clip(output / name) for name in outcome.clips if (output / name).is_dir()]
    stale = [clip for clip in clips if clip.caption() != caption]
    for clip in stale:
        if _was_edited(clip, outcome.caption_hash):
            log.info("%s keeps its own caption. To use %s, copy it over %s there.", clip.folder, author, CAPTION)
        else:
            _recaption(clip, caption, author)
            log.info("%s takes its caption from %s.", clip.folder, author)
    return outcome.model_copy(update={"caption_hash": digest(caption)})


def with_additions(outcome: Outcome, sidecars: Sidecars, output: Path) -> Outcome:
    """A new caption goes into the clips. Anything else would change their cameras, so it gets a warning."""
    if outcome.sidecars is None or not outcome.clips:
        outcome = outcome.model_copy(update={"sidecars": sidecars.kinds()})
    elif late := [kind for kind in sidecars.kinds() if kind not in outcome.sidecars]:
        log.warning(
            "%s was labelled before it had %s, and its clips stay as they are. To use that, label it into another "
            "folder.",
            outcome.recording,
            " and ".join(late),
        )
    try:
        return _with_caption(outcome, sidecars, output)
    except InputError as error:
        log.error("The captions of %s stay as they are. %s", outcome.recording, error)
        return outcome
