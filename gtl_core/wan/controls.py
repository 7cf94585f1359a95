"""What a shot asks of a model, and what an adapter has been taught."""

from collections.abc import Collection
from typing import Literal

from ..shot.model import Shot

Control = Literal["camera", "objects", "zoom", "bokeh"]
STREAM_OF: dict[Control, str] = {"camera": "camera", "zoom": "camera", "objects": "objects", "bokeh": "depth_of_field"}
REMEDIES: dict[Control, str] = {
    "camera": "camera move. Connect a reprojection guide",
    "objects": "subjects. A reprojection guide can move them",
    "zoom": "zoom. Sample without it, then apply Zoom Crop",
    "bokeh": "depth of field. Apply Bokeh to the result",
}


def controls_of(shot: Shot) -> set[Control]:
    asked: dict[Control, bool] = {
        "camera": True,
        "objects": any(box.present.any() for box in shot.objects),
        "zoom": shot.has_zoom,
        "bokeh": shot.has_bokeh,
    }
    return {control for control, wanted in asked.items() if wanted}


def unfollowed(asked: Collection[Control], trained: Collection[Control], guided: bool) -> list[str]:
    """A sentence for each control that neither an adapter nor a reprojection guide carries."""
    carried = {*trained, *(("camera", "objects", "zoom") if guided else ())}
    return [
        f"This model was not trained to follow the shot's {remedy}."
        for control, remedy in REMEDIES.items()
        if control in asked and control not in carried
    ]
