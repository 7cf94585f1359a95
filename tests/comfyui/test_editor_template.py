"""The editor as a newcomer meets it: opened from its template, on a real photograph."""

import json
import uuid
from copy import deepcopy

import numpy as np
import pytest
import torch
from comfy_server import ROOT
from editor_page import (
    FAR,
    NEAR,
    Editor,
    add_node,
    in_both_modes,
    motorcycle,
    open_tab,
    set_widgets,
    shot_file,
    switch_tab,
)
from PIL import Image

from gtl_core import Scene
from gtl_core.editor.draft import bake
from gtl_core.geometry import lens, poses
from gtl_core.profiles import PROFILES

TEMPLATE = json.loads((ROOT / "workflows" / "shot_editor.json").read_text(encoding="utf-8"))
IDS = {node["type"]: node["id"] for node in reversed(TEMPLATE["nodes"])}
PHOTO, DEPTH, FOCAL_LENGTH = motorcycle()
SCENE = Scene(PHOTO, DEPTH, lens.from_focal_length(FOCAL_LENGTH, *PHOTO.shape[1::-1]))
SMALL = {"width": 208, "height": 120}  # the template's shape, and quicker to draw
HUB = (0.805, 0.78)  # of the front wheel, as shares of the shot's frame
SHOW_NODE = """(id) => {
    const [x, y] = app.graph.getNodeById(id).pos;
    app.canvas.ds.scale = 1;
    app.canvas.ds.offset = [120 - x, 140 - y];
    app.canvas.setDirty(true, true);
}"""
TITLE_BAR = "(canvas) => [canvas.getBoundingClientRect().x + 600, canvas.getBoundingClientRect().y + 125]"
CONNECT = """([source, target, name]) => {
    const node = app.graph.getNodeById(target);
    app.graph.getNodeById(source).connect(0, node, node.findInputSlot(name));
}"""


@pytest.fixture(scope="module", autouse=True)
def upright_photo(comfy):
    """Before the page opens, since it lists the input folder once."""
    Image.fromarray(PHOTO[:, 200:500]).save(comfy.input / "upright.png")


def open_template(page, focal_length=FOCAL_LENGTH, size=SMALL):
    """The editor and its tab's name. Measured depth stands in for MoGe's."""
    workflow = deepcopy(TEMPLATE)
    (widgets,) = (node["widgets_values"] for node in workflow["nodes"] if node["type"] == "GTLShotEditor")
    widgets[0] = shot_file(**json.loads(widgets[0])["plan"] | size)
    tab = open_tab(page, workflow)
    set_widgets(page, IDS["LoadImage"], image="motorcycle.png")
    set_widgets(page, IDS["GTLScene"], focal_length=focal_length)
    grey = add_node(page, "LoadImage", image="motorcycle_depth.png")
    metres = add_node(page, "GTLDepthFromImage", links={"depth_image": grey}, near=NEAR, far=FAR)
    page.evaluate(CONNECT, [metres, IDS["GTLScene"], "depth"])
    page.evaluate(SHOW_NODE, IDS["GTLShotEditor"])
    return Editor(page, IDS["GTLShotEditor"]).settled(), tab


def load_scene(editor):
    editor.press("Load scene")
    editor.button("Reload scene").wait_for()
    return editor.settled()


def pick(editor, purpose, shares):
    editor.page.keyboard.press("Home")
    editor.press(f"Pick {purpose}")
    editor.settled().root.locator(".gtl-picture[data-view=previz][data-frame='0']").wait_for()
    editor.page.mouse.click(*editor.place(editor.root.locator(".gtl-marks"), shares))
    editor.settled()


def on_screen(shot, point):
    """(T, 2): where each frame sees a point of the world, as shares of its sides."""
    return lens.project(shot.intrinsics, poses.transform(poses.invert(shot.camera_to_world), point)) / shot.size


def foot(shot):
    (box,) = shot.objects
    return poses.transform(box.object_to_world[0], np.array([0, box.size[1] / 2, 0]))


def lens_shown(editor):
    return float(editor.settled().root.locator(".gtl-lens-readout").text_content().split()[0])


def prompt_of(page):
    return page.evaluate("async () => (await app.graphToPrompt()).output")


def run_as_far_as(comfy, prompt, link):
    """What a link of the graph carries. The nodes that need a video model do not run."""
    name = f"{uuid.uuid4().hex}.pt"
    prompt = prompt | {"saved": {"class_type": "ProbeSave", "inputs": {"value": link, "name": name}}}
    comfy.wait(comfy.request("/prompt", {"prompt": prompt, "partial_execution_targets": ["saved"]})["prompt_id"])
    return torch.load(comfy.output / name)


