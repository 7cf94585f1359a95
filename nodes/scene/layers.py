"""A photo's layers, made better by a matte or an inpainter."""

from dataclasses import replace

import torch
from comfy_api.latest import io

from ...gtl_core import InputError, Scene
from ...gtl_core.scene.framing import check_spans
from ...gtl_core.scene.layers.model import background_to_paint
from ..runtime.feedback import output
from ..runtime.node import Node
from ..runtime.sockets import SceneSocket, image_batch, mask_batch, photo_of, scene_input


class SceneLayers(Node):
    """Optional: give a photo's outlines a matte, or have any inpainter paint what is behind them."""

    title = "Layers"
    aliases = ("inpaint background", "clean plate", "matte", "hair", "remove background")
    inputs = (
        scene_input(),
        io.Mask.Input("matte", optional=True, tooltip="Of what stands in front, as Remove Background gives."),
        io.Image.Input("background", optional=True, tooltip="Another GTL Layers' background, once inpainted."),
    )
    outputs = (
        SceneSocket.Output(display_name="scene"),
        io.Image.Output(display_name="background", tooltip="The photo with what stands in front painted out."),
        io.Mask.Output(display_name="mask", tooltip="White where it is painted, for an inpainter to redo."),
    )

    @classmethod
    def execute(
        cls, scene: Scene, matte: torch.Tensor | None = None, background: torch.Tensor | None = None
    ) -> io.NodeOutput:
        if scene.source is not None:
            raise InputError("The scene is a video, whose other frames show its background. Connect a photo's scene.")
        if matte is not None:
            check_spans(matte.shape, scene.size, "The matte")
            scene = replace(scene, matte=matte.reshape(-1, *matte.shape[-2:])[0].float().cpu().numpy())
        if background is not None:
            check_spans(background.shape[:3], scene.size, "The background")
            scene = replace(scene, background=photo_of(background))
        picture, hidden = background_to_paint(scene)
        return output(scene, image_batch([picture], 1), mask_batch(hidden[None]))
