"""GTL Guide and GTL Check Model."""

import shutil

import numpy as np
import pytest
import stock_graphs as stock
import torch
from comfy_server import NodeError, node
from directing import PHOTO, gap, shot_node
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
    photo, _ = motorcycle((192, 128))
    depth = np.add.outer(np.linspace(5, 2, 128), np.linspace(0, 1, 192))  # with no outline for the warp to move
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
    return " ".join(comfy.notes)


def test_a_model_of_another_kind_is_named(comfy, models):
    assert checked(comfy, models.model("vace"), VACE, vae=models.vae) == ""
    with pytest.raises(NodeError, match="needs Wan VACE, but the model is Wan text-to-video"):
        checked(comfy, models.model("t2v"), VACE)
    with pytest.raises(NodeError, match=r"needs Wan 2.1 Fun-Camera, but the model is Wan 2.1 image-to-video"):
        checked(comfy, models.model("i2v"), "Wan 2.1 Fun-Camera")


def test_a_vae_of_another_family_is_refused(comfy, models):
    with pytest.raises(NodeError, match=r"which is Wan VACE. Load wan_2.1_vae"):
        checked(comfy, models.model("vace"), VACE, vae=models.small_vae("wan22"))


def test_a_missing_lora_another_controls_and_a_missing_controlnet_stop_the_run(comfy, models):
    def with_lora(family, name):
        made = comfy.models / "loras" / models.lora(family)
        shutil.copy(made, made.with_name(name))
        return node("ModelSamplingLTXV", model=node("LoraLoaderModelOnly", model=models.ltx(), lora_name=name))

    route = "LTX-2.3 CrossView-Warp"
    for model, message in (
        (models.ltx(), "No LoRA changes this model"),
        (with_lora("wan", "wan_crossview.safetensors"), "No LoRA changes this model"),
        (with_lora("ltx", "ltx-2.3-22b-ic-lora-union-control-ref0.5.safetensors"), "is another control's LoRA"),
    ):
        with pytest.raises(NodeError, match=message):
            checked(comfy, model, route)
    assert checked(comfy, with_lora("ltx", "LTX2.3-22B_IC-LoRA-CrossView-Warp_v2_6000.safetensors"), route) == ""
    assert "is taken to be that" in checked(comfy, with_lora("ltx", "mine.safetensors"), route)
    with pytest.raises(NodeError, match="no ControlNet"):
        checked(comfy, models.model("i2v"), "Wan 2.1 Uni3C")


def renamed(models, kind, name):
    return node("UNETLoader", unet_name=shutil.copy(models.file(kind), models.file(kind).with_name(name)).name)


def test_a_relative_with_the_same_layers_is_told_by_its_files_name(comfy, models):
    with pytest.raises(NodeError, match=r"i2v\.safetensors is not the model for Wan 2\.1 WanMove"):
        checked(comfy, models.model("i2v"), "Wan 2.1 WanMove")
    assert checked(comfy, renamed(models, "i2v", "Wan21-WanMove_fp8.safetensors"), "Wan 2.1 WanMove") == ""


def test_wan_22s_low_noise_model_may_finish_a_take_or_make_all_of_it_but_not_begin_it(comfy, models):
    low = renamed(models, "wan22_i2v_low", "wan2.2_i2v_low_noise_tiny.safetensors")
    model = node("GTLCheckModel", model=low, route="Wan 2.2 image-to-video")
    start = stock.wan22_conditioning(models, comfy.image(PHOTO), 32, 32, 5)
    comfy.values(*(stock.custom_sampler(model, start[0], start[2], sigmas) for sigmas in ("0.83, 0", "1, 0")))
    with pytest.raises(NodeError, match="Swap the two models"):
        comfy.value(stock.custom_sampler(model, start[0], start[2], "1, 0.83"))


def test_layout_to_render_gets_a_warp_with_no_holes_and_attends_to_none_of_the_fill(comfy, models, inputs):
    def take(degrees, masked=True):
        shot = shot_node(comfy, directed(moves.Pan(degrees=degrees), width=128, height=64, frames=9, fps=25))
        guide = node("GTLGuide", scene=inputs["scene"], shot=shot, route="LTX-2.5 Layout-To-Render")
        text, vae = node("CLIPTextEncode", clip=models.stand_in_clip, text="a room"), models.ltx()[2]
        video = node("EmptyLTXVLatentVideo", width=guide[WIDTH], height=guide[HEIGHT], length=guide[LENGTH])
        video = node("LTXVImgToVideoInplace", vae=vae, image=guide[START_IMAGE], latent=video)
        mask = {"attention_mask": node("InvertMask", mask=guide[MASK])} if masked else {}
        guided = node("LTXVAddGuide", positive=text, negative=text, vae=vae, latent=video, image=guide, **mask)
        audio = node("LTXVEmptyLatentAudio", audio_vae=models.ltx_audio_vae(), frames_number=guide[LENGTH])
        latent = node("LTXVConcatAVLatent", video_latent=guided[2], audio_latent=audio)
        sampled = node("LTXVSeparateAVLatent", av_latent=stock.custom_sampler(models.ltx(), guided[0], latent, "1, 0"))
        return guide, node("LTXVCropGuides", positive=guided[0], negative=guided[1], latent=sampled)[2]

    guide, right = take(25)
    video, holes, right, left, unmasked = comfy.values(guide, guide[MASK], right, take(-25)[1], take(25, False)[1])
    assert holes[-1, :, -30:].all() and not holes[-1, :, :30].any() and not (video == 128 / 255).all(dim=-1).any()
    assert min(gap(right, left), gap(right, unmasked)) > 1e-3


def test_focus_is_a_warning_only_where_nothing_applies_it(comfy, inputs):
    shot = node("GTLFocus", shot=inputs["shot"])
    for applied, margin in ((False, 1), (True, 2)):
        guide = node("GTLGuide", scene=inputs["scene"], shot=shot, route=VACE, mask_margin=margin)
        comfy.value(node("GTLApplyBokeh", images=guide, shot=guide[9], scene=inputs["scene"]) if applied else guide)
        assert any("depth of field" in warning for warning in comfy.warnings) != applied
