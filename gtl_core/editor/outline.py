"""An evaluated plan as plain lists, for the page to draw."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..guidance.fitting import fit
from ..notes import Note
from ..profiles import PROFILES
from ..scene.model import Scene
from ..shot import optics
from ..shot.chain import warnings_of
from ..shot.keys import Key, values_through
from ..shot.model import Shot
from ..shot.plan import Plan
from .cloud import placement
from .draft import bake_for_preview, key_origins
from .filmer import Filmer
from .swapping import shaped_for
from .targets import drift_notes, targets_of


def outline(plan: Plan, scene: Scene | None, filmer: Filmer) -> dict[str, Any]:
    shot = bake_for_preview(plan, scene)
    keys = {subject.name: subject.keys for subject in plan.subjects}
    # The page knows the plan's subjects by their numbers, so those that were filmed in a video come after them.
    boxes = [*map(shot.subject, keys), *(box for box in shot.objects if box.name not in keys)]
    subjects = [
        {
            "name": box.name,
            "filmed": box.name not in keys,
            "size": box.size.tolist(),
            "silhouette": box.silhouette,
            "present": box.present.tolist(),
            **_track(box.object_to_world, keys.get(box.name, []), shot),
        }
        for box in boxes
    ]
    origins = _rows(key_origins(plan, scene)) if scene is not None and scene.source is not None else None
    # Under the name of the page's button that mends them.
    cautions: dict[str, Sequence[Note]] = {
        "keep_first_key": drift_notes(plan, shot, scene),
        "match_scene": [] if scene is None else scene.notes_for(shot),
        "": warnings_of(shot),
    }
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
        "filmer": filmer.model and filmer.target.name,
        "format": {"summary": _takers(shot), "matching": scene and _matching(plan, scene)},
        "warnings": [{"text": note.text, "remedy": remedy} for remedy, notes in cautions.items() for note in notes],
    }


def _takers(shot: Shot) -> str:
    """A shot names no model, so this says which would film it with no change."""
    blank = Shot.still(*shot.size, shot.frames, shot.fps)
    if titles := [profile.title for profile in PROFILES.values() if not fit(blank, profile)[1]]:
        return f"Taken as it is by {', '.join(titles)}."
    return "No model takes this size, length and rate in one pass, so the shot will be fitted or filmed in windows."


def _matching(plan: Plan, scene: Scene) -> dict[str, float]:
    """With a video's length and rate too."""
    timing = {} if scene.source is None else {"frames": scene.source.frames, "fps": scene.source.fps}
    return shaped_for(plan, scene) | timing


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
