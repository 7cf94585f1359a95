"""The templates, and those of the last release, opened in the real front end and run on tiny models."""

import copy
import json
import shutil
import uuid
from urllib.parse import quote

import numpy as np
import pytest
import torch
from comfy_server import PACK_NAME, ROOT, NodeError
from directing import gap
from filmed import motorcycle
from PIL import Image
from shots import psnr
from templates import (
    BYPASSED,
    ENABLED,
    SMALL,
    VIDEO_SIZE,
    StandIns,
    frame_rate,
    geometry_of,
    of_kind,
    opened,
    saved_files,
    saved_videos,
    with_depth,
    with_mode,
    workflows_in,
)

from gtl_core import moves
from gtl_core.formats.video import read_video
from gtl_training.trial.graph import Graph
from template_source import catalogue

WORKFLOWS = workflows_in(ROOT / "workflows")
FIRST_RELEASE, SECOND_RELEASE = (workflows_in(ROOT / "tests" / "samples" / f"workflows-v{n}") for n in (1, 2))
H3_CONTROLNET = "MiniMaxH3FunControlNetApply"  # from ComfyUI 0.35
MODEL_LOADERS = ("UNETLoader", "CheckpointLoaderSimple")
FAMILY_RATES = {"h3": 24, "ltx": 25}  # the others are Wan's


def nodes_of(name, *kinds):
    return [node for node in WORKFLOWS[name]["nodes"] if node["type"] in kinds]


SAMPLED = [name for name in WORKFLOWS if nodes_of(name, *MODEL_LOADERS)]
IN_WINDOWS = [name for name in WORKFLOWS if nodes_of(name, "GTLLongSampler")]  # test_long_templates.py runs these
FROM_VIDEO = [name for name in WORKFLOWS if nodes_of(name, "GTLSceneFromVideo")]


@pytest.fixture(scope="module")
def page(open_front_end):
    page = open_front_end(**{"Comfy.Minimap.Visible": False})
    yield page
    page.close()


@pytest.fixture(scope="module")
def stand_ins(comfy, models, trained_adapter):
    return StandIns(comfy, models, trained_adapter)


def run(comfy, prompt, *links):
    """The run's outputs, then the value on each of these links."""
    names = [f"{uuid.uuid4().hex}.pt" for _ in links]
    probes = {
        name: {"class_type": "ProbeSave", "inputs": {"value": link, "name": name}}
        for name, link in zip(names, links, strict=True)
    }
    outputs = comfy.wait(comfy.queue(prompt | probes))
    return outputs, *(torch.load(comfy.output / name, weights_only=True) for name in names)


def only(prompt, *kinds):
    """The inputs of the one node of these kinds."""
    (entry,) = of_kind(prompt, *kinds).values()
    return entry["inputs"]


def unsaved(prompt):
    """So that only what a test asks for is worked out."""
    return {key: entry for key, entry in prompt.items() if entry["class_type"] != "SaveVideo"}


def final_latent(prompt):
    return only(prompt, "VAEDecode", "VAEDecodeTiled")["samples"]


def video_part(latent):
    return latent["samples"][0] if isinstance(latent["samples"], list) else latent["samples"]


def reversed_move(prompt):
    """The same graph with its move the other way, and with the same words, so that only the control can differ."""
    prompt = copy.deepcopy(prompt)
    for entry in prompt.values():
        inputs = entry["inputs"]
        match entry["class_type"]:
            case "GTLOrbit":
                inputs["degrees"] *= -1
            case "GTLMoveSubject":
                inputs["right"] *= -1
            case "LoadVideo" if not of_kind(prompt, "GTLOrbit"):
                inputs["file"] = "reversed.mp4"
            case "GTLShotEditor":
                shot = json.loads(inputs["shot_file"])
                shot["plan"]["moves"] = [moves.Orbit(degrees=-20).model_dump(mode="json")]
                inputs["shot_file"] = json.dumps(shot)
    return prompt


