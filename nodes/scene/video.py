"""A scene from a video, to shoot it again from a new camera."""

from typing import Any

from comfy_api.latest import io

from ...gtl_core.direction.clips import clip_scene
from ...gtl_core.notes import Note
from ..runtime.feedback import output, with_progress
from ..runtime.node import Node, explained
from ..runtime.sockets import DepthSocket, SceneSocket, ShotSocket, masks_of, metres
from ..runtime.solving import solve_progress
from ..runtime.videos import reel_of
from .photo import thickness_input, thickness_of
from .sources import focal_length_input


class SceneFromVideo(Node):
    """A video with its depth and camera, to film again from another camera."""

    title = "Scene From Video"
    aliases = ("reshoot", "re-shoot", "new angle", "video to video", "recamera", "bullet time")
    inputs = (
        io.MultiType.Input("video", [io.Image, io.Video], tooltip="One take, without cuts: Load Video, or its frames."),
        io.Float.Input("fps", default=24, min=0.1, max=1000, tooltip="Of frames. A VIDEO has its own."),
        metres("plane_distance", 5, "Without depth, the video is a flat picture this many metres away.", 0.05),
        focal_length_input("0 takes the source's, or else the depth's."),
        DepthSocket.Input("depth", optional=True, tooltip="In metres, of every frame. Its flicker is removed."),
        explained(
            ShotSocket.Input("source", optional=True),
            "What filmed it: Shot From Video with smoothing 0, or Load Camera. Without, it is tracked.",
        ),
        io.Mask.Input("masks", optional=True, tooltip="White on what moves, in every frame. Without, it is found."),
        thickness_input(),
    )
    outputs = (
        SceneSocket.Output(display_name="scene"),
        ShotSocket.Output(display_name="shot", tooltip="The source camera. Chain moves after it."),
    )

    @classmethod
    def execute(
        cls, video: Any, fps: float, plane_distance: float, focal_length: float, **linked: Any
    ) -> io.NodeOutput:
        depth, masks = linked.get("depth"), linked.get("masks")
        known = depth or plane_distance, linked.get("source"), None if masks is None else masks_of(masks)
        with solve_progress():
            thickness = thickness_of(linked.get("thickness"))
            scene, notes = clip_scene(reel_of(video, fps), *known, focal_length, thickness, with_progress)
        if depth is None:
            notes.append(Note(f"No depth is connected, so the video is a flat picture {plane_distance:g} m away."))
        return output(scene, scene.source, notes=notes)
