"""A re-shot video's sound."""

from typing import Any

from comfy_api.latest import io

from ...gtl_core import Scene, Shot
from ...gtl_core.scene.video import SOUND_LEFT_OUT
from ..runtime.feedback import output
from ..runtime.node import Node
from ..runtime.sockets import scene_input, shot_input


class SourceAudio(Node):
    """Pass a re-shot video's sound on, as long as the shot keeps the video's time."""

    title = "Source Audio"
    aliases = ("sound", "reshoot")
    inputs = (
        scene_input(),
        shot_input("The shot that is filmed, after any Retime or Fit To Model."),
        io.Audio.Input("audio", optional=True, tooltip="From Get Video Components."),
    )
    outputs = (io.Audio.Output(display_name="audio", tooltip="For Create Video."),)

    @classmethod
    def execute(cls, scene: Scene, shot: Shot, audio: Any = None) -> io.NodeOutput:
        if audio is None or scene.keeps_time(shot):
            return output(audio)
        return output(None, notes=[SOUND_LEFT_OUT])