def with_fixed_words(prompt):
    fixed = {"class_type": "PrimitiveString", "inputs": {"value": "a room"}}
    return prompt | dict.fromkeys(of_kind(prompt, "GTLDescribeShot"), fixed)


def with_model(prompt, loader, wrong):
    """What came from this loader's MODEL output comes from another."""
    prompt = copy.deepcopy(prompt)
    for entry in prompt.values():
        if entry["inputs"].get("model") == [loader, 0]:
            entry["inputs"]["model"] = ["wrong", 0]
    return prompt | {"wrong": {"class_type": "UNETLoader", "inputs": wrong.inputs | {"weight_dtype": "default"}}}


def test_the_template_browser_lists_each(comfy):
    assert sorted(comfy.request("/workflow_templates")[PACK_NAME]) == sorted(WORKFLOWS)


def test_workflows_and_help_pages_are_served_from_a_folder_with_spaces_and_nothing_else_is(comfy, page):
    assert comfy.request(f"/api/workflow_templates/{quote(PACK_NAME)}/miniature.json") == WORKFLOWS["miniature"]
    files = f"{comfy.url}/extensions/{quote(PACK_NAME)}"
    assert page.request.get(f"{files}/docs/GTLShot.md").text().startswith("# GTL Shot")
    assert page.request.get(f"{files}/..%2Fpyproject.toml").status == 404


def test_the_templates_were_written_for_the_packs_nodes_as_they_are(comfy):
    ours = {name: info for name, info in comfy.request("/object_info").items() if name.startswith("GTL")}
    live, recorded = catalogue.from_object_info(ours), catalogue.recorded()
    changed = [
        name for name in recorded if name.startswith("GTL") and json.dumps(live[name]) != json.dumps(recorded[name])
    ]
    assert changed == [], "Run `make templates COMFYUI=ADDRESS`, with the address of a ComfyUI that runs this checkout."


@pytest.mark.parametrize("name", WORKFLOWS)
def test_it_has_a_previz_a_wired_frame_rate_and_says_to_rewrite_its_prompt(name):
    (note,) = nodes_of(name, "MarkdownNote")
    assert WORKFLOWS[name]["extra"]["gtl_opening_view"]["scale"] == 1
    assert ("Rewrite the prompt" in note["widgets_values"][0]) == bool(nodes_of(name, "PrimitiveStringMultiline"))
    assert nodes_of(name, "GTLGuide", "GTLReproject", "GTLRenderTake", "GTLCameraGrid")
    for node in nodes_of(name, "CreateVideo"):
        assert any(socket["name"] == "fps" and socket["link"] for socket in node["inputs"])


@pytest.mark.parametrize("name", SAMPLED)
def test_settings_that_random_weights_would_not_miss_are_upstreams(name):
    """Of two experts, the first adds the noise and leaves some. A guide is given at full strength."""
    noise_flags = [
        (node["widgets_values"][0], node["widgets_values"][-1]) for node in nodes_of(name, "KSamplerAdvanced")
    ]
    assert noise_flags in ([], [("enable", "enable"), ("disable", "disable")])
    assert all(node["widgets_values"] == [0, 1] for node in nodes_of(name, "LTXVAddGuide"))
    assert all(node["widgets_values"][-1] == 1 for node in nodes_of(name, "WanVaceToVideo", "KSampler"))


def test_from_the_template_browser_it_opens_near_enough_to_read_its_note(page):
    page.evaluate("() => { app.canvas.pause_rendering = false; }")
    page.get_by_role("button", name="Templates").first.click()
    page.get_by_role("dialog").get_by_text(PACK_NAME).first.click()
    page.get_by_test_id("template-workflow-wan22_steering").click()
    heading = page.get_by_role("heading", name="Wan 2.2, steered")
    heading.wait_for()
    page.wait_for_function("() => app.canvas.ds.scale === 1", timeout=10_000)
    assert 0 < heading.bounding_box()["x"] < 300
    assert "gtl_opening_view" not in page.evaluate("() => app.graph.serialize().extra")


