"""A scene from a video, to shoot it again from a new camera."""

from typing import Any

import numpy as np
import torch
from comfy_api.latest import io

from ...gtl_core import InputError, Shot, limits
from ...gtl_core.geometry import lens
from ...gtl_core.notes import Note
from ...gtl_core.scene.depth import Depth
from ...gtl_core.scene.video import video_scene
from ...gtl_core.shot import optics
from ..runtime.feedback import output, unused, with_progress
from ..runtime.sockets import (
    CATEGORY,
    DepthSocket,
    SceneSocket,
    ShotSocket,
    masks_of,
    metres,
    video_of,
)
from .photo import thickness_input, thickness_of


def _source_camera(
    video: torch.Tensor, fps: float, focal_length: float, depth: Depth | None, source: Shot | None
) -> tuple[Shot, list[Note]]:
    frames, height, width = video.shape[:3]
    notes = []
    if source is None:
        source = Shot.still(width, height, frames, fps)
        if depth is not None and depth.intrinsics is not None:
            source = optics.starting_with_lens(source, lens.pinhole(width, height, 0, 0) @ depth.intrinsics)
        notes.append(Note("No source camera is connected, so the video is taken as filmed from a tripod."))
    if focal_length:
        source = optics.starting_with_lens(source, lens.from_focal_length(focal_length, *source.size))
    return source, notes


class SceneFromVideo(io.ComfyNode):
    @classmethod
    def define_schema(cls) -> io.Schema:
        return io.Schema(
            node_id="GTLSceneFromVideo",
            display_name="GTL Scene From Video",
            category=CATEGORY,
            description="A video with its depth and camera, to film again from another camera.",
            search_aliases=["reshoot", "re-shoot", "new angle", "video to video", "recamera", "bullet time"],
            inputs=[
                io.Image.Input("video", tooltip="The frames of one take, without cuts."),
                io.Float.Input(
                    "fps", default=24, min=0.1, max=1000, tooltip="The video's own. Link Get Video Components."
                ),
                metres("plane_distance", 5, "Without depth, the video is a flat picture this many metres away.", 0.05),
                io.Float.Input(
                    "focal_length",
                    default=0,
                    min=0,
                    max=5000,
                    step=0.5,
                    tooltip="The video's lens in mm, as on full frame. 0 takes the source's, or else the depth's.",
                ),
                DepthSocket.Input("depth", optional=True, tooltip="In metres, of every frame. Its flicker is removed."),
                ShotSocket.Input(
                    "source",
                    optional=True,
                    tooltip="What filmed it: Shot From Video with smoothing 0, or Load Camera. None is a tripod.",
                ),
                io.Mask.Input(
                    "masks", optional=True, tooltip="White on what moves, in every frame. Without, it is found."
                ),
                thickness_input(),
            ],
            outputs=[
                SceneSocket.Output(display_name="scene"),
                ShotSocket.Output(display_name="shot", tooltip="The source camera. Chain moves after it."),
            ],
        )

    @classmethod
    def execute(
        cls, video: torch.Tensor, fps: float, plane_distance: float, focal_length: float, **linked: Any
    ) -> io.NodeOutput:
        limits.check_video_fits(video.shape[2], video.shape[1], len(video))
        if len(video) == 1:
            raise InputError("The video has one frame. For a photo, use GTL Scene From Photo.")
        depth, masks = linked.get("depth"), linked.get("masks")
        source, notes = _source_camera(video, fps, focal_length, depth, linked.get("source"))
        if depth is None:
            notes.append(Note(f"No depth is connected, so the video is a flat picture {plane_distance:g} m away."))
        else:
            notes += unused(
                cls, "because depth is connected", "Disconnect it for a flat picture.", plane_distance=plane_distance
            )
        scene, found = video_scene(
            video_of(video),
            np.full((len(video), 1, 1), plane_distance, np.float32) if depth is None else depth.metres,
            source,
            None if masks is None else masks_of(masks),
            thickness_of(linked.get("thickness")),
            fps=fps,
            progress=with_progress,
        )
        return output(scene, scene.recording.source, notes=notes + found)
