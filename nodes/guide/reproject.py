"""A shot's previz."""

from collections.abc import Iterator

import numpy as np
import torch
from comfy_api.latest import io

from ...gtl_core import Scene, Shot
from ...gtl_core.guidance.drawing import Views
from ..runtime.feedback import output
from ..runtime.node import Node
from ..runtime.sockets import check_images_fit, image_batch, scene_input, shot_input


class Reproject(Node):
    """The photo as each frame of the shot would see it: a previz, and a guide for GTL Sampler."""

    title, node_id = "Reproject (previz)", "GTLReproject"  # a search puts any title before an alias
    aliases = ("warp",)
    inputs = (scene_input(), shot_input())
    outputs = (
        io.Image.Output(display_name="video", tooltip="Mid-grey where the photo shows nothing."),
        io.Mask.Output(display_name="holes", tooltip="White where the photo shows nothing."),
    )

    @classmethod
    def execute(cls, scene: Scene, shot: Shot) -> io.NodeOutput:
        check_images_fit(shot, masks=1)
        views, known = Views(scene, shot), scene.known_frames(shot)
        holes = np.zeros((shot.frames, shot.height, shot.width), np.float32)

        def pictures() -> Iterator[np.ndarray]:
            """Straight into the outputs, since gathering a whole guide first takes twice the time and memory."""
            for frame, view in enumerate(views):
                if frame not in known:
                    holes[frame] = view.holes
                yield known.get(frame, view.color)

        video = image_batch(pictures(), shot.frames)
        return output(video, torch.from_numpy(holes), notes=views.notes)
