"""What a shot asks of a model."""

from typing import Literal

import numpy as np

from ..errors import InputError
from ..shot.model import Shot

Control = Literal["camera", "objects", "zoom", "bokeh"]
GEOMETRY: tuple[Control, ...] = ("camera", "objects", "zoom")  # what a reprojection carries
STREAM_OF: dict[Control, str] = {"camera": "camera", "zoom": "camera", "objects": "objects", "bokeh": "depth_of_field"}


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
