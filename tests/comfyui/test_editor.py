"""The editor in real Chromium, in both of the front end's modes."""

import json

import numpy as np
import pytest
import torch
from editor_page import (
    Editor,
    add_motorcycle_scene,
    add_node,
    in_both_modes,
    motorcycle,
    queue,
    set_widgets,
    shot_file,
    wait_for_graph,
)

from gtl_core import Plan, Scene, load_shot
from gtl_core.editor.draft import bake
from gtl_core.geometry import lens, poses
from gtl_core.geometry.silhouettes import mask_of
from gtl_core.render.conditions.streams import STREAMS

MARKUP = '<img src=x onerror="window.attacked=true">'
SMALL = {"width": 208, "height": 120, "frames": 9}
CONDITIONS = {"camera": "GTLCameraGrid", "objects": "GTLObjectBoxes", "depth_of_field": "GTLDepthOfField"}
CAMERA_COLOR = (255, 181, 71)


def small_editor(page, links=None, **plan):
    return Editor.add(page, links=links, shot_file=shot_file(**SMALL | plan)).settled()


def save_and_reload(page, comfy, name):
    """Saves as a person does, and opens the server's copy in a fresh page."""
    page.keyboard.press("Control+s")
    page.get_by_role("dialog").get_by_role("textbox").fill(name)
    with page.expect_response(lambda reply: name in reply.url and reply.request.method == "POST"):
        page.keyboard.press("Enter")
    page.evaluate("() => { localStorage.clear(); sessionStorage.clear(); }")
    page.reload()
    wait_for_graph(page)
    page.evaluate("(saved) => app.loadGraphData(saved)", comfy.request(f"/userdata/workflows%2F{name}.json"))


@in_both_modes
def test_an_edit_survives_saving_and_shows_in_the_conditions(page, comfy, request):
    name = f"edited-{request.node.callspec.id}"
    editor = small_editor(page, camera=[{}, {"time": 1, "position": [0, 0, 1]}])
    for stream, kind in CONDITIONS.items():
        source = add_node(page, kind, links={"shot": editor.id})
        add_node(page, "ProbeSave", links={"value": source}, name=f"{name}-{stream}.pt")
    before = editor.plan.bake()

    grip = editor.handle("x")
    editor.drag(grip, grip + np.array([40, 0]))
    editor.add_from("Subject", "Person")
    editor.enter("name", MARKUP)
    editor.press("Lens")
    editor.press("Add focus pull")
    editor.field("target").select_option(label=MARKUP)
    editor.enter("start", 2)
    editor.press("Lens")
    editor.enter("distance", 0.5)
    editor.enter("f_stop", 1)
    text = editor.text

    save_and_reload(page, comfy, name)
    assert editor.settled().text == text
    assert editor.lane(MARKUP).count() == 1
    assert editor.root.locator("img").count() == 0 and page.evaluate("window.attacked") is None
    editor.press("Grid")
    queue(page, comfy)

    shot = editor.plan.bake()
    x, y, z = shot.camera_to_world[-1, :3, 3]
    assert x > 0.1 and (y, z) == pytest.approx((0, 1))
    assert shot.focus_distance[[0, 2, -1]] == pytest.approx([0.5, 0.5, 5])
    videos = {s: (255 * torch.load(comfy.output / f"{name}-{s}.pt")).round().byte().numpy() for s in CONDITIONS}
    for stream, render in STREAMS.items():
        assert np.abs(videos[stream].astype(int) - list(render(shot))).max() <= 1
    still = np.array(list(STREAMS["camera"](before)))
    assert (
        np.abs(videos["camera"][0].astype(int) - still[0]).max()
        <= 1
        < np.abs(videos["camera"][-1].astype(int) - still[-1]).mean()
    )
    first_column, last_column = (videos["objects"][frame].any(axis=-1).nonzero()[1].mean() for frame in (0, -1))
    assert last_column < first_column - 3  # the camera went right, so the box slides left
    contrast = videos["depth_of_field"][..., 0].std(axis=(1, 2))  # red is the board at 5 m, where the pull ends
    assert contrast[-1] > 2 * contrast[0]


