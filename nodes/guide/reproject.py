"""A shot's previz."""

from collections.abc import Iterator

import comfy.model_management
import numpy as np
from comfy_api.latest import io

from ...gtl_core import Scene, Shot
from ...gtl_core.notes import Note
from ...gtl_core.render.warp.reprojection import Reprojector, View, gather, hole_notes
from ..runtime.feedback import output, with_progress
from ..runtime.sockets import (
    CATEGORY,
    image_batch,
    mask_batch,
    scene_input,
    shot_input,
)


class Previz:
    """A shot's reprojection on ComfyUI's device, with a progress bar and, once it has run, its warnings."""

    def __init__(self, scene: Scene, shot: Shot) -> None:
        self.reprojector = Reprojector(scene, shot, comfy.model_management.get_torch_device())
        self._hole_shares = [0.0] * shot.frames

    def __iter__(self) -> Iterator[View]:
        for frame, view in enumerate(with_progress(self.reprojector, len(self._hole_shares))):
            self._hole_shares[frame] = view.holes.mean()
            yield view

    @property
    def notes(self) -> list[Note]:
        return self.reprojector.notes + hole_notes(np.array(self._hole_shares))


class Reproject(io.ComfyNode):
    @classmethod
    def define_schema(cls) -> io.Schema:
        return io.Schema(
            node_id="GTLReproject",
            display_name="GTL Reproject",
            category=CATEGORY,
            description="The photo as each frame of the shot would see it: a previz, and a guide for GTL Sampler.",
            search_aliases=["previz", "warp"],
            inputs=[scene_input(), shot_input()],
            outputs=[
                io.Image.Output(display_name="video", tooltip="Mid-grey where the photo shows nothing."),
                io.Mask.Output(display_name="holes", tooltip="White where the photo shows nothing."),
            ],
        )

    @classmethod
    def execute(cls, scene: Scene, shot: Shot) -> io.NodeOutput:
        shot.check_fits_in_memory()
        video, holes = gather(previz := Previz(scene, shot), shot)
        return output(image_batch(video, shot.frames), mask_batch(holes), notes=previz.notes)
