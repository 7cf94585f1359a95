"""Thin ComfyUI nodes over `gtl_core`."""

from comfy_api.latest import ComfyExtension, io
from server import PromptServer

from . import (
    adapter,
    bridges,
    camera_files,
    conditioning,
    conditions,
    depth,
    editor,
    from_video,
    lens,
    miniature,
    moves,
    sampler,
    scene,
    score,
    shot,
)
from .editor_routes import add_routes
from .folders import register_adapter_folder
from .static_files import add_static_routes

MODULES = (
    shot,
    moves,
    editor,
    camera_files,
    from_video,
    depth,
    scene,
    conditions,
    lens,
    bridges,
    adapter,
    miniature,
    conditioning,
    sampler,
    score,
)


class GenThroughTheLens(ComfyExtension):
    async def on_load(self) -> None:
        register_adapter_folder()
        add_routes(PromptServer.instance.routes)
        add_static_routes(PromptServer.instance.routes)

    async def get_node_list(self) -> list[type[io.ComfyNode]]:
        return [node for module in MODULES for node in module.NODES]
