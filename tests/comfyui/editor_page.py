"""The shot editor in a real browser, worked with the mouse and keyboard as a person works it."""

import json
import re
import uuid
from contextlib import contextmanager

import numpy as np
import pytest
from PIL import Image
from skimage import data

from gtl_core.scene.depth import filled
from gtl_core.shot.file import parse_shot

MODES = {"canvas": False, "vue": True}
in_both_modes = pytest.mark.parametrize("page", MODES, indirect=True)
AXIS_COLORS = {"x": (242, 85, 90), "y": (111, 211, 91), "z": (76, 141, 255)}
# The calibration of Middlebury's motorcycle, as scikit-image reduces it: pixels, pixels and metres.
FOCAL, DISPARITY_OFFSET, BASELINE = 994.978, 31.086, 0.193001
NEAR, FAR = 2.0, 5.2  # m

ADD_NODE = """([kind, position, values, links]) => {
    const node = LiteGraph.createNode(kind);
    node.pos = position;
    app.graph.add(node);
    for (const [name, value] of Object.entries(values)) node.widgets.find((w) => w.name === name).value = value;
    for (const [name, id] of Object.entries(links))
        app.graph.getNodeById(id).connect(0, node, node.findInputSlot(name));
    return node.id;
}"""
CLOSE_THE_REST = """async () => {
    const { workflow, toast } = app.extensionManager;
    for (const tab of [...workflow.openWorkflows]) if (!workflow.isActive(tab)) await workflow.closeWorkflow(tab);
    (toast.dismissAll ?? toast.removeAll)();
    Object.assign(app.canvas.ds, { scale: 1, offset: [0, 0] });
    app.canvas.pause_rendering = false;
}"""
PIXELS_OF_COLOR = """(canvas, color) => {
    const { data, width, height } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const found = [];
    for (let i = 0; i < data.length; i += 4)
        if (color.every((value, k) => Math.abs(data[i + k] - value) < 2))
            found.push([((i / 4) % width + 0.5) / width, (Math.floor(i / 4 / width) + 0.5) / height]);
    return JSON.stringify(found); // Playwright takes far longer over a nested list
}"""


def motorcycle():
    """A photo, its true depth in metres, and its lens in mm on full frame."""
    photo, _, disparity = data.stereo_motorcycle()
    return photo, FOCAL * BASELINE / (disparity + DISPARITY_OFFSET), FOCAL * 36 / photo.shape[1]


def add_node(page, kind, position=(-900, 0), links=None, **values):
    return page.evaluate(ADD_NODE, [kind, list(position), values, links or {}])


def save_motorcycle(comfy):
    """Before the page opens, since it lists the input folder once."""
    photo, depth, _ = motorcycle()
    inverse = (1 / filled(np.nan_to_num(depth)) - 1 / FAR) / (1 / NEAR - 1 / FAR)
    Image.fromarray(photo).save(comfy.input / "motorcycle.png")
    Image.fromarray((255 * inverse.clip(0, 1)).round().astype(np.uint8)).save(comfy.input / "motorcycle_depth.png")


def add_motorcycle_scene(page):
    """Nodes that load the photo and its depth, out of sight. Returns the scene node's id."""
    image, grey = (add_node(page, "LoadImage", image=name) for name in ("motorcycle.png", "motorcycle_depth.png"))
    metres = add_node(page, "GTLDepthFromImage", links={"depth_image": grey}, near=NEAR, far=FAR)
    return add_node(page, "GTLScene", links={"image": image, "depth": metres}, focal_length=motorcycle()[2])


