"""The routes behind the editor's page. They bound each request's size and work, and do the work off the event loop."""

import asyncio
import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import cv2
from aiohttp import web
from pydantic import Field

from ...gtl_core import InputError
from ...gtl_core.editor.catalogue import catalogue
from ...gtl_core.editor.cloud import cloud_bytes
from ...gtl_core.editor.draft import bake_for_preview, read_plan, staged
from ...gtl_core.editor.filmer import Wired, filmer_of
from ...gtl_core.editor.outline import outline
from ...gtl_core.editor.picking import cut_out, preset_for
from ...gtl_core.editor.swapping import swap_notes
from ...gtl_core.editor.viewfinder import MAX_SIDE, PREVIZ, Viewfinder
from ...gtl_core.errors import validating
from ...gtl_core.geometry.silhouettes import Silhouette
from ...gtl_core.records import Name, Record, Vector
from ...gtl_core.scene.model import Scene
from .editor_scenes import find_scene

PREFIX = "/gtl/editor"
MAX_REQUEST_BYTES = 2**20
MAX_WAITING = 8  # requests to one worker
WEB = Path(__file__).resolve().parents[2] / "web"
CONTENT_TYPES = {".mjs": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8"}


class Question(Record):
    shot: str = ""  # a shot file's text
    scene: Name = ""  # from `keep_scene`
    wired: tuple[Wired, ...] = Field((), max_length=1000)  # the pack's nodes that the shot leads to


class PickQuestion(Question):
    point: Vector | None = None  # that was clicked, in the world
    preset: Name = ""
    silhouette: Silhouette = ""


class CloudQuestion(Question):
    video_frame: int = Field(0, ge=0)


class FrameQuestion(Question):
    view: Name
    frame: int
    side: int = Field(MAX_SIDE, ge=16, le=MAX_SIDE)


def _refusal(status: int, message: str, **more: Any) -> web.Response:
    return web.json_response({"error": message, **more}, status=status)


def _explained(error: Exception) -> str:
    if isinstance(error, InputError):
        return str(error)
    return f"The shot cannot be evaluated ({error}). Look for an extremely large or small number in it."


class Worker:
    """One thread and a short queue. Past the queue, a request is refused and the page asks again."""

    def __init__(self) -> None:
        self._thread, self._waiting = ThreadPoolExecutor(1, "gtl-editor"), 0

    def handler(self, answer: Callable[[bytes], web.Response]) -> Callable[[web.Request], Any]:
        async def handle(request: web.Request) -> web.Response:
            if (body := await _body(request)) is None:
                return _refusal(413, "The shot is over 1 MB, the most that the editor shows. Use fewer keys.")
            if self._waiting >= MAX_WAITING:
                return _refusal(429, "The editor's previews are busy. Try again in a moment.")
            self._waiting += 1
            try:
                return await asyncio.get_running_loop().run_in_executor(self._thread, answer, body)
            except (ValueError, ArithmeticError) as error:
                return _refusal(400, _explained(error))
            finally:
                self._waiting -= 1

        return handle


async def _body(request: web.Request) -> bytes | None:
    """None if it is too long, whether or not it declares its length."""
    if (request.content_length or 0) > MAX_REQUEST_BYTES:
        return None
    try:
        await request.content.readexactly(MAX_REQUEST_BYTES + 1)
    except asyncio.IncompleteReadError as ended:
        return ended.partial
    return None


def _evaluate(body: bytes) -> web.Response:
    """A plan that reads but does not bake comes back beside the error, so that the page's forms can mend it."""
    with validating("The request"):
        question = Question.model_validate_json(body)
    plan = written = read_plan(question.shot)
    scene = find_scene(question.scene)
    try:
        plan = staged(written, scene)
        drawn = outline(plan, scene, filmer_of(question.wired)) | {"notes": list(map(str, swap_notes(written, plan)))}
        answer = {"plan": plan.model_dump(mode="json"), "outline": drawn}
        return web.json_response(text=json.dumps(answer, allow_nan=False))
    except (ValueError, ArithmeticError) as error:
        return _refusal(400, _explained(error), plan=plan.model_dump(mode="json"))


@lru_cache(maxsize=3)
def _viewfinder(shot: str, scene: Scene | None, side: int, wired: tuple[Wired, ...]) -> Viewfinder:
    return Viewfinder(bake_for_preview(staged(read_plan(shot), scene), scene), scene, side, filmer_of(wired))


def _frame(body: bytes) -> web.Response:
    with validating("The request"):
        question = FrameQuestion.model_validate_json(body)
    viewfinder = _viewfinder(question.shot, find_scene(question.scene), question.side, question.wired)
    picture, unseen = viewfinder.picture(question.view, question.frame)
    kind = "jpeg" if question.view == PREVIZ else "png"  # conditions are shown exactly
    _, encoded = cv2.imencode(f".{kind}", cv2.cvtColor(picture, cv2.COLOR_RGB2BGR))
    headers = {"Content-Type": f"image/{kind}", "X-GTL-Unseen": json.dumps(unseen)}
    return web.Response(body=encoded.tobytes(), headers=headers)


def _cloud(body: bytes) -> web.Response:
    with validating("The request"):
        question = CloudQuestion.model_validate_json(body)
    if (scene := find_scene(question.scene)) is None:
        return _refusal(404, "This scene is not loaded. Connect it and run the node.")
    return web.Response(body=cloud_bytes(scene, question.video_frame))


def _pick(route: str, body: bytes) -> web.Response:
    with validating("The request"):
        question = PickQuestion.model_validate_json(body)
    if (scene := find_scene(question.scene)) is None:
        return _refusal(404, "This needs the photo. Connect a scene, and press Load scene.")
    plan = staged(read_plan(question.shot), scene)
    if route == "subject":
        return web.json_response(text=cut_out(plan, scene, question.silhouette, question.point).model_dump_json())
    return web.json_response(preset_for(plan, scene, filmer_of(question.wired).model, question.preset, question.point))


def add_routes(routes: web.RouteTableDef) -> None:
    evaluator, renderer = Worker(), Worker()  # apart, so that a slow picture never holds up a dragged handle
    routes.post(f"{PREFIX}/evaluate")(evaluator.handler(_evaluate))
    routes.post(f"{PREFIX}/frame")(renderer.handler(_frame))
    routes.post(f"{PREFIX}/cloud")(renderer.handler(_cloud))
    for route in ("subject", "preset"):
        routes.post(f"{PREFIX}/{route}")(renderer.handler(partial(_pick, route)))
    menus = json.dumps(catalogue())
    files = {path.relative_to(WEB).as_posix(): path for path in WEB.rglob("*") if path.suffix in CONTENT_TYPES}

    @routes.get(f"{PREFIX}/catalogue")
    async def serve_catalogue(request: web.Request) -> web.Response:
        return web.json_response(text=menus)

    # ComfyUI's own static route lets browsers keep a stale .mjs, and may take its type from the Windows registry.
    @routes.get(PREFIX + "/web/{name:.+}")
    async def serve_module(request: web.Request) -> web.StreamResponse:
        if (path := files.get(request.match_info["name"])) is None:
            return _refusal(404, "The editor has no such file. If the pack was just updated, restart ComfyUI.")
        return web.FileResponse(path, headers={"Content-Type": CONTENT_TYPES[path.suffix], "Cache-Control": "no-cache"})
