"""Loading an adapter and putting it on a model."""

import re
from typing import Any

import torch
from comfy_api.latest import io

from ...gtl_core.notes import Note, WarningNote
from ...gtl_core.wan.adapter import AdapterInfo, load_adapter
from ...gtl_core.wan.experts import expert_in_file_name, model_title
from ..runtime.feedback import output
from ..runtime.folders import ADAPTERS, adapter_names, adapter_path
from ..runtime.models import file_name
from ..runtime.node import Node
from ..runtime.sockets import AdapterSocket
from .attachment import LoadedAdapter, adapter_of, attach

WEIGHT_TYPES = {"default": None, "fp8_e4m3fn": torch.float8_e4m3fn}
SHARE = {"min": 0, "max": 1, "step": 0.001}


def expert_notes(adapter: AdapterInfo, model: Any) -> list[Note]:
    """Wan 2.1 14B and Wan 2.2's two experts have the same layers. Only a file's name tells them apart, and a file can
    be renamed, so this warns and does not refuse."""
    name = file_name(model) or ""
    expert = expert_in_file_name(name)
    if expert is not None or re.search(r"wan[-_ ]?2[._]?1", name, re.IGNORECASE):
        mismatch = adapter.expert_mismatch(expert)
        return [] if mismatch is None else [WarningNote(f"{mismatch} This goes by the name of its file, {name}.")]
    if adapter.expert is None:
        return []
    return [
        Note(f"This adapter is for {model_title(adapter.expert_name)}. Nothing tells whether the model is that one.")
    ]


class LoadAdapter(Node):
    """A Context Adapter, as `gtl train` writes it."""

    title = "Load Adapter"
    aliases = ("context adapter", "camera control model")
    outputs = (AdapterSocket.Output(display_name="adapter"),)

    @staticmethod
    def inputs() -> list[io.Input]:
        return [
            io.Combo.Input("adapter_name", options=adapter_names(), tooltip=f"A file in models/{ADAPTERS}."),
            io.Combo.Input("weight_dtype", options=list(WEIGHT_TYPES), tooltip="fp8 halves the adapter's memory."),
        ]

    @classmethod
    def execute(cls, adapter_name: str, weight_dtype: str) -> io.NodeOutput:
        adapter = LoadedAdapter.of(load_adapter(adapter_path(adapter_name)), WEIGHT_TYPES[weight_dtype])
        trained = ", ".join(sorted(adapter.info.controls)) or "nothing yet"
        expert = "" if adapter.info.expert is None else f", as {model_title(adapter.info.expert_name)}"
        return output(adapter, notes=[Note(f"For {adapter.info.backbone.name}{expert}. Trained on: {trained}.")])


class ApplyAdapter(Node):
    """Make a Wan model follow shots. The adapter carries the photo as well as the shot."""

    title = "Apply Adapter"
    aliases = ("context adapter", "camera control")
    inputs = (
        io.Model.Input("model", tooltip="Wan T2V or VACE, of the adapter's size, from any loader."),
        AdapterSocket.Input("adapter", tooltip="From GTL Load Adapter or GTL Load Miniature."),
        io.Float.Input("strength", default=1, min=0, max=10, step=0.01, tooltip="1 is as trained; 0 is off."),
        io.Float.Input("start_percent", default=0, **SHARE, tooltip="When in sampling it starts, from 0 to 1."),
        io.Float.Input("end_percent", default=1, **SHARE, tooltip="When in sampling it stops, from 0 to 1."),
    )
    outputs = (io.Model.Output(display_name="model"),)

    @classmethod
    def execute(cls, model: Any, adapter: LoadedAdapter, **schedule: float) -> io.NodeOutput:
        adapted, notes = attach(model, adapter, **schedule), expert_notes(adapter.info, model)
        if adapter_of(model) is not None:
            notes.append(Note("This adapter replaces the one that the model had."))
        return output(adapted, notes=notes)
