"""The editor's node and routes on the real server: what they answer, and what they refuse."""

import http.client
import json
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import cv2
import numpy as np
import pytest
from comfy_server import NodeError, node
from directing import as_uint8
from editor_page import shot_file

from gtl_core import Plan, Shot, apply_bokeh, reproject
from gtl_core.render.conditions.streams import STREAMS
from gtl_core.shot.file import shot_json

# Frame 0 is off the origin, the widest lens is in the last frame, and the box leaves the usual depth bounds.
PLAN = {
    "width": 160,
    "height": 96,
    "frames": 5,
    "camera": [{"position": [0.3, 0.1, 0], "rotation": [10, 0, 0]}, {"time": 1, "position": [1, 0, 0]}],
    "subjects": [{"keys": [{"position": [1, 0, 3]}, {"time": 1, "position": [1, 0, 20]}]}],
    "moves": [{"kind": "zoom", "focal_length": 20}, {"kind": "focus", "distance": 0.7, "f_stop": 1}],
}
SHOT = shot_file(**PLAN)


def fetch(comfy, route, body=None, **options):
    connection = http.client.HTTPConnection(urlsplit(comfy.url).netloc, timeout=120)
    try:
        content = json.dumps(body) if isinstance(body, dict) else body
        connection.request("GET" if body is None else "POST", f"/api/gtl/editor/{route}", content, **options)
        reply = connection.getresponse()
        return reply.status, reply.read(), reply.headers
    finally:
        connection.close()


def picture(comfy, **question):
    status, content, _ = fetch(comfy, "frame", {"shot": SHOT, **question})
    assert status == 200, content
    return cv2.imdecode(np.frombuffer(content, np.uint8), cv2.IMREAD_COLOR)[..., ::-1].astype(int)


@pytest.fixture(scope="module")
def photo():
    return cv2.resize(np.random.default_rng(0).integers(0, 256, (6, 10, 3), np.uint8), (160, 96))


def run_with_scene(comfy, photo, **options):
    scene = node("GTLScene", image=comfy.image(photo), plane_distance=4, **options)
    editor = node("GTLShotEditor", shot_file=SHOT, scene=scene)
    return editor, comfy.run(editor)[editor.id]["gtl_scene"][0]


@pytest.mark.parametrize("stream", STREAMS)
def test_a_condition_frame_is_as_in_the_whole_shot(comfy, stream):
    video = list(STREAMS[stream](Plan(**PLAN).bake()))
    for frame in (1, 3):
        assert np.abs(picture(comfy, view=stream, frame=frame) - video[frame]).max() <= 1
    assert picture(comfy, view=stream, frame=0, side=80).shape == (48, 80, 3)


def test_the_previz_is_the_defocused_reprojection(comfy, photo):
    _, scene = run_with_scene(comfy, photo)
    shot = Plan(**PLAN).bake()
    video, _ = reproject(photo, np.full((1, 1), 4.0), shot)
    expected = apply_bokeh(video, np.full((1, 1), 4.0), shot)
    errors = np.abs(picture(comfy, view="previz", frame=2, scene=scene) - expected).mean(axis=(1, 2, 3))
    assert errors.argmin() == 2 and errors[2] < 3  # it is a JPEG


def test_the_previz_is_the_node_s_frame_from_the_whole_of_a_large_photo(comfy):
    photo = np.random.default_rng(0).integers(0, 256, (2400, 320, 3), np.uint8)
    scene = node("GTLScene", image=comfy.image(photo), plane_distance=4)
    moves = [{"kind": "tilt", "degrees": 30}, {"kind": "zoom", "focal_length": 70}]
    shot = shot_file(width=160, height=96, frames=2, moves=moves)
    editor = node("GTLShotEditor", shot_file=shot, scene=scene)
    (name,) = comfy.run(editor)[editor.id]["gtl_scene"]
    previz = node("GTLReproject", scene=scene, shot=editor)
    video, holes = comfy.values(previz, previz[1])
    assert not holes.any()  # though the last frame sees nothing that the first did
    _, expected = cv2.imencode(".jpeg", as_uint8(video)[1, ..., ::-1])
    assert fetch(comfy, "frame", {"shot": shot, "scene": name, "view": "previz", "frame": 1})[1] == expected.tobytes()