@in_both_modes
def test_keys_and_the_wheel_stay_in_the_editor(page):
    editor = small_editor(page, camera=[{}])
    original = editor.text
    # The graph's undo remakes nodes.
    page.evaluate("(id) => { app.graph.getNodeById(id).unchanged = true; }", editor.id)
    editor.add_from("Move", "Pan")
    for key, moves in [("Delete", 0), ("Delete", 0), ("Control+z", 1), ("Control+Shift+z", 0), ("Control+z", 1)]:
        page.keyboard.press(key)
        assert len(editor.settled().plan.moves) == moves
    for key in ("Control+c", "Control+v", "Control+b", "Control+z"):
        page.keyboard.press(key)
    assert editor.settled().text == original

    seen = editor.pixels(CAMERA_COLOR)
    page.mouse.move(*(corner := editor.place(editor.view, (0.9, 0.2))))
    page.mouse.wheel(0, 300)
    assert len(zoomed := editor.settled().pixels(CAMERA_COLOR)) != len(seen)
    editor.drag(corner, corner - np.array([80, 0]))
    assert np.abs(editor.pixels(CAMERA_COLOR).mean(axis=0) - zoomed.mean(axis=0)).max() > 0.05

    editor.press("Full window")
    assert editor.settled().root.bounding_box() == {"x": 0, "y": 0, **page.viewport_size}
    page.keyboard.press("Escape")
    assert editor.settled().root.bounding_box()["x"] > 0
    state = page.evaluate(
        "app.graph.nodes.map((node) => [node.unchanged, node.mode, ...node.pos, app.canvas.ds.scale])"
    )
    assert state == [[True, 0, 120, 140, 1]]


def test_handles_edit_the_key_beneath_the_moves(page):
    editor = small_editor(page, moves=[{"kind": "pedestal", "metres": 1}, {"kind": "pan", "degrees": 30}])
    grip = editor.handle("x")
    editor.drag(grip, grip + np.array([40, 0]))
    start, end = editor.plan.camera
    assert (start.time, start.position, end.time, end.rotation) == (0, (0, 0, 0), 1, (0, 0, 0))
    assert end.position[0] > 0.1 and end.position[1:] == (0, 0)

    editor.enter("rotation tilt", -20)
    page.keyboard.press("e")
    grip = editor.handle("y")
    editor.drag(grip, grip - np.array([30, 0]))
    pan, tilt, roll = editor.plan.camera[1].rotation
    assert abs(pan) > 3 and (tilt, roll) == (-20, 0)
    editor.press("Undo")
    assert editor.plan.camera[1].rotation == (0, -20, 0)

    picture = editor.place(editor.root.locator(".gtl-marks"))
    editor.drag(picture, picture - np.array([50, 0]))
    assert editor.plan.camera[1].rotation[0] > 3

    editor.add_from("Subject", "Car")
    page.keyboard.press("r")
    grip = editor.handle("y")
    editor.drag(grip, grip + np.array([0, 20]))
    width, height, length = editor.plan.subjects[0].size
    assert (width, length) == (1.8, 4.5) and height != 1.45
    field = editor.place(editor.field("size width"))
    editor.drag(field, field + np.array([20, 0]))
    assert editor.plan.subjects[0].size[0] == 2


def test_the_timeline_retimes_keys_and_moves_and_plays(page):
    editor = small_editor(page, camera=[{}, {"time": 1, "position": [1, 0, 0]}], moves=[{"kind": "roll", "end": 0.5}])
    editor.drag(editor.place(editor.lane("Camera").locator(".gtl-key").last), editor.ruler(0.5))
    page.mouse.dblclick(*editor.place(editor.lane("Camera").locator(".gtl-track"), (0.25, 0.5)))
    assert [(key.time, key.position[0]) for key in editor.plan.camera] == [(0, 0), (0.25, 0.5), (0.5, 1)]

    editor.drag(editor.place(editor.settled().lane("Roll").locator(".gtl-span")), editor.ruler(0.5))
    editor.drag(editor.place(editor.lane("Roll").locator("b").last), editor.ruler(1))
    assert (editor.plan.moves[0].start, editor.plan.moves[0].end) == (0.25, 1)

    editor.drag(editor.ruler(0), editor.ruler(0.75))
    editor.root.locator(".gtl-picture[data-frame='6']").wait_for()
    editor.press("Boxes")
    editor.press("Play")
    editor.root.locator(".gtl-picture[data-view=objects]:not([data-frame='6'])").wait_for()


