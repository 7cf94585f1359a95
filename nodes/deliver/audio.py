"""A re-shot video's sound."""

from typing import Any

import torch
from comfy_api.latest import io

from ...gtl_core import Scene, Shot
from ...gtl_core.formats.sound import RATE, read_sound
from ...gtl_core.scene.video import SOUND_LEFT_OUT, sound_for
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
        io.Audio.Input("audio", optional=True, tooltip="In place of the video's own, or for a scene made of frames."),
        io.Audio.Input("otherwise", optional=True, tooltip="Passed on if the scene is a photo: a model's own sound."),
    )
    outputs = (io.Audio.Output(display_name="audio", tooltip="For Create Video."),)

    @classmethod
    def execute(cls, scene: Scene, shot: Shot, audio: Any = None, otherwise: Any = None) -> io.NodeOutput:
        if audio is not None:
            return output(audio) if scene.keeps_time(shot) else output(None, notes=[SOUND_LEFT_OUT])
        sound, notes = sound_for(scene, shot)
        if sound is None:
            return output(otherwise if scene.source is None else None, notes=notes)
        samples, notes = read_sound(sound, shot.frames / shot.fps)
        audio = None if samples is None else {"waveform": torch.from_numpy(samples)[None], "sample_rate": RATE}
        return output(audio, notes=notes)
