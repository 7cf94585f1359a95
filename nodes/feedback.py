"""Progress, cancelling, and notes shown under a node."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

import comfy.model_management
import comfy.utils
from comfy_api.latest import io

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
        logging.warning("GTL: %s", note)
    return io.NodeOutput(*values, ui={"gtl_notes": list(notes)})
