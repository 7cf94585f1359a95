"""`gtl trial`, against the test's own ComfyUI. Random models stand in for the published ones, so they must fail."""

import json
import re
import shutil
import socket
import time

import pytest
from filmed import motorcycle
from gtl_command import gtl
from PIL import Image
from templates import BLUEPRINTS, all_nodes, geometry_of, with_depth

from gtl_core.formats.video import read_video
from gtl_training.trial.client import Client
from gtl_training.trial.report import TrialSettings
from gtl_training.trial.routes import SCENE, routes_on
from gtl_training.trial.shots import SHOTS, trial_graph

ROUTES = {mark["name"]: each for each in BLUEPRINTS.values() if (mark := each["extra"].get("gtl_trial"))}
ROUTES["start_here"] = BLUEPRINTS[SCENE]
SIZE = (256, 144)
SUBFOLDER = "client work"


@pytest.fixture(scope="module")
def photo(tmp_path_factory):
    path = tmp_path_factory.mktemp("private folder") / "my holiday.png"
    Image.fromarray(motorcycle(SIZE)[0]).save(path)
    return path


@pytest.fixture
def install(comfy, models, monkeypatch):
    """Makes the server list the files that these routes name. When a graph is queued, stand-ins are loaded."""
    geometry = comfy.given(geometry_of(motorcycle(SIZE)[1][None], 1))
    run, folders = Client.run, set()

    def run_on_stand_ins(client, graph):
        return run(client, with_depth(comfy, models.swapped(graph), geometry))

    def install(*names):
        for node in (node for name in {"start_here", *names} for node in all_nodes(ROUTES[name])):
            for file in node["properties"].get("models", ()):
                folders.add(folder := comfy.models / file["directory"] / SUBFOLDER)
                folder.mkdir(parents=True, exist_ok=True)
                (folder / file["name"]).touch()

    monkeypatch.setattr(Client, "run", run_on_stand_ins)
    yield install
    for folder in folders:
        shutil.rmtree(folder)


def trial(comfy, photo, out, *more):
    size = ("--width", SIZE[0], "--height", SIZE[1], "--frames", 9)
    status = gtl("trial", comfy.url, "--photo", photo, "--out", out, *size, *more)
    return status, json.loads((out / "report.json").read_text(encoding="utf-8"))


def test_the_warp_itself_passes_each_shot_and_a_random_model_fails(comfy, install, photo, tmp_path):
    install("start_here")
    status, report = trial(comfy, photo, tmp_path)
    assert status == 0 and [take["grade"] for take in report["takes"]] == ["Obeyed"] * len(SHOTS)
    assert "wan_2.1_vae.safetensors" in report["not_tried"]["wan22_steering"]
    orbit = report["takes"][0]
    assert orbit["errors_of_still_camera"]["rotation"] == pytest.approx(10) and orbit["errors"]["rotation"] < 1

    install("wan22_steering")
    status, later = trial(comfy, photo, tmp_path, "--routes", "start_here", "wan22_steering", "--shots", "orbit")
    *earlier, steered = later["takes"]
    assert earlier == report["takes"]
    assert status == 1 and not steered["obeyed"] and steered["grade"] in ("Did not obey", "Cannot be judged")
    assert any("The guide was held from sigma" in note for note in steered["notes"])
    assert read_video(tmp_path / steered["video"]).shape == (9, SIZE[1], SIZE[0], 3)
    assert "Obeyed: 3 of 4." in (tmp_path / "report.html").read_text(encoding="utf-8")

    private = [comfy.url, str(comfy.base), str(tmp_path), "holiday", "private folder", SUBFOLDER, "class_type"]
    for path in tmp_path.iterdir():
        content = path.read_bytes()
        assert not [word for word in private if word.encode() in content], path.name


def test_a_clean_take_of_the_wrong_move_does_not_obey(comfy, install, photo, tmp_path, monkeypatch):
    install("start_here")
    run = Client.run

    def run_the_other_way(client, graph):
        graph["opposite"] = {"class_type": "GTLPan", "inputs": graph["move"]["inputs"] | {"degrees": 15}}
        (take,) = (node for node in graph.values() if node["class_type"] == "GTLRenderTake")
        take["inputs"]["shot"] = ["opposite", 0]
        return run(client, graph)

    monkeypatch.setattr(Client, "run", run_the_other_way)
    status, report = trial(comfy, photo, tmp_path, "--shots", "pan")
    (take,) = report["takes"]
    assert status == 1 and take["grade"] == "Did not obey" and "left was asked for" in take["message"]
    assert take["errors"]["rotation"] == pytest.approx(15, abs=0.5)


