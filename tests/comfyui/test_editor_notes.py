"""Notes, warnings, errors and download links under nodes, in real Chromium."""

import itertools
import zipfile

import pytest
from comfy_server import NodeError
from editor_page import add_node, in_both_modes, open_tab, queue, set_widgets, switch_tab
from playwright.sync_api import expect
from templates import BYPASSED, SECOND_RELEASE, with_mode

from gtl_core import load_camera, load_shot
from gtl_core.geometry import poses

COLORS = itertools.count(1)  # so that nothing is cached from an earlier test
MARKUP = "<img src=x>"
START_HERE = SECOND_RELEASE["start_here"]  # which has a node for each step
IDS = {node["type"]: node["id"] for node in START_HERE["nodes"]}
PLACES = """() => Object.fromEntries(app.graph.nodes.map((node) => {
    const height = document.querySelector(`[data-node-id="${node.id}"]`)?.offsetHeight ?? node.size[1] + 30;
    return [node.id, [node.pos[1] - 30, node.pos[1] - 30 + height]];
}))"""
BOTTOM = "(notes) => notes.lastChild.getBoundingClientRect().bottom"


def run(page, comfy):
    return queue(page, comfy, lambda: page.evaluate("() => void app.queuePrompt(0)"))


def add_picked_point(page):
    """Two nodes that each leave a note, behind an output. Returns the ids of the scene and the shot."""
    image = add_node(page, "EmptyImage", width=32, height=32, color=next(COLORS))
    scene = add_node(page, "GTLScene", (150, 200), {"image": image})
    shot = add_node(page, "GTLShot", width=32, height=32, frames=5)
    point = add_node(page, "GTLPickPoint", (550, 200), {"scene": scene, "shot": shot})
    add_node(page, "ProbeDiscard", links={"value": point})
    return scene, shot


def open_start_here(page):
    """The template with a small shot, and with a flat photo in place of MoGe's depth."""
    open_tab(page, START_HERE)
    for kind in ("LoadMoGeModel", "MoGeInference", "GTLDepthFromGeometry"):
        page.evaluate("(id) => app.graph.remove(app.graph.getNodeById(id))", IDS[kind])
    set_widgets(page, IDS["LoadImage"], image="motorcycle.png")
    set_widgets(page, IDS["GTLShot"], width=96, height=64, frames=3)


def downloaded(page, name):
    with page.expect_download() as download:
        page.locator(".gtl-notes").get_by_role("link", name=f"Download {name}").click()
    return download.value


def note(page, words):
    return page.locator(".gtl-notes p", has_text=words)


def toast(page, title):
    return page.locator("[role=alert], [role=status]").filter(has_text=title)


@in_both_modes
def test_notes_stay_with_their_tab_and_return_on_cached_nodes(page, comfy):
    first = open_tab(page)
    add_picked_point(page)
    run(page, comfy)
    note(page, "The point is 5.00 m away").wait_for()
    workflow = page.evaluate("JSON.parse(JSON.stringify(app.graph.serialize()))")

    open_tab(page, workflow)
    expect(note(page, "5.00 m away").locator("visible=true")).to_have_count(0)
    run(page, comfy)  # all of it is cached
    note(page, "No depth is connected").locator("visible=true").wait_for()

    open_tab(page)
    switch_tab(page, first)
    for words in ("No depth is connected", "The point is 5.00 m away"):
        note(page, words).locator("visible=true").wait_for()


def test_notes_return_on_cached_nodes_in_a_page_that_never_saw_them(page, comfy):
    add_picked_point(page)
    comfy.wait(comfy.queue(page.evaluate("async () => (await app.graphToPrompt()).output")))
    run(page, comfy)
    note(page, "No depth is connected").wait_for()


