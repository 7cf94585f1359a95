"""The Director in a real ComfyUI: as a node, and worked with the mouse."""

import json
from contextlib import nullcontext

import numpy as np
import pytest
from comfy_server import NodeError, node
from editor_page import FAR, NEAR, Editor, add_node, in_both_modes, queue, save_motorcycle, set_widgets

from gtl_core.geometry import lens, poses

PIXELS = "(canvas) => canvas.width && canvas.toDataURL()"


@pytest.fixture(scope="module")
def photo(comfy):
    save_motorcycle(comfy)
    grey = node("LoadImage", image="motorcycle_depth.png")
    depth = node("GTLDepthFromImage", depth_image=grey, near=NEAR, far=FAR)
    return {"source": node("LoadImage", image="motorcycle.png"), "depth": depth, "seconds": 0.25}


def test_the_wiring_says_what_will_film_the_shot(comfy, photo):
    alone, guided = (node("GTLDirector", **photo, move="arc left") for _ in range(2))
    guide = node("GTLGuide", scene=guided, shot=guided[1], route="Wan 2.1 Fun-Camera")
    small, large, _ = comfy.values(alone[1], guided[1], guide[5])
    assert (small["width"], small["fps"]) == (742, 24) and small["crop"] > 1.05
    assert (large["width"], large["height"], large["fps"], large["crop"]) == (768, 512, 16, 1)
    assert large["camera_to_world"][-1, 0, 3] < 2 * small["camera_to_world"][-1, 0, 3] < 0 and not comfy.warnings


def test_directors_follow_one_another_and_chain_into_moves(comfy, photo):
    first = node("GTLDirector", **photo, move="push in")
    second = node("GTLDirector", source=first, after=first[1], move="truck left", seconds=0.25)
    rolled = comfy.value(node("GTLRoll", shot=second[1], degrees=5))["camera_to_world"].numpy()
    assert len(rolled) == 13 and rolled[6, 2, 3] > 0.2 and rolled[12, 0, 3] < rolled[6, 0, 3] - 0.1


def test_a_move_after_a_subject_is_not_opened_in_the_editor_without_it(comfy, photo):
    first = node("GTLDirector", **photo, move="push in")
    for after, opens in ((first[1], True), (node("GTLSubject", shot=first[1]), False)):
        second = node("GTLDirector", source=first, after=after, move="truck left", seconds=0.25)
        question = comfy.run(second)[second.id]["gtl_director"][0] | {"direction": {"preset": "truck left"}}
        with nullcontext() if opens else pytest.raises(NodeError, match="keys or subjects"):
            assert comfy.request("/gtl/director/plan", question)["plan"]["moves"][-1]["kind"] == "truck"


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        ({"move": "orbit left"}, "(?s)validation.*Only a video model"),
        ({"marks": '{"at": [300, 200]}'}, "marks.*at.0"),
        ({"marks": "<b>"}, "marks is not valid"),
    ],
)
def test_what_cannot_be_filmed_says_so(comfy, photo, inputs, message):
    with pytest.raises(NodeError, match=message):
        comfy.run(node("GTLDirector", **photo, **inputs))


@in_both_modes
def test_a_click_sets_the_subject_and_the_move_plays_and_opens_in_the_editor(comfy, page):
    image, grey = (add_node(page, "LoadImage", image=name) for name in ("motorcycle.png", "motorcycle_depth.png"))
    depth = add_node(page, "GTLDepthFromImage", links={"depth_image": grey}, near=NEAR, far=FAR)
    director = add_node(page, "GTLDirector", (200, 140), {"source": image, "depth": depth}, seconds=0.5)
    face = page.locator(".gtl-director")
    page.wait_for_function("() => document.querySelector('.gtl-director img')?.naturalWidth")

    def marks():
        return json.loads(page.evaluate("(id) => app.graph.getNodeById(id).widgets[6].value", director))

    def click(x, y):
        box = face.locator(".picture").bounding_box()
        page.mouse.click(box["x"] + x * box["width"], box["y"] + y * box["height"])

    queue(page, comfy, lambda: click(0.3, 0.6))  # it runs by itself, for the depth
    face.get_by_text("Travel toward the subject.").wait_for()
    assert marks() == {"at": pytest.approx([0.3, 0.6], abs=0.01)}
    shown = face.locator("canvas").evaluate(PIXELS)
    page.wait_for_function(
        f"(shown) => ({PIXELS})(document.querySelector('.gtl-director canvas')) !== shown", arg=shown
    )

    set_widgets(page, director, move="orbit left")
    face.get_by_text("Only a video model can film").wait_for()
    set_widgets(page, director, move="arc right")
    face.get_by_text("Circle to the right").wait_for()
    click(0.88, 0.2)
    box = face.locator("canvas").bounding_box()
    page.mouse.move(box["x"] + 50, box["y"] + 100)
    page.mouse.down()
    page.mouse.move(box["x"] + 50, box["y"] + 100 + 0.2 * box["height"], steps=2)
    page.mouse.up()
    assert marks()["focus"] == pytest.approx([0.88, 0.2], abs=0.01)
    assert marks()["end"] == pytest.approx([0, 0.2], abs=0.01)

    queue(page, comfy, face.get_by_role("button", name="Open in editor").click)
    plan = Editor(page, page.evaluate("app.graph.nodes.at(-1).id")).settled().plan
    shot, point = plan.bake(), np.array(plan.moves[0].point)
    assert [move.kind for move in plan.moves if move.kind in ("orbit", "crane", "rack_focus")] == [
        "orbit",
        "crane",
        "rack_focus",
    ]
    place = lens.project(shot.intrinsics[0], poses.transform(poses.invert(shot.camera_to_world[0]), point)) / shot.size
    assert (place - 0.5) / shot.crop + 0.5 == pytest.approx([0.3, 0.6], abs=0.01)

    set_widgets(page, image, image="motorcycle_depth.png")
    page.wait_for_function("(id) => app.graph.getNodeById(id).widgets[6].value === '{}'", arg=director)
