"""Loading an adapter and putting it on a model."""

from typing import Any

import torch
from comfy_api.latest import io

from ..gtl_core.wan.adapter import load_adapter
from .attachment import LoadedAdapter, attach
from .feedback import output
from .folders import ADAPTERS, adapter_names, adapter_path
from .sockets import CATEGORY, AdapterSocket

WEIGHT_TYPES = {"default": None, "fp8_e4m3fn": torch.float8_e4m3fn}


class LoadAdapter(io.ComfyNode):
    @classmethod
    def define_schema(cls) -> io.Schema:
        return io.Schema(
            node_id="GTLLoadAdapter",
            display_name="GTL Load Adapter",
            category=CATEGORY,
            description="A Context Adapter, as `gtl train` writes it.",
            inputs=[
                io.Combo.Input("adapter_name", options=adapter_names(), tooltip=f"A file in models/{ADAPTERS}."),
                io.Combo.Input("weight_dtype", options=list(WEIGHT_TYPES), tooltip="fp8 halves the adapter's memory."),
            ],
            outputs=[AdapterSocket.Output(display_name="adapter")],
        )

    @classmethod
    def execute(cls, adapter_name: str, weight_dtype: str) -> io.NodeOutput:
        adapter = LoadedAdapter.of(load_adapter(adapter_path(adapter_name)), WEIGHT_TYPES[weight_dtype])
        trained = ", ".join(sorted(adapter.info.controls)) or "nothing yet"
        return output(adapter, notes=[f"For {adapter.info.backbone.name}. Trained on: {trained}."])


class ApplyAdapter(io.ComfyNode):
    @classmethod
    def define_schema(cls) -> io.Schema:
        share = {"min": 0, "max": 1, "step": 0.001}
        return io.Schema(
            node_id="GTLApplyAdapter",
            display_name="GTL Apply Adapter",
            category=CATEGORY,
            description="Make a Wan 2.1 model follow shots. The adapter carries the photo as well as the shot.",
            inputs=[
                io.Model.Input("model", tooltip="Wan 2.1 T2V or VACE, of the adapter's size, from any loader."),
                AdapterSocket.Input("adapter", tooltip="From GTL Load Adapter or GTL Load Miniature."),
                io.Float.Input("strength", default=1, min=0, max=10, step=0.01, tooltip="1 is as trained; 0 is off."),
                io.Float.Input("start_percent", default=0, tooltip="When in sampling it starts, from 0 to 1.", **share),
                io.Float.Input("end_percent", default=1, tooltip="When in sampling it stops, from 0 to 1.", **share),
            ],
            outputs=[io.Model.Output(display_name="model")],
        )

    @classmethod
    def execute(cls, model: Any, adapter: LoadedAdapter, **schedule: float) -> io.NodeOutput:
        return io.NodeOutput(attach(model, adapter, **schedule))


NODES = [LoadAdapter, ApplyAdapter]
