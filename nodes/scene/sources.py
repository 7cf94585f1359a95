"""What a picture's file says and Load Image drops: the lens that took it, and where it is transparent."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from comfy_api.latest import io

from ...gtl_core import InputError
from ...gtl_core.formats.image import exif_focal_length
from ...gtl_core.notes import Note
from ..runtime.folders import input_path


def source_file(node: Any, socket: str) -> Path | None:
    """Only of a Load Image that is connected directly, since a node between them may have cropped the picture.

    The node must have `needs_own_id`.
    """
    graph = node.hidden.dynprompt
    loader = graph.get_node(graph.get_node(node.hidden.unique_id)["inputs"][socket][0])
    if loader["class_type"] in ("LoadImage", "LoadImageOutput") and isinstance(name := loader["inputs"]["image"], str):
        with suppress(InputError):
            return input_path(name.removesuffix(" [input]"))
    return None


def focal_length_input(otherwise: str, optional: bool = False) -> io.Input:
    tooltip = f"The lens in mm, as on full frame: the picture's long side is 36 mm. {otherwise}"
    return io.Float.Input("focal_length", default=0, min=0, max=5000, step=0.5, optional=optional, tooltip=tooltip)


def photo_focal_length(node: Any, typed: float, socket: str = "image") -> tuple[float, list[Note]]:
    """In mm, of the picture at this socket; 0 if it is unknown."""
    if typed or (path := source_file(node, socket)) is None:
        return typed, []
    return exif_focal_length(path)
