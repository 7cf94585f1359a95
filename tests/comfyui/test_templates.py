"""The templates, opened in the real front end and run on tiny models."""

import json
import shutil
from urllib.parse import quote

import numpy as np
import pytest
from comfy_server import PACK_NAME, node
from directing import PHOTO
from PIL import Image
from shots import psnr
from templates import (
    BLUEPRINTS,
    SMALL,
    TEMPLATES,
    VIDEO_SIZE,
    all_on,
    directed_through,
    error_on,
    frame_rate,
    of_kind,
    only,
    opened,
    rate_of,
    run,
    saved_files,
    saved_videos,
)

from gtl_core.formats.video import read_video
from template_source import catalogue

OWN_TESTS = ("start_here", "stabilise", "score_a_take", "conditions_preview", "miniature", "long_shot")
SET_FACE = """(values) => {
    const face = app.graph.nodes.find((node) => node.subgraph && node.mode === 0);
    for (const widget of face.widgets) if (widget.name in values) widget.value = values[widget.name];
}"""


def test_comfyui_lists_each_template_and_blueprint(comfy):
    assert sorted(comfy.request("/workflow_templates")[PACK_NAME]) == sorted(TEMPLATES)
    assert {entry["name"] for entry in comfy.request("/global_subgraphs").values()} >= BLUEPRINTS.keys()


def test_workflows_and_help_pages_are_served_from_a_folder_with_spaces_and_nothing_else_is(comfy, page):
    assert comfy.request(f"/api/workflow_templates/{quote(PACK_NAME)}/miniature.json") == TEMPLATES["miniature"]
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


@pytest.mark.parametrize("name", [name for name in TEMPLATES if name not in OWN_TESTS])
def test_a_models_template_saves_a_take_at_its_rate_with_no_warning(comfy, page, stand_ins, name):
    rate, is_reshot = rate_of(name), name.startswith("reshoot")
    files = saved_files(comfy, run(comfy, stand_ins.swapped(opened(page, TEMPLATES[name]), rate))[0])
    video, (width, height, frames) = read_video(files[name]), SMALL[rate].values()
    assert comfy.warnings == [] and video.std() > 1
    if is_reshot:
        assert video.shape[1:3] == VIDEO_SIZE[::-1]
    else:
        assert video.shape == (frames, height, width, 3) and frame_rate(files[name]) == rate


@pytest.mark.parametrize(
    ("name", "title"), [("ltx23_steering", "GTL LTX-2.3, steered"), ("wan22_steering", "GTL Wan 2.2, steered")]
)
def test_the_face_sets_what_is_inside_and_the_trial_reads_it_as_the_front_end_does(comfy, page, name, title):
    face = {"prompt": "A red card.", "seed": 7, "fast": False}
    opened(page, TEMPLATES[name])
    page.evaluate(SET_FACE, face)
    theirs = page.evaluate("async () => (await app.graphToPrompt()).output")
    assert only(theirs, "GTLDescribeShot")["prompt"] == "A red card." and only(theirs, "PrimitiveBoolean") == {
        "value": False
    }
    assert [entry["inputs"]["noise_seed"] for entry in theirs.values() if entry["inputs"].get("noise_seed")] == [7]

    def inside(prompt):
        """Each file numbers its nodes afresh, so a link is told by the kind of node that it comes from."""

        def told(value):
            return [prompt[value[0]]["class_type"], value[1]] if isinstance(value, list) else value

        entries = (entry for key, entry in prompt.items() if ":" in key)
        return sorted(
            (each["class_type"], sorted((k, str(told(v))) for k, v in each["inputs"].items())) for each in entries
        )

    assert inside(directed_through(BLUEPRINTS[title], comfy.request("/object_info"), **face).nodes) == inside(theirs)


def test_start_here_pushes_in_toward_the_click(comfy, page, stand_ins):
    prompt = stand_ins.swapped(opened(page, TEMPLATES["start_here"]))
    only(prompt, "GTLDirector").update(marks='{"at": [0.5, 0.5]}', seconds=0.1)
    video = saved_videos(comfy, run(comfy, prompt)[0])["start_here"].astype(int)
    first, *_, last = ((video[..., 0] - video[..., 1]) > 60).sum(axis=(1, 2))  # the red card's pixels
    assert video.shape[1:] == (240, 416, 3) and last > 1.15 * first > 0 and comfy.warnings == []


