"""The three conditions, in the order of the adapter's input."""

from collections.abc import Callable, Iterator

import numpy as np

from ...shot.model import Shot
from .boxes import object_box_frames
from .depth_of_field import depth_of_field_frames
from .grid import camera_grid_frames

STREAMS: dict[str, Callable[..., Iterator[np.ndarray]]] = {
    "camera": camera_grid_frames,
    "objects": object_box_frames,
    "depth_of_field": depth_of_field_frames,
}


def stream_inputs(name: str, shot: Shot) -> list[object]:
    """All of a shot that a stream depends on: where these are equal, so are the videos."""
    shot = shot.from_first_camera()
    view = [shot.camera_to_world, shot.intrinsics]
    boxes = [[box.object_to_world, box.size, box.present] for box in shot.objects if box.present.any()]
    parts: dict[str, list[object]] = {
        "camera": [view],
        "objects": [view, boxes] if boxes else [],
        "depth_of_field": [shot.zoom.round(9)],
    }
    if shot.has_bokeh:
        parts["depth_of_field"] += [shot.focus_distance, shot.bokeh_strength, parts["objects"]]
    return [name, shot.width, shot.height, shot.frames, parts[name]]
