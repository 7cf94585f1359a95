"""An evaluated plan as plain lists, for the page to draw."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..scene.model import Scene
from ..scene.video import VideoScene
from ..shot import optics
from ..shot.keys import Key, values_through
from ..shot.model import Shot
from ..shot.plan import Plan
from . import formats
from .cloud import placement
from .draft import bake_for_preview, key_origins
from .targets import targets_of
from .warnings import warnings_by_remedy


def outline(plan: Plan, scene: Scene | None) -> dict[str, Any]:
    shot = bake_for_preview(plan, scene)
    keys = {subject.name: subject.keys for subject in plan.subjects}
    # The page knows the plan's subjects by their numbers, so those that were filmed in a video come after them.
    boxes = [*map(shot.subject, keys), *(box for box in shot.objects if box.name not in keys)]
    subjects = [
        {
            "name": box.name,
            "filmed": box.name not in keys,
            "size": box.size.tolist(),
            "present": box.present.tolist(),
            **_track(box.object_to_world, keys.get(box.name, []), shot),
        }
        for box in boxes
    ]
    origins = _rows(key_origins(plan, scene)) if isinstance(scene, VideoScene) else None
    return {
        "width": shot.width,
        "height": shot.height,
        "frames": shot.frames,
        "camera": _track(shot.camera_to_world, plan.camera, shot) | {"origins": origins},
        "intrinsics": _listed(shot.intrinsics[:, (0, 1, 0, 1), (0, 1, 2, 2)]),  # fx, fy, cx, cy
        "focal_length": _listed(shot.focal_length),
        "focus_distance": None if shot.focus_distance is None else _listed(shot.focus_distance),
        "f_stop": _f_stops(shot) if shot.has_bokeh else None,
        "subjects": subjects,
        "targets": [target and _listed(target.points[target.first_frame]) for target in targets_of(plan, scene)],
        "scene": None if scene is None else placement(scene, shot),
        "format": {"summary": formats.summary(shot), "matching": scene and formats.matching(shot, scene)},
        "warnings": [
            {"text": note.text, "remedy": remedy}
            for remedy, notes in warnings_by_remedy(plan, shot, scene).items()
            for note in notes
        ],
    }


def _listed(values: np.ndarray) -> list[Any]:
    return values.round(5).tolist()


def _rows(matrices: np.ndarray) -> list[Any]:
    return _listed(matrices[:, :3].reshape(-1, 12))


def _track(to_world: np.ndarray, keys: Sequence[Key], shot: Shot) -> dict[str, Any]:
    """`poses` are the top three rows of the final matrices. `keyed` is what a new key would hold: no move is in it."""
    return {"poses": _rows(to_world), "keyed": _listed(values_through(keys, shot.times))}


def _f_stops(shot: Shot) -> list[float | None]:
    """None in a frame that is sharp throughout."""
    return [value if np.isfinite(value) else None for value in _listed(optics.f_stops(shot))]
