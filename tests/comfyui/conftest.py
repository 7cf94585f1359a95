import shutil
from pathlib import Path

import pytest
from comfy_server import find_comfyui, python_of, running

CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--enable-unsafe-swiftshader",  # WebGL without a GPU
]


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent):
            item.add_marker(pytest.mark.comfyui)


@pytest.fixture(scope="session")
def comfy(tmp_path_factory):
    comfyui = find_comfyui()
    if comfyui is None or python_of(comfyui) is None:
        pytest.skip("no ComfyUI with its own .venv was found; set COMFYUI_DIR")
    with running(comfyui, tmp_path_factory.mktemp("comfyui")) as server:
        yield server


@pytest.fixture(scope="session")
def browser(comfy):
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if program is None:
        pytest.skip("no Chromium is on the PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS)


@pytest.fixture(scope="session")
def open_front_end(comfy, browser):
    """Opens ComfyUI's page with these settings. It can reach the test's own server and nothing else."""

    def open_page(**settings):
        comfy.request("/settings", {"Comfy.TutorialCompleted": True, "Comfy.VueNodes.Enabled": False, **settings})
        page = browser.new_page(viewport={"width": 1600, "height": 1000})
        page.set_default_timeout(120_000)
        page.route(lambda url: not url.startswith((comfy.url, "blob:", "data:")), lambda route: route.abort())
        page.goto(comfy.url)
        page.wait_for_function("() => Boolean(window.app?.graph && window.LiteGraph?.registered_node_types.GTLShot)")
        return page

    return open_page
