"""What a shot asks of a model, and what to say when the model cannot follow it."""

from collections.abc import Collection
from typing import Literal

import numpy as np

from ..errors import InputError
from ..notes import Note, WarningNote
from ..shot.model import Shot

Control = Literal["camera", "objects", "zoom", "bokeh"]
GEOMETRY: tuple[Control, ...] = ("camera", "objects", "zoom")  # what a reprojection carries
STREAM_OF: dict[Control, str] = {"camera": "camera", "zoom": "camera", "objects": "objects", "bokeh": "depth_of_field"}
REMEDIES: dict[Control, str] = {
    "camera": "camera move. A reprojection can guide that",
    "objects": "subjects. A reprojection can guide them",
    "zoom": "zoom. Sample without it, then apply Zoom Crop",
    "bokeh": "depth of field. Apply Bokeh to the result",
}


def controls_of(shot: Shot) -> set[Control]:
    asked: dict[Control, bool] = {
        "camera": bool(np.ptp(shot.camera_to_world, axis=0).max() > 1e-9),
        "objects": any(box.present.any() for box in shot.objects),
        "zoom": shot.has_zoom,
        "bokeh": shot.has_bokeh,
    }
    return {control for control, wanted in asked.items() if wanted}


def check_followable(has_adapter: bool, has_vace: bool, guided: bool, *, to_adapt: str, to_guide: str) -> None:
    """Refuse a model that would follow nothing. `to_adapt` and `to_guide` say how the person adds each."""
    if has_adapter:
        return
    if not has_vace:
        raise InputError(f"This T2V model can follow neither a shot nor a guide. {to_adapt}, or load Wan 2.1 VACE.")
    if not guided:
        raise InputError(f"Stock VACE cannot follow a shot by itself. {to_adapt}, or {to_guide}.")


def followed(trained: Collection[Control], guided: bool) -> set[Control]:
    """What a model follows, given what its adapter was trained on and whether it has a guide."""
    return {*trained, *(GEOMETRY if guided else ())}


def unfollowed(asked: Collection[Control], carried: Collection[Control]) -> list[Note]:
    return [
        WarningNote(f"The model will not follow the shot's {remedy}.")
        for control, remedy in REMEDIES.items()
        if control in asked and control not in carried
    ]