def test_stabilise_holds_a_panning_video_still(comfy, page, stand_ins):
    prompt = stand_ins.swapped(opened(page, TEMPLATES["stabilise"]))
    only(prompt, "GTLDirector")["move"] = "locked off"
    steady = saved_videos(comfy, run(comfy, prompt)[0])["stabilise"]
    panning = read_video(comfy.input / "video.mp4")
    middle = np.s_[20:-20, 30:-30]
    assert steady.shape == panning.shape
    assert psnr(steady[0][middle], steady[-1][middle]) > psnr(panning[0][middle], panning[-1][middle]) + 8


def test_the_three_conditions_are_saved(comfy, page, stand_ins):
    videos = saved_videos(comfy, run(comfy, stand_ins.swapped(opened(page, TEMPLATES["conditions_preview"])))[0])
    assert sorted(videos) == ["camera", "depth_of_field", "objects"]
    assert all(video.shape == (5, 32, 48, 3) and video.std() > 1 for video in videos.values())


def test_the_miniature_saves_a_take_and_its_previz(comfy, page):
    prompt = opened(page, TEMPLATES["miniature"])
    only(prompt, "LoadImage")["image"] = "masked.png"
    videos = saved_videos(comfy, run(comfy, prompt)[0])
    assert videos["miniature"].shape == videos["previz"].shape == (9, 256, 256, 3) and comfy.warnings == []
    assert psnr(videos["miniature"][0], videos["previz"][0]) > 13


def test_the_miniature_films_a_photograph_along_a_realestate10k_path(comfy, page, shared_samples, photograph):
    shutil.copy(photograph, comfy.input)
    camera = shutil.copy(shared_samples / "cameras" / "re10k" / "0bf152ef84195293.txt", comfy.input / "path.txt")
    prompt = opened(page, TEMPLATES["miniature"])
    only(prompt, "LoadImage")["image"] = photograph.name
    as_shipped = saved_videos(comfy, run(comfy, prompt)[0])["miniature"]
    loader = node("GTLLoadCamera", file=camera.name, width=64, height=64, frames=9)
    only(prompt, "GTLSampler")["shot"] = [loader.id, 0]
    video = saved_videos(comfy, run(comfy, prompt | comfy.prompt(loader))[0])["miniature"]

    assert video.shape == as_shipped.shape == (9, 256, 256, 3)
    photo = np.array(Image.open(photograph).convert("RGB").resize((256, 256), box=(57, 0, 358, 301)))
    assert psnr(video[0], photo) > 13
    assert psnr(video[0], as_shipped[0]) > psnr(video[-1], as_shipped[-1]) + 5


def test_a_take_that_pans_does_not_obey_a_push_in(comfy, page, stand_ins):
    prompt = stand_ins.swapped(opened(page, TEMPLATES["score_a_take"]))
    only(prompt, "GTLDirector")["marks"] = "{}"
    run(comfy, prompt)
    (error,) = (float(note.split()[2].rstrip("°.")) for note in comfy.notes if note.startswith("Rotation error"))
    assert error == pytest.approx(4 / 2, abs=0.7)  # the take pans by 4°, and the shot does not turn


def test_a_painted_subject_moves_once_it_is_turned_on(comfy, page, stand_ins):
    for workflow, travel in ((TEMPLATES["wan_with_adapter"], []), (all_on(TEMPLATES["wan_with_adapter"]), [0.25])):
        prompt = stand_ins.swapped(opened(page, workflow))
        prompt.pop(*of_kind(prompt, "SaveVideo"))
        shot = run(comfy, prompt, only(prompt, "GTLSampler")["shot"])[1]
        places = [box["object_to_world"][:, 0, 3] for box in shot["objects"]]
        assert [float(x[-1] - x[0]) for x in places] == pytest.approx(travel, abs=0.01) and comfy.warnings == []


