"""How every node of the pack is declared."""

import inspect
from collections.abc import Callable, Sequence

from comfy_api.latest import io


class Node(io.ComfyNode):
    """A subclass's docstring is its description."""

    title: str
    node_id = ""  # if it is not the title run together. Workflows store it, so it never changes.
    shown_as = "GTL {}"  # its title, in the menus
    aliases: Sequence[str] = ()  # by which a search finds it
    # Workflows store widgets and outputs by position, so a new one goes last. A function lists files anew each time.
    inputs: Sequence[io.Input] | Callable[[], Sequence[io.Input]] = ()
    outputs: Sequence[io.Output] = ()
    is_output = False  # whether it runs with nothing connected to it
    needs_own_id = False  # as `hidden.unique_id`

    @classmethod
    def define_schema(cls) -> io.Schema:
        return io.Schema(
            node_id=cls.node_id or f"GTL{cls.title.title().replace(' ', '')}",
            display_name=cls.shown_as.format(cls.title),
            category="GTL",
            description=" ".join((inspect.getdoc(cls) or "").split()),
            search_aliases=list(cls.aliases),
            inputs=list(cls.inputs() if callable(cls.inputs) else cls.inputs),
            outputs=list(cls.outputs),
            hidden=[io.Hidden.prompt, io.Hidden.dynprompt, *([io.Hidden.unique_id] if cls.needs_own_id else [])],
            is_output_node=cls.is_output,
            has_intermediate_output=not cls.is_output,  # ComfyUI then sends a cached node's notes again
        )


def explained(widget: io.Input, tooltip: str) -> io.Input:
    widget.tooltip = tooltip
    return widget
