"""Cameras from other tools."""

from comfy_api.latest import io

from ..gtl_core import Scene
from ..gtl_core.formats.cameras import read_camera
from .feedback import output
from .folders import input_names, input_path
from .shot import scene_for_lens, size_inputs
from .sockets import CATEGORY, ShotSocket


class LoadCamera(io.ComfyNode):
    @classmethod
    def define_schema(cls) -> io.Schema:
        return io.Schema(
            node_id="GTLLoadCamera",
            display_name="GTL Load Camera",
            category=CATEGORY,
            description="A shot from a camera file or shot file in ComfyUI's input folder.",
            inputs=[
                io.Combo.Input("file", options=input_names((".txt", ".json")), tooltip="In ComfyUI's input folder."),
                *size_inputs(),
                scene_for_lens(),
            ],
            outputs=[ShotSocket.Output(display_name="shot")],
        )

    @classmethod
    def execute(cls, file: str, width: int, height: int, frames: int, scene: Scene | None = None) -> io.NodeOutput:
        shot, notes = read_camera(input_path(file), width=width, height=height, frames=frames)
        return output(shot if scene is None else scene.lend_lens(shot), notes=notes)


NODES = [LoadCamera]
