"""The pack's scripts, help pages and workflows, from a folder whose name must be quoted in a URL.

ComfyUI serves them by aiohttp's static routes, which never match such a name. Routes with a pattern do.
"""

import re
from pathlib import Path
from urllib.parse import quote

from aiohttp import web

PACK = Path(__file__).parents[2]  # not resolved: behind a link, ComfyUI knows the pack by the link's name
ROUTES = {"/extensions": "web", "/workflow_templates": "workflows"}


def _serve(routes: web.RouteTableDef, prefix: str, folder: Path) -> None:
    files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*.*")}

    @routes.get(f"{prefix}/{{pack:{re.escape(PACK.name)}}}/{{name:.+}}")
    async def serve_file(request: web.Request) -> web.StreamResponse:
        if (path := files.get(request.match_info["name"])) is None:
            raise web.HTTPNotFound
        return web.FileResponse(path)


def add_static_routes(routes: web.RouteTableDef) -> None:
    if quote(PACK.name) != PACK.name:
        for prefix, folder in ROUTES.items():
            _serve(routes, prefix, PACK / folder)
