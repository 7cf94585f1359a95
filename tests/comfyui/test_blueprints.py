"""The blueprints that film a shot, each after a Director and on tiny models."""

import copy

import numpy as np
import pytest
from comfy_server import NodeError
from directing import gap
from filmed import motorcycle
from PIL import Image
from templates import (
    BLUEPRINTS,
    SMALL,
    bypass,
    directed_through,
    final_latent,
    frame_rate,
    geometry_of,
    nodes_of,
    of_kind,
    only,
    rate_of,
    run,
    saved_files,
    saved_videos,
    unsaved,
    video_part,
    with_depth,
)

from gtl_core.formats.video import read_video

H3_CONTROLNET = "MiniMaxH3FunControlNetApply"  # from ComfyUI 0.35
MODEL_LOADERS = ("UNETLoader", "CheckpointLoaderSimple")


def having(*kinds):
    return [name for name, blueprint in BLUEPRINTS.items() if nodes_of(blueprint, *kinds)]


SAMPLED = having(*MODEL_LOADERS)
IN_ONE_PASS = [name for name in SAMPLED if name not in having("GTLLongSampler", H3_CONTROLNET)]


@pytest.fixture(scope="module")
def catalogue(comfy):
    return comfy.request("/object_info")


@pytest.fixture(scope="module")
def small(catalogue, stand_ins):
    def prompt(name, **face):
        return stand_ins.swapped(directed_through(BLUEPRINTS[name], catalogue, **face).nodes, rate_of(name))

    return prompt


def reversed_move(prompt):
    prompt = copy.deepcopy(prompt)
    only(prompt, "GTLDirector")["move"] = "arc right"
    return unsaved(prompt)


def with_fixed_words(prompt):
    """So that only the control can differ between two moves."""
    fixed = {"class_type": "PrimitiveString", "inputs": {"value": "a room"}}
    return prompt | dict.fromkeys(of_kind(prompt, "GTLDescribeShot"), fixed)


def with_model(prompt, loader, wrong):
    """What came from this loader's MODEL output comes from another."""
    prompt = copy.deepcopy(prompt)
    for entry in prompt.values():
        if entry["inputs"].get("model") == [loader, 0]:
            entry["inputs"]["model"] = ["wrong", 0]
    return prompt | {"wrong": {"class_type": "UNETLoader", "inputs": wrong.inputs | {"weight_dtype": "default"}}}


@pytest.mark.parametrize("name", SAMPLED)
def test_settings_that_random_weights_would_not_miss_are_upstreams(name):
    """Of two experts, the first adds the noise and leaves some. A guide is given at full strength."""
    noise_flags = [
        (node["widgets_values"][0], node["widgets_values"][-1])
        for node in nodes_of(BLUEPRINTS[name], "KSamplerAdvanced")
    ]
    assert noise_flags in ([], [("enable", "enable"), ("disable", "disable")])
    assert all(node["widgets_values"] == [0, 1] for node in nodes_of(BLUEPRINTS[name], "LTXVAddGuide"))
    assert all(node["widgets_values"][-1] == 1 for node in nodes_of(BLUEPRINTS[name], "WanVaceToVideo", "KSampler"))


