"""Progress, cancelling, and notes shown under a node."""

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

import comfy.utils
from comfy_api.latest import io
from comfy_execution.utils import get_executing_context
from server import PromptServer

from ...gtl_core.host import cancellable
from ...gtl_core.notes import Note, WarningNote

Item = TypeVar("Item")


def with_progress(items: Iterable[Item], count: int) -> Iterator[Item]:
    bar = comfy.utils.ProgressBar(count)
    for item in cancellable(items):
        yield item
        bar.update(1)


@contextmanager
def no_progress_bars() -> Iterator[None]:
    """Bars that are made within show nothing. Each would send the caller's own back to its start."""
    hook = comfy.utils.PROGRESS_BAR_HOOK
    comfy.utils.set_progress_bar_global_hook(None)
    try:
        yield
    finally:
        comfy.utils.set_progress_bar_global_hook(hook)


def output(*values: Any, notes: Sequence[Note] = (), ui: Mapping[str, Any] | None = None) -> io.NodeOutput:
    """A node's results, with sentences for the log and for `web/notes.js` to show. No notes clears the last ones."""
    result = io.NodeOutput(*values, ui=dict(ui or {}))
    add_notes(result, notes)
    return result


def add_notes(result: io.NodeOutput, notes: Sequence[Note]) -> None:
    ui = result.ui.as_dict() if hasattr(result.ui, "as_dict") else dict(result.ui or {})
    new = [note for note in notes if note.text not in ui.get("gtl_notes", ())]
    for note in new:
        logging.log(logging.WARNING if isinstance(note, WarningNote) else logging.INFO, "GTL: %s", note)
    ui["gtl_notes"] = [*ui.get("gtl_notes", ()), *map(str, new)]
    ui["gtl_warnings"] = [*ui.get("gtl_warnings", ()), *(note.text for note in new if isinstance(note, WarningNote))]
    result.ui = ui


def show_under(node_id: str, ui: Mapping[str, Any]) -> None:
    """As if that node had just run."""
    message = {"node": node_id, "display_node": node_id, "output": ui, "prompt_id": get_executing_context().prompt_id}
    PromptServer.instance.send_sync("executed", message, PromptServer.instance.client_id)


def show_now(notes: Sequence[Note]) -> None:
    """Under the running node, before its slow work."""
    show_under(get_executing_context().node_id, output(notes=list(dict.fromkeys(notes))).ui)


def _default_of(widget: io.Input) -> Any:
    """A combo that names no default starts on its first choice."""
    default = getattr(widget, "default", None)
    return widget.options[0] if default is None and isinstance(widget, io.Combo.Input) else default


def unused(node: Any, because: str, remedy: str, **widgets: Any) -> list[Note]:
    """A warning for those of these widgets that a person has changed, and that another setting overrides."""
    defaults = {widget.id: _default_of(widget) for widget in node.define_schema().inputs}
    changed = [name for name, value in widgets.items() if value != defaults[name]]
    if not changed:
        return []
    return [
        WarningNote(f"{' and '.join(changed)} {'is' if len(changed) == 1 else 'are'} not used, {because}. {remedy}")
    ]
