"""A node for each of Wan 2.1's stock controls. They keep the shot's frame rate, where GTL Guide takes the model's."""

from abc import abstractmethod
from typing import Any

import numpy as np
import torch
from comfy_api.latest import io

from ...gtl_core import Scene, Shot
from ...gtl_core.bridges import tracks
from ...gtl_core.bridges.guide import RouteGuide, profile_of
from ...gtl_core.bridges.masks import MASK_MARGIN
from ...gtl_core.bridges.rays import cameractrl_poses
from ...gtl_core.bridges.routes import Route, route_named
from ...gtl_core.render.warp.carriers import carriers_in_frame
from ...gtl_core.shot.fitting import change_notes, length_notes, snap_to_model
from ..runtime.feedback import output
from ..runtime.sockets import CATEGORY, ShotSocket, image_batch, mask_batch, scene_input, shot_input
from .guide import drawn, margin_input, rays_of, scale_input, video_batch
from .reproject import Previz

CameraCtrlPoses = io.Custom("CAMERACTRL_POSES")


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
                io.Float.Output(display_name="fps"),
                ShotSocket.Output(display_name="shot", tooltip="The shot as the model will film it."),
            ],
        )

    @classmethod
    @abstractmethod
    def route(cls, **options: Any) -> Route: ...

    @classmethod
    def controls(cls, guide: RouteGuide, scene: Scene, shot: Shot, **options: Any) -> list[Any]:
        """The node's own outputs."""
        return [video_batch(guide.video)]

    @classmethod
    def last_outputs(cls, shot: Shot, **options: Any) -> list[Any]:
        return []

    @classmethod
    def execute(cls, scene: Scene, shot: Shot, mask_margin: float = MASK_MARGIN, **options: Any) -> io.NodeOutput:
        route = cls.route(**options)
        profile = profile_of(route)
        filmed = snap_to_model(shot, profile)
        guide = drawn(route, scene, filmed, mask_margin)
        return output(
            *cls.controls(guide, scene, filmed, **options),
            image_batch([guide.start_image], 1),
            filmed.width,
            filmed.height,
            filmed.frames,
            filmed.fps,
            filmed,
            *cls.last_outputs(filmed, **options),
            notes=change_notes(shot, filmed) + length_notes(filmed.frames, profile) + guide.notes,
        )


class ToUni3C(Bridge):
    @classmethod
    def define_schema(cls) -> io.Schema:
        description = "The render video of Apply Wan Uni3C ControlNet: the photo reprojected, with mid-grey holes."
        return cls.schema("Uni3C", description, [], [io.Image.Output(display_name="render_video")])

    @classmethod
    def route(cls, **options: Any) -> Route:
        return route_named("Wan 2.1 Uni3C")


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
        return cls.schema("VACE", "The control video and masks of WanVaceToVideo.", [control, margin_input()], outputs)

    @classmethod
    def route(cls, **options: Any) -> Route:
        return route_named(f"Wan 2.1 VACE: {options['control']}")

    @classmethod
    def controls(cls, guide: RouteGuide, scene: Scene, shot: Shot, **options: Any) -> list[Any]:
        assert guide.mask is not None
        return [video_batch(guide.video), mask_batch(guide.mask)]


class ToFunCamera(Bridge):
    @classmethod
    def define_schema(cls) -> io.Schema:
        description = "The camera embedding of WanCameraImageToVideo, and the poses of WanVideoWrapper's Fun-Camera."
        outputs = [io.WanCameraEmbedding.Output(display_name="camera_conditions")]
        schema = cls.schema("Fun-Camera", description, [scale_input()], outputs)
        tooltip = "For WanVideo FunCamera Embeds. Give it this node's width and height too."
        schema.outputs.append(CameraCtrlPoses.Output(display_name="cameractrl_poses", tooltip=tooltip))
        return schema

    @classmethod
    def route(cls, **options: Any) -> Route:
        return route_named("Wan 2.1 Fun-Camera")

    @classmethod
    def controls(cls, guide: RouteGuide, scene: Scene, shot: Shot, **options: Any) -> list[Any]:
        return [rays_of(shot, options["units_per_metre"])]

    @classmethod
    def last_outputs(cls, shot: Shot, **options: Any) -> list[Any]:
        return [cameractrl_poses(shot, options["units_per_metre"])]


def _points_input(default: int) -> io.Input:
    return io.Int.Input("points", default=default, min=1, max=1024, tooltip="How many points of the photo to follow.")


def _tracks(guide: RouteGuide, scene: Scene, shot: Shot, count: int) -> tracks.Tracks:
    """Adds what the reprojection has to say to the guide's notes."""
    previz = Previz(scene, shot)
    found = tracks.follow_points(carriers_in_frame(scene, shot), previz, shot, count)
    guide.notes += [note for note in previz.notes if note not in guide.notes]
    return found


class ToWanMove(Bridge):
    @classmethod
    def define_schema(cls) -> io.Schema:
        description = "The tracks of WanMoveTrackToVideo, each visible only while nothing hides it."
        return cls.schema("WanMove", description, [_points_input(128)], [io.Tracks.Output(display_name="tracks")])

    @classmethod
    def route(cls, **options: Any) -> Route:
        return route_named("Wan 2.1 WanMove")

    @classmethod
    def controls(cls, guide: RouteGuide, scene: Scene, shot: Shot, **options: Any) -> list[Any]:
        found = _tracks(guide, scene, shot, options["points"])
        path = torch.from_numpy(found.pixels.astype(np.float32))
        return [{"track_path": path, "track_visibility": torch.from_numpy(found.visible)}]


class ToAti(Bridge):
    @classmethod
    def define_schema(cls) -> io.Schema:
        description = "The track string of WanTrackToVideo."
        return cls.schema("ATI", description, [_points_input(24)], [io.String.Output(display_name="tracks")])

    @classmethod
    def route(cls, **options: Any) -> Route:
        return route_named("Wan 2.1 ATI")

    @classmethod
    def controls(cls, guide: RouteGuide, scene: Scene, shot: Shot, **options: Any) -> list[Any]:
        return [tracks.ati_json(_tracks(guide, scene, shot, options["points"]))]