def test_a_focus_pull_reaches_the_template_s_take(page, comfy):
    editor, _ = open_template(page, size={"width": 416, "height": 240, "frames": 5})
    editor.press("Lens")
    editor.press("Add focus pull")
    editor.enter("distance", 0.4)

    prompt = prompt_of(page)
    take = comfy.image(np.stack([SCENE.fitted(416, 240).image] * 5))  # as a model would film a still camera: sharp
    key_of = {node["class_type"]: key for key, node in prompt.items()}
    prompt[key_of["VAEDecode"]] = {"class_type": take.kind, "inputs": take.inputs}
    final = prompt[prompt[key_of["SaveVideo"]]["inputs"]["video"][0]]["inputs"]["images"]
    detail = run_as_far_as(comfy, prompt, final).diff(dim=2).square().mean(dim=(1, 2, 3))
    assert detail[0] > 4 * detail[-1]  # the pull ends far in front of everything


def test_an_orbit_holds_its_target_and_a_key_that_upsets_it_is_pointed_out(page):
    editor = load_scene(open_template(page)[0])
    editor.add_from("Move", "Orbit")
    editor.enter("degrees", 20)
    assert editor.root.locator(".gtl-number", has=page.get_by_label("degrees")).text_content() == "°"
    pick(editor, "the target", HUB)
    assert editor.root.locator(".gtl-caption").text_content().startswith("Wan 2.1 VACE: warp")  # in the blueprint

    def check_orbit():
        shot = bake(editor.plan, SCENE)
        assert poses.to_pan_tilt_roll(shot.camera_to_world[:, :3, :3])[-1] == pytest.approx(
            np.add(editor.plan.camera[0].rotation, (-20, 0, 0))
        )
        assert np.abs(on_screen(shot, np.array(editor.plan.moves[0].point)) - HUB).max() < 0.015
        assert editor.warnings.count() == 0

    check_orbit()
    page.keyboard.press("End")
    picture = editor.place(editor.root.locator(".gtl-marks"))
    editor.drag(picture, picture - np.array([60, 0]))  # meant as a look around, but it sets a key
    assert "keys turn" in editor.lane("Camera").text_content()
    assert "orbit's target" in editor.warnings.text_content()
    editor.press("Reload scene")
    page.locator(".gtl-notes .gtl-warning", has_text="orbit's target").wait_for(state="attached")
    editor.press("Keep only the first key")
    editor.settled()
    check_orbit()
    assert page.locator(".gtl-notes .gtl-warning", has_text="orbit's target").count() == 0


@pytest.mark.parametrize("focal_length", [FOCAL_LENGTH, 0], ids=["known lens", "unknown lens"])
def test_targets_and_subjects_stay_on_the_photo(page, focal_length):
    editor, _ = open_template(page, focal_length=focal_length)
    keys = [{}, {"time": 1, "position": [0.4, 0, 0.5], "rotation": [-10, 0, 0]}]
    plan = {"camera": keys, "moves": [{"kind": "focus", "point": [0.5, 0.3, 2.4]}]}
    plan["subjects"] = [{"keys": [{"position": [-0.5, -0.4, 2.5]}]}]
    set_widgets(page, editor.id, shot_file=shot_file(width=208, height=120, frames=5, **plan))
    load_scene(editor)
    scene = SCENE if focal_length else None

    def places():
        shot = bake(editor.settled().plan, scene)
        return np.array([on_screen(shot, point)[0] for point in (np.array(editor.plan.moves[0].point), foot(shot))])

    def last_aim():
        to_first = poses.invert((path := bake(editor.plan, scene).camera_to_world)[0])
        return poses.transform(to_first @ path[-1], np.array([0, 0, 3.0]))

    before, aim = places(), last_aim()
    editor.press("Level the floor")
    assert editor.plan.camera[0].rotation[1] < -10
    assert places() == pytest.approx(before, abs=1e-3) and last_aim() == pytest.approx(aim, abs=2e-3)
    assert editor.plan.subjects[0].keys[0].rotation[1:] == (0, 0)

    page.keyboard.press("Home")
    editor.enter("position right", 2)
    editor.enter("rotation pan", 40)
    if not focal_length:
        editor.press("Lens")
        editor.enter("focal length", 70)
    assert places() == pytest.approx(before, abs=1e-3)

    editor.lane("subject").locator(".gtl-lane-name").click()
    stood = foot(editor.plan.bake())
    editor.enter("size height", 0.6)
    editor.field("preset").select_option("car")
    assert editor.plan.subjects[0].size[1] == 1.45 and foot(editor.plan.bake()) == pytest.approx(stood, abs=1e-3)


