"""How soon the Director's moving picture follows a change, in a real browser on a real ComfyUI."""

import shutil
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from comfy_server import CHROMIUM_FLAGS, find_comfyui, running
from editor_page import FAR, NEAR, add_node, save_motorcycle, wait_for_graph
from measuring import row
from PIL import Image
from playwright.sync_api import sync_playwright

from gtl_core import PRESETS

# From a widget's change until a frame of the new move is on the canvas. The move before it has played for a second.
CHANGE = """async ([id, name, value]) => {
    await new Promise((done) => setTimeout(done, 1000));
    const widget = app.graph.getNodeById(id).widgets.find((each) => each.name === name);
    const hint = document.querySelector(".gtl-director footer p");
    const start = performance.now();
    widget.value = value;
    widget.callback(value);
    await null;
    await new Promise((done) => new MutationObserver(done).observe(hint, { childList: true }));
    return performance.now() - start;
}"""


def run():
    with TemporaryDirectory() as base, running(find_comfyui(), Path(base)) as comfy, sync_playwright() as playwright:
        save_motorcycle(comfy)
        Image.open(comfy.input / "motorcycle.png").resize((4224, 2850)).save(comfy.input / "large.jpg")
        comfy.request("/settings", {"Comfy.TutorialCompleted": True, "Comfy.Minimap.Visible": False})
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=CHROMIUM_FLAGS).new_page()
        page.route(lambda url: not url.startswith((comfy.url, "blob:", "data:")), lambda route: route.abort())
        page.goto(comfy.url)
        wait_for_graph(page)
        page.unroute_all()  # it would pass each of the preview's requests through Python
        row("ms until the picture follows a new move", "median", "slowest")
        for photo, filmer in (("motorcycle.png", "no model"), ("large.jpg", "no model"), ("large.jpg", "wan2.2")):
            page.evaluate("app.graph.clear()")
            image, grey = (add_node(page, "LoadImage", image=name) for name in (photo, "motorcycle_depth.png"))
            depth = add_node(page, "GTLDepthFromImage", links={"depth_image": grey}, near=NEAR, far=FAR)
            director = add_node(page, "GTLDirector", (100, 100), {"source": image, "depth": depth}, filmed_by=filmer)
            page.evaluate("app.queuePrompt(0)")
            page.get_by_role("button", name="Open in editor").wait_for(timeout=120_000)
            moves = list(PRESETS)[1 : list(PRESETS).index("rack focus") + 1 : 2]
            times = [page.evaluate(CHANGE, [director, "move", move]) for move in moves]
            row(f"{photo}, {filmer}", round(median(times)), round(max(times)))


if __name__ == "__main__":
    run()
