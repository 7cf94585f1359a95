"""The shipped workflows, opened in the real front end and run with tiny models in place of the real ones."""

import json
import shutil
from urllib.parse import quote

import numpy as np
import pytest
import torch
from comfy_server import PACK_NAME, ROOT
from filmed import moved, reprojected
from PIL import Image
from shots import card, psnr

from gtl_core import moves
from gtl_core.formats.video import read_video, write_video
from gtl_core.geometry import lens

WORKFLOWS = {
    path.stem: json.loads(path.read_text(encoding="utf-8")) for path in sorted((ROOT / "workflows").glob("*.json"))
}
UNI3C = "WanUni3CControlnetApply"  # from ComfyUI 0.29
# The class of each published model, by a word of its file's name.
CLASSES = {"vace": "vace", "t2v": "t2v", "fun_camera": "camera", "i2v": "i2v", "wanmove": "i2v"}
ENABLED, BYPASSED = 0, 4
SMALL = {"width": 48, "height": 32, "frames": 5}


@pytest.fixture(scope="module")
def page(open_front_end):
    page = open_front_end()
    yield page
    page.close()


def opened(page, workflow):
    """The graph that the front end would queue, and the kinds of node that it does not know."""
    return page.evaluate(
        """async (workflow) => {
            await app.loadGraphData(workflow);
            const missing = workflow.nodes.map(({ type }) => type).filter((t) => !LiteGraph.registered_node_types[t]);
            return [(await app.graphToPrompt()).output, missing];
        }""",
        workflow,
    )


def with_mode(workflow, kind, mode):
    return workflow | {"nodes": [node | {"mode": mode} if node["type"] == kind else node for node in workflow["nodes"]]}


def of_kind(prompt, kind):
    return {key: entry for key, entry in prompt.items() if entry.get("class_type") == kind}


def saved_videos(comfy, outputs):
    files = [
        file for output in outputs.values() for file in output.get("images", ()) if file["filename"].endswith(".mp4")
    ]
    return {
        file["filename"].rsplit("_", 2)[0]: read_video(comfy.output / file["subfolder"] / file["filename"])
        for file in files
    }


@pytest.fixture(scope="module")
def stand_ins(comfy, models, trained_adapter):
    """By kind of node, what to change in it. MoGe and CLIP vision cannot be built small, so their outputs are given."""
    photo, depth = card()
    Image.fromarray(np.dstack([photo, np.where(depth == 2, 0, 255).astype(np.uint8)])).save(comfy.input / "masked.png")
    write_video(reprojected(moved(moves.Pan(degrees=4), frames=5)), comfy.input / "reference.mp4", 16)
    intrinsics = torch.tensor(lens.pinhole(1, 416 / 240, 0.5, 0.5)[None])
    geometry = {"depth": torch.tensor(depth[None]), "intrinsics": intrinsics, "normal": torch.zeros(1, 240, 416, 3)}

    def replaced(node):
        return lambda inputs: {"class_type": node.kind, "inputs": node.inputs}

    def changed(**values):
        return lambda inputs: {"inputs": inputs | values}

    def tiny_transformer(inputs):
        kind = next(kind for word, kind in CLASSES.items() if word in inputs["unet_name"].lower())
        return changed(unet_name=models.file(kind).name)(inputs)

    def small_plan(inputs):
        shot = json.loads(inputs["shot_file"])
        return changed(shot_file=json.dumps(shot | {"plan": shot["plan"] | SMALL}))(inputs)

    return {
        "LoadImage": changed(image="masked.png"),
        "GTLShot": changed(**SMALL),
        "LoadVideo": changed(file="reference.mp4"),
        "GTLShotFromVideo": changed(**SMALL),
        "GTLShotEditor": small_plan,
        "KSampler": changed(steps=2),
        "GTLSampler": changed(steps=2, sampler_name="euler"),
        "UNETLoader": tiny_transformer,
        "VAELoader": replaced(models.vae),
        "CLIPLoader": replaced(models.clip),
        "GTLLoadAdapter": changed(adapter_name=trained_adapter("t2v").name),
        "MoGeInference": replaced(comfy.given(geometry)),
        "CLIPVisionEncode": lambda inputs: {"class_type": "ProbeImageFeatures", "inputs": {"image": inputs["image"]}},
    }


def swapped(prompt, stand_ins):
    changes = {key: stand_ins.get(entry["class_type"], lambda _: {})(entry["inputs"]) for key, entry in prompt.items()}
    return {key: entry | changes[key] for key, entry in prompt.items()}


def test_the_template_browser_lists_each_with_a_thumbnail(comfy):
    assert sorted(comfy.request("/workflow_templates")[PACK_NAME]) == list(WORKFLOWS)
    assert sorted(path.stem for path in (ROOT / "workflows").glob("*.jpg")) == list(WORKFLOWS)


