"""What one click makes: a subject cut from the photo, or one of the Director's presets."""

from functools import lru_cache
from typing import Any

import numpy as np

from ..direction.director import GAUGED_FRAMES, Direction, Study, plan_of
from ..direction.subject import Place
from ..errors import InputError
from ..geometry import lens, poses
from ..geometry.silhouettes import mask_of
from ..profiles import ModelProfile
from ..records import Vector
from ..scene.layers.maps import picked
from ..scene.model import Scene
from ..scene.things import thing_at
from ..shot.keys import Key
from ..shot.model import Shot
from ..shot.plan import Plan, Subject
from .draft import bake, opening


def _place(scene: Scene, shot: Shot, point: Vector) -> Place:
    """Where the photo shows a point of the world."""
    plate = scene.plate(shot)
    seen = poses.transform(poses.invert(plate.camera_to_world), np.array(point))
    if seen[2] <= 0 or (np.abs((place := lens.project(plate.intrinsics, seen) / plate.size) - 0.5) > 0.5).any():
        raise InputError("That is outside the photo. Click something in it.")
    return float(place[0]), float(place[1])


def cut_out(plan: Plan, scene: Scene, silhouette: str, point: Vector | None) -> Subject:
    """The subject that is made of these pixels and of the thing at this point, standing where the photo has it."""
    shot, mask = bake(opening(plan), scene), mask_of(silhouette)
    if point is not None and scene.source is None:
        thing = thing_at(scene, *_place(scene, shot, point))
        mask = thing | picked(mask, thing.shape[::-1])
    _, box = scene.subject(shot, mask, "subject")
    rotation = poses.to_pan_tilt_roll(box.object_to_world[:1, :3, :3])[0]
    key = Key(position=box.centres[0].round(4).tolist(), rotation=rotation.round(2).tolist())
    return Subject(size=box.size.round(3).tolist(), keys=[key], silhouette=box.silhouette if point else silhouette)


@lru_cache(maxsize=2)
def _study(scene: Scene, start: str, model: ModelProfile | None) -> Study:
    return Study(scene, Plan.model_validate_json(start), model)


def preset_for(plan: Plan, scene: Scene, model: ModelProfile | None, name: str, point: Vector | None) -> dict[str, Any]:
    """A preset's `moves` and `crop`, toward this point or a likely subject. On a clip, its `camera` keys too."""
    start = opening(plan).model_copy(update={"frames": GAUGED_FRAMES, "crop": None})
    at = None if point is None else _place(scene, bake(start, scene), point)
    shot = _study(scene, start.model_dump_json(), model).direct(Direction(preset=name, at=at)).shot
    return plan_of(shot).model_dump(mode="json", include={"moves", "crop", *(["camera"] if scene.source else [])})