def test_every_move_can_be_added_and_has_a_form(page, comfy):
    catalogue = comfy.request("/gtl/editor/catalogue")["moves"]
    editor = small_editor(page)
    editor.press("+ Move")
    labels = editor.root.locator(".gtl-menu:not([hidden])").evaluate(
        """async (menu) => {
            const labels = [];
            for (const entry of menu.querySelectorAll("button")) {
                entry.click();
                await new Promise(requestAnimationFrame);
                labels.push([...document.querySelectorAll(".gtl-form [aria-label]")].map((each) => each.ariaLabel));
            }
            return labels;
        }"""
    )
    moves = editor.settled().plan.moves
    assert {move.kind for move in moves} == set(catalogue) and editor.status.text_content() == ""
    for move, shown in zip(moves, labels, strict=True):
        assert set(catalogue[move.kind]["fields"]) - {"subject", "point"} <= set(shown)

    editor.lane("person").locator(".gtl-lane-name").click()
    editor.field("preset").select_option("car")
    editor.enter("name", "taxi")
    assert editor.plan.bake().subject("taxi").size.tolist() == [1.8, 1.45, 4.5]
    editor.press("Remove")
    assert not editor.plan.bake().objects


def test_a_scene_lends_its_lens_floor_and_points(page):
    photo, depth, focal_length = motorcycle()
    editor = small_editor(page, links={"scene": add_motorcycle_scene(page)}, moves=[{"kind": "orbit", "degrees": 10}])
    editor.press("Load scene")
    editor.root.locator(".gtl-picture[data-view=previz]").wait_for()
    assert f"{focal_length:.1f} mm" in editor.settled().root.locator(".gtl-lens-readout").text_content()
    editor.press("Level the floor")
    page.keyboard.press("Home")
    editor.settled().lane("Orbit").locator(".gtl-lane-name").click()
    editor.press("Pick the target")
    editor.root.locator(".gtl-picture[data-frame='0']").wait_for()
    page.mouse.click(*editor.place(editor.root.locator(".gtl-marks"), (0.55, 0.36)))  # the fuel tank

    scene = Scene(photo, depth, lens.from_focal_length(focal_length, *photo.shape[1::-1]))
    shot = bake(editor.plan, scene)
    tank, _ = scene.point(shot, 0.55, 0.38)
    assert np.linalg.norm(editor.plan.moves[0].point - tank) < 0.05
    floor = [scene.point(shot, x, y)[0] for x, y in [(0.1, 0.97), (0.9, 0.97), (0.95, 0.72)]]
    assert np.ptp(np.array(floor) @ poses.UP) < 0.04

    editor.settled().press("Lens")
    editor.root.get_by_label("Depth of field").check()
    editor.press("Pick the focus")
    red = editor.settled().view.evaluate(
        """(canvas) => {
            const { data, width, height } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
            const red = (i) => data[4 * i] > 150 && data[4 * i + 1] < 40 && data[4 * i + 2] < 40;
            const patch = (i) => [0, 1, 2].every((k) => red(i + k) && red(i + k * width + 1));
            const i = [...Array(width * height).keys()].find(patch);
            return [(i % width + 1.5) / width, (Math.floor(i / width) + 1.5) / height];
        }"""
    )
    page.mouse.click(*editor.place(editor.view, red))  # on red paint in the cloud
    seen = poses.transform(poses.invert(shot.camera_to_world[0]), np.array(editor.plan.moves[1].point))
    column, row = lens.project(scene.intrinsics, seen).astype(int)
    assert photo[row, column, 0] > 2 * int(photo[row, column, 1])
    assert bake(editor.plan, scene).focus_distance[0] == pytest.approx(depth[row, column], abs=0.05)