def test_the_page_and_the_node_both_take_the_photo_s_lens(comfy, photo):
    editor, scene = run_with_scene(comfy, photo, focal_length=50)
    shot = comfy.value(editor)
    outline = comfy.request("/gtl/editor/evaluate", {"shot": SHOT, "scene": scene})["outline"]
    assert outline["focal_length"][::4] == [50, 20]
    assert np.allclose(shot["intrinsics"][:, 0, 0], np.array(outline["intrinsics"])[:, 0])
    assert np.allclose(shot["camera_to_world"][:, :3].reshape(-1, 12), outline["camera"]["poses"], atol=1e-5)


@pytest.mark.parametrize(
    ("route", "question", "status", "reason"),
    [
        ("evaluate", "[", 400, "The request is not valid"),
        ("evaluate", {"shot": shot_json(Shot.still(frames=2))}, 400, "GTL Load Camera"),
        ("evaluate", {"shot": shot_file(frames=100_000)}, 400, "shows up to 2,000"),
        ("evaluate", {"shot": shot_file(width=0)}, 400, "width and height from 1"),
        ("evaluate", {"shot": shot_file(camera=[{}, {"time": 1e-8, "position": [1e308, 0, 0]}])}, 400, "position.0"),
        ("evaluate", {"shot": " " * 2**20}, 413, "over 1 MB"),
        ("frame", {"shot": SHOT, "view": "camera", "frame": 5}, 400, "from 0 to 4"),
        ("frame", {"shot": SHOT, "view": "camera", "frame": 0, "side": 8192}, 400, "1280"),
        ("frame", {"shot": SHOT, "view": "rays", "frame": 0}, 400, "previz, guide, camera"),
        ("frame", {"shot": SHOT, "view": "previz", "frame": 0, "scene": "0" * 32}, 400, "needs a photo"),
        (
            "frame",
            {"shot": shot_file(moves=[{"kind": "zoom", "focal_length": 5000}]), "view": "camera", "frame": 0},
            400,
            "zooms 143 times",
        ),
        ("cloud", {"scene": "../../input/photo"}, 404, "not loaded"),
        ("web/%2E%2E/pyproject.toml", None, 404, "no such file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_requests_are_refused_with_a_reason(comfy, route, question, status, reason):
    answer = fetch(comfy, route, question)
    assert answer[0] == status and reason in json.loads(answer[1])["error"]


def test_a_long_request_that_hides_its_length_is_refused(comfy):
    assert fetch(comfy, "evaluate", iter([b" " * 2**16] * 17))[0] == 413


def test_a_flood_of_frames_is_turned_away(comfy):
    question = {"shot": shot_file(**PLAN | {"width": 640, "height": 368}), "view": "depth_of_field", "frame": 1}
    with ThreadPoolExecutor(40) as pool:
        statuses = list(pool.map(lambda _: fetch(comfy, "frame", question)[0], range(40)))
    assert set(statuses) == {200, 429}
    assert fetch(comfy, "frame", question)[0] == 200


def test_modules_are_served_as_javascript_and_only_on_demand(comfy):
    status, _, headers = fetch(comfy, "web/vendor/three.mjs")
    assert (status, headers.get_content_type(), headers["Cache-Control"]) == (200, "text/javascript", "no-cache")
    assert not [path for path in comfy.request("/extensions") if "/vendor/" in path or "/editor/" in path]


def test_the_node_names_what_is_wrong_with_its_shot(comfy):
    with pytest.raises(NodeError, match=r"plan\.moves\.0\.pan\.degres"):
        comfy.run(node("GTLShotEditor", shot_file=shot_file(moves=[{"kind": "pan", "degres": 5}])))