@in_both_modes
def test_a_failed_run_shows_its_whole_error_until_the_next_succeeds_and_no_stale_note(page, comfy):
    scene, shot = add_picked_point(page)
    orbit = add_node(page, "GTLOrbit", (950, 200), {"shot": shot})
    page.evaluate("([id]) => app.graph.getNodeById(id).connect(0, app.graph.nodes[3], 1)", [orbit])
    run(page, comfy)
    note(page, "The point is").wait_for()

    set_widgets(page, orbit, subject=MARKUP)
    with pytest.raises(NodeError) as failure:
        run(page, comfy)
    message = page.locator(".gtl-notes .gtl-error").text_content()
    assert MARKUP in message and str(failure.value).startswith(message + "\n")
    toast(page, "GTL Orbit").get_by_text(message).last.wait_for()
    assert note(page, "The point is").count() == 0
    assert note(page, "No depth is connected").count() == 1  # its node was cached, so it still holds

    set_widgets(page, orbit, subject="")
    run(page, comfy)
    expect(toast(page, "GTL Orbit").get_by_text(message)).to_have_count(0)  # long before its time is up
    note(page, "The point is").wait_for()

    set_widgets(page, scene, plane_distance=-1)  # refused before anything runs
    page.evaluate("() => app.queuePrompt(0)")
    expect(page.locator(".gtl-notes p")).to_have_count(0)


@in_both_modes
def test_long_notes_are_whole_and_push_the_nodes_below_them_down(page, comfy):
    (comfy.input / "long.chan").write_text("".join(f"{n} {n / 10} 0 0 0 {n} 0\n" for n in range(1, 10)))
    page.evaluate("() => app.refreshComboInNodes()")
    loader = add_node(page, "GTLLoadCamera", (150, 120), file="long.chan", width=32 + 16 * next(COLORS))
    page.evaluate("() => new Promise(requestAnimationFrame)")
    top = page.evaluate(PLACES)[str(loader)][1] + 40
    below = add_node(page, "GTLPan", (170, top), {"shot": loader})
    lowest = add_node(page, "ProbeDiscard", (190, page.evaluate(PLACES)[str(below)][1] + 80), {"value": below})
    beside = add_node(page, "GTLShot", (700, top))
    before = page.evaluate(PLACES)
    run(page, comfy)

    notes = page.locator(".gtl-notes", has_text="Nuke")
    notes.wait_for()
    page.wait_for_timeout(200)
    places = page.evaluate(PLACES)
    assert notes.bounding_box()["height"] > 8 * 15  # more than eight lines
    assert notes.evaluate("(notes) => notes.scrollHeight <= notes.clientHeight")
    assert notes.evaluate(BOTTOM) <= places[str(loader)][1] + page.locator("#graph-canvas").bounding_box()["y"]
    for upper, lower in itertools.pairwise(map(str, (loader, below, lowest))):
        assert places[upper][1] <= places[lower][0]
    assert places[str(beside)] == before[str(beside)]


@in_both_modes
def test_faults_of_the_wiring_show_on_their_nodes_as_run_is_pressed_until_they_are_mended(page):
    workflow = with_mode(SECOND_RELEASE["wan22_steering"], "GTLSteer", BYPASSED)
    nodes = {node["type"]: node for node in workflow["nodes"]}
    open_tab(page, workflow)
    dolly = add_node(page, "GTLDolly", links={"shot": nodes["GTLOrbit"]["id"]})
    page.evaluate("() => app.queuePrompt(0)")
    said = """(id) => app.graph.getNodeById(id).widgets.find(({ name }) => name === "gtl_notes")?.element.textContent"""
    for key, words in {nodes["GTLSteer"]["id"]: "come through GTL Steer", dolly: "not have this move"}.items():
        toast(page, words).last.wait_for()
        assert words in page.evaluate(said, key)

    page.evaluate("(id) => { app.graph.getNodeById(id).mode = 0; }", nodes["GTLSteer"]["id"])
    page.evaluate("() => app.queuePrompt(0)")
    page.wait_for_function(f"(id) => !({said})(id)", arg=nodes["GTLSteer"]["id"])
    assert "not have this move" in page.evaluate(said, dolly)


