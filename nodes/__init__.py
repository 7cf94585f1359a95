"""Thin ComfyUI nodes over `gtl_core`."""

from comfy_api.latest import ComfyExtension, io

from . import (
    adapter,
    bridges,
    camera_files,
    conditioning,
    conditions,
    depth,
    lens,
    miniature,
    moves,
    sampler,
    scene,
    shot,
)
from .folders import register_adapter_folder

MODULES = (
    shot,
    moves,
    camera_files,
    depth,
    scene,
    conditions,
    lens,
    bridges,
    adapter,
    miniature,
    conditioning,
    sampler,
)


class GenThroughTheLens(ComfyExtension):
    async def on_load(self) -> None:
        register_adapter_folder()

    async def get_node_list(self) -> list[type[io.ComfyNode]]:
        return [node for module in MODULES for node in module.NODES]