def test_workflows_and_help_pages_are_served_from_a_folder_with_spaces_and_nothing_else_is(comfy, page):
    assert comfy.request(f"/api/workflow_templates/{quote(PACK_NAME)}/miniature.json") == WORKFLOWS["miniature"]
    files = f"{comfy.url}/extensions/{quote(PACK_NAME)}"
    assert page.request.get(f"{files}/docs/GTLShot.md").text().startswith("# GTL Shot")
    assert page.request.get(f"{files}/..%2Fpyproject.toml").status == 404


@pytest.mark.parametrize("name", WORKFLOWS)
def test_it_reads_left_to_right_and_links_its_models(name):
    nodes = {node["id"]: node for node in WORKFLOWS[name]["nodes"]}
    assert all(nodes[link[1]]["pos"] < nodes[link[3]]["pos"] for link in WORKFLOWS[name]["links"])
    (note,) = (node["widgets_values"][0] for node in nodes.values() if node["type"] == "MarkdownNote")
    for node in nodes.values():
        if node["type"].endswith("Loader") or node["type"] == "LoadMoGeModel":
            (model,) = node["properties"]["models"]
            assert (
                model["name"] == node["widgets_values"][0]
                and model["url"].endswith(model["name"])
                and model["url"] in note
            )


def test_the_miniature_films_a_photograph_along_a_realestate10k_path(comfy, page, shared_samples, photograph):
    shutil.copy(photograph, comfy.input)
    camera = shutil.copy(shared_samples / "cameras" / "re10k" / "0bf152ef84195293.txt", comfy.input / "path.txt")
    prompt, missing = opened(page, with_mode(WORKFLOWS["miniature"], "GTLLoadCamera", ENABLED))
    ((_, image),), ((loader_id, loader),), ((_, sampler),) = (
        of_kind(prompt, kind).items() for kind in ("LoadImage", "GTLLoadCamera", "GTLSampler")
    )
    image["inputs"]["image"], loader["inputs"]["file"] = photograph.name, camera.name
    as_shipped = saved_videos(comfy, comfy.wait(comfy.queue(prompt)))["miniature"]
    sampler["inputs"]["shot"] = [loader_id, 0]
    video = saved_videos(comfy, comfy.wait(comfy.queue(prompt)))["miniature"]

    assert not missing and video.shape == as_shipped.shape == (9, 256, 256, 3)
    assert (
        psnr(video[0], np.array(Image.open(photograph).convert("RGB").resize((256, 256), box=(57, 0, 358, 301)))) > 13
    )
    assert psnr(video[0], as_shipped[0]) > psnr(video[-1], as_shipped[-1]) + 5


def without_uni3c(workflow):
    """Checks the node against its published documentation, and bypasses it."""
    (node,) = (node for node in workflow["nodes"] if node["type"] == UNI3C)
    links = {link[0]: link for link in workflow["links"]}
    wired = {entry["name"]: links[entry["link"]] for entry in node["inputs"] if entry["link"]}
    assert {name: link[5] for name, link in wired.items()} == {
        "model": "MODEL",
        "model_patch": "MODEL_PATCH",
        "vae": "VAE",
        "render_video": "IMAGE",
    }
    assert node["widgets_values"] == [1, 0, 1]
    return with_mode(workflow, UNI3C, BYPASSED)


@pytest.mark.parametrize("name", [name for name in WORKFLOWS if name not in ("miniature", "score_a_take")])
def test_it_opens_and_runs_on_tiny_models(comfy, page, stand_ins, name):
    workflow = WORKFLOWS[name]
    if name == "uni3c":
        workflow = without_uni3c(workflow)
    prompt, missing = opened(page, workflow)
    assert set(missing) <= {UNI3C}
    videos = saved_videos(comfy, comfy.wait(comfy.queue(swapped(prompt, stand_ins))))
    assert len(videos) == len(of_kind(prompt, "SaveVideo")) > 0
    videos.pop("overlay", None)  # of the reference clip's size
    assert all(video.shape == (5, 32, 48, 3) and video.std() > 1 for video in videos.values())


def test_a_take_that_pans_a_fifth_as_far_as_asked_is_scored_so(comfy, page, stand_ins):
    prompt, missing = opened(page, WORKFLOWS["score_a_take"])
    comfy.wait(comfy.queue(swapped(prompt, stand_ins)))
    (error,) = (float(note.split()[2].rstrip("°.")) for note in comfy.notes if note.startswith("Rotation error"))
    assert not missing and error == pytest.approx((20 - 4) / 2, abs=1)