@pytest.mark.parametrize(
    "name", [name for name in SAMPLED if name not in IN_WINDOWS and not nodes_of(name, H3_CONTROLNET)]
)
def test_opposite_moves_give_different_takes_and_a_wrong_model_gets_a_message(comfy, page, models, stand_ins, name):
    prompt = stand_ins.swapped(opened(page, WORKFLOWS[name]))
    wrong = models.model("camera" if name != "wan21_fun_camera" else "i2v")
    describing = dict(zip(["words"], of_kind(prompt, "GTLDescribeShot").values(), strict=False))
    prompt = with_fixed_words(prompt)
    outputs, one, *words = run(comfy, prompt | describing, final_latent(prompt), *([key, 0] for key in describing))
    files = saved_files(comfy, outputs)
    assert comfy.warnings == []
    for text, typed in zip(words, nodes_of(name, "PrimitiveStringMultiline"), strict=True):
        assert text.startswith(typed["widgets_values"][0]) and "mm" in text
    assert len(files) == len(of_kind(prompt, "SaveVideo"))
    rate = next((rate for word, rate in FAMILY_RATES.items() if word in name), 16)
    size = VIDEO_SIZE if name in FROM_VIDEO else (SMALL[rate]["width"], SMALL[rate]["height"])
    for path in (files[name], files["previz"]):
        video = read_video(path)
        assert video.shape == (SMALL[rate]["frames"], size[1], size[0], 3)
        assert video.std() > 1 and frame_rate(path) == rate

    _, other = run(comfy, reversed_move(prompt), final_latent(prompt))
    assert gap(video_part(one), video_part(other)) > 1e-4

    for loader in of_kind(prompt, *MODEL_LOADERS):
        with pytest.raises(NodeError, match=r"[Tt]he model is (Wan|LTX)|this model is|This adapter"):
            run(comfy, with_model(prompt, loader, wrong))


@pytest.mark.parametrize("name", ["start_here", "ltx23_steering", "h3_crossview"])  # every kind of widget and link
def test_the_trial_reads_a_template_as_the_front_end_does(comfy, page, name):
    theirs = opened(page, WORKFLOWS[name])
    ours = Graph.of(WORKFLOWS[name], comfy.request("/object_info")).nodes
    assert ours == {key: {part: node[part] for part in ("class_type", "inputs")} for key, node in theirs.items()}


def test_unchecked_a_wrong_model_gives_the_same_take_for_opposite_moves(comfy, page, models, stand_ins):
    """What the check is for, and proof that the takes above differ by their control alone."""
    prompt = opened(page, with_mode(WORKFLOWS["wan21_vace"], "GTLCheckModel", BYPASSED))
    (loader,) = of_kind(prompt, "UNETLoader")
    prompt = with_model(with_fixed_words(stand_ins.swapped(prompt)), loader, models.model("t2v"))
    one, other = (run(comfy, each, final_latent(prompt))[1] for each in (prompt, reversed_move(prompt)))
    assert gap(one, other) == 0


@pytest.mark.parametrize(
    ("name", "fast", "slow"), [("wan22_steering", [4, 1, 2], [20, 3.5, 10]), ("wan21_vace", [4, 1], [20, 6])]
)
def test_one_switch_goes_from_the_speed_lora_to_the_slow_settings(comfy, page, stand_ins, name, fast, slow):
    prompt = stand_ins.swapped(opened(page, WORKFLOWS[name]))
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
def test_fun_vace_has_its_makers_shift_cfg_and_boundary(comfy, page, stand_ins, fast, cfg):
    """Those of VideoX-Fun's examples: a shift of 12, and the high-noise model for as long as sigma is 0.875 or more."""
    prompt = unsaved(stand_ins.swapped(opened(page, WORKFLOWS["wan22_fun_vace"])))
    only(prompt, "PrimitiveBoolean")["value"] = fast
    samplers = of_kind(prompt, "KSamplerAdvanced").values()
    for sampler, edge in zip(samplers, ("end_at_step", "start_at_step"), strict=True):
        given = sampler["inputs"]
        schedule = {name: given[name] for name in ("model", "scheduler", "steps")} | {"denoise": 1}
        prompt["schedule"] = {"class_type": "BasicScheduler", "inputs": schedule}
        _, sigmas, handover, used_cfg = run(comfy, prompt, ["schedule", 0], given[edge], given["cfg"])
        assert sigmas.numpy() == pytest.approx(shifted(12, len(sigmas) - 1), abs=1e-3)
        assert sigmas[handover - 1] >= 0.875 > sigmas[handover] and used_cfg == cfg


