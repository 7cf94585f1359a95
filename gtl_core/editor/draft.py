"""A plan being edited: reading it, baking it with a photo's lens, and the sizes that can be previewed."""

from ..errors import InputError
from ..limits import check_size
from ..scene.model import Scene
from ..shot.file import parse_shot
from ..shot.model import Shot
from ..shot.plan import Plan

MAX_FRAMES = 2_000
MAX_POSES = 30_000  # of the camera and all subjects; each is sent to the page after every edit


def read_plan(text: str) -> Plan:
    if not isinstance(plan := parse_shot(text), Plan):
        raise InputError(
            "This shot file holds baked frames, and the editor needs keys and moves. Open it with GTL Load Camera."
        )
    return plan


def bake(plan: Plan, scene: Scene | None) -> Shot:
    """With the photo's lens, if that is known."""
    check_size(plan.width, plan.height, plan.frames)
    return plan.bake(None if scene is None else scene.lens_at(plan.width, plan.height))


def bake_for_preview(plan: Plan, scene: Scene | None) -> Shot:
    if plan.frames > (most := min(MAX_FRAMES, MAX_POSES // (1 + len(plan.subjects)))):
        raise InputError(
            f"The shot has {plan.frames:,} frames, and with {len(plan.subjects)} subjects the editor shows up to "
            f"{most:,}. Shorten it to see it here; the node runs it either way."
        )
    return bake(plan, scene)
