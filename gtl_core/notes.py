"""What a person is told beside a result. The core returns notes, the nodes show them, the command prints them."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar


@dataclass(frozen=True)
class Note:
    """Says what was assumed, chosen or measured."""

    kind: ClassVar[str] = "note"
    text: str
    about: str = ""  # the node's input or the command's flag that it concerns

    def __str__(self) -> str:
        return self.text

    def __contains__(self, words: str) -> bool:
        return words in self.text


class WarningNote(Note):
    """Says which two of a person's own requests conflict, which one gave way, and how to choose the other."""

    kind = "warning"


def warn_of(notes: Iterable[Note]) -> None:
    """For public functions that return no notes: each warning becomes a Python one, at their caller's line."""
    for note in notes:
        if isinstance(note, WarningNote):
            warnings.warn(note.text, stacklevel=3)
