"""A finished move with no video model."""

from typing import Any

import comfy.model_management
from comfy_api.latest import io

from ...gtl_core import Scene, Shot
from ...gtl_core.notes import Note
from ...gtl_core.render.take import FILM_SHUTTER, Take
from ...gtl_core.scene.video import sound_for
from ..runtime.feedback import output, with_progress
from ..runtime.node import Node, explained
from ..runtime.sockets import check_images_fit, frames_of, image_batch, scene_input, shot_input
from ..runtime.videos import video_from, wired_outputs
from .lens import highlights_input

IMAGES, VIDEO = 0, 2  # among the outputs


class RenderTake(Node):
    """Film the photo along the shot with no video model: with a painted background, focus and motion blur."""

    title = "Render Take"
    aliases = ("2.5D", "motion blur", "fill holes")
    inputs = (
        scene_input(),
        shot_input(),
        explained(
            io.Float.Input("shutter_angle", default=FILM_SHUTTER, min=0, max=360, step=1),
            "Motion blur, in degrees: 180 is film's, 360 twice that, and 0 is none and the fastest.",
        ),
        highlights_input(),
    )
    outputs = (
        io.Image.Output(display_name="images", tooltip="Every frame, in memory. They are kept only if this is wired."),
        io.Float.Output(display_name="fps", tooltip="The shot's frame rate."),
        io.Video.Output(display_name="video", tooltip="For Save Video, at any length. A video's sound comes with it."),
    )

    @classmethod
    def fingerprint_inputs(cls, **_: Any) -> list[int] | None:
        return wired_outputs()

    @classmethod
    def execute(cls, scene: Scene, shot: Shot, shutter_angle: float, highlights: float) -> io.NodeOutput:
        wired, images, video = wired_outputs() or [IMAGES, VIDEO], None, None
        notes: list[Note] = []
        if IMAGES in wired:
            check_images_fit(shot)
        take = Take(scene, shot, shutter_angle, highlights, comfy.model_management.get_torch_device())
        if IMAGES in wired:
            images = image_batch(take, shot.frames)
        if VIDEO in wired:
            sound, notes = sound_for(scene, shot)
            frames = with_progress(take, shot.frames) if images is None else frames_of(images)
            video, unread = video_from(frames, shot.fps, sound)
            notes += unread
        if highlights and not shot.has_bokeh:
            notes.append(Note("Nothing is out of focus, so no highlights open. GTL Focus blurs them.", "highlights"))
        return output(images, shot.fps, video, notes=take.notes + notes)