def test_escape_takes_back_typing_and_drags(page):
    editor = small_editor(page, subjects=[{"keys": [{"position": [0, 0, 6]}]}])
    original = editor.text
    editor.press("Full window")
    editor.settled().lane("subject").locator(".gtl-lane-name").click()
    for name, shown in [("name", "subject"), ("size width", "0.5")]:
        editor.field(name).focus()
        page.keyboard.type("7")
        page.keyboard.press("Escape")
        assert editor.field(name).input_value() == shown and editor.text == original
    for start in (editor.handle("x"), editor.place(editor.root.locator(".gtl-marks"), (0.1, 0.1))):
        page.mouse.move(*start)
        page.mouse.down()
        page.mouse.move(*start + 30, steps=2)
        assert editor.text != original
        page.keyboard.press("Escape")
        page.mouse.move(*start + 50)
        page.mouse.up()
        assert editor.settled().text == original and editor.button("Undo").is_disabled()
    assert editor.root.bounding_box()["x"] == 0


@in_both_modes
def test_an_editor_that_is_added_in_a_corner_shows_whole(page):
    box = Editor.add(page, (1400, 850), shot_file=shot_file(**SMALL)).settled().root.bounding_box()
    assert 0 < box["x"] < 1600 - box["width"] and 0 < box["y"] < 1000 - box["height"] and box["width"] > 900


def test_a_subject_is_clicked_or_masked_and_dragged_in_the_lens_view(page, comfy):
    painted = torch.zeros(1, 100, 148)
    painted[:, 38:53, 101:121] = 1  # the red crate on the shelf
    mask = comfy.given(painted)
    editor = small_editor(
        page, links={"scene": add_motorcycle_scene(page), "mask": add_node(page, mask.kind, **mask.inputs)}
    )
    editor.press("Load scene")
    editor.lane("subject").wait_for()
    editor.settled().add_from("Subject", "By a click")
    tank = editor.place(marks := editor.root.locator(".gtl-marks"), (0.55, 0.36))
    page.mouse.click(*tank)
    editor.lane("subject 2").wait_for()
    before = editor.settled().plan
    crate, bike = (mask_of(subject.silhouette) for subject in before.subjects)
    assert crate.mean() == pytest.approx(painted.mean().item(), rel=0.05)
    wheels, floor = [(0.2, 0.68), (0.83, 0.86)], [(0.5, 0.95), (0.1, 0.1)]
    assert [bike[int(y * len(bike)), int(x * len(bike))] for x, y in wheels + floor] == [True, True, False, False]

    editor.drag(tank, editor.place(marks, (0.45, 0.36)))
    start, end = editor.plan.subjects[1].keys
    assert end.time == 1 and np.subtract(end.position, start.position) == pytest.approx([-0.15, 0, 0], abs=0.04)
    assert editor.plan.camera == before.camera and json.loads(editor.text)["version"] == 2
    editor.add_from("Subject", "Person")
    shot = editor.plan.bake()
    seen = poses.transform(poses.invert(shot.camera_to_world[0]), shot.subject("person").centres[0])
    assert (np.abs(lens.project(shot.intrinsics[0], seen) / shot.size - 0.5) < 0.45).all()
    assert shot.subject("person").silhouette == ""


def test_presets_and_focus_are_sized_for_the_scene_and_the_wired_model(page):
    scene = add_motorcycle_scene(page)
    editor = small_editor(page, links={"scene": scene}, camera=[{}, {"time": 1, "position": [1, 0, 0]}])
    editor.press("Load scene")
    editor.button("Reload scene").wait_for()
    editor.settled().add_from("Preset", "Truck left")
    editor.press("Play")  # which stops it
    (alone,), crop = editor.plan.moves, editor.plan.crop
    assert alone.metres < 0 and crop > 1 and len(editor.plan.camera) <= 1
    editor.press("Lens")
    editor.press("Add focus pull")
    shot = editor.settled().plan.bake()
    assert shot.crop == crop and shot.bokeh_strength[-1] * np.ptp(1 / shot.focus_distance) > 0.002 * shot.width

    guide = add_node(page, "GTLGuide", links={"scene": scene, "shot": editor.id})
    set_widgets(page, guide, route="Wan 2.1 VACE: warp")
    editor.root.get_by_text("Wan 2.1 VACE: warp ·").wait_for()
    editor.add_from("Preset", "Truck left")
    assert [move.kind for move in editor.plan.moves] == ["focus", "rack_focus", "truck"]
    assert editor.plan.moves[-1].metres < alone.metres and editor.plan.crop is None