def test_a_route_that_lacks_a_wired_output_says_so_on_the_page(comfy, page, stand_ins):
    graph = directed_through(BLUEPRINTS["GTL Wan 2.1 VACE"], comfy.request("/object_info"))
    graph.keep_only(["guide"])
    only(graph.nodes, "GTLGuide")["route"] = "Wan 2.1 Fun-Camera"
    assert "Wan 2.1 Fun-Camera gives no guide" in error_on(page, stand_ins.swapped(graph.nodes))


def test_from_the_template_browser_it_opens_with_its_note_and_the_director_in_view(open_front_end):
    """ComfyUI fits a template to the window, and misjudges that at a pixel ratio below 1."""
    expect = pytest.importorskip("playwright.sync_api").expect
    with open_front_end(pixel_ratio=1) as page:
        page.evaluate("() => { app.canvas.pause_rendering = false; }")
        page.get_by_role("button", name="Templates").first.click()
        page.get_by_role("dialog").get_by_text(PACK_NAME).first.click()
        page.get_by_test_id("template-workflow-wan22_steering").click()
        for shown in (page.get_by_role("heading", name="Wan 2.2, steered"), page.locator(".gtl-director")):
            expect(shown).to_be_in_viewport(ratio=0.99, timeout=20_000)
        assert page.evaluate("() => app.canvas.ds.scale") > 0.6  # at which text is still drawn


def test_the_search_box_lists_the_right_node_first(page):
    director = ("camera move", "parallax", "push in", "arc left", "dolly zoom in", "sway loop")
    expected = dict.fromkeys(director, "GTL Director") | {"depth": "Depth (GTL)", "previz": "GTL Reproject (previz)"}
    opened(page, TEMPLATES["start_here"])
    page.mouse.dblclick(800, 950, delay=20)
    for words, name in expected.items():
        for typed, first in (("KSampler", "KSampler"), (words, name)):  # so that the last answer is gone
            page.get_by_role("dialog").get_by_role("combobox").first.fill(typed)
            page.get_by_role("option").first.get_by_text(first, exact=True).wait_for(timeout=15_000)
    page.keyboard.press("Escape")


def test_a_blueprint_from_the_search_box_has_its_face(page):
    opened(page, TEMPLATES["start_here"])
    page.mouse.dblclick(800, 950, delay=20)
    page.get_by_role("dialog").get_by_role("combobox").first.fill("GTL Fun-VACE")
    page.get_by_role("option").first.get_by_text("GTL Wan 2.2 Fun-VACE").wait_for()
    page.keyboard.press("Enter")
    page.wait_for_function("() => app.graph.nodes.some(({ subgraph }) => subgraph)")
    page.mouse.click(800, 950)  # a new node may follow the pointer until it is put down
    face = "() => app.graph.nodes.find(({ subgraph }) => subgraph).widgets.map(({ name, value }) => [name, value])"
    assert dict(page.evaluate(face)).items() >= {"prompt": "", "seed": 0, "fast": True}.items()


def test_in_app_mode_start_here_shows_an_upload_at_once_and_takes_a_click(comfy, page, tmp_path):
    Image.fromarray(PHOTO).save(tmp_path / "mine.png")
    opened(page, TEMPLATES["start_here"])
    toggle = "() => app.extensionManager.command.execute('Comfy.ToggleLinear')"
    page.evaluate(toggle)
    panel = page.get_by_test_id("linear-widgets")
    panel.locator("input[type=file]").first.set_input_files(tmp_path / "mine.png")
    page.wait_for_function("() => document.querySelector('.gtl-director img').naturalWidth === 48")
    with page.expect_response(lambda reply: reply.url.endswith("/prompt") and reply.request.method == "POST") as reply:
        panel.locator(".gtl-director .picture").click()
    prompt = reply.value.request.post_data_json["prompt"]
    page.evaluate(toggle)
    assert only(prompt, "LoadImage")["image"] == "mine.png"
    assert json.loads(only(prompt, "GTLDirector")["marks"])["at"] == pytest.approx([0.5, 0.5], abs=0.02)
