"""A plan being edited: reading it, baking it with a photo's lens, and the sizes that can be previewed."""

import numpy as np

from ..errors import InputError
from ..limits import check_size
from ..scene.framing import even
from ..scene.model import Scene
from ..shot.file import parse_shot
from ..shot.model import Shot
from ..shot.plan import Plan
from .swapping import on_photo

MAX_FRAMES = 2_000
MAX_POSES = 30_000  # of the camera and all subjects; each is sent to the page after every edit


def read_plan(text: str) -> Plan:
    if not isinstance(plan := parse_shot(text), Plan):
        raise InputError(
            "This shot file holds baked frames, and the editor needs keys and moves. Open it with GTL Load Camera."
        )
    return plan


def staged(plan: Plan, scene: Scene | None) -> Plan:
    """With what the plan leaves open chosen: a picture's shape, a video's length, and a level start."""
    check_size(plan.width, plan.height, plan.frames)
    width, height = even((plan.width, plan.height))
    if scene is None:
        return plan.model_copy(update={"width": width, "height": height})
    return scene.plan(on_photo(scene.with_format(plan), scene))


def bake(plan: Plan, scene: Scene | None) -> Shot:
    """A `staged` plan, with the photo's lens if that is known, or in the world of the camera that filmed a video."""
    if scene is not None and scene.source is not None:
        return scene.shot(plan)
    return plan.bake(None if scene is None else scene.lens_at(plan.width, plan.height))


def opening(plan: Plan) -> Plan:
    """The camera alone, standing at its first key."""
    return plan.model_copy(update={"camera": plan.camera[:1], "subjects": [], "moves": []})


def before_moves(plan: Plan, scene: Scene | None) -> Shot:
    """The shot that the keys make. Moves on a video's own camera and time come before the keys, so they are in it."""
    source_moves = [move for move in plan.moves if move.department == "source"]
    return bake(plan.model_copy(update={"moves": source_moves}), scene)


def key_origins(plan: Plan, scene: Scene | None) -> np.ndarray:
    """(T, 4, 4) the poses that the camera's keys are measured from: the world's origin, or a video's camera."""
    return before_moves(plan.model_copy(update={"camera": []}), scene).camera_to_world


def bake_for_preview(plan: Plan, scene: Scene | None) -> Shot:
    if plan.frames > (most := min(MAX_FRAMES, MAX_POSES // (1 + len(plan.subjects)))):
        raise InputError(
            f"The shot has {plan.frames:,} frames, and with {len(plan.subjects)} subjects the editor shows up to "
            f"{most:,}. Shorten it to see it here; the node runs it either way."
        )
    return bake(plan, scene)
