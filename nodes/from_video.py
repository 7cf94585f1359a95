"""The camera and subjects of a reference clip."""

from typing import Any

import numpy as np
import torch
from comfy_api.latest import io

from ..gtl_core import limits
from ..gtl_core.geometry import lens
from ..gtl_core.geometry.pictures import fit_map
from ..gtl_core.payloads import moge_depth
from ..gtl_core.perception.cameras.routes import Known
from ..gtl_core.perception.cameras.solve import NOMINAL_DEPTH
from ..gtl_core.perception.overlay import overlay_frames
from ..gtl_core.perception.reference import check_count, reference_camera, with_subjects
from ..gtl_core.perception.smoothing import WINDOW
from ..gtl_core.perception.subjects.mhr import mhr_bodies
from ..gtl_core.scene.depth import Depth
from ..gtl_core.scoring.score import reach
from ..gtl_core.shot.model import DEFAULT_FPS
from .feedback import output
from .shot import metres
from .sockets import CATEGORY, DepthSocket, ShotSocket, image_batch, masks_of, video_of


def _known(video: np.ndarray, depth: Depth | None, masks: torch.Tensor | None, focal_length: float) -> Known:
    frames, height, width = video.shape[:3]
    intrinsics = moving = None
    if focal_length:
        intrinsics = lens.from_focal_length(focal_length, width, height)
    elif depth and depth.intrinsics is not None:
        intrinsics = lens.pinhole(width, height, 0, 0) @ depth.intrinsics
    if depth and len(depth.metres) > 1:
        check_count("the depth", len(depth.metres), frames)
    if masks is not None:
        moving = np.stack([fit_map(mask, width, height, (height, width)) for mask in masks_of(masks)])
        check_count("the mask batch", len(moving), frames)
    return Known(intrinsics, depth.metres if depth else None, moving)


def _or_as_video(name: str, most: int, tooltip: str) -> io.Input:
    return io.Int.Input(name, default=0, min=0, max=most, tooltip=f"{tooltip} 0 keeps the video's.")


class ShotFromVideo(io.ComfyNode):
    @classmethod
    def define_schema(cls) -> io.Schema:
        return io.Schema(
            node_id="GTLShotFromVideo",
            display_name="GTL Shot From Video",
            category=CATEGORY,
            description="Copy the camera move, and the subjects' moves, of a reference clip.",
            search_aliases=["camera tracking", "matchmove"],
            inputs=[
                io.Image.Input("video", tooltip="The frames of one take, without cuts."),
                io.Float.Input("fps", default=DEFAULT_FPS, min=1, max=1000, tooltip="The video's frame rate."),
                _or_as_video("width", limits.MAX_SIDE, "The shot's width in pixels."),
                _or_as_video("height", limits.MAX_SIDE, "The shot's height in pixels."),
                _or_as_video("frames", limits.MAX_FRAMES, "The whole move is spread over this many."),
                io.Float.Input(
                    "focal_length",
                    default=0,
                    min=0,
                    max=5000,
                    step=0.5,
                    tooltip="The clip's lens in mm, as on full frame. 0 finds it.",
                ),
                metres(
                    "scene_distance",
                    NOMINAL_DEPTH,
                    "Without depth in metres: how far away most of the first frame is.",
                    0.05,
                ),
                io.Float.Input(
                    "smoothing", default=WINDOW, min=0, max=10, step=0.05, tooltip="In seconds. 0 keeps every shake."
                ),
                io.Custom("DA3_GEOMETRY").Input(
                    "da3_geometry", optional=True, tooltip="Multiview: the cameras come from it."
                ),
                io.Custom("MOGE_GEOMETRY").Input(
                    "moge_geometry", optional=True, tooltip="MoGe-2, of every frame or the first: metres and the lens."
                ),
                DepthSocket.Input(
                    "depth", optional=True, tooltip="Of every frame or the first, in place of moge_geometry."
                ),
                io.Mask.Input(
                    "masks", optional=True, tooltip="One subject in every frame, to be boxed. It needs depth."
                ),
                io.Custom("MHR_POSE_DATA").Input(
                    "bodies", optional=True, tooltip="From SAM 3D Body: a torso box for each person."
                ),
            ],
            outputs=[
                ShotSocket.Output(display_name="shot"),
                io.Image.Output(
                    display_name="overlay", tooltip="If the camera is right, the cubes stand still in the scene."
                ),
            ],
        )

    @classmethod
    def execute(
        cls,
        video: torch.Tensor,
        fps: float,
        width: int,
        height: int,
        frames: int,
        focal_length: float,
        scene_distance: float,
        smoothing: float,
        **linked: Any,
    ) -> io.NodeOutput:
        pixels, moge, bodies = video_of(video), linked.get("moge_geometry"), linked.get("bodies")
        known = _known(pixels, linked.get("depth") or (moge and moge_depth(moge)), linked.get("masks"), focal_length)
        solve = reference_camera(pixels, known, linked.get("da3_geometry"), scene_distance)
        people = None if bodies is None else mhr_bodies(bodies, solve.size)
        shot, notes = with_subjects(solve.shot(fps, smoothing), pixels, solve.depth, known.moving, people)
        summary = f"By {solve.method}: the camera moves {reach(shot):.2f} m, with a {shot.focal_length[0]:.0f} mm lens."
        fitted = shot.resized(width or shot.width, height or shot.height).resampled(frames or shot.frames)
        return output(
            fitted, image_batch(overlay_frames(pixels, shot), shot.frames), notes=[summary, *solve.notes, *notes]
        )


NODES = [ShotFromVideo]
