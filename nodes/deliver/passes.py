"""The export that takes a filmed shot to a compositor."""

import comfy.model_management
from comfy_api.latest import io

from ...gtl_core import Scene, Shot
from ...gtl_core.formats.compositing import GEOMETRIES, SEQUENCES, write_passes
from ...gtl_core.guidance.drawing import Views
from ..runtime.feedback import with_progress
from ..runtime.folders import output_path, saved
from ..runtime.sockets import CATEGORY, scene_input, shot_input


class ExportPasses(io.ComfyNode):
    @classmethod
    def define_schema(cls) -> io.Schema:
        return io.Schema(
            node_id="GTLExportPasses",
            display_name="GTL Export Passes",
            category=CATEGORY,
            description="One download for a compositor: the camera, the photo in 3D, and depth and hole mattes.",
            search_aliases=["compositing", "mesh", "point cloud", "EXR", "depth pass", "matte", "Nuke", "Blender"],
            is_output_node=True,
            inputs=[
                scene_input(),
                shot_input("The shot that was filmed. If a node fitted it to a model, connect that node's shot."),
                io.String.Input("filename_prefix", default="gtl/passes", tooltip="Inside ComfyUI's output folder."),
                io.Combo.Input(
                    "sequences",
                    options=list(SEQUENCES),
                    tooltip="EXR holds depth in metres. PNG holds it in millimetres, up to 65.5 m.",
                ),
                io.Combo.Input(
                    "geometry",
                    options=list(GEOMETRIES),
                    tooltip="The photo as a textured mesh, whose subjects move, or as a cloud of coloured points.",
                ),
            ],
        )

    @classmethod
    def execute(cls, scene: Scene, shot: Shot, filename_prefix: str, sequences: str, geometry: str) -> io.NodeOutput:
        path = output_path(filename_prefix, ".zip")
        previz = Views(scene, shot, device=comfy.model_management.get_torch_device())
        notes = write_passes(
            scene, shot, path, sequences=sequences, geometry=geometry, views=with_progress(previz, shot.frames)
        )
        return saved([path], [*notes, *previz.notes])
