"""The paper's lens controls, applied to any video."""

import comfy.model_management
import numpy as np
import torch
from comfy_api.latest import io

from ...gtl_core import InputError, Scene, Shot, limits
from ...gtl_core.notes import Note
from ...gtl_core.render.lens.lens_blur import bokeh_frames
from ...gtl_core.render.lens.matching import BokehInputs, length_notes
from ...gtl_core.render.lens.zoom import zoom_crop_frames
from ...gtl_core.scene.depth import Depth
from ..runtime.feedback import output, unused, with_progress
from ..runtime.node import Node, explained
from ..runtime.sockets import DepthSocket, SceneSocket, check_images_fit, frames_of, image_batch, shot_input

FIRST_ZOOM, LAST_ZOOM = 1.0, 1.5  # the widgets' defaults
MAGNIFICATION = {"min": 1, "max": 100, "step": 0.01}


def _widgets_zoom(first: float, last: float, frames: int) -> tuple[np.ndarray, list[Note]]:
    if frames > 1 or first == last:
        return np.geomspace(first, last, frames), []
    factor = last if first == FIRST_ZOOM and last != LAST_ZOOM else first  # whichever was set
    return np.array([factor]), [Note(f"One picture was magnified {factor:g} times. To zoom in on it, connect a shot.")]


def _shots_zoom(shot: Shot, frames: int) -> tuple[np.ndarray, list[Note]]:
    factors = shot.resampled(frames).zoom
    used = f"The shot's zoom, from {factors[0]:.3g} to {factors[-1]:.3g} times, was used."
    note = Note(used if shot.has_zoom else "The shot has no zoom, so nothing was cropped. GTL Zoom adds one.")
    return factors, [*length_notes(shot, frames), note]


class ZoomCrop(Node):
    """Zoom a video by cropping its centre. Give every stream of one shot the same zoom."""

    title = "Zoom Crop"
    aliases = ("digital zoom", "punch in", "crop in", "magnify")
    inputs = (
        io.Image.Input("images", tooltip="A video that has no zoom in it yet, or one picture with a shot."),
        explained(
            io.Float.Input("first", default=FIRST_ZOOM, **MAGNIFICATION),
            "Magnification in the first frame, if no shot is connected.",
        ),
        explained(
            io.Float.Input("last", default=LAST_ZOOM, **MAGNIFICATION),
            "Magnification in the last frame, if no shot is connected.",
        ),
        shot_input("Take this shot's zoom, and nothing else of it, in place of first and last.", optional=True),
    )
    outputs = (io.Image.Output(display_name="images"),)

    @classmethod
    def execute(cls, images: torch.Tensor, first: float, last: float, shot: Shot | None = None) -> io.NodeOutput:
        if shot is None:
            factors, notes = _widgets_zoom(first, last, len(images))
        else:
            if len(images) == 1:
                images = images.expand(shot.frames, -1, -1, -1)
            factors, notes = _shots_zoom(shot, len(images))
            notes += unused(cls, "because the shot gives the zoom", "Disconnect the shot.", first=first, last=last)
        limits.check_video_fits(images.shape[2], images.shape[1], len(images), 4 * images[0, 0, 0].numel())
        frames = zoom_crop_frames((image.float().cpu().numpy() for image in images), factors, len(images))
        result = torch.empty(images.shape)
        for target, frame in zip(result, with_progress(frames, len(images)), strict=True):
            target.copy_(torch.from_numpy(frame).view_as(target))
        return output(result, notes=notes)


def highlights_input() -> io.Input:
    tooltip = "Raise it at night: small, bright spots are taken for lights, and open into bright discs."
    return io.Float.Input("highlights", default=0, min=0, max=1, step=0.01, tooltip=tooltip)


class ApplyBokeh(Node):
    """Blur a video as the shot's lens would, following its focus."""

    title = "Apply Bokeh"
    aliases = ("blur", "lens blur", "background blur", "defocus", "depth of field", "shallow focus")
    inputs = (
        io.Image.Input("images", tooltip="A sharp video of the shot, or one photo to hold and pull focus on."),
        shot_input("The shot that filmed the video, with its focus and aperture."),
        highlights_input(),
        explained(
            DepthSocket.Input("depth", optional=True),
            "Depth estimated on these images, one map a frame. For the photo's own depth, use scene.",
        ),
        SceneSocket.Input(
            "scene", optional=True, tooltip="In place of depth: the photo's depth is carried along the shot."
        ),
    )
    outputs = (io.Image.Output(display_name="images"),)

    @classmethod
    def execute(
        cls, images: torch.Tensor, shot: Shot, highlights: float, depth: Depth | None = None, scene: Scene | None = None
    ) -> io.NodeOutput:
        if not shot.has_bokeh:
            return output(
                images, notes=[Note("The shot has no focus, so nothing was blurred. GTL Focus gives it one.")]
            )
        if images.shape[-1] in (2, 4) and images[..., -1].min() < 1:
            raise InputError(
                "The pictures have transparency, which the blur would lose. Put them on a background first."
            )
        count, height, width = images.shape[:3]
        device = comfy.model_management.get_torch_device()
        inputs = BokehInputs(shot, (width, height), count, depth, scene)
        check_images_fit(inputs.shot)
        pictures = frames_of(images) if count > 1 else [*frames_of(images)] * shot.frames
        frames = bokeh_frames(pictures, inputs.depths, inputs.shot, highlights, device)
        blurred = image_batch(frames, inputs.shot.frames)
        return output(blurred, notes=inputs.notes)
