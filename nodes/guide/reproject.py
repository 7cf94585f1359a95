"""A shot's previz."""

from comfy_api.latest import io

from ...gtl_core import Scene, Shot
from ...gtl_core.guidance.targets import NO_MODEL
from ..runtime.feedback import output
from ..runtime.node import Node
from ..runtime.sockets import check_images_fit, mask_batch, scene_input, shot_input
from .guide import shown_to, video_batch


class Reproject(Node):
    """The photo as each frame of the shot would see it: a previz, and a guide for GTL Sampler."""

    title, node_id = "Reproject (previz)", "GTLReproject"  # a search puts any title before an alias
    aliases = ("warp",)
    inputs = (scene_input(), shot_input())
    outputs = (
        io.Image.Output(display_name="video", tooltip="Mid-grey where the photo shows nothing."),
        io.Mask.Output(display_name="holes", tooltip="White where the photo shows nothing."),
    )

    @classmethod
    def execute(cls, scene: Scene, shot: Shot) -> io.NodeOutput:
        check_images_fit(shot, masks=1)
        guide, shown, notes = shown_to(NO_MODEL, scene, shot)
        return output(video_batch(shown.video), mask_batch(guide.holes()), notes=notes)
