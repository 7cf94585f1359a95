"""The routes behind the Director's face. They direct and draw a scene that the node has already made."""

import json
from functools import lru_cache, partial
from weakref import WeakValueDictionary

import cv2
import numpy as np
from aiohttp import web

from ...gtl_core import PRESETS, InputError, Plan, Scene, Shot
from ...gtl_core.direction.director import Directed, Direction, Share, directed, plan_of
from ...gtl_core.direction.filmers import filmer_named, model_of
from ...gtl_core.direction.preview import Preview
from ...gtl_core.editor.swapping import photo_of
from ...gtl_core.errors import validating
from ...gtl_core.guidance.fitting import seconds_of
from ...gtl_core.records import Name, Record
from ...gtl_core.scene.layers.maps import resized, size_within
from ...gtl_core.shot.file import shot_json
from .editor_routes import Worker
from .editor_scenes import find_scene

PREFIX = "/gtl/director"
PHOTO_SIDE = 768  # px

_shots: WeakValueDictionary[str, Shot] = WeakValueDictionary()  # for as long as ComfyUI keeps them


class Query(Record):
    scene: Name  # from `keep_scene`
    after: Name = ""  # from `keep_shot`
    filmed_by: Name
    direction: Direction
    time: Share = 0


def keep_shot(shot: Shot | None) -> str:
    if shot is None:
        return ""
    _shots[name := str(id(shot))] = shot
    return name


@lru_cache(maxsize=2)
def _rehearsal(scene: Scene, after: Shot | None, filmed_by: str, direction: Direction) -> tuple[Directed, Preview]:
    result = directed(scene, direction, model_of(target := filmer_named(filmed_by)), after)
    return result, Preview(scene, result.shot, target)


def _jpeg(picture: np.ndarray, **facts: object) -> web.Response:
    encoded = cv2.imencode(".jpg", cv2.cvtColor(picture, cv2.COLOR_RGB2BGR))[1].tobytes()
    return web.Response(body=encoded, content_type="image/jpeg", headers={"X-GTL-Facts": json.dumps(facts)})


def _plan(scene: Scene, shot: Shot) -> Plan:
    """The shot that a move follows may have keys or subjects, which a list of moves does not hold."""
    plan = plan_of(shot)
    if scene.source is None:
        again = plan.bake()
        same = (np.allclose(getattr(again, name), getattr(shot, name)) for name in ("camera_to_world", "intrinsics"))
        if shot.objects or not all(same):
            raise InputError("The shot in `after` has keys or subjects. Add this move in the editor that made it.")
    return plan


def _answer(route: str, body: bytes) -> web.Response:
    with validating("The direction"):
        question = Query.model_validate_json(body)
    scene, after = find_scene(question.scene), _shots.get(question.after)
    if scene is None or (question.after and after is None):
        return web.json_response({"error": "The scene is no longer loaded."}, status=404)
    if route == "photo":
        return _jpeg(resized(scene.image, size_within(scene.image.shape, PHOTO_SIDE)))
    result, preview = _rehearsal(scene, after, question.filmed_by, question.direction)
    if route == "plan":
        plan = _plan(scene, result.shot).model_copy(update={"photo": photo_of(scene)})
        return web.Response(text=shot_json(plan), content_type="application/json")
    facts = {"at": result.at, "focus": result.focus, "seconds": seconds_of(result.shot)}
    return _jpeg(preview.picture(question.time), description=PRESETS[question.direction.preset].description, **facts)


def add_director_routes(routes: web.RouteTableDef) -> None:
    worker = Worker()
    for route in ("photo", "frame", "plan"):
        routes.post(f"{PREFIX}/{route}")(worker.handler(partial(_answer, route)))
