"""Notes that a node learns only after it has run, while a sampler uses the model that it patched."""

import logging
from collections.abc import Sequence

from comfy_api.latest import io
from comfy_execution.utils import get_executing_context
from server import PromptServer

from ...gtl_core.notes import Note, WarningNote

log = logging.getLogger(__name__)


class LateNotes:
    """They are shown under the node that made this, after its own.

    ComfyUI keeps what a node showed, for its history and to show again when the node is cached. It keeps these notes
    by reference, so both have them too.
    """

    def __init__(self, node_id: str) -> None:
        self._node_id = node_id
        self._prompt_id: str | None = None
        self._notes: list[Note] = []
        self._shown: dict[str, list] = {}
        self._late: dict[str, list[str]] = {"gtl_notes": [], "gtl_warnings": []}

    def attached_to(self, output: io.NodeOutput) -> io.NodeOutput:
        self._shown = output.ui | {"gtl_late": [self._late]}
        return io.NodeOutput(*output.args, ui=self._shown)

    def add(self, notes: Sequence[Note], keep_earlier: bool = False) -> None:
        """The first notes of a run replace those of the run before, unless those still hold."""
        prompt_id = get_executing_context().prompt_id
        earlier = self._notes if keep_earlier or prompt_id == self._prompt_id else []
        new = [note for note in notes if note not in earlier]
        for note in new:
            log.log(logging.WARNING if isinstance(note, WarningNote) else logging.INFO, "GTL: %s", note)
        self._prompt_id = prompt_id
        self._notes = earlier + new
        self._late["gtl_notes"] = [note.text for note in self._notes]
        self._late["gtl_warnings"] = [note.text for note in self._notes if isinstance(note, WarningNote)]

        server = PromptServer.instance
        message = {"node": self._node_id, "display_node": self._node_id, "output": self._shown, "prompt_id": prompt_id}
        server.send_sync("executed", message, server.client_id)
