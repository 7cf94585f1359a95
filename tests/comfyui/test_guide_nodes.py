"""GTL Guide and GTL Check Model."""

import shutil

import numpy as np
import pytest
import torch
from comfy_server import NodeError, node
from directing import PHOTO, shot_node
from filmed import motorcycle
from shots import directed

from gtl_core import moves
from gtl_core.geometry import lens
from gtl_core.guidance.encode.rays import cameractrl_poses

SHOT = directed(moves.Orbit(degrees=20), width=96, height=64, frames=17)  # one second
VACE = "Wan 2.1 VACE: warp"
GUIDE, MASK, SOURCE, CAMERA_CONDITIONS, START_IMAGE, WIDTH, HEIGHT, LENGTH, FPS = range(9)


@pytest.fixture(scope="module")
def inputs(comfy):
    return {"scene": node("GTLScene", image=comfy.image(PHOTO)), "shot": shot_node(comfy, SHOT)}


@pytest.mark.parametrize(
    ("route", "expected"),
    [
        ("Wan 2.2 Fun-Control: depth", [96, 64, 17, 16]),
        ("LTX-2.3 CrossView-Warp", [96, 64, 33, 25]),
        ("LTX-2.3 IC-LoRA: depth", [128, 64, 33, 25]),
        ("MiniMax H3 ControlNet: depth", [96, 64, 39, 24]),
    ],
)
def test_the_guide_is_at_its_models_size_length_and_rate_and_says_so(comfy, inputs, route, expected):
    guide = node("GTLGuide", **inputs, route=route)
    video, *numbers = comfy.values(guide, *(guide[slot] for slot in (WIDTH, HEIGHT, LENGTH, FPS)))
    width, height, length, fps = expected
    assert numbers == expected and video.shape == (length, height, width, 3)
    assert any(f"became {length} frames at {fps} fps" in note for note in comfy.notes) == (length != 17)
    assert any(f"96x64 became {width}x{height}" in note for note in comfy.notes) == (width != 96)


def test_one_frames_depth_is_the_picture_that_core_draws_of_moges(comfy):
    photo, depth = motorcycle((192, 128))
    intrinsics = torch.tensor(lens.pinhole(1, 192 / 128, 0.5, 0.5)[None])
    geometry = comfy.given({"depth": torch.tensor(depth, dtype=torch.float32)[None], "intrinsics": intrinsics})
    metres = node("GTLDepthFromGeometry", geometry=geometry, scale="metres already")
    scene = node("GTLScene", image=comfy.image(photo), depth=metres)
    shot = node("GTLShot", width=192, height=128, frames=1)  # core takes its percentiles from each frame alone
    guide = node("GTLGuide", scene=scene, shot=shot, route="Wan 2.2 Fun-Control: depth")
    ours, theirs = comfy.values(guide, node("MoGeRender", moge_geometry=geometry, output="depth"))
    assert (ours - theirs).abs().max() < 0.51 / 255


def test_the_masks_margin_is_honoured_or_named(comfy, inputs):
    tight, wide = comfy.values(*(node("GTLGuide", **inputs, route=VACE, mask_margin=each)[MASK] for each in (0, 5)))
    assert wide[-1, 32].sum() - tight[-1, 32].sum() == 5  # 5% of 96 px, past the one edge of the picture in view
    comfy.value(node("GTLGuide", **inputs, route="Wan 2.1 Uni3C", mask_margin=5, units_per_metre=2))
    assert ["units_per_metre and mask_margin are not used" in warning for warning in comfy.warnings] == [True]


def test_fun_camera_gives_the_wrappers_poses_too(comfy, inputs):
    rows = comfy.value(node("GTLGuide", **inputs, route="Wan 2.1 Fun-Camera", units_per_metre=3)[13])
    assert np.array(rows) == pytest.approx(np.array(cameractrl_poses(SHOT, 3)), abs=1e-6)


def checked(comfy, model, route, **vae):
    comfy.run(node("ProbeDiscard", value=node("GTLCheckModel", model=model, route=route, **vae)))
    return " ".join(comfy.warnings)


def test_a_model_of_another_kind_is_named(comfy, models):
    assert checked(comfy, models.model("vace"), VACE, vae=models.vae) == ""
    with pytest.raises(NodeError, match="needs Wan VACE, but the model is Wan text-to-video"):
        checked(comfy, models.model("t2v"), VACE)
    with pytest.raises(NodeError, match=r"needs Wan 2.1 Fun-Camera, but the model is Wan 2.1 image-to-video"):
        checked(comfy, models.model("i2v"), "Wan 2.1 Fun-Camera")


def test_a_vae_of_another_family_is_refused(comfy, models):
    with pytest.raises(NodeError, match=r"which is Wan VACE. Load wan_2.1_vae"):
        checked(comfy, models.model("vace"), VACE, vae=models.small_vae("wan22"))


def test_a_missing_or_foreign_lora_and_a_missing_controlnet_are_warned_of(comfy, models):
    def with_lora(name):
        return node("LoraLoaderModelOnly", model=models.ltx(), lora_name=models.lora(name))

    route = "LTX-2.3 CrossView-Warp"
    assert "No LoRA" in checked(comfy, models.ltx(), route)
    assert "No LoRA" in checked(comfy, with_lora("wan"), route)
    assert checked(comfy, with_lora("ltx"), route) == ""
    assert "no ControlNet" in checked(comfy, models.model("i2v"), "Wan 2.1 Uni3C")


def test_a_relative_with_the_same_layers_is_told_by_its_files_name(comfy, models):
    plain = models.file("i2v")
    renamed = shutil.copy(plain, plain.with_name("Wan21-WanMove.safetensors"))
    assert "i2v.safetensors does not have 'move'" in checked(comfy, models.model("i2v"), "Wan 2.1 WanMove")
    assert checked(comfy, node("UNETLoader", unet_name=renamed.name), "Wan 2.1 WanMove") == ""
