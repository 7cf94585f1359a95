"""The sockets and widgets of the nodes that the templates use, recorded so that writing them needs no ComfyUI."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from gtl_training.trial.graph import Catalogue, declared, has_seed_control, is_widget

RECORD = Path(__file__).with_name("catalogue.json")
GROWING, MATCHING = "COMFY_AUTOGROW_V3", "COMFY_MATCHTYPE_V3"
# These list a server's files, so their first choice is no default.
FILE_WIDGETS = re.compile(r"(?!sampler)(\w+_)?name|text_encoder|depth_model|image|file")
# In px. The last two are the front end's own buttons and lists, which a workflow stores among the widgets.
LINE, TEXT_BOX = 24, 54
SEED_CONTROL, UPLOAD = "control_after_generate", "upload"


class Widget(NamedTuple):
    type: str
    default: Any
    height: int = LINE


class NodeKind(NamedTuple):
    name: str
    sockets: dict[str, str]  # the type of each input that only takes a link
    widgets: dict[str, Widget]  # in the order in which a workflow stores their values
    outputs: dict[str, str]


Kinds = dict[str, NodeKind]


def recorded() -> Kinds:
    return {kind.name: kind for kind in TypeAdapter(list[NodeKind]).validate_json(RECORD.read_bytes())}


def record(kinds: Kinds) -> None:
    lines = ",\n".join(json.dumps(kinds[name], ensure_ascii=False) for name in sorted(kinds))
    RECORD.write_text(f"[\n{lines}\n]\n", encoding="utf-8", newline="\n")


def from_object_info(catalogue: Catalogue) -> Kinds:
    return {name: _kind(name, info) for name, info in catalogue.items()}


def _kind(name: str, info: dict[str, Any]) -> NodeKind:
    inputs = list(declared(info["input"]))
    sockets = {name: str(kind) for name, kind, options in inputs if not is_widget(kind, options)}
    widgets = dict(pair for entry in inputs if entry[0] not in sockets for pair in _widgets(*entry))
    if any(options.get("image_upload") or options.get("video_upload") for _, _, options in inputs):
        widgets[UPLOAD] = Widget("IMAGEUPLOAD", "image")
    outputs = ("COMBO" if isinstance(kind, list) else kind for kind in info["output"])
    return NodeKind(name, sockets, widgets, dict(zip(info["output_name"], outputs, strict=False)))


def _widgets(name: str, kind: Any, options: dict[str, Any]) -> Iterator[tuple[str, Widget]]:
    choices = kind if isinstance(kind, list) else options.get("options")
    if choices is None:
        blank = {"STRING": "", "BOOLEAN": False}.get(kind, 0)
    elif choices and (choices[0] == "auto" or not FILE_WIDGETS.fullmatch(name)):
        blank = choices[0]["key"] if isinstance(choices[0], dict) else choices[0]
    else:
        blank, options = None, options | {"default": None}
    height = TEXT_BOX if options.get("multiline") else LINE
    yield name, Widget("COMBO" if isinstance(kind, list) else kind, options.get("default", blank), height)
    if has_seed_control(name, options):
        yield SEED_CONTROL, Widget("COMBO", "fixed")
