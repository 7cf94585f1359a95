"""A shot as each stock Wan control node takes it. None of these needs an adapter."""

from abc import abstractmethod
from itertools import chain, islice
from typing import Any

import numpy as np
import torch
from comfy_api.latest import io

from ..gtl_core import Scene, Shot
from ..gtl_core.bridges import rays, tracks, vace
from ..gtl_core.profiles import WAN
from ..gtl_core.render.conditions.rays import plucker_rays
from ..gtl_core.render.warp.reprojection import gather
from ..gtl_core.shot.fitting import snap_to_model
from ..gtl_core.wan.context import generated_region
from ..gtl_core.wan.controls import GEOMETRY, Control, controls_of, unfollowed
from .feedback import output, with_progress
from .scene import Previz, scene_input
from .sockets import CATEGORY, image_batch, shot_input

Bridged = tuple[list[Any], list[str]]  # the bridge's own outputs, and notes


class Bridge(io.ComfyNode):
    """After its own outputs, each gives the photo and the size that go with them, so that they cannot disagree."""

    @staticmethod
    def schema(title: str, description: str, inputs: list[io.Input], outputs: list[io.Output]) -> io.Schema:
        return io.Schema(
            node_id=f"GTLTo{title.replace('-', '')}",
            display_name=f"GTL To {title}",
            category=CATEGORY,
            description=description,
            inputs=[scene_input(), shot_input(), *inputs],
            outputs=[
                *outputs,
                io.Image.Output(display_name="start_image", tooltip="The photo, cropped as the shot is."),
                *(io.Int.Output(display_name=name) for name in ("width", "height", "length")),
            ],
        )

    @classmethod
    def carries(cls, **options: Any) -> tuple[Control, ...]:
        return GEOMETRY

    @classmethod
    @abstractmethod
    def bridge(cls, scene: Scene, shot: Shot, **options: Any) -> Bridged:
        """The scene and the shot are of a size that Wan takes."""

    @classmethod
    def execute(cls, scene: Scene, shot: Shot, **options: Any) -> io.NodeOutput:
        shot = snap_to_model(shot, WAN)
        scene = scene.fitted(*shot.size)
        values, notes = cls.bridge(scene, shot, **options)
        notes += unfollowed(controls_of(shot), cls.carries(**options))
        return output(*values, image_batch([scene.image], 1), shot.width, shot.height, shot.frames, notes=notes)


class ToUni3C(Bridge):
    @classmethod
    def define_schema(cls) -> io.Schema:
        description = "The render video of Apply Wan Uni3C ControlNet: the photo reprojected, with mid-grey holes."
        return cls.schema("Uni3C", description, [], [io.Image.Output(display_name="render_video")])

    @classmethod
    def bridge(cls, scene: Scene, shot: Shot, **options: Any) -> Bridged:
        previz = Previz(scene, shot)
        later = (view.color for view in islice(previz, 1, None))
        return [image_batch(chain([scene.image], later), shot.frames)], previz.notes


class ToVace(Bridge):
    @classmethod
    def define_schema(cls) -> io.Schema:
        control = io.Combo.Input(
            "control",
            options=["warp", "depth", "box layout"],
            tooltip="Warp keeps the photo's pixels and fills the holes. "
            "Depth gives only shapes, so things can come alive. Box layout gives only the subjects' rectangles.",
        )
        outputs = [io.Image.Output(display_name="control_video"), io.Mask.Output(display_name="control_masks")]
        return cls.schema("VACE", "The control video and masks of WanVaceToVideo.", [control], outputs)

    @classmethod
    def carries(cls, **options: Any) -> tuple[Control, ...]:
        return ("objects",) if options["control"] == "box layout" else GEOMETRY

    @classmethod
    def bridge(cls, scene: Scene, shot: Shot, **options: Any) -> Bridged:
        previz, guide = Previz(scene, shot), None
        if options["control"] == "warp":
            guide = vace.inpainting_guide(*gather(previz, shot))
            frames = iter(guide.video)
        else:
            frames = (
                vace.depth_frames(previz, scene.depth) if options["control"] == "depth" else vace.layout_frames(shot)
            )
        video = image_batch(chain([scene.image], islice(frames, 1, None)), shot.frames)
        return [video, generated_region(shot.frames, shot.height, shot.width, guide).float()], previz.notes


class ToFunCamera(Bridge):
    @classmethod
    def define_schema(cls) -> io.Schema:
        scale = io.Float.Input(
            "units_per_metre",
            default=1,
            min=0,
            max=100,
            step=0.01,
            tooltip="Fun-Camera learned from paths of no fixed scale. Raise this if it travels too little.",
        )
        outputs = [io.WanCameraEmbedding.Output(display_name="camera_conditions")]
        return cls.schema("Fun-Camera", "The camera embedding of WanCameraImageToVideo.", [scale], outputs)

    @classmethod
    def carries(cls, **options: Any) -> tuple[Control, ...]:
        return "camera", "zoom"

    @classmethod
    def bridge(cls, scene: Scene, shot: Shot, **options: Any) -> Bridged:
        frames = with_progress(plucker_rays(shot, options["units_per_metre"]), shot.frames)
        return [rays.camera_embedding(frames, shot)], scene.lens_notes(shot)


def _points_input(default: int) -> io.Input:
    return io.Int.Input("points", default=default, min=1, max=1024, tooltip="How many points of the photo to follow.")


def _tracks(scene: Scene, shot: Shot, count: int) -> tuple[tracks.Tracks, list[str]]:
    previz = Previz(scene, shot)
    return tracks.follow_points(previz.reprojector.surface, previz, shot, count), previz.notes


class ToWanMove(Bridge):
    @classmethod
    def define_schema(cls) -> io.Schema:
        description = "The tracks of WanMoveTrackToVideo, each visible only while nothing hides it."
        return cls.schema("WanMove", description, [_points_input(128)], [io.Tracks.Output(display_name="tracks")])

    @classmethod
    def bridge(cls, scene: Scene, shot: Shot, **options: Any) -> Bridged:
        found, notes = _tracks(scene, shot, options["points"])
        path = torch.from_numpy(found.pixels.astype(np.float32))
        return [{"track_path": path, "track_visibility": torch.from_numpy(found.visible)}], notes


class ToAti(Bridge):
    @classmethod
    def define_schema(cls) -> io.Schema:
        description = "The track string of WanTrackToVideo."
        return cls.schema("ATI", description, [_points_input(24)], [io.String.Output(display_name="tracks")])

    @classmethod
    def bridge(cls, scene: Scene, shot: Shot, **options: Any) -> Bridged:
        found, notes = _tracks(scene, shot, options["points"])
        return [tracks.ati_json(found)], notes


NODES = [ToUni3C, ToVace, ToFunCamera, ToWanMove, ToAti]
