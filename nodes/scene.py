"""A photo in metres, what can be picked from it, and its previz."""

from collections.abc import Iterator

import comfy.model_management
import numpy as np
import torch
from comfy_api.latest import io

from ..gtl_core import Scene, Shot
from ..gtl_core.render.warp.reprojection import Reprojector, View, gather, hole_notes
from ..gtl_core.scene.depth import Depth
from .depth import point_inputs
from .feedback import output, with_progress
from .shot import metres
from .sockets import (
    CATEGORY,
    DepthSocket,
    PointSocket,
    SceneSocket,
    ShotSocket,
    image_batch,
    mask_batch,
    masks_of,
    photo_of,
    shot_input,
)


def scene_input() -> io.Input:
    return SceneSocket.Input("scene", tooltip="The photo with its depth: what the shot's first frame sees.")


class Previz:
    """A shot's reprojection on ComfyUI's device, with a progress bar and, once it has run, its warnings."""

    def __init__(self, scene: Scene, shot: Shot) -> None:
        self.reprojector = Reprojector(scene, shot, comfy.model_management.get_torch_device())
        self._lens_notes, self._hole_shares = scene.lens_notes(shot), [0.0] * shot.frames

    def __iter__(self) -> Iterator[View]:
        for frame, view in enumerate(with_progress(self.reprojector, len(self._hole_shares))):
            self._hole_shares[frame] = view.holes.mean()
            yield view

    @property
    def notes(self) -> list[str]:
        return self._lens_notes + hole_notes(np.array(self._hole_shares))


class SceneFromPhoto(io.ComfyNode):
    @classmethod
    def define_schema(cls) -> io.Schema:
        return io.Schema(
            node_id="GTLScene",
            display_name="GTL Scene From Photo",
            category=CATEGORY,
            description="A photo that knows how far away each pixel is, and what lens took it.",
            inputs=[
                io.Image.Input("image", tooltip="The photo. Of a batch, the first is taken."),
                metres("plane_distance", 5, "Without depth, the photo is a flat picture this many metres away.", 0.05),
                io.Float.Input(
                    "focal_length",
                    default=0,
                    min=0,
                    max=5000,
                    step=0.5,
                    tooltip="The photo's lens in mm, as on full frame. 0 takes the depth's, or else the shot's.",
                ),
                DepthSocket.Input("depth", optional=True, tooltip="In metres, from one of the GTL Depth nodes."),
            ],
            outputs=[SceneSocket.Output(display_name="scene")],
        )

    @classmethod
    def execute(
        cls, image: torch.Tensor, plane_distance: float, focal_length: float, depth: Depth | None = None
    ) -> io.NodeOutput:
        notes = [] if depth else [f"No depth is connected, so the photo is a flat picture {plane_distance:g} m away."]
        return output(Scene.of(photo_of(image), depth or plane_distance, focal_length), notes=notes)


class PickPoint(io.ComfyNode):
    @classmethod
    def define_schema(cls) -> io.Schema:
        return io.Schema(
            node_id="GTLPickPoint",
            display_name="GTL Pick Point",
            category=CATEGORY,
            description="A point of the photo, to orbit, look at or focus on.",
            inputs=[scene_input(), shot_input(), *point_inputs("The point")],
            outputs=[
                PointSocket.Output(display_name="point"),
                io.Float.Output(display_name="distance", tooltip="In metres, along the first frame's lens."),
            ],
        )

    @classmethod
    def execute(cls, scene: Scene, shot: Shot, x: float, y: float) -> io.NodeOutput:
        point, distance = scene.point(shot, x, y)
        return output(tuple(point), distance, notes=[f"The point is {distance:.2f} m away."])


class SubjectFromMask(io.ComfyNode):
    @classmethod
    def define_schema(cls) -> io.Schema:
        return io.Schema(
            node_id="GTLSubjectFromMask",
            display_name="GTL Subject From Mask",
            category=CATEGORY,
            description="Box the masked part of the photo. Use this node's scene, so that just those pixels move.",
            inputs=[
                scene_input(),
                shot_input(),
                io.Mask.Input("mask", tooltip="White on the subject, over the whole photo, at any resolution."),
                io.String.Input("name", default="subject", tooltip="Moves and focus find the subject by this."),
            ],
            outputs=[SceneSocket.Output(display_name="scene"), ShotSocket.Output(display_name="shot")],
        )

    @classmethod
    def execute(cls, scene: Scene, shot: Shot, mask: torch.Tensor, name: str) -> io.NodeOutput:
        scene, box = scene.subject(shot, masks_of(mask)[0], name)
        note = "The box is {:.2f} m wide, {:.2f} m high and {:.2f} m long.".format(*box.size)
        return output(scene, shot.with_subject(box), notes=[note])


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


NODES = [SceneFromPhoto, PickPoint, SubjectFromMask, Reproject]