@pytest.mark.parametrize("name", IN_ONE_PASS)
def test_opposite_moves_give_different_takes_and_a_wrong_model_gets_a_message(comfy, models, small, name):
    prompt, rate = small(name, prompt="A red card."), rate_of(name)
    describing = dict(zip(["words"], of_kind(prompt, "GTLDescribeShot").values(), strict=False))
    prompt = with_fixed_words(prompt)
    outputs, one, *words = run(comfy, prompt | describing, final_latent(prompt), *([key, 0] for key in describing))
    files = saved_files(comfy, outputs)
    assert comfy.warnings == []
    assert "CrossView" in name or (words[0].startswith("A red card.") and "mm" in words[0])
    assert len(files) == len(of_kind(prompt, "SaveVideo"))
    for path in files.values():
        video = read_video(path)
        assert video.shape == (SMALL[rate]["frames"], SMALL[rate]["height"], SMALL[rate]["width"], 3)
        assert video.std() > 1 and frame_rate(path) == (24 if "own LoRA" in name else rate)  # which keeps the shot's

    _, other = run(comfy, reversed_move(prompt), final_latent(prompt))
    assert gap(video_part(one), video_part(other)) > 1e-3

    wrong = models.model("camera" if name != "GTL Wan 2.1 Fun-Camera" else "i2v")
    for loader in of_kind(prompt, *MODEL_LOADERS):
        if any(entry["inputs"].get("model") == [loader, 0] for entry in prompt.values()):
            with pytest.raises(NodeError, match=r"[Tt]he model is (Wan|LTX)|this model is|This adapter"):
                run(comfy, with_model(prompt, loader, wrong))


def test_unchecked_a_wrong_model_gives_the_same_take_for_opposite_moves(comfy, models, small):
    """What the check is for, and proof that the takes above differ by their control alone."""
    prompt = with_fixed_words(unsaved(small("GTL Wan 2.1 VACE")))
    bypass(prompt, *of_kind(prompt, "GTLCheckModel"))
    prompt = with_model(prompt, *of_kind(prompt, "UNETLoader"), models.model("t2v"))
    one, other = (run(comfy, each, final_latent(prompt))[1] for each in (prompt, reversed_move(prompt)))
    assert gap(one, other) == 0


@pytest.mark.parametrize(
    ("name", "fast", "slow"),
    [("GTL Wan 2.2, steered", [4, 1, 2], [20, 3.5, 10]), ("GTL Wan 2.1 VACE", [4, 1], [20, 6])],
)
def test_one_switch_goes_from_the_speed_lora_to_the_slow_settings(comfy, small, name, fast, slow):
    prompt = small(name)
    sampler = next(iter(of_kind(prompt, "KSampler", "KSamplerAdvanced").values()))["inputs"]
    settings = [sampler[key] for key in ("steps", "cfg", "end_at_step") if key in sampler]
    prompt = unsaved(prompt)
    assert list(run(comfy, prompt, *settings)[1:]) == fast
    only(prompt, "PrimitiveBoolean")["value"] = False
    assert list(run(comfy, prompt, *settings)[1:]) == slow
    for switch in of_kind(prompt, "ComfySwitchNode").values():
        lora = prompt[switch["inputs"]["on_true"][0]]
        assert lora["inputs"]["model"] == switch["inputs"]["on_false"]


def shifted(shift, steps):
    """A flow model's noise levels, for steps that are evenly spaced before the shift."""
    times = np.linspace(1, 0, steps + 1)
    return shift * times / (1 + (shift - 1) * times)


@pytest.mark.parametrize(("fast", "cfg"), [(True, 1), (False, 5)])
def test_fun_vace_has_its_makers_shift_cfg_and_boundary(comfy, small, fast, cfg):
    """Those of VideoX-Fun's examples: a shift of 12, and the high-noise model for as long as sigma is 0.875 or more."""
    prompt = unsaved(small("GTL Wan 2.2 Fun-VACE"))
    only(prompt, "PrimitiveBoolean")["value"] = fast
    samplers = of_kind(prompt, "KSamplerAdvanced").values()
    for sampler, edge in zip(samplers, ("end_at_step", "start_at_step"), strict=True):
        given = sampler["inputs"]
        schedule = {name: given[name] for name in ("model", "scheduler", "steps")} | {"denoise": 1}
        prompt["schedule"] = {"class_type": "BasicScheduler", "inputs": schedule}
        _, sigmas, handover, used_cfg = run(comfy, prompt, ["schedule", 0], given[edge], given["cfg"])
        assert sigmas.numpy() == pytest.approx(shifted(12, len(sigmas) - 1), abs=1e-3)
        assert sigmas[handover - 1] >= 0.875 > sigmas[handover] and used_cfg == cfg