@pytest.mark.parametrize("name", [name for name in WORKFLOWS if nodes_of(name, "LTXVScheduler")])
def test_ltxs_slow_schedule_has_lightricks_shift_whatever_the_size(comfy, page, name):
    prompt = of_kind(opened(page, WORKFLOWS[name]), "LTXVScheduler")
    (scheduler,) = prompt
    sigmas = run(comfy, prompt, [scheduler, 0])[1].numpy()
    denoised = 1 - shifted(np.exp(2.05), 30)[:-1]
    assert sigmas[:-1] == pytest.approx(1 - 0.9 * denoised / denoised[-1], abs=1e-4)  # stretched to end at 0.1


@pytest.mark.parametrize("name", ["ltx23_crossview", "reshoot_ltx", "h3_crossview"])
def test_crossview_has_its_makers_bare_prompt_and_sampler(page, name):
    prompt = opened(page, WORKFLOWS[name])
    sampler = prompt[only(prompt, "SamplerCustomAdvanced")["sampler"][0]]["inputs"]
    if name == "h3_crossview":
        assert only(prompt, "MiniMaxH3ReferenceToVideo")["prompt"] == "crossview."
        assert sampler == {"sampler_name": "res_multistep"}
    else:
        assert prompt[only(prompt, "LTXVConditioning")["positive"][0]]["inputs"]["text"] == "Crossview."
        assert prompt[sampler["on_true"][0]]["inputs"] == {"sampler_name": "euler_ancestral_cfg_pp"}


def test_h3_steering_asks_for_the_comfyui_that_decodes_its_vae():
    (note,) = nodes_of("h3_steering", "MarkdownNote")
    assert "needs ComfyUI 0.31 or later" in note["widgets_values"][0]


def test_h3s_controlnet_is_wired_as_its_documentation_says_and_the_rest_runs(comfy, page, stand_ins):
    workflow = WORKFLOWS["h3_controlnet"]
    (node,) = nodes_of("h3_controlnet", H3_CONTROLNET)
    links = {link[0]: link for link in workflow["links"]}
    wired = {socket["name"]: links[socket["link"]][5] for socket in node["inputs"] if socket["link"]}
    assert wired == {"model": "MODEL", "model_patch": "MODEL_PATCH", "vae": "VAE", "control_video": "IMAGE"}
    assert node["widgets_values"] == [1, 0, 1]  # strength, start_percent and end_percent

    # A front end cannot bypass a node that it does not know, so the model's wire is joined here.
    (model_in,) = (links[socket["link"]] for socket in node["inputs"] if socket["name"] == "model")
    joined = [[link[0], *model_in[1:3], *link[3:]] if link[1] == node["id"] else link for link in workflow["links"]]
    others = [other for other in workflow["nodes"] if other is not node]
    without = workflow | {"nodes": others, "links": [link for link in joined if link[3] != node["id"]]}
    with pytest.raises(NodeError, match="no ControlNet"):
        run(comfy, stand_ins.swapped(opened(page, without)))
    unchecked = stand_ins.swapped(opened(page, with_mode(without, "GTLCheckModel", BYPASSED)))
    videos = saved_videos(comfy, run(comfy, unchecked)[0])
    assert videos["h3_controlnet"].shape == videos["previz"].shape == (5, 32, 64, 3)


