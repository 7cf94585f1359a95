"""Thin ComfyUI nodes over `gtl_core`."""

import logging
from importlib import import_module
from pkgutil import iter_modules

import comfy.model_management
import torch
from comfy_api.latest import ComfyExtension, io
from server import PromptServer

from .editor_routes import add_routes
from .folders import register_adapter_folder
from .guard import guarded
from .static_files import add_static_routes


def _warn_of_moge_on_cpu() -> None:
    """Core gives MoGe the text encoder's device and type, and torch cannot resize half precision on a CPU."""
    device = comfy.model_management.text_encoder_device()
    if device.type == "cpu" and comfy.model_management.text_encoder_dtype(device) != torch.float32:
        logging.warning("GTL: MoGe would run on the CPU, where it fails unless ComfyUI starts with --fp32-text-enc.")


class GenThroughTheLens(ComfyExtension):
    async def on_load(self) -> None:
        _warn_of_moge_on_cpu()
        register_adapter_folder()
        add_routes(PromptServer.instance.routes)
        add_static_routes(PromptServer.instance.routes)

    async def get_node_list(self) -> list[type[io.ComfyNode]]:
        """Each file here lists its own nodes, as NODES."""
        modules = [import_module(f".{found.name}", __name__) for found in iter_modules(__path__)]
        return [guarded(node) for module in modules for node in getattr(module, "NODES", ())]
