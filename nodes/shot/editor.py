"""The 3D editor's node. Its widget holds a shot file; `web/editor/` is the page that edits it."""

from comfy_api.latest import io

from ...gtl_core import Plan, Scene
from ...gtl_core.editor.draft import bake, read_plan
from ...gtl_core.editor.warnings import node_warnings
from ...gtl_core.shot.file import shot_json
from ...gtl_core.shot.keys import Key
from ..runtime.feedback import output
from ..runtime.sockets import CATEGORY, SceneSocket, ShotSocket
from .editor_scenes import keep_scene


class ShotEditor(io.ComfyNode):
    @classmethod
    def define_schema(cls) -> io.Schema:
        return io.Schema(
            node_id="GTLShotEditor",
            display_name="GTL Shot Editor",
            category=CATEGORY,
            description="Block a shot in 3D: camera keys, moves, subjects, lens and focus, seen through the lens.",
            search_aliases=["3d", "camera path", "keyframes", "timeline"],
            is_output_node=True,  # so that the page can run the graph up to here alone, to get the scene
            inputs=[
                io.String.Input(
                    "shot_file",
                    default=shot_json(Plan(camera=[Key()])),
                    socketless=True,
                    extra_dict={"widgetType": "GTL_SHOT_EDITOR"},
                    tooltip="The shot's JSON, saved with the workflow.",
                ),
                SceneSocket.Input(
                    "scene", optional=True, tooltip="A photo to block the shot in, or a video to shoot again."
                ),
            ],
            outputs=[ShotSocket.Output(display_name="shot")],
        )

    @classmethod
    def execute(cls, shot_file: str, scene: Scene | None = None) -> io.NodeOutput:
        plan = read_plan(shot_file)
        shot = bake(plan, scene)
        names = [] if scene is None else [keep_scene(scene, shot)]
        return output(shot, notes=node_warnings(plan, shot, scene), ui={"gtl_scene": names})
