"""API prompts that were stored with a To node. Released templates are in test_released_workflows.py."""

import uuid

import pytest
import torch
from comfy_server import node
from directing import PHOTO, shot_node
from shots import directed

from gtl_core import moves

SHARED = [4, 5, 6, 7, 8, 9]  # GTL Guide's start_image, width, height, length, fps and shot


@pytest.mark.parametrize(
    ("kind", "widgets", "route", "outputs"),
    [
        ("GTLToVACE", {"control": "depth"}, "Wan 2.1 VACE: depth", [0, 1, *SHARED]),
        ("GTLToVACE", {"control": "warp", "mask_margin": 5}, "Wan 2.1 VACE: warp", [0, 1, *SHARED]),
        ("GTLToUni3C", {}, "Wan 2.1 Uni3C", [0, *SHARED]),
        ("GTLToFunCamera", {"units_per_metre": 3}, "Wan 2.1 Fun-Camera", [3, *SHARED, 13]),
        ("GTLToWanMove", {"points": 7}, "Wan 2.1 WanMove", [11, *SHARED]),
        ("GTLToATI", {"points": 7}, "Wan 2.1 ATI", [12, *SHARED]),
    ],
)
def test_each_output_of_a_to_node_is_the_guides(comfy, kind, widgets, route, outputs):
    shot = shot_node(comfy, directed(moves.Orbit(degrees=20), width=96, height=64, frames=5))
    scene, settings = node("GTLScene", image=comfy.image(PHOTO)), {k: v for k, v in widgets.items() if k != "control"}
    guide = node("GTLGuide", scene=scene, shot=shot, route=route, **settings)
    expected = comfy.values(*(guide[slot] for slot in outputs))

    links = {"scene": [scene.id, 0], "shot": [shot.id, shot.slot]}
    prompt = comfy.prompt(scene, shot) | {"old": {"class_type": kind, "inputs": links | widgets}}
    names = [f"{uuid.uuid4().hex}.pt" for _ in outputs]
    for slot, name in enumerate(names):
        prompt[name] = {"class_type": "ProbeSave", "inputs": {"value": ["old", slot], "name": name}}
    comfy.wait(comfy.queue(prompt))
    for name, value in zip(names, expected, strict=True):
        found = torch.load(comfy.output / name, weights_only=True)
        if isinstance(value, dict):
            found, value = (each.get("track_path", each.get("camera_to_world")) for each in (found, value))
        assert torch.equal(found, value) if isinstance(value, torch.Tensor) else found == value
