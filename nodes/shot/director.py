"""The Director: a picture and a named move in, a scene and a shot out. `web/director/` is its face."""

from typing import Any

from comfy_api.latest import Input, io

from ...gtl_core import PRESETS, InputError, Scene, Shot
from ...gtl_core.direction.director import (
    MOST_AMOUNT,
    MOST_SECONDS,
    OWN_EASING,
    SECONDS,
    Direction,
    check_filmable,
    check_not_for_clips,
    directed,
)
from ...gtl_core.direction.filmers import FILMERS, filmer_named, model_of
from ...gtl_core.errors import validating
from ...gtl_core.guidance.targets import NO_MODEL
from ...gtl_core.notes import Note
from ...gtl_core.scene.depth import Depth
from ...gtl_core.scene.video import VideoScene
from ...gtl_core.shot.moves.base import EASINGS
from ..runtime.feedback import output
from ..runtime.node import Node, explained
from ..runtime.sockets import DepthSocket, SceneSocket, ShotSocket
from ..scene.depth_models import MOGE, depth_model_names
from ..scene.own_depth import photo_scene, video_scene
from .director_routes import keep_shot
from .editor_scenes import keep_scene

AUTO = "auto"  # `director_wiring` replaces it as a graph is queued


class Director(Node):
    """Choose a camera move, click the subject, and see it play. It finds the picture's depth by itself."""

    title = "Director"
    aliases = ("camera move", "previz", "parallax", "camera control", "preset", *PRESETS)
    is_output = needs_own_id = True  # so that its preview can run it alone
    outputs = (SceneSocket.Output(display_name="scene"), ShotSocket.Output(display_name="shot"))

    @staticmethod
    def inputs() -> list[io.Input]:
        models = depth_model_names()
        return [
            io.MultiType.Input("source", [io.Image, io.Video, SceneSocket], tooltip="A photo, a video, or a scene."),
            io.Combo.Input("move", options=list(PRESETS), tooltip="Each is sized for this picture."),
            explained(
                io.Float.Input("amount", default=1, min=0.05, max=MOST_AMOUNT, step=0.05),
                "1 is plainly visible and clean. 2 is twice as far.",
            ),
            io.Float.Input(
                "seconds", default=SECONDS, min=0.1, max=MOST_SECONDS, step=0.5, tooltip="A clip keeps its own."
            ),
            io.Combo.Input("easing", options=[OWN_EASING, *EASINGS], tooltip="How the move gathers and loses speed."),
            explained(
                io.Combo.Input("filmed_by", options=[AUTO, *FILMERS]),
                "A video model takes a larger move, at its own size and rate. Auto goes by what the shot is wired to.",
            ),
            explained(
                io.Combo.Input("depth_model", options=models, default=[*models, MOGE][0]),
                "In models/geometry_estimation. It is not used if depth or a scene is connected.",
            ),
            io.String.Input(
                "marks",
                default="{}",
                socketless=True,
                extra_dict={"widgetType": "GTL_DIRECTOR"},
                tooltip="Click the subject, then where focus goes. Drag the moving picture to set where the move ends.",
            ),
            DepthSocket.Input("depth", optional=True, tooltip="In place of the depth model's."),
            ShotSocket.Input("after", optional=True, tooltip="An earlier Director's shot, which this move follows."),
        ]

    @classmethod
    def validate_inputs(cls, move: Any, filmed_by: Any, depth_model: Any) -> bool | str:
        """A depth model that is missing may not be needed. A linked value is None until the node runs."""
        try:
            if move is not None and filmed_by is not None:
                check_filmable(str(move), model_of(filmer_named(_chosen(filmed_by))))
        except InputError as error:
            return str(error)
        return True

    @classmethod
    def execute(
        cls,
        source: Any,
        move: str,
        filmed_by: str,
        depth_model: str,
        marks: str,
        depth: Depth | None = None,
        after: Shot | None = None,
        **timing: Any,
    ) -> io.NodeOutput:
        with validating("The Director's marks"):
            asked = Direction(**dict(Direction.model_validate_json(marks or "{}")) | timing | {"preset": move})
        scene: Scene
        notes: list[Note] = []
        is_bare_clip = isinstance(source, VideoScene) and not source.recording.thumbnails  # no depth was needed so far
        if isinstance(source, Input.Video) or (is_bare_clip and (depth or asked.needs_depth)):
            scene, notes = video_scene(source, depth, depth_model if asked.needs_depth else None)
        elif isinstance(source, Scene):
            if depth is not None:
                raise InputError("A scene has its depth already. Disconnect depth, or connect the photo as the source.")
            scene = source
        else:
            check_not_for_clips(move)
            scene, notes = photo_scene(cls, source, depth, depth_model)
        result = directed(scene, asked, model_of(filmer_named(filmed_by := _chosen(filmed_by))), after)
        kept = {"scene": keep_scene(scene, result.shot), "after": keep_shot(after), "filmed_by": filmed_by}
        return output(scene, result.shot, notes=result.notes + notes, ui={"gtl_director": [kept]})


def _chosen(filmed_by: object) -> str:
    return NO_MODEL.name if filmed_by == AUTO else str(filmed_by)
