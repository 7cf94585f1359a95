"""ComfyUI's way in. Imports wait for the call, so that tools which merely import this folder need no ComfyUI."""

from typing import Any

WEB_DIRECTORY = "./web"


async def comfy_entrypoint() -> Any:
    from .nodes import GenThroughTheLens

    return GenThroughTheLens()