def sharpness(picture):
    return np.abs(np.diff(picture.astype(float), axis=1)).max(axis=1).mean()


def test_start_here_pulls_focus_from_the_subject_to_the_background(comfy, page, stand_ins):
    prompt = stand_ins.swapped(opened(page, WORKFLOWS["start_here"]))
    only(prompt, "GTLShot").update(width=416, height=240, frames=3)
    only(prompt, "GTLFocus")["f_stop"] = 0.2  # for blur that shows at this size
    first, _, last = saved_videos(comfy, run(comfy, prompt)[0])["start_here"]
    card, wall = np.s_[100:140, 185:230], np.s_[10:60, 150:260]
    assert sharpness(first[card]) > 1.5 * sharpness(last[card])
    assert sharpness(last[wall]) > 1.5 * sharpness(first[wall])


def test_stabilise_holds_a_panning_video_still(comfy, page, stand_ins):
    prompt = stand_ins.swapped(opened(page, WORKFLOWS["stabilise"]))
    only(prompt, "GTLStabilise")["mode"] = "lock off"
    steady = saved_videos(comfy, run(comfy, prompt)[0])["stabilise"]
    panning = read_video(comfy.input / "video.mp4")
    middle = np.s_[20:-20, 30:-30]
    assert steady.shape == panning.shape
    assert psnr(steady[0][middle], steady[-1][middle]) > psnr(panning[0][middle], panning[-1][middle]) + 8


def test_the_three_conditions_are_saved(comfy, page, stand_ins):
    videos = saved_videos(comfy, run(comfy, stand_ins.swapped(opened(page, WORKFLOWS["conditions_preview"])))[0])
    assert sorted(videos) == ["camera", "depth_of_field", "objects"]
    assert all(video.shape == (5, 32, 48, 3) and video.std() > 1 for video in videos.values())


def test_the_miniature_films_a_photograph_along_a_realestate10k_path(comfy, page, shared_samples, photograph):
    shutil.copy(photograph, comfy.input)
    camera = shutil.copy(shared_samples / "cameras" / "re10k" / "0bf152ef84195293.txt", comfy.input / "path.txt")
    prompt = opened(page, with_mode(WORKFLOWS["miniature"], "GTLLoadCamera", ENABLED))
    (loader,) = of_kind(prompt, "GTLLoadCamera")
    only(prompt, "LoadImage")["image"] = photograph.name
    only(prompt, "GTLLoadCamera")["file"] = camera.name
    as_shipped = saved_videos(comfy, run(comfy, prompt)[0])["miniature"]
    only(prompt, "GTLSampler")["shot"] = [loader, 0]
    video = saved_videos(comfy, run(comfy, prompt)[0])["miniature"]

    assert video.shape == as_shipped.shape == (9, 256, 256, 3)
    photo = np.array(Image.open(photograph).convert("RGB").resize((256, 256), box=(57, 0, 358, 301)))
    assert psnr(video[0], photo) > 13
    assert psnr(video[0], as_shipped[0]) > psnr(video[-1], as_shipped[-1]) + 5


@pytest.mark.parametrize("workflows", [WORKFLOWS, FIRST_RELEASE], ids=["now", "released"])
def test_a_take_that_pans_a_fifth_as_far_as_asked_is_scored_so(comfy, page, stand_ins, workflows):
    run(comfy, stand_ins.swapped(opened(page, workflows["score_a_take"])))
    (error,) = (float(note.split()[2].rstrip("°.")) for note in comfy.notes if note.startswith("Rotation error"))
    assert error == pytest.approx((20 - 4) / 2, abs=1)


