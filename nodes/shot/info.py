"""A shot in the terms that the rest of a graph needs: a model's format, plain numbers, and words."""

from comfy_api.latest import io

from ...gtl_core import Shot, describe_shot
from ...gtl_core.guidance.fitting import fit, seconds_of
from ...gtl_core.notes import Note
from ...gtl_core.profiles import PROFILES
from ..runtime.feedback import output
from ..runtime.node import Node, explained
from ..runtime.sockets import ShotSocket, shot_input

NEAREST, NATIVE = "nearest", "native"


def _format_outputs() -> list[io.Output]:
    return [
        io.Float.Output(display_name="fps", tooltip="For Create Video, so that the take plays at the shot's pace."),
        io.Int.Output(display_name="width"),
        io.Int.Output(display_name="height"),
        io.Int.Output(display_name="frames", tooltip="For a stock node's length."),
    ]


def _format_of(shot: Shot) -> tuple[float, int, int, int]:
    return shot.fps, shot.width, shot.height, shot.frames


class ShotInfo(Node):
    """A shot's frame rate, size and length, for the nodes that sample and save its video."""

    title = "Shot Info"
    aliases = ("fps", "frame rate", "shot size", "shot length", "duration")
    inputs = (shot_input(),)
    outputs = _format_outputs()

    @classmethod
    def execute(cls, shot: Shot) -> io.NodeOutput:
        note = f"{shot.width}x{shot.height}, {shot.frames} frames at {shot.fps:g} fps ({seconds_of(shot):.2f} s)."
        return output(*_format_of(shot), notes=[Note(note)])


class FitToModel(Node):
    """The same move in the same seconds, at a model's frame rate and a length and size it takes."""

    title = "Fit To Model"
    aliases = ("conform", "retime", "convert frame rate", "wan", "ltx", "minimax")
    inputs = (
        shot_input("Connect it after the last move."),
        io.Combo.Input("model", options=list(PROFILES), tooltip="The family that will film the shot."),
        explained(
            io.Combo.Input("size", options=[NEAREST, NATIVE], optional=True),
            "Nearest rounds the shot's size. Native scales it to the area that the model knows best.",
        ),
    )
    outputs = (ShotSocket.Output(display_name="shot"), *_format_outputs())

    @classmethod
    def execute(cls, shot: Shot, model: str, size: str = NEAREST) -> io.NodeOutput:
        fitted, notes = fit(shot, PROFILES[model], native=size == NATIVE)
        return output(
            fitted, *_format_of(fitted), notes=notes or [Note(f"The shot already suits {PROFILES[model].title}.")]
        )


class DescribeShot(Node):
    """Your prompt, followed by the shot's move, lens and focus in a cinematographer's words."""

    title = "Describe Shot"
    aliases = ("camera prompt", "shot in words", "shot to text", "caption")
    inputs = (
        shot_input(),
        explained(
            io.String.Input("prompt", default="", multiline=True, optional=True),
            "What the photo shows and what happens in it. Leave the camera to the shot.",
        ),
    )
    outputs = (io.String.Output(display_name="text", tooltip="For a text encoder."),)

    @classmethod
    def execute(cls, shot: Shot, prompt: str = "") -> io.NodeOutput:
        return output(describe_shot(shot, prompt), notes=[Note(describe_shot(shot))])
