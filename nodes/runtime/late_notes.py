"""Notes that a node learns only after it has run, while a sampler uses the model that it patched."""

from collections.abc import Sequence

from comfy_api.latest import io
from comfy_execution.utils import get_executing_context

from ...gtl_core.notes import Note
from .feedback import output, show_under


class LateNotes:
    """They are shown under the node that made this, after its own.

    ComfyUI keeps what a node showed, for its history and to show again when the node is cached. It keeps these notes
    by reference, so both have them too.
    """

    def __init__(self, node_id: str) -> None:
        self._node_id = node_id
        self._prompt_id: str | None = None
        self._shown: dict[str, list] = {}
        self._late: dict[str, list[str]] = {"gtl_notes": [], "gtl_warnings": []}

    def attached_to(self, result: io.NodeOutput) -> io.NodeOutput:
        self._shown = result.ui | {"gtl_late": [self._late]}
        return io.NodeOutput(*result.args, ui=self._shown)

    def add(self, notes: Sequence[Note], keep_earlier: bool = False) -> None:
        """The first notes of a run replace those of the run before, unless those still hold."""
        prompt_id = get_executing_context().prompt_id
        earlier = self._late if keep_earlier or prompt_id == self._prompt_id else {}
        self._late.update(output(notes=notes, ui=earlier).ui)
        self._prompt_id = prompt_id
        show_under(self._node_id, self._shown)
