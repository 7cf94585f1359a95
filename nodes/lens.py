"""The paper's lens controls, applied to any video."""

from collections.abc import Iterable
from itertools import repeat

import comfy.model_management
import numpy as np
import torch
from comfy_api.latest import io

from ..gtl_core import InputError, Scene, Shot
from ..gtl_core.render.lens.lens_blur import bokeh_frames
from ..gtl_core.render.lens.zoom import zoom_crop_frames
from ..gtl_core.render.warp.reprojection import Reprojector
from ..gtl_core.scene.depth import Depth
from .feedback import output, with_progress
from .sockets import CATEGORY, DepthSocket, SceneSocket, frames_of, image_batch, shot_input


def _matched(shot: Shot, images: torch.Tensor) -> Shot:
    return shot.resized(images.shape[2], images.shape[1]).resampled(len(images))


class ZoomCrop(io.ComfyNode):
    @classmethod
    def define_schema(cls) -> io.Schema:
        return io.Schema(
            node_id="GTLZoomCrop",
            display_name="GTL Zoom Crop",
            category=CATEGORY,
            description="Zoom a video by cropping its centre. Give every stream of one shot the same zoom.",
            inputs=[
                io.Image.Input("images", tooltip="A video that has no zoom in it yet."),
                io.Float.Input(
                    "first", default=1, min=1, max=100, step=0.01, tooltip="Magnification in the first frame."
                ),
                io.Float.Input(
                    "last", default=1.5, min=1, max=100, step=0.01, tooltip="Magnification in the last frame."
                ),
                shot_input("Take this shot's zoom in place of the two magnifications.", optional=True),
            ],
            outputs=[io.Image.Output(display_name="images")],
        )

    @classmethod
    def execute(cls, images: torch.Tensor, first: float, last: float, shot: Shot | None = None) -> io.NodeOutput:
        factors = np.geomspace(first, last, len(images)) if shot is None else _matched(shot, images).zoom
        frames = zoom_crop_frames((image.float().cpu().numpy() for image in images), factors, len(images))
        result = torch.empty(images.shape)
        for target, frame in zip(result, with_progress(frames, len(images)), strict=True):
            target.copy_(torch.from_numpy(frame).view_as(target))
        return io.NodeOutput(result)


def _depth_maps(shot: Shot, depth: Depth | None, scene: Scene | None, device: torch.device) -> Iterable[np.ndarray]:
    if depth is not None:
        if len(depth.metres) not in (1, shot.frames):
            raise InputError(
                f"The depth has {len(depth.metres)} frames and the video {shot.frames}. Estimate depth on this video."
            )
        return depth.metres if len(depth.metres) > 1 else repeat(depth.metres[0], shot.frames)
    if scene is None:
        raise InputError("Bokeh needs to know how far away things are. Connect depth or a scene.")
    return (view.depth for view in Reprojector(scene, shot, device))


class ApplyBokeh(io.ComfyNode):
    @classmethod
    def define_schema(cls) -> io.Schema:
        return io.Schema(
            node_id="GTLApplyBokeh",
            display_name="GTL Apply Bokeh",
            category=CATEGORY,
            description="Defocus a video as the shot's lens would, following its focus.",
            inputs=[
                io.Image.Input("images", tooltip="A sharp video, or one photo to pull focus on."),
                shot_input("Its focus and aperture, fitted to the video's size and length."),
                io.Float.Input(
                    "highlights", default=0.3, min=0, max=1, step=0.01, tooltip="How brightly lights open into discs."
                ),
                DepthSocket.Input("depth", optional=True, tooltip="In metres: for each frame, or one map for all."),
                SceneSocket.Input(
                    "scene", optional=True, tooltip="Lacking depth, the photo's is carried along the shot."
                ),
            ],
            outputs=[io.Image.Output(display_name="images")],
        )

    @classmethod
    def execute(
        cls, images: torch.Tensor, shot: Shot, highlights: float, depth: Depth | None = None, scene: Scene | None = None
    ) -> io.NodeOutput:
        if not shot.has_bokeh:
            raise InputError("The shot has no focus, so there is nothing to blur. Add GTL Focus to it.")
        images = images.expand(shot.frames, -1, -1, -1) if len(images) == 1 else images
        shot, device = _matched(shot, images), comfy.model_management.get_torch_device()
        shot.check_fits_in_memory()
        frames = bokeh_frames(frames_of(images), _depth_maps(shot, depth, scene, device), shot, highlights, device)
        return output(image_batch(frames, shot.frames))


NODES = [ZoomCrop, ApplyBokeh]