def test_stopping_cancels_the_take_and_leaves_a_report(comfy, install, photo, tmp_path, monkeypatch):
    install("start_here")
    wait, waited_for = Client._wait, []

    def press_ctrl_c(client, prompt_id):
        waited_for.append(prompt_id)
        time.sleep(0.2)  # ComfyUI forgets an interrupt that comes just as a graph starts
        raise KeyboardInterrupt

    monkeypatch.setattr(Client, "_wait", press_ctrl_c)
    status, report = trial(comfy, photo, tmp_path, "--frames", 241)
    assert status == 130 and report["takes"] == []
    assert re.search("cancelled|removed", wait(Client(comfy.url), *waited_for).error)


def test_a_model_that_cannot_be_loaded_is_reported_without_its_path(comfy, install, photo, tmp_path, monkeypatch):
    install("wan22_steering")
    monkeypatch.undo()  # so that the empty files are really loaded
    status, report = trial(comfy, photo, tmp_path, "--routes", "wan22_steering", "--shots", "pan")
    (take,) = report["takes"]
    assert status == 1 and take["grade"] == "Did not run" and take["message"]
    assert comfy.base.name not in json.dumps(report)


def test_what_a_person_gets_wrong_is_named(comfy, install, photo, tmp_path, capsys):
    def refusal(*arguments):
        assert gtl("trial", *arguments, "--photo", photo, "--out", tmp_path) == 1
        return capsys.readouterr().err

    assert "No route is ready" in refusal(comfy.url)
    assert "no route named wan22. Choose from" in refusal(comfy.url, "--routes", "wan22")
    assert "No route loads mine.safetensors" in refusal(comfy.url, "--use", "mine.safetensors=b.safetensors")
    assert "did not answer as ComfyUI does" in refusal(f"{comfy.url}/no-such-page")
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        assert "Nothing answers" in refusal(f"127.0.0.1:{silent.getsockname()[1]}")
    install("start_here")
    trial(comfy, photo, tmp_path, "--shots", "pan")
    assert "holds a trial with other settings" in refusal(comfy.url, "--seed", 1)


def test_a_file_of_ones_own_takes_a_published_ones_place(comfy, install, capsys):
    install("wan22_steering")
    vae = comfy.models / "vae" / SUBFOLDER / "wan_2.1_vae.safetensors"
    vae.rename(vae.with_name("Mine.safetensors"))
    listing = ("trial", comfy.url, "--list", "--routes", "wan22_steering")
    assert gtl(*listing) == 0 and f"lacks {vae.name}" in capsys.readouterr().out
    assert gtl(*listing, "--use", f"{vae.name}=mine.safetensors") == 0
    assert capsys.readouterr().out.split() == ["wan22_steering", "ready"]


def test_every_route_gives_a_valid_graph_whose_camera_is_the_standard_shots(comfy, install):
    install(*ROUTES)
    routes = [route for route in routes_on(Client(comfy.url), None, {}) if not route.lacking]
    assert {"wan22_steering", "wan22_fun_vace", "ltx23_steering", "wan21_wanmove"} <= {route.name for route in routes}
    settings = TrialSettings(photo="", prompt="", subject=(0.5, 0.5), seed=0, slow=False, width=0, height=0, frames=0)
    photo = Client(comfy.url).upload("unread.png", b"")
    for route in routes:
        graph = trial_graph(route.graph, SHOTS["push-in"], photo, "take", settings)
        still = [*graph.find("GTLShot"), 0]
        assert {key for key, _ in graph.consumers(still)} == {"subject", "move"}, route.name
        assert len(graph.find("PrimitiveBoolean")) <= 1 and len(graph.find("PrimitiveStringMultiline")) <= 1
        comfy.request("/queue", {"delete": [comfy.queue(graph.nodes)]})
    comfy.request("/interrupt", {})
    (comfy.input / photo).unlink()
