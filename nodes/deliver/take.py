"""A finished move with no video model."""

import comfy.model_management
from comfy_api.latest import io

from ...gtl_core import Scene, Shot
from ...gtl_core.notes import Note
from ...gtl_core.render.take import FILM_SHUTTER, Take
from ..runtime.feedback import output
from ..runtime.node import Node, explained
from ..runtime.sockets import check_images_fit, image_batch, scene_input, shot_input
from .lens import highlights_input


class RenderTake(Node):
    """Film the photo along the shot with no video model: with a painted background, focus and motion blur."""

    title = "Render Take"
    aliases = ("2.5D", "parallax", "ken burns", "motion blur", "fill holes", "previz")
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
        io.Image.Output(display_name="video"),
        io.Float.Output(display_name="fps", tooltip="The shot's frame rate, for Create Video."),
    )

    @classmethod
    def execute(cls, scene: Scene, shot: Shot, shutter_angle: float, highlights: float) -> io.NodeOutput:
        check_images_fit(shot)
        take = Take(scene, shot, shutter_angle, highlights, comfy.model_management.get_torch_device())
        video = image_batch(take, shot.frames)
        notes = take.notes
        if highlights and not shot.has_bokeh:
            notes.append(Note("Nothing is out of focus, so no highlights open. GTL Focus blurs them.", "highlights"))
        return output(video, shot.fps, notes=notes)