@pytest.mark.parametrize("name", [name for name in FIRST_RELEASE if name != "score_a_take"])
def test_a_released_workflow_still_opens_and_runs(comfy, page, stand_ins, name):
    workflow = FIRST_RELEASE[name]
    if not comfy.request("/object_info/WanUni3CControlnetApply"):
        workflow = with_mode(with_mode(workflow, "WanUni3CControlnetApply", BYPASSED), "ModelPatchLoader", BYPASSED)
    prompt = opened(page, workflow)
    if name == "miniature":
        only(prompt, "LoadImage")["image"] = "masked.png"
    else:
        prompt = stand_ins.swapped(prompt)
    videos = saved_videos(comfy, run(comfy, prompt)[0])
    assert len(videos) == len(of_kind(prompt, "SaveVideo")) > 0
    videos.pop("overlay", None)  # of the reference clip's size
    shape = (9, 256, 256, 3) if name == "miniature" else (5, 32, 48, 3)
    assert all(video.shape == shape and video.std() > 1 for video in videos.values())


@pytest.mark.parametrize("name", SECOND_RELEASE)
def test_a_workflow_of_the_second_release_opens_whole_and_one_of_each_kind_runs(comfy, page, stand_ins, name):
    workflow = SECOND_RELEASE[name]
    prompt = opened(page, workflow)
    assert len(prompt) == sum(node["mode"] == ENABLED for node in workflow["nodes"]) - 1  # the note does not run
    if name in ("start_here", "wan21_ati", "wan21_wanmove", "wan22_steering", "ltx23_depth", "reshoot_vace"):
        videos = saved_videos(comfy, run(comfy, stand_ins.swapped(prompt))[0])
        assert len(videos) == len(of_kind(prompt, "SaveVideo")) and all(video.std() > 1 for video in videos.values())


@pytest.mark.parametrize(
    "name", [name for name in SAMPLED if nodes_of(name, "GTLPickPoint") and name not in FROM_VIDEO]
)
def test_an_upright_photograph_keeps_its_shape_and_gives_no_warning(comfy, name):
    """At the template's own size and move, as far as the previz. Only the frames between are left out."""
    catalogue = comfy.request("/object_info")
    nodes = [node for node in WORKFLOWS[name]["nodes"] if node["type"] in catalogue]
    graph = Graph.of(WORKFLOWS[name] | {"nodes": nodes}, catalogue)
    previz = graph.inputs(graph.find("CreateVideo")[0])["images"]
    graph.keep_only([previz[0]])
    photo, depth = (picture[:, 230:530] for picture in motorcycle((741, 500)))
    Image.fromarray(photo).save(comfy.input / "tall.png")
    only(graph.nodes, "LoadImage")["image"] = "tall.png"
    shot = only(graph.nodes, "GTLShot")
    shot["frames"], pixels = SMALL[shot["fps"]]["frames"], shot["width"] * shot["height"]
    prompt = with_depth(comfy, graph.nodes, comfy.given(geometry_of(depth[None], 995 / 300)))
    size = {"size": {"class_type": "GetImageSize", "inputs": {"image": previz}}}
    _, width, height = run(comfy, prompt | size, ["size", 0], ["size", 1])
    assert comfy.warnings == []
    assert name != "ltx23_steering" or width % 64 == height % 64 == 0  # it samples at half size
    assert width / height == pytest.approx(300 / 500, rel=0.06) and width * height == pytest.approx(pixels, rel=0.1)


def test_a_route_that_lacks_a_wired_output_says_so_on_the_page(comfy, page, stand_ins):
    prompt = stand_ins.swapped(opened(page, WORKFLOWS["wan21_vace"]))
    only(prompt, "GTLGuide")["route"] = "Wan 2.1 Fun-Camera"
    (save,) = (key for key, entry in prompt.items() if entry["inputs"].get("filename_prefix") == "gtl/previz")
    message = page.evaluate(
        """([output, target]) => new Promise((resolve) => {
            app.api.addEventListener("execution_error", ({ detail }) => resolve(detail.exception_message));
            app.api.addEventListener("execution_success", () => resolve("no error"));
            app.api.queuePrompt(0, { output, workflow: {} }, { partialExecutionTargets: [target] });
        })""",
        [prompt, save],
    )
    assert "Wan 2.1 Fun-Camera gives no guide" in message
