"""Thin ComfyUI nodes over `gtl_core`."""

from importlib import import_module
from pkgutil import iter_modules

from comfy_api.latest import ComfyExtension, io
from server import PromptServer

from .editor_routes import add_routes
from .folders import register_adapter_folder
from .guard import guarded
from .static_files import add_static_routes


class GenThroughTheLens(ComfyExtension):
    async def on_load(self) -> None:
        register_adapter_folder()
        add_routes(PromptServer.instance.routes)
        add_static_routes(PromptServer.instance.routes)

    async def get_node_list(self) -> list[type[io.ComfyNode]]:
        """Each file here lists its own nodes, as NODES."""
        modules = [import_module(f".{found.name}", __name__) for found in iter_modules(__path__)]
        return [guarded(node) for module in modules for node in getattr(module, "NODES", ())]
