"""The 3D editor's node. Its widget holds a shot file; `web/editor/` is the page that edits it."""

import torch
from comfy_api.latest import io

from ...gtl_core import InputError, Plan, Scene
from ...gtl_core.editor.draft import bake, before_moves, read_plan, staged
from ...gtl_core.editor.swapping import swap_notes
from ...gtl_core.editor.targets import drift_notes
from ...gtl_core.geometry.silhouettes import traced
from ...gtl_core.limits import MAX_SUBJECTS
from ...gtl_core.notes import Note
from ...gtl_core.scene.framing import check_spans
from ...gtl_core.scene.restart import change_notes
from ...gtl_core.shot.file import shot_json
from ...gtl_core.shot.keys import Key
from ..runtime.feedback import output
from ..runtime.node import Node
from ..runtime.sockets import SceneSocket, ShotSocket, masks_of
from .editor_scenes import keep_scene


class ShotEditor(Node):
    """Block a shot in 3D: camera keys, moves, subjects, lens and focus, seen through the lens."""

    title = "Shot Editor"
    aliases = ("3d", "camera path", "keyframes", "timeline")
    is_output = True
    inputs = (
        io.String.Input(
            "shot_file",
            default=shot_json(Plan(camera=[Key()])),
            socketless=True,
            extra_dict={"widgetType": "GTL_SHOT_EDITOR"},
            tooltip="The shot's JSON, saved with the workflow.",
        ),
        SceneSocket.Input("scene", optional=True, tooltip="A photo to block the shot in, or a video to shoot again."),
        io.Mask.Input("mask", optional=True, tooltip="White on a subject of the photo, which Load scene adds."),
    )
    outputs = (ShotSocket.Output(display_name="shot"),)

    @classmethod
    def execute(cls, shot_file: str, scene: Scene | None = None, mask: torch.Tensor | None = None) -> io.NodeOutput:
        written = read_plan(shot_file)
        shot = bake(plan := staged(written, scene), scene)
        # The moves' own warnings show where the shot is filmed, since a later move node may settle them.
        notes: list[Note] = [*swap_notes(written, plan), *drift_notes(plan, shot, scene)]
        if scene is not None and scene.source is None:
            notes += change_notes(before_moves(written, None), before_moves(plan, scene), scene.focal_length)
        kept = {"gtl_scene": [] if scene is None else [keep_scene(scene, shot)], "gtl_masks": _silhouettes(mask, scene)}
        return output(shot, notes=notes, ui=kept)


def _silhouettes(mask: torch.Tensor | None, scene: Scene | None) -> list[str]:
    """One for each mask of a batch. Load Image gives an empty mask until one is painted."""
    if mask is None or not (masks := masks_of(mask)).any():
        return []
    if scene is None or scene.source is not None:
        raise InputError("A mask marks a subject of a photo. Connect that photo's scene, or disconnect the mask.")
    check_spans(masks.shape, scene.size, "The mask")
    return [*filter(None, map(traced, masks[:MAX_SUBJECTS]))]
