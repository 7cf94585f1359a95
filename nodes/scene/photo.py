"""A photo in metres, and what can be picked from it."""

from dataclasses import replace

import torch
from comfy_api.latest import io

from ...gtl_core import InputError, Scene, Shot
from ...gtl_core.geometry.lens import DEFAULT_FOCAL_LENGTH
from ...gtl_core.notes import Note
from ...gtl_core.scene.depth import Depth
from ...gtl_core.scene.framing import check_spans
from ..runtime.feedback import output
from ..runtime.node import Node, explained
from ..runtime.sockets import (
    DepthSocket,
    PointSocket,
    SceneSocket,
    ShotSocket,
    masks_of,
    metres,
    photo_of,
    scene_input,
    shot_input,
)
from .depth import point_inputs
from .sources import focal_length_input, photo_focal_length

AUTOMATIC = -1
FIND, BY_HAND = "find the floor", "by hand"
ANGLE = {"default": 0, "min": -90, "max": 90, "step": 0.5}


def thickness_input() -> io.Input:
    return explained(
        io.Float.Input("thickness", default=AUTOMATIC, min=AUTOMATIC, max=1000, step=0.05, optional=True),
        "Metres that things reach behind their outlines, hiding the background. "
        "0 is none. -1 makes each about as deep as it is wide.",
    )


def thickness_of(widget: float | None) -> float | None:
    return None if widget is None or widget < 0 else widget


def _check_one(count: int, what: str) -> None:
    if count > 1:
        raise InputError(f"There are {count} {what} for one photo. Connect just the one that is meant.")


class SceneFromPhoto(Node):
    """A photo that knows how far away each pixel is, and what lens took it."""

    title, node_id = "Scene From Photo", "GTLScene"
    needs_own_id = True
    inputs = (
        io.Image.Input("image", tooltip="The photo. Of a batch, the first is taken."),
        metres("plane_distance", 5, "Without depth, the photo is a flat picture this many metres away.", 0.05),
        focal_length_input("0 takes the depth's, or else the photo's EXIF, or else the shot's."),
        DepthSocket.Input("depth", optional=True, tooltip="In metres, from Depth (GTL) or GTL Depth From Image."),
        thickness_input(),
    )
    outputs = (SceneSocket.Output(display_name="scene"),)

    @classmethod
    def execute(
        cls,
        image: torch.Tensor,
        plane_distance: float,
        focal_length: float,
        depth: Depth | None = None,
        thickness: float = AUTOMATIC,
    ) -> io.NodeOutput:
        notes: list[Note] = []
        if depth is None or depth.intrinsics is None:
            focal_length, notes = photo_focal_length(cls, focal_length)
        if depth is None:
            notes.append(Note(f"No depth is connected, so the photo is a flat picture {plane_distance:g} m away."))
        elif len(image) == 1:
            _check_one(len(depth.metres), "depth maps")
        if len(image) > 1:
            notes.append(Note(f"This is the first of {len(image)} pictures. For a video, use GTL Scene From Video."))
        scene = Scene.of(photo_of(image), depth or plane_distance, focal_length, thickness_of(thickness))
        check_spans(scene.depth.shape, scene.size, "The depth")
        return output(scene, notes=notes)


class LevelFloor(Node):
    """Say how the photo's camera was tilted, where GTL Shot is not sure of the floor."""

    title = "Level Floor"
    aliases = ("horizon", "gravity", "ground plane", "upright")
    inputs = (
        scene_input(),
        io.Combo.Input(
            "method", options=[FIND, BY_HAND], tooltip="By hand takes the two angles below, even if both are 0."
        ),
        io.Float.Input("tilt", **ANGLE, tooltip="Degrees that the photo looks up; negative is down."),
        io.Float.Input("roll", **ANGLE, tooltip="Degrees that the camera was turned clockwise."),
    )
    outputs = (SceneSocket.Output(display_name="scene", tooltip="Connect it to GTL Shot, as well as to the rest."),)

    @classmethod
    def execute(cls, scene: Scene, method: str, tilt: float, roll: float) -> io.NodeOutput:
        is_typed = method == BY_HAND or tilt or roll
        scene = replace(scene, attitude=(tilt, roll)) if is_typed else scene.levelled()
        assert scene.attitude is not None
        tilt, roll = scene.attitude
        basis = "as set" if is_typed else f"by its floor and a {scene.focal_length or DEFAULT_FOCAL_LENGTH:.0f} mm lens"
        return output(scene, notes=[Note(f"The photo's tilt is {tilt:.1f}° and its roll {roll:.1f}°, {basis}.")])


class PickPoint(Node):
    """A point of the photo, to orbit, look at or focus on."""

    title = "Pick Point"
    inputs = (scene_input(), shot_input(), *point_inputs("The point"))
    outputs = (
        PointSocket.Output(display_name="point"),
        io.Float.Output(display_name="distance", tooltip="In metres, along the first frame's lens."),
    )

    @classmethod
    def execute(cls, scene: Scene, shot: Shot, x: float, y: float) -> io.NodeOutput:
        point, distance = scene.point(shot, x, y)
        notes = [Note(f"The point is {distance:.2f} m away.")]
        pixel = scene.in_first_frame(shot, x, y)
        if ((pixel < 0) | (pixel > shot.size)).any():
            notes.append(Note("It lies outside the first frame, which shows only the photo's middle."))
        return output(tuple(point), distance, notes=notes)


class SubjectFromMask(Node):
    """Box the masked part of the photo, so that just those pixels move with it."""

    title = "Subject From Mask"
    inputs = (
        scene_input(),
        shot_input(),
        io.Mask.Input("mask", tooltip="White on the subject, over the whole photo, at any resolution."),
        io.String.Input("name", default="subject", tooltip="Moves and focus find the subject by this."),
    )
    outputs = (SceneSocket.Output(display_name="scene"), ShotSocket.Output(display_name="shot"))

    @classmethod
    def execute(cls, scene: Scene, shot: Shot, mask: torch.Tensor, name: str) -> io.NodeOutput:
        masks = masks_of(mask)
        _check_one(len(masks), "masks")
        scene, box = scene.subject(shot, masks[0], name)
        notes = [Note("The box is {:.2f} m wide, {:.2f} m high and {:.2f} m long.".format(*box.size))]
        check_spans(masks.shape, scene.size, "The mask")
        return output(scene, shot.with_subject(box), notes=notes)