def test_a_warning_stands_out_and_is_announced(page, comfy):
    image = add_node(page, "EmptyImage", width=32, height=32, color=next(COLORS))
    scene = add_node(page, "GTLScene", links={"image": image}, focal_length=50)
    shot = add_node(page, "GTLShot", links={"scene": scene}, frames=5, focal_length=80)  # off screen
    add_node(page, "ProbeDiscard", links={"value": shot})
    warnings = run(page, comfy)[str(shot)]["gtl_warnings"]
    toast(page, "GTL Shot").get_by_text(warnings[0]).wait_for()

    page.evaluate("(id) => { app.graph.getNodeById(id).pos = [550, 200]; app.canvas.setDirty(true); }", shot)
    warning = page.locator(".gtl-notes .gtl-warning", has_text=warnings[0])
    expect(warning).to_have_css("background-color", "rgb(255, 194, 71)")
    assert note(page, warnings[0]).count() == 1


@in_both_modes
def test_a_saved_shot_can_be_downloaded(page, comfy):
    frames = 1 + 4 * next(COLORS)
    shot = add_node(page, "GTLShot", frames=frames)
    add_node(page, "GTLSaveShot", (150, 200), {"shot": shot}, filename_prefix="my shots/a&b é")
    run(page, comfy)
    assert load_shot(downloaded(page, "a&b é").path()).frames == frames


def test_a_templates_camera_and_passes_can_be_downloaded(page, comfy, tmp_path):
    open_start_here(page)
    shot = {"shot": IDS["GTLRackFocus"]}
    add_node(page, "GTLExportCamera", (2500, 80), shot)
    add_node(page, "GTLExportPasses", (2900, 80), shot | {"scene": IDS["GTLScene"]}, sequences="png")
    run(page, comfy)
    page.evaluate("() => { app.canvas.ds.offset = [-2300, 200]; app.canvas.setDirty(true, true); }")
    downloaded(page, "camera").save_as(tmp_path / "camera.glb")
    last_pose = load_camera(tmp_path / "camera.glb").camera_to_world[-1:]
    assert poses.to_pan_tilt_roll(last_pose)[0] == pytest.approx([-10, 0, 0], abs=1e-3)  # the template's orbit
    with zipfile.ZipFile(downloaded(page, "passes").path()) as archive:
        assert {"scene.glb", "depth/depth.0003.png"} <= set(archive.namelist())


def test_comfyuis_report_of_a_mistake_shows_no_path_and_no_module(page, comfy):
    open_start_here(page)
    set_widgets(page, IDS["GTLOrbit"], subject="nobody")
    with pytest.raises(NodeError):
        run(page, comfy)
    page.get_by_test_id("error-overlay-see-errors").dispatch_event("click")  # our own pop-up covers it
    report = page.get_by_text("## Stack Trace").text_content()
    page.evaluate("() => app.extensionManager.setting.set('Comfy.RightSidePanel.IsOpen', false)")
    shown = report.partition("## System Information")[0]  # the rest is ComfyUI's own log
    assert "no subject named 'nobody'" in shown
    assert [word for word in (comfy.base.name, "custom_nodes", "gtl_core") if word in shown] == []


def test_the_search_box_finds_nodes_by_common_words(page):
    page.mouse.dblclick(800, 800, delay=20)
    dialog = page.get_by_role("dialog")
    found = dict.fromkeys(("camera move", "parallax", "push in", "whip pan"), "GTL Director")
    found |= {
        "previz": "GTL Reproject (previz)",
        "focus pull": "GTL Rack Focus",
        "GTL Fun-VACE": "GTL Wan 2.2 Fun-VACE",
    }
    for words, title in found.items():
        dialog.get_by_role("combobox").first.fill(words)
        dialog.get_by_role("option").first.get_by_text(title, exact=True).wait_for()
    page.keyboard.press("Escape")
