"""Whether a take obeyed its shot."""

from typing import Any

import numpy as np
import torch
from comfy_api.latest import io

from ...gtl_core import Scene, Shot
from ...gtl_core.render.video import collect
from ...gtl_core.scoring.plot import plot_paths
from ...gtl_core.scoring.takes import count_takes, rank_takes
from ..runtime.feedback import output
from ..runtime.node import Node, explained
from ..runtime.sockets import SceneSocket, image_batch, shot_input, video_of
from ..runtime.solving import solve_progress
from ..runtime.videos import reel_of, wired_outputs

NOT_MEASURED = -1.0  # NaN would not survive ComfyUI's JSON
MOST_TAKES = 256
BEST_TAKE = 5  # the output that takes four times the memory of the decoded video


class ScoreShot(Node):
    """Say whether a generated video's camera obeyed its shot. Of a batch of takes, pick the best."""

    title = "Score Shot"
    aliases = ("best take", "pick take", "verdict", "check camera")
    is_output = True
    inputs = (
        io.MultiType.Input(
            "video", [io.Image, io.Video], tooltip="The generated frames: one take, or several end to end."
        ),
        shot_input("The shot that the video was asked to follow."),
        SceneSocket.Input(
            "scene", optional=True, tooltip="The photo that the video began from. Its depth gives metres."
        ),
        explained(
            io.Int.Input("takes", default=0, min=0, max=MOST_TAKES, optional=True),
            "How many takes the video holds. 0 counts them, if each is as long as the shot.",
        ),
    )
    outputs = (
        io.Image.Output(display_name="plot", tooltip="The asked path against the achieved one."),
        io.Float.Output(display_name="rotation_error", tooltip="The mean miss, in degrees."),
        io.Float.Output(
            display_name="translation_error",
            tooltip="The mean miss in cm, or in percent of a move over 1 m. -1 if scale could not be measured.",
        ),
        io.Float.Output(display_name="shape_error", tooltip="The translation error once the scale is fitted."),
        io.String.Output(display_name="report"),
        io.Image.Output(display_name="best_take", tooltip="The frames of the take that obeyed best."),
        io.Int.Output(display_name="take_number", tooltip="Which take that is, from 1."),
        io.String.Output(display_name="verdict", tooltip="Whether it obeyed and, if not, what it did."),
        io.Boolean.Output(display_name="obeyed", tooltip="Whether it is Obeyed. Travel needs the scene."),
    )

    @classmethod
    def fingerprint_inputs(cls, **_: Any) -> list[int] | None:
        return wired_outputs()

    @classmethod
    def execute(cls, video: Any, shot: Shot, scene: Scene | None = None, takes: int = 0) -> io.NodeOutput:
        if is_batch := isinstance(video, torch.Tensor):
            frames = video_of(video)
        else:
            frames = collect(reel := reel_of(video), Shot.still(*reel.size, len(reel)))
        parts = np.split(frames, count := count_takes(frames, shot, takes))
        with solve_progress():
            best, score, notes = rank_takes(parts, shot, scene)
        best_take = video.chunk(count)[best] if is_batch else None
        if not is_batch and BEST_TAKE in (wired_outputs() or [BEST_TAKE]):
            best_take = image_batch(parts[best], len(parts[best]))
        return output(
            image_batch([plot_paths(score)], 1),
            score.rotation_error,
            NOT_MEASURED if score.translation_error is None else score.translation_error,
            score.shape_error,
            "\n".join(map(str, notes)),
            best_take,
            best + 1,
            str(score.verdict),
            score.verdict.obeyed,
            notes=notes,
        )