def test_a_broken_shot_shows_its_error_and_loses_nothing(page, tmp_path):
    broken = shot_file(**SMALL, subjects=[{"name": MARKUP, "keys": [{}]}])[:-3]
    editor = Editor.add(page, shot_file=broken).settled()
    assert "line 1 column" in editor.status.text_content()
    assert editor.field("shot JSON").input_value() == editor.text == broken

    editor.field("shot JSON").fill(shot_file(**SMALL, moves=[{"kind": "orbit", "subject": MARKUP}]))
    editor.press("Apply")
    assert f"no subject named {MARKUP!r}" in editor.settled().status.text_content()
    editor.lane("Orbit").locator(".gtl-lane-name").click()
    editor.field("target").select_option("distance")
    assert editor.settled().status.text_content() == "" and page.evaluate("window.attacked") is None

    def import_file(text):
        (tmp_path / "mine.json").write_text(text)
        with page.expect_file_chooser() as chooser:
            editor.press("Import a shot file")
        chooser.value.set_files(tmp_path / "mine.json")

    mended = editor.text
    import_file(json.dumps({"frames": []}))
    editor.status.get_by_text("mine.json was not imported").wait_for()
    assert editor.text == mended
    import_file(imported := shot_file(**SMALL, moves=[{"kind": "crane"}]))
    editor.lane("Crane").wait_for()
    with page.expect_download() as download:
        editor.press("Download the shot file")
    expected = Plan(**json.loads(imported)["plan"]).bake()
    assert np.array_equal(load_shot(download.value.path()).camera_to_world, expected.camera_to_world)
    for _ in range(3):
        editor.press("Undo")
    assert editor.text == broken


@in_both_modes
def test_editors_are_independent_and_share_one_webgl_context(page):
    first = small_editor(page, moves=[{"kind": "truck"}])
    page.evaluate(
        """(id) => {
            const { getContext } = HTMLCanvasElement.prototype;
            window.newContexts = 0;
            HTMLCanvasElement.prototype.getContext = function (kind, ...options) {
                window.newContexts += kind.startsWith("webgl");
                return getContext.call(this, kind, ...options);
            };
            app.canvas.ds.scale = 0.65;
            app.canvas.copyToClipboard([app.graph.getNodeById(id)]);
            app.canvas.pasteFromClipboard({ position: [1200, 200] });
        }""",
        first.id,
    )
    second = Editor(page, page.evaluate("app.graph.nodes.at(-1).id"), 1).settled()
    assert second.text == first.text
    grip = second.handle("x")  # in a zoomed graph
    second.drag(grip, grip + np.array([30, 0]))
    assert (len(first.plan.camera), len(second.plan.camera)) == (0, 2)
    assert len(first.pixels(CAMERA_COLOR)) and page.evaluate("window.newContexts") == 0

    page.mouse.click(800, 950)  # on the graph, whose own undo now takes the drag back
    page.keyboard.press("Control+z")
    page.wait_for_function("() => new Set(app.graph.nodes.map((node) => node.widgets[0].value)).size === 1")
    page.evaluate("(id) => app.graph.remove(app.graph.getNodeById(id))", first.id)
    page.wait_for_function("() => document.querySelectorAll('.gtl-editor').length === 1")
    left = Editor(page, second.id).settled()
    left.add_from("Move", "Tilt")
    assert [move.kind for move in left.plan.moves] == ["truck", "tilt"]


@in_both_modes
def test_notes_show_under_their_node_and_are_not_saved(page, comfy, request):
    image = add_node(page, "EmptyImage", width=32, height=32, color=len(request.node.name))  # so that nothing is cached
    scene = add_node(page, "GTLScene", (300, 200), {"image": image})
    add_node(page, "ProbeSave", links={"value": scene}, name="noted.pt")
    saved = """async () => {
        const { workflow, output } = await app.graphToPrompt();
        return [workflow.nodes.map((node) => [node.widgets_values, node.inputs]), output];
    }"""
    before = page.evaluate(saved)
    page.mouse.click(1000, 800)
    queue(page, comfy)
    notes = page.locator(".gtl-notes").get_by_text("No depth is connected")
    notes.wait_for()
    assert notes.evaluate("(notes) => notes.scrollHeight <= notes.clientHeight")
    assert page.evaluate(saved) == before
