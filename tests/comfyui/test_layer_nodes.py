"""A matte and an inpainter in a real ComfyUI."""

import numpy as np
import pytest
import torch
from comfy_server import NodeError, node
from directing import as_uint8
from shots import BLUE, card

PHOTO, DEPTH = (values[::2, ::2] for values in card())
GREEN = (0, 255, 0)


def test_the_background_goes_out_to_be_painted_and_comes_back(comfy):
    depth = comfy.given(torch.tensor(DEPTH, dtype=torch.float32)[None, ..., None])
    depth = node("GTLDepthFromImage", depth_image=depth, scale="metres already")
    scene = node("GTLScene", image=comfy.image(PHOTO), depth=depth)
    layers = node("GTLLayers", scene=scene, matte=comfy.given(torch.tensor(DEPTH == 2).float()[None]))
    background, mask = comfy.values(layers[1], layers[2])
    assert (
        (as_uint8(background) == BLUE).all() and mask[0][DEPTH == 2].all() and mask.mean() < 1.3 * np.mean(DEPTH == 2)
    )

    green = node("EmptyImage", width=208, height=120, color=0x00FF00)
    painted = node(
        "ImageCompositeMasked", destination=layers[1], source=green, mask=layers[2], x=0, y=0, resize_source=False
    )
    scene = node("GTLLayers", scene=layers, background=painted)
    shot = node("GTLTruck", shot=node("GTLShot", scene=scene, width=208, height=120, frames=2), metres=0.3)
    first, last = as_uint8(comfy.value(node("GTLRenderTake", scene=scene, shot=shot, shutter_angle=0)))
    assert np.array_equal(first, PHOTO) and (last[45:75, 98:110] == GREEN).all()

    with pytest.raises(NodeError, match="The matte is 60x104"):
        comfy.value(node("GTLLayers", scene=layers, matte=comfy.given(torch.zeros(1, 104, 60))))
