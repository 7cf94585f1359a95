"""The paper's three condition videos, as ordinary IMAGE batches."""

from comfy_api.latest import io

from ...gtl_core import Shot
from ...gtl_core.render.conditions.backends import BACKENDS
from ...gtl_core.render.conditions.streams import STREAMS
from ..runtime.node import Node
from ..runtime.sockets import check_images_fit, image_batch, shot_input

BACKEND = io.Combo.Input("backend", list(BACKENDS), optional=True, advanced=True, tooltip="pyrender needs OpenGL.")
SEARCH_ALIASES = {
    "camera": ["camera condition", "spatial grid", "preview camera"],
    "objects": ["subject condition", "bounding boxes", "preview subjects"],
    "depth_of_field": ["focus condition", "checkerboard"],
}


def _node(stream: str, name: str, description: str, has_backends: bool) -> type[Node]:
    class ConditionNode(Node):
        __doc__, title, aliases = description, name, SEARCH_ALIASES[stream]
        inputs = (shot_input(), BACKEND) if has_backends else (shot_input(),)
        outputs = (io.Image.Output(display_name=stream),)

        @classmethod
        def execute(cls, shot: Shot, **options: str) -> io.NodeOutput:
            check_images_fit(shot)
            return io.NodeOutput(image_batch(STREAMS[stream](shot, **options), shot.frames))

    return ConditionNode


CONDITION_NODES = [
    _node("camera", "Camera Grid", "The camera condition: coloured cubes 0.8 m apart, as the shot sees them.", True),
    _node("objects", "Object Boxes", "The subject condition: boxes filled with depth, their edges in 12 hues.", True),
    _node("depth_of_field", "Depth of Field", "The focus condition: a checkerboard blurred at 5, 15 and 25 m.", False),
]