@in_both_modes
def test_each_tab_keeps_its_own_scene_and_history(page):
    first, first_tab = open_template(page, focal_length=50)
    load_scene(first).add_from("Move", "Pan")
    second, second_tab = open_template(page, focal_length=20)
    assert lens_shown(load_scene(second)) == 20

    switch_tab(page, first_tab)
    set_widgets(page, IDS["GTLScene"], focal_length=60)
    held = []
    page.route("**/prompt", lambda route: held.append(route), times=1)  # as a long queue would
    first.settled().press("Load scene")
    switch_tab(page, second_tab)
    second.settled()
    with page.expect_response("**/prompt") as reply:
        held.pop().continue_()
    page.wait_for_function(
        "async (id) => id in await (await app.api.fetchApi(`/history/${id}`)).json()",
        arg=reply.value.json()["prompt_id"],
    )
    page.wait_for_timeout(300)
    assert lens_shown(second) == 20

    switch_tab(page, first_tab)
    first.button("Reload scene").wait_for()
    assert lens_shown(first) == 60
    first.press("Undo")
    assert not first.plan.moves


@in_both_modes
def test_a_copy_shows_a_scene_only_while_it_is_wired_to_that_photo(page):
    editor = load_scene(open_template(page, focal_length=50)[0])
    editor.add_from("Move", "Pan")
    page.mouse.click(*page.locator("#graph-canvas").evaluate(TITLE_BAR))
    page.keyboard.press("Control+c")
    page.evaluate("() => { app.canvas.ds.offset[1] -= 3000; app.canvas.setDirty(true, true); }")
    page.mouse.click(140, 140)
    page.keyboard.press("Control+v")
    page.wait_for_function("() => app.graph.nodes.filter(({ type }) => type === 'GTLShotEditor').length === 2")
    page.evaluate("(id) => app.graph.remove(app.graph.getNodeById(id))", editor.id)
    copy = Editor(page, page.evaluate("app.graph.nodes.find(({ type }) => type === 'GTLShotEditor').id"))
    page.evaluate(SHOW_NODE, copy.id)

    page.evaluate(CONNECT, [IDS["GTLScene"], copy.id, "scene"])
    copy.button("Reload scene").wait_for()
    assert lens_shown(copy) == 50
    upright = add_node(page, "GTLScene", links={"image": add_node(page, "LoadImage", image="upright.png")})
    page.evaluate(CONNECT, [upright, copy.id, "scene"])
    copy.button("Load scene").wait_for()
    assert lens_shown(copy) == 35

    assert "shows only the middle" in load_scene(copy).warnings.text_content()
    assert "another picture" in copy.root.locator(".gtl-remark").text_content()
    copy.press("Match the photo")
    assert (copy.plan.width, copy.plan.height) == (120, 208) and copy.settled().warnings.count() == 0


def test_the_shot_takes_each_photos_shape_and_level_until_they_are_set(page, comfy):
    editor, _ = open_template(page, size={"frames": 3})
    upright = add_node(page, "GTLScene", links={"image": add_node(page, "LoadImage", image="upright.png")})
    levelled = add_node(page, "GTLLevelFloor", links={"scene": upright}, method="by hand", tilt=-8, roll=2)
    editor.add_from("Move", "Pan")  # before there is a photo
    page.evaluate(CONNECT, [levelled, editor.id, "scene"])
    editor.button("Load scene").wait_for()
    assert load_scene(editor).warnings.count() == 0 and lens_shown(editor) == 35
    editor.press("Format")

    def sizes():
        filmed = run_as_far_as(comfy, prompt_of(page), [str(editor.id), 0])
        assert poses.to_pan_tilt_roll(filmed["camera_to_world"][:1, :3, :3].numpy())[0] == pytest.approx([0, -8, 2])
        return {tuple(int(editor.settled().field(side).input_value()) for side in SMALL), tuple(map(filmed.get, SMALL))}

    assert sizes() == {(480, 832)}
    editor.enter("fps", 24)
    assert editor.plan.camera[0].rotation == (0, -8, 2) and "width" not in editor.plan.model_fields_set
    editor.enter("height", 640)
    assert sizes() == {(480, 640)} and editor.plan.sensor_width == pytest.approx(36 * 480 / 832)