@pytest.mark.parametrize("name", having("LTXVScheduler"))
def test_ltxs_slow_schedule_has_lightricks_shift_whatever_the_size(comfy, small, name):
    prompt = of_kind(small(name), "LTXVScheduler")
    (scheduler,) = prompt
    sigmas = run(comfy, prompt, [scheduler, 0])[1].numpy()
    denoised = 1 - shifted(np.exp(2.05), 30)[:-1]
    assert sigmas[:-1] == pytest.approx(1 - 0.9 * denoised / denoised[-1], abs=1e-4)  # stretched to end at 0.1


@pytest.mark.parametrize("name", [name for name in BLUEPRINTS if "CrossView" in name])
def test_crossview_has_its_makers_bare_prompt_and_sampler(small, name):
    prompt = small(name)
    sampler = prompt[only(prompt, "SamplerCustomAdvanced")["sampler"][0]]["inputs"]
    if "H3" in name:
        assert only(prompt, "MiniMaxH3ReferenceToVideo")["prompt"] == "crossview."
        assert sampler == {"sampler_name": "res_multistep"}
    else:
        assert prompt[only(prompt, "LTXVConditioning")["positive"][0]]["inputs"]["text"] == "Crossview."
        assert prompt[sampler["on_true"][0]]["inputs"] == {"sampler_name": "euler_ancestral_cfg_pp"}


def test_h3s_controlnet_is_wired_as_its_documentation_says_and_the_rest_runs(comfy, catalogue, stand_ins):
    (name,) = having(H3_CONTROLNET)
    (node,) = nodes_of(BLUEPRINTS[name], H3_CONTROLNET)
    wired = {socket["name"]: socket["type"] for socket in node["inputs"] if socket["link"]}
    assert wired == {"model": "MODEL", "model_patch": "MODEL_PATCH", "vae": "VAE", "control_video": "IMAGE"}
    assert node["widgets_values"] == [1, 0, 1]  # strength, start_percent and end_percent

    prompt = directed_through(BLUEPRINTS[name], catalogue | {H3_CONTROLNET: {"input": {}}}).nodes
    bypass(prompt, *of_kind(prompt, H3_CONTROLNET))
    prompt = stand_ins.swapped(prompt, 24)
    with pytest.raises(NodeError, match="no ControlNet"):
        run(comfy, prompt)
    bypass(prompt, *of_kind(prompt, "GTLCheckModel"))
    videos = saved_videos(comfy, run(comfy, prompt)[0])
    assert videos["video"].shape == videos["guide"].shape == (5, 32, 64, 3)


@pytest.mark.parametrize(
    ("name", "pixels", "multiple"),
    [
        ("GTL Wan 2.1 VACE", 832 * 480, 16),
        ("GTL LTX-2.3 CrossView-Warp", 960 * 544, 32),
        ("GTL LTX-2.3 Union Control", 1280 * 704, 64),
    ],
)
def test_an_upright_photograph_keeps_its_shape_and_gives_no_warning(comfy, catalogue, name, pixels, multiple):
    """At the model's own size and the whole move, as far as the guide. Only the frames between are left out."""
    graph = directed_through(BLUEPRINTS[name], catalogue)
    (guide,) = graph.find("GTLGuide")
    graph.keep_only([guide])
    photo, depth = (picture[:, 230:530] for picture in motorcycle((741, 500)))
    Image.fromarray(photo).save(comfy.input / "tall.png")
    graph.inputs("photo")["image"], graph.inputs("director")["seconds"] = "tall.png", 0.3
    graph.add("size", "GetImageSize", image=[guide, 0])
    prompt = with_depth(comfy, graph.nodes, comfy.given(geometry_of(depth[None], 995 / 300)))
    _, width, height = run(comfy, prompt, ["size", 0], ["size", 1])
    assert comfy.warnings == [] and width % multiple == height % multiple == 0
    assert width / height == pytest.approx(300 / 500, rel=0.06) and width * height == pytest.approx(pixels, rel=0.1)
