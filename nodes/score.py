"""Whether a take obeyed its shot."""

import torch
from comfy_api.latest import io

from ..gtl_core import Scene, Shot
from ..gtl_core.scoring.plot import plot_paths
from ..gtl_core.scoring.score import score_camera
from .feedback import output
from .sockets import CATEGORY, SceneSocket, image_batch, shot_input, video_of

NOT_MEASURED = -1.0  # NaN would not survive ComfyUI's JSON


class ScoreShot(io.ComfyNode):
    @classmethod
    def define_schema(cls) -> io.Schema:
        return io.Schema(
            node_id="GTLScoreShot",
            display_name="GTL Score Shot",
            category=CATEGORY,
            description="Recover a generated video's camera, and compare it with the shot that was asked for.",
            is_output_node=True,
            inputs=[
                io.Image.Input("video", tooltip="The generated frames."),
                shot_input("The shot that the video was asked to follow."),
                SceneSocket.Input(
                    "scene", optional=True, tooltip="The photo that the video began from. Its depth gives metres."
                ),
            ],
            outputs=[
                io.Image.Output(display_name="plot", tooltip="The asked path against the achieved one."),
                io.Float.Output(display_name="rotation_error", tooltip="The mean miss, in degrees."),
                io.Float.Output(
                    display_name="translation_error",
                    tooltip="The mean miss in cm, or in percent of a move over 1 m. -1 if scale could not be measured.",
                ),
                io.Float.Output(display_name="shape_error", tooltip="The translation error once the scale is fitted."),
                io.String.Output(display_name="report"),
            ],
        )

    @classmethod
    def execute(cls, video: torch.Tensor, shot: Shot, scene: Scene | None = None) -> io.NodeOutput:
        depth = None if scene is None else scene.fitted(video.shape[2], video.shape[1]).depth[None]
        score = score_camera(video_of(video), shot, depth)
        notes = score.summary() + ([] if score.metric or scene else ["Connect the scene to measure travel in metres."])
        translation = NOT_MEASURED if score.translation_error is None else score.translation_error
        plot = image_batch([plot_paths(score)], 1)
        return output(plot, score.rotation_error, translation, score.shape_error, "\n".join(notes), notes=notes)


NODES = [ScoreShot]