def test_a_video_shows_the_frame_at_the_playhead_where_it_was_filmed(page, comfy):
    editor, _ = open_template(page, size=SMALL | {"frames": 81})
    colors = [(200, 0, 0), (0, 200, 0), (0, 0, 200)]
    video = comfy.image(np.array([np.full((30, 52, 3), color, np.uint8) for color in colors]))
    still = add_node(page, "GTLShot", width=52, height=30, frames=3)
    source = add_node(page, "GTLTruck", links={"shot": still}, metres=1, easing="linear")
    links = {"video": add_node(page, video.kind, **video.inputs), "source": source}
    page.evaluate(CONNECT, [add_node(page, "GTLSceneFromVideo", links=links, fps=16), editor.id, "scene"])
    assert "are spread over" in load_scene(editor).warnings.text_content()
    editor.press("Match the video")
    assert editor.plan.frames == 3 and not editor.settled().button("Level the floor").is_visible()

    def cloud_at(frame):
        """Which of the video's frames the 3D view shows, and how far right."""
        editor.enter("frame", frame)
        places = [editor.settled().pixels(color) for color in colors]
        (shown,) = (number for number, place in enumerate(places) if len(place))
        return shown, places[shown][:, 0].mean()

    def filmed():
        return run_as_far_as(comfy, prompt_of(page), [str(editor.id), 0])["camera_to_world"][:, :3, 3].numpy()

    (first, left), (last, right) = cloud_at(0), cloud_at(2)
    assert (first, last) == (0, 2) and right > left + 0.02
    editor.enter("position up", 0.5)
    assert filmed()[-1] == pytest.approx([1, -0.5, 0])
    editor.field("camera base").select_option("own")
    assert filmed()[-1] == pytest.approx([0, -0.5, 0])

    editor.add_from("Move", "Retime")
    editor.enter("speed", 0)
    editor.enter("offset", 0.5)
    assert cloud_at(0)[0] == cloud_at(2)[0] == 1
    assert filmed()[-1] == pytest.approx([0, -0.5, 0])  # the video stands still, and the keys go on


def test_native_formats_are_offered_and_a_long_shot_is_pointed_out(page):
    editor, _ = open_template(page)
    editor.press("Format")
    labels = editor.settled().field("format").locator("option").all_text_contents()
    assert all(any(profile.title in label for label in labels) for profile in PROFILES.values())
    editor.field("format").select_option(next(label for label in labels if "LTX-2.3" in label and "1280x704" in label))
    plan = editor.settled().plan
    assert (plan.width, plan.height, plan.fps, plan.frames % 8) == (1280, 704, 25, 1) and editor.warnings.count() == 0
    editor.root.get_by_text("Taken as it is by LTX-2.3").wait_for()
    editor.enter("frames", PROFILES["ltx-2.3"].trained_frames + 8)
    editor.root.get_by_text("filmed in windows").wait_for()


def test_focus_can_open_during_the_shot(page):
    editor, _ = open_template(page)
    editor.press("Lens")
    editor.root.get_by_label("Depth of field").check()
    editor.settled().enter("end", 40)
    editor.enter("start", 20)
    blur = editor.settled().plan.bake().bokeh_strength
    assert not blur[:21].any() and 0 < blur[30] < blur[40] == blur[-1] and editor.status.text_content() == ""
    editor.enter("start", 0)
    editor.enter("end", 0)
    assert editor.settled().plan.bake().bokeh_strength[0] == blur[-1]


def test_typed_json_outlasts_hiding_it(page):
    editor, _ = open_template(page)
    editor.press("Edit the JSON")
    editor.field("shot JSON").fill(typed := shot_file(frames=9, moves=[{"kind": "crane"}]))
    editor.press("Edit the JSON")
    assert "not applied" in editor.settled().warnings.text_content()
    editor.press("Show it")
    assert editor.settled().field("shot JSON").input_value() == typed
    editor.press("Apply")
    assert editor.text == typed and editor.settled().warnings.count() == 0


def test_delete_takes_the_clicked_one_of_two_keys_on_a_frame(page):
    editor, _ = open_template(page)
    keys = [{"time": time, "position": [time, 0, 0]} for time in (0, 0.45, 0.55)]
    set_widgets(page, editor.id, shot_file=shot_file(frames=5, camera=keys))
    for clicked, left in [(2, [0, 0.45]), (1, [0, 0.55])]:
        editor.settled().lane("Camera").locator(".gtl-key").nth(clicked).click()
        page.keyboard.press("Delete")
        assert [key.time for key in editor.plan.camera] == left
        editor.press("Undo")


def test_the_scene_can_be_loaded_again_after_a_restart(page, comfy):
    editor = load_scene(open_template(page)[0])
    editor.press("Previz")
    comfy.stop()
    comfy.start()
    editor.button("Load scene").wait_for()
    page.keyboard.press("Home")
    load_scene(editor).root.locator(".gtl-picture[data-view=previz][data-frame='0']").wait_for()
    assert editor.root.locator(".gtl-message").text_content() == ""
