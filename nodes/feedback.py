"""Progress, cancelling, and notes shown under a node."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

import comfy.model_management
import comfy.utils
from comfy_api.latest import io

from ..gtl_core.notes import WarningNote

Item = TypeVar("Item")


def with_progress(items: Iterable[Item], count: int) -> Iterator[Item]:
    bar = comfy.utils.ProgressBar(count)
    for item in items:
        comfy.model_management.throw_exception_if_processing_interrupted()
        yield item
        bar.update(1)


def output(*values: Any, notes: Sequence[str] = ()) -> io.NodeOutput:
    """A node's results, with sentences for the log and for `web/notes.js` to show. No notes clears the last ones."""
    for note in notes:
        logging.log(logging.WARNING if isinstance(note, WarningNote) else logging.INFO, "GTL: %s", note)
    warnings = [note for note in notes if isinstance(note, WarningNote)]
    return io.NodeOutput(*values, ui={"gtl_notes": list(notes), "gtl_warnings": warnings})
