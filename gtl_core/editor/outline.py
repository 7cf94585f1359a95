"""An evaluated plan as plain lists, for the page to draw."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..scene.model import Scene
from ..shot import optics
from ..shot.keys import Key, values_through
from ..shot.model import Shot
from ..shot.moves.base import Aimed, Timed
from ..shot.plan import Plan
from .cloud import placement
from .draft import bake_for_preview


def outline(plan: Plan, scene: Scene | None) -> dict[str, Any]:
    shot = bake_for_preview(plan, scene)
    subjects = [
        {
            "name": box.name,
            "size": box.size.tolist(),
            "present": box.present.tolist(),
            **_track(box.object_to_world, subject.keys, shot),
        }
        for subject, box in zip(plan.subjects, shot.objects, strict=True)
    ]
    return {
        "width": shot.width,
        "height": shot.height,
        "frames": shot.frames,
        "camera": _track(shot.camera_to_world, plan.camera, shot),
        "intrinsics": _listed(shot.intrinsics[:, (0, 1, 0, 1), (0, 1, 2, 2)]),  # fx, fy, cx, cy
        "focal_length": _listed(shot.focal_length),
        "focus_distance": None if shot.focus_distance is None else _listed(shot.focus_distance),
        "f_stop": _listed(optics.f_stops(shot)) if shot.has_bokeh else None,
        "subjects": subjects,
        "targets": _targets(plan, shot),
        "scene": None if scene is None else placement(scene, shot),
    }


def _listed(values: np.ndarray) -> list[Any]:
    return values.round(5).tolist()


def _track(to_world: np.ndarray, keys: Sequence[Key], shot: Shot) -> dict[str, Any]:
    """`poses` are the top three rows of the final matrices. `keyed` is what a new key would hold: no move is in it."""
    return {"poses": _listed(to_world[:, :3].reshape(-1, 12)), "keyed": _listed(values_through(keys, shot.times))}


def _targets(plan: Plan, baked: Shot) -> list[list[float] | None]:
    """For each move, the point that it aims at as it begins, given the moves applied before it."""
    shot = plan.model_copy(update={"moves": []}).bake(baked.intrinsics[0])
    targets = {}
    for move in plan.moves_in_order():
        if isinstance(move, Aimed):
            first = move.first_frame(shot) if isinstance(move, Timed) else 0
            targets[id(move)] = _listed(move.target(shot, first)[first])
        shot = move.apply(shot)
    return [targets.get(id(move)) for move in plan.moves]
