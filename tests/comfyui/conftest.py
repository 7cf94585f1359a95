import shutil
from pathlib import Path

import pytest
from comfy_server import CHROMIUM_FLAGS, NodeError, find_comfyui, node, python_of, running
from editor_page import SharedPage
from gtl_command import gtl, write_config
from templates import StandIns
from tiny_models import Models

# The server keeps what an earlier test's page changed, such as an open side panel, which would cover part of a node.
SETTINGS = {"Comfy.TutorialCompleted": True, "Comfy.VueNodes.Enabled": False, "Comfy.RightSidePanel.IsOpen": False}
SETTINGS["Comfy.OnboardingCoachmarks.Seen"] = ["appMode"]  # its tour opens some time after App mode does
# Without a GPU, drawing is most of a browser test's time. So pages have fewer pixels, no blur and no animation.
PLAIN_STYLE = """*, ::before, ::after {
    backdrop-filter: none !important; filter: none !important; box-shadow: none !important;
    animation-duration: 0s !important; transition-duration: 0s !important;
}"""
LISTEN_FOR_PROGRESS = """() => new Promise((listening) => {
    const socket = new WebSocket(`ws://${location.host}/ws?clientId=listener`);
    socket.onopen = listening;
    socket.onmessage = ({ data }) => {
        const message = JSON.parse(data);
        if (message.type === "progress") window.progress = message.data;
    };
})"""


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Two groups with a server each, so that neither worker waits long for the other. The page's tests run together."""
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent):
            item.add_marker(pytest.mark.comfyui)
            item.add_marker(pytest.mark.xdist_group("browser" if "browser" in item.fixturenames else "comfyui"))
    items.sort(key=lambda item: "shared" not in item.fixturenames)


@pytest.hookimpl(trylast=True)
def pytest_runtest_teardown(item, nextitem):
    """After its last test the page is closed, or it would go on drawing, and follow every later run of the server."""
    if nextitem and "shared" not in nextitem.fixturenames and (shared := item.funcargs.get("shared")):
        shared.page.close()


@pytest.fixture(scope="session")
def comfy(tmp_path_factory):
    comfyui = find_comfyui()
    if comfyui is None or python_of(comfyui) is None:
        pytest.skip("no ComfyUI with its own .venv was found; set COMFYUI_DIR")
    with running(comfyui, tmp_path_factory.mktemp("comfyui")) as server:
        yield server


@pytest.fixture(scope="session")
def browser(comfy):
    """It can reach the test's own server and nothing else."""
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if program is None:
        pytest.skip("no Chromium is on the PATH")
    address = comfy.url.removeprefix("http://")
    only_the_server = ["--no-proxy-server", f"--host-resolver-rules=MAP {address} {address}, MAP * ~NOTFOUND"]
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS + only_the_server)


@pytest.fixture(scope="session")
def open_front_end(comfy, browser):
    """Opens ComfyUI's page with these settings."""

    def open_page(pixel_ratio=0.5, **settings):
        comfy.request("/settings", SETTINGS | settings)
        page = browser.new_page(viewport={"width": 1600, "height": 1000}, device_scale_factor=pixel_ratio)
        page.set_default_timeout(120_000)
        page.goto(comfy.url)
        page.add_style_tag(content=PLAIN_STYLE)
        page.wait_for_function("() => Boolean(window.app?.graph && window.LiteGraph?.registered_node_types.GTLShot)")
        page.wait_for_function("() => Boolean(app.extensionManager.workflow.activeWorkflow)")
        return page

    return open_page


@pytest.fixture
def cancel_at_first_progress(comfy, browser):
    """Runs a slow node until it reports progress, cancels it, and returns its last report.

    A bare page listens, since the whole front end takes longer to open than such a test takes to run.
    """
    page = browser.new_page()
    page.set_default_timeout(120_000)
    page.goto(f"{comfy.url}/system_stats")
    page.evaluate(LISTEN_FOR_PROGRESS)

    def cancel(slow):
        prompt = comfy.prompt(node("ProbeDiscard", value=slow))
        prompt_id = comfy.request("/prompt", {"prompt": prompt, "client_id": "listener"})["prompt_id"]
        page.wait_for_function("(id) => window.progress?.node === id", arg=slow.id)
        comfy.request("/interrupt", {})
        with pytest.raises(NodeError, match=f"interrupted in {slow.kind}"):
            comfy.wait(prompt_id)
        return page.evaluate("window.progress")

    yield cancel
    page.close()


@pytest.fixture(scope="session")
def models(comfy):
    return Models(comfy)


@pytest.fixture(scope="session")
def trained_adapter(comfy, models, clips, tmp_path_factory):
    """Trains an adapter on a tiny model's three files and returns it, as it is, from the server's adapter folder."""

    def train(kind, steps=3, **changes):
        target = comfy.models / "gtl_adapters" / f"{'-'.join(map(str, [kind, steps, *changes]))}.safetensors"
        if not target.exists():
            folder, files = (
                tmp_path_factory.mktemp(kind),
                {part: str(path) for part, path in models.files(kind).items()},
            )
            stage = {
                "name": "all",
                "steps": steps,
                "controls": ["camera", "objects", "zoom", "bokeh"],
                "data": {"lens": 1},
            }
            settings = {"stages": [stage], "optimizer": {"learning_rate": 3e-3, "warmup_steps": 0}, "batch_size": 2}
            settings["cache"] = str(tmp_path_factory.getbasetemp() / "tiny-cache")
            assert gtl("train", write_config(folder, files, clips, **settings | changes)) == 0
            target.parent.mkdir(exist_ok=True)
            shutil.copy(folder / "adapter.safetensors", target)
        return target

    return train


@pytest.fixture(scope="session")
def stand_ins(comfy, models, trained_adapter):
    return StandIns(comfy, models, trained_adapter)


@pytest.fixture(scope="session")
def shared(comfy, open_front_end):
    return SharedPage(comfy, open_front_end)


@pytest.fixture
def page(shared, request):
    with shared.cleared(request) as page:
        yield page
