"""Where each node stands. Groups go from left to right, and a group's nodes go down its columns in the order added."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from .catalogue import GROWING
from .graph import Graph, PlacedNode

# All in px of the graph.
NODE_WIDTH = 330
TITLE, SOCKET, GAP = 30, 20, 20
GROUP_TITLE = 50
VUE_ROOM = 20  # a node is taller where Vue draws it
NOTES_ROOM = 40  # under one of the pack's nodes, for what it will say
TALLEST_COLUMN = 1400  # about a screen, zoomed out a little
NOTE_LINE, NOTE_COLUMNS = 13, 56  # the second is in characters
# Of the nodes that show a picture or some text.
SIZES = {
    "LoadImage": (NODE_WIDTH, 330),
    "LoadVideo": (NODE_WIDTH, 330),
    "SaveVideo": (NODE_WIDTH, 380),
    "PreviewImage": (420, 420),
    "CLIPTextEncode": (NODE_WIDTH, 130),
    "GTLDirector": (620, 660),
    "GTLShotEditor": (980, 760),
}
# These have nothing that a person would set, so they show only their titles.
PLUMBING = re.compile(
    r"CreateVideo|Comfy(SwitchNode|MathExpression)|\w+Guider|\w*Empty\w+|\w+AVLatent|\w*AudioVAEDecode|VAEDecodeAudio"
    r"|ManualSigmas|LTXV(Scheduler|CropGuides)|GetICLoRAParameters"
)


class Bounds(NamedTuple):
    x: int
    y: int
    width: int
    height: int


class Layout(NamedTuple):
    nodes: dict[PlacedNode, Bounds]  # without their title bars, as a workflow stores them
    groups: dict[str, Bounds]


def note_bounds(text: str, layout: Layout) -> Bounds:
    """Under a template's first group."""
    shown = re.sub(r"\]\(.*?\)", "", text).splitlines()  # a link's address takes no room
    lines = sum(math.ceil(len(line) / NOTE_COLUMNS) or 0.6 for line in shown)
    first = next(iter(layout.groups.values()))
    return Bounds(first.x + GAP, first.height + TITLE, NODE_WIDTH, round(NOTE_LINE * lines) + 4 * GAP)


def laid_out(graph: Graph) -> Layout:
    layout, left = Layout({}, {}), 0
    for title, group in graph.groups.items():
        x, bottom = left + GAP, 0
        for column in _columns(group.nodes):
            width, y = max(size_of(node)[0] for node in column), GROUP_TITLE
            for node in column:
                layout.nodes[node] = Bounds(x, y + TITLE, width, size_of(node)[1])
                y += _room(node)
            x, bottom = x + width + 2 * GAP, max(bottom, y)
        layout.groups[title] = Bounds(left, 0, x - GAP - left, bottom)
        left = x
    return layout


def is_folded(node: PlacedNode) -> bool:
    is_given_its_text = node.kind.name == "CLIPTextEncode" and "text" in node.wires
    return node.is_folded or is_given_its_text or bool(PLUMBING.fullmatch(node.kind.name))


def size_of(node: PlacedNode) -> tuple[int, int]:
    """As the front end works it out."""
    kind = node.kind
    grown = sum(kind.sockets.get(name.partition(".")[0]) == GROWING for name in node.wires)
    sockets = 6 + SOCKET * max(len(kind.sockets) + grown, len(kind.outputs), 1)
    widgets = sum(widget.height for widget in kind.widgets.values())
    return SIZES.get(kind.name, (NODE_WIDTH, sockets + (widgets and widgets + 8)))


def _room(node: PlacedNode) -> int:
    if is_folded(node):
        return TITLE + GAP
    return TITLE + size_of(node)[1] + GAP + VUE_ROOM + NOTES_ROOM * node.kind.name.startswith("GTL")


def _columns(nodes: list[PlacedNode]) -> Iterator[list[PlacedNode]]:
    """As few as keep within a screen, of about equal heights."""
    total = sum(map(_room, nodes))
    share = total / math.ceil(total / TALLEST_COLUMN)
    columns: dict[int, list[PlacedNode]] = {}
    above = 0
    for node in nodes:
        columns.setdefault(int((above + _room(node) / 2) // share), []).append(node)
        above += _room(node)
    yield from columns.values()
