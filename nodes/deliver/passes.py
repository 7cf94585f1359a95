"""The export that takes a filmed shot to a compositor."""

from comfy_api.latest import io

from ...gtl_core import Scene, Shot
from ...gtl_core.formats.compositing import GEOMETRIES, SEQUENCES, write_passes
from ...gtl_core.guidance.drawing import Views
from ..runtime.feedback import with_progress
from ..runtime.folders import output_path, saved
from ..runtime.node import Node, explained
from ..runtime.sockets import scene_input, shot_input


class ExportPasses(Node):
    """One download for a compositor: the camera, the photo in 3D, and depth and hole mattes."""

    title = "Export Passes"
    aliases = ("compositing", "mesh", "point cloud", "EXR", "depth pass", "matte", "Nuke", "Blender")
    is_output = True
    inputs = (
        scene_input(),
        shot_input("The shot that was filmed. If a node fitted it to a model, connect that node's shot."),
        io.String.Input("filename_prefix", default="gtl/passes", tooltip="Inside ComfyUI's output folder."),
        explained(
            io.Combo.Input("sequences", options=list(SEQUENCES)),
            "EXR holds depth in metres. PNG holds it in millimetres, up to 65.5 m.",
        ),
        explained(
            io.Combo.Input("geometry", options=list(GEOMETRIES)),
            "The photo as a textured mesh, whose subjects move, or as a cloud of coloured points.",
        ),
    )

    @classmethod
    def execute(cls, scene: Scene, shot: Shot, filename_prefix: str, sequences: str, geometry: str) -> io.NodeOutput:
        path = output_path(filename_prefix, ".zip")
        previz = Views(scene, shot)
        notes = write_passes(
            scene, shot, path, sequences=sequences, geometry=geometry, views=with_progress(previz, shot.frames)
        )
        return saved([path], [*notes, *previz.notes])