class Editor:
    """The `number`-th editor on the page, which belongs to this node."""

    def __init__(self, page, node_id, number=0):
        self.page, self.id = page, node_id
        self.root = page.locator(".gtl-editor").nth(number)
        self.view, self.status = self.root.locator(".gtl-view"), self.root.locator(".gtl-status")
        self.warnings = self.root.locator(".gtl-caution")

    @classmethod
    def add(cls, page, position=(120, 140), links=None, **values):
        number = page.locator(".gtl-editor").count()
        return cls(page, add_node(page, "GTLShotEditor", position, links, **values), number)

    @property
    def text(self):
        return self.page.evaluate("(id) => app.graph.getNodeById(id).widgets[0].value", self.id)

    @property
    def plan(self):
        return parse_shot(self.text)

    def settled(self):
        """Waits until both views show the shot as it is now."""
        self.page.evaluate("() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        self.root.and_(self.page.locator("[aria-busy=false]")).wait_for()
        return self

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()

    def add_from(self, menu, entry):
        self.press(menu if menu == "Preset" else f"+ {menu}")
        self.root.locator(".gtl-menu").get_by_role("button", name=entry, exact=True).click()
        self.settled()

    def field(self, name):
        return self.root.get_by_label(name, exact=True)

    def enter(self, name, value):
        self.field(name).fill(str(value))
        self.field(name).press("Enter")
        self.page.evaluate("() => new Promise(requestAnimationFrame)")

    def lane(self, name):
        return self.root.locator(".gtl-lane").filter(
            has=self.page.locator(".gtl-lane-name").and_(self.page.get_by_text(name, exact=True))
        )

    def place(self, locator, shares=(0.5, 0.5)):
        box = locator.bounding_box()
        return np.array([box["x"], box["y"]]) + np.multiply(shares, (box["width"], box["height"]))

    def ruler(self, time):
        return self.place(self.root.locator(".gtl-ruler .gtl-track").first, (time, 0.5))

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=2)
        self.page.mouse.up()
        self.settled()

    def pixels(self, color):
        """Where the 3D view shows this colour, as shares of its sides."""
        return np.array(json.loads(self.view.evaluate(PIXELS_OF_COLOR, color))).reshape(-1, 2)

    def handle(self, axis):
        """The place on screen of the rightmost part of the handle for this axis."""
        self.page.mouse.move(*self.place(self.view, (0.01, 0.01)))  # a hovered handle turns white
        shares = self.settled().pixels(AXIS_COLORS[axis])
        return self.place(self.view, shares[np.argsort(shares[:, 0])[int(0.9 * len(shares))]])


def shot_file(**plan):
    return json.dumps({"format": "gtl-shot", "version": 1, "plan": plan})


def wait_for_graph(page):
    """Until ComfyUI has opened its first workflow, which would otherwise replace the test's."""
    page.wait_for_function(
        "() => window.app?.extensionManager?.workflow.activeWorkflow && !app.extensionManager.spinner"
    )
    page.locator("#splash-loader").wait_for(state="hidden")


class SharedPage:
    """Opening ComfyUI takes longer than most tests, so they all share one page and switch its mode."""

    def __init__(self, comfy, open_front_end):
        save_motorcycle(comfy)
        self.page, self._errors = open_front_end(**{"Comfy.Minimap.Visible": False}), []
        self.page.on("pageerror", self._record)
        wait_for_graph(self.page)

    def _record(self, error):
        if re.search("/gtl/|/extensions/gen-through", error.stack or ""):
            self._errors.append(error.stack)

    @contextmanager
    def cleared(self, request):
        """An empty graph in the test's mode. An error in one of the pack's scripts fails the test."""
        open_tab(self.page)
        self.page.evaluate(CLOSE_THE_REST)
        vue = MODES[getattr(request, "param", "canvas")]
        self.page.evaluate("(on) => app.extensionManager.setting.set('Comfy.VueNodes.Enabled', on)", vue)
        yield self.page
        errors, self._errors = self._errors, []
        assert not errors


def queue(page, comfy, start=None):
    with page.expect_response(lambda reply: reply.url.endswith("/prompt") and reply.request.method == "POST") as reply:
        start() if start else page.keyboard.press("Control+Enter")
    return comfy.wait(reply.value.json()["prompt_id"])


def set_widgets(page, node_id, **values):
    page.evaluate(
        """([id, values]) => {
            app.canvas.emitBeforeChange();
            for (const widget of app.graph.getNodeById(id).widgets)
                if (widget.name in values) widget.value = values[widget.name];
            app.canvas.emitAfterChange();
        }""",
        [node_id, values],
    )


def open_tab(page, workflow=None):
    """Opens a workflow, or an empty one, in a new tab, and returns the tab's name."""
    name = uuid.uuid4().hex[:6]
    workflow = workflow or {"id": str(uuid.uuid4()), "nodes": [], "links": [], "groups": [], "version": 0.4}
    load = "async ([text, name]) => void (await app.loadGraphData(JSON.parse(text), true, true, name))"
    page.evaluate(load, [json.dumps(workflow), name])
    return name


def switch_tab(page, name):
    page.locator(".workflow-tabs-container").get_by_text(name).click()
    page.wait_for_function("(name) => app.extensionManager.workflow.activeWorkflow.filename === name", arg=name)
