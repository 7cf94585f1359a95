"""Long shots in one node and window by window, on tiny models."""

import numpy as np
import pytest
import torch
from comfy_server import NodeError, node
from directing import PHOTO, as_uint8, gap, shot_node
from miniature_pan import SHOT as PAN
from miniature_pan import measured
from shots import directed, psnr
from stock_graphs import custom_sampler, h3, ltx, wan22_conditioning, wan_text

from gtl_core import moves
from gtl_core.formats.image import load_image

TRUCK = directed(moves.Truck(metres=1.2, easing="linear"), width=48, height=32, frames=13)
WINDOWS = {"window": 9, "overlap": 5}  # frames 0 to 8, and 4 to 12
SETTINGS = {"steps": 2, "cfg": 1, "sampler_name": "euler", "scheduler": "simple"}
LEVEL = 1.01 / 255


@pytest.fixture(scope="module")
def world(comfy):
    return {"scene": node("GTLScene", image=comfy.image(PHOTO), plane_distance=4), "shot": shot_node(comfy, TRUCK)}


@pytest.fixture(scope="module")
def text(models):
    return dict.fromkeys(("positive", "negative"), wan_text(models))


@pytest.fixture(scope="module")
def long_sampler(models, world, text):
    def sample(**changes):
        inputs = {"model": models.model("vace"), "vae": models.vae, "seed": 7}
        return node("GTLLongSampler", **inputs | text | world | WINDOWS | SETTINGS | changes)

    return sample


def first_window(world, **changes):
    return node("GTLWindowGuide", long_shot=node("GTLLongShot", **world | WINDOWS | changes))


def two_windows(window, paint):
    """The last GTL Window Result. `paint(window, number)` gives a window's images."""
    result = node("GTLWindowResult", window=window, images=paint(window, 0))
    window = node("GTLWindowGuide", long_shot=result)
    return node("GTLWindowResult", window=window, images=paint(window, 1))


@pytest.mark.parametrize("kinds", [["vace"], ["wan22_vace", "wan22_vace_low"]], ids=["Wan 2.1", "Wan 2.2"])
def test_one_node_gives_what_stock_nodes_do_window_by_window(comfy, models, world, text, long_sampler, kinds):
    experts = [node("ModelSamplingSD3", model=models.model(kind), shift=5) for kind in kinds]

    def paint(window, number):
        size = {"width": window[6], "height": window[7], "length": window[8]}
        vace = node("WanVaceToVideo", **text, **size, vae=models.vae, control_video=window[1], control_masks=window[2])
        shared = SETTINGS | {"positive": vace[0], "negative": vace[1], "noise_seed": 7 + number}
        stop = {"end_at_step": 1, "return_with_leftover_noise": "enable"} if len(experts) > 1 else {}
        latent = node("KSamplerAdvanced", model=experts[0], latent_image=vace[2], **shared, **stop)
        for low in experts[1:]:
            latent = node(
                "KSamplerAdvanced", model=low, latent_image=latent, add_noise="disable", start_at_step=1, **shared
            )
        return node("VAEDecode", samples=latent, vae=models.vae)

    sockets = dict(zip(("model", "low_noise_model"), experts, strict=False))
    ours, stock, other_seed = comfy.values(
        long_sampler(**sockets), two_windows(first_window(world), paint)[1], long_sampler(**sockets, seed=8)
    )
    assert ours.shape == (13, 32, 48, 3)
    assert gap(ours, stock) < 2 * LEVEL < gap(ours, other_seed) / 5


@pytest.mark.parametrize("has_two_experts", [False, True])
def test_an_untrained_adapter_changes_nothing_and_a_trained_one_does(
    comfy, models, trained_adapter, long_sampler, has_two_experts
):
    def take(steps=None):
        model = models.model("vace")
        if steps is not None:
            adapter = node("GTLLoadAdapter", adapter_name=trained_adapter("vace", steps).name)
            model = node("GTLApplyAdapter", model=model, adapter=adapter)
        return long_sampler(model=model, **{"low_noise_model": model, "shift": 5} if has_two_experts else {})

    stock, untrained, trained = comfy.values(take(), take(steps=0), take(steps=3))
    assert gap(stock, untrained) < 2 * LEVEL < gap(stock, trained)
    assert any("trained without known leading frames or a guide" in warning for warning in comfy.warnings)


def test_the_miniature_follows_a_long_pan_in_windows_of_its_own_length(comfy, photograph):
    photo, miniature = load_image(photograph), node("GTLLoadMiniature")
    take = node(
        "GTLLongSampler",
        model=node("GTLApplyAdapter", model=miniature, adapter=miniature[1]),
        vae=miniature[2],
        positive=miniature[3],
        negative=miniature[3],
        scene=node("GTLScene", image=comfy.image(photo), plane_distance=4),
        shot=shot_node(comfy, PAN),
        steps=8,
        cfg=1,
    )
    right_sign, gain, seams = measured(as_uint8(comfy.value(take)), photo)
    assert right_sign >= 0.85 and gain >= 4 and seams <= 1.5
    assert "11 windows of up to 9 frames, which overlap by 5." in comfy.notes


def test_a_depth_model_places_what_was_generated_in_the_scenes_metres(comfy, long_sampler):
    guessed = comfy.value(long_sampler()[3])["plates"][-1]["depth"]
    assert any("Connect Load MoGe Model" in note for note in comfy.notes)
    estimated = comfy.value(long_sampler(depth_model=node("ProbeStandInDepth"))[3])["plates"][-1]["depth"]
    assert comfy.warnings == []
    assert guessed[16, [5, -1]].tolist() == pytest.approx([4, 4], rel=0.02)
    assert estimated[16, [5, -1]].tolist() == pytest.approx([4, 8], rel=0.02)


def test_depth_anything_3_serves_as_the_depth_model_too(comfy, world):
    """With random weights it sees a nearly flat wall, in a unit of its own."""
    window = first_window(world, depth_model=node("ProbeRandomDA3"))
    after = node("GTLWindowGuide", long_shot=node("GTLWindowResult", window=window, images=window[1]))
    depth = comfy.value(after[4])["plates"][-1]["depth"]
    assert comfy.warnings == [] and depth.median() == pytest.approx(4, rel=0.02) and depth.std() > 1e-4


def test_stills_are_known_frames_of_their_windows(comfy, world):
    middle, end = PHOTO[::-1].copy(), 255 - PHOTO
    stills = node("GTLPinStill", image=comfy.image(middle), frame=10)
    stills = node("GTLPinStill", image=comfy.image(end), stills=stills)
    last = two_windows(first_window(world, stills=stills), lambda window, _: window[1]).inputs["window"]
    guide, mask, leading = comfy.values(last[1], last[2], last[3])
    assert np.array_equal(as_uint8(guide[[6, 8]]), [middle, end]) and not mask[[0, 4, 6, 8]].any()
    assert torch.equal(leading, guide[:5])


def test_a_loop_is_one_frame_short_of_the_shot_that_close_loop_gives(comfy, world, long_sampler):
    take = long_sampler(loop=True)
    images, fps, filmed, closed = comfy.values(take, take[1], take[2], node("GTLCloseLoop", shot=world["shot"]))
    assert (len(images), fps) == (12, 16) and torch.equal(filmed["camera_to_world"], closed["camera_to_world"][:12])
    assert closed["camera_to_world"][[0, 6, 12], 0, 3].tolist() == pytest.approx([0, 1.2, 0])


@pytest.mark.parametrize(
    ("family", "graph", "shot", "windows"),
    [
        ("ltx-2.3", ltx, {"frames": 25, "fps": 25}, {"window": 17, "overlap": 9}),
        ("minimax-h3", h3, {"frames": 39, "fps": 24}, {"window": 22, "overlap": 5}),
    ],
)
def test_another_family_is_steered_window_by_window(comfy, models, world, family, graph, shot, windows):
    def paint(window, _):
        def steered(model, vae):
            return node("GTLSteer", model=model, vae=vae, scene=window[4], shot=window[5])

        take = graph(models, window[3], (window[6], window[7], window[8]), steered, sigmas="1.0, 0.9, 0.0")
        if graph is h3:
            return node("VAEDecode", samples=take, vae=models.small_vae("h3"))
        return node("VAEDecode", samples=node("LTXVSeparateAVLatent", av_latent=take), vae=models.ltx()[2])

    truck = node("GTLTruck", shot=node("GTLShot", width=64, height=32, **shot))
    first = first_window(world, shot=truck, model=family, **windows)
    result = two_windows(first, paint)
    outputs = comfy.run(node("ProbeDiscard", value=result[1]))
    assert str(outputs).count("The guide was held") == 2
    images, remaining = comfy.values(result[1], result[2])
    assert images.shape == (shot["frames"], 32, 64, 3) and remaining == 0


def test_a_later_windows_scene_shows_any_route_what_was_painted(comfy, world):
    red = comfy.image(np.full((9, 32, 48, 3), (255, 0, 0), np.uint8))

    def paint(window, _):
        return node("ImageCompositeMasked", destination=window[1], source=red, mask=window[2])

    last = two_windows(first_window(world, match_color=False), paint).inputs["window"]
    warp, guide = map(as_uint8, comfy.values(node("GTLReproject", scene=last[4], shot=last[5]), last[1]))
    assert warp[4, 16, 44].tolist() == [255, 0, 0]  # which neither the photo nor this window's first frame shows
    assert psnr(warp[4, 2:-2, 2:30], guide[4, 2:-2, 2:30]) > 20


def test_wrong_wirings_say_what_to_do(comfy, models, world, long_sampler):
    window = first_window(world)
    finished = two_windows(window, lambda window, _: window[1])
    end_image = node("GTLPinStill", image=comfy.image(PHOTO))
    for message, graph in {
        "T2V model can follow neither": long_sampler(model=models.model("t2v")),
        "The model is Wan 2.1 image-to-video": long_sampler(model=models.model("i2v")),
        r"This VAE is not Wan 2\.1's": long_sampler(vae=node("VAELoader", vae_name="pixel_space")),
        "Give an overlap of at most 5": long_sampler(overlap=9),
        "A loop ends on the photo": long_sampler(loop=True, stills=end_image),
        "the last is 12": long_sampler(stills=node("GTLPinStill", image=comfy.image(PHOTO), frame=13)),
        "GB of memory": long_sampler(shot=node("GTLShot", width=8192, height=8192, frames=10_000)),
        "has 9 frames of 48x32, but the result has 1": node("GTLWindowResult", window=window, images=window[3]),
        "finished after window 2": node("GTLWindowGuide", long_shot=finished)[1],
    }.items():
        with pytest.raises(NodeError, match=message):
            comfy.value(graph)


def test_no_sampler_takes_a_shot_past_the_trained_length_in_silence(comfy, models, world, text, long_sampler):
    long = shot_node(comfy, TRUCK.resized(16, 16).resampled(85))
    photo, once = comfy.image(PHOTO), SETTINGS | {"steps": 1}
    guide = node("GTLReproject", scene=world["scene"], shot=long)
    vace = {"model": models.model("vace"), "vae": models.vae, "image": photo, "guide": guide, **text}
    miniature = node("GTLLoadMiniature")
    tiny = {"model": node("GTLApplyAdapter", model=miniature, adapter=miniature[1]), "vae": miniature[2]}
    tiny |= {"image": photo, "shot": world["shot"], "positive": miniature[3], "negative": miniature[3]}
    for limit, graph in (
        (81, node("GTLSampler", **vace, **once)),
        (81, node("GTLConditioning", **vace)[2]),
        (81, node("GTLGuide", scene=world["scene"], shot=long, route="Wan 2.1 VACE: warp")),
        (81, long_sampler(shot=long, window=85, steps=1)),
        (9, node("GTLSampler", **tiny, **once)),
    ):
        comfy.value(graph)
        assert any(f"was trained on up to {limit}" in warning for warning in comfy.warnings), graph.kind

    # The sampler's own length counts, whatever the shot's is.
    start = wan22_conditioning(models, photo, 16, 16, 85)
    steered = node("GTLSteer", model=models.model("wan22_i2v"), vae=models.vae, **world)
    outputs = comfy.run(node("ProbeDiscard", value=custom_sampler(steered, start[0], start[2], "1.0, 0.9, 0.0")))
    assert "was trained on up to 81" in str(outputs)


LISTEN = """() => new Promise((listening) => {
    const socket = new WebSocket(`ws://${location.host}/ws?clientId=long`);
    [window.heard, socket.onopen] = [[], listening];
    socket.onmessage = ({ data }) => typeof data === "string" && window.heard.push(JSON.parse(data));
})"""


def test_its_warnings_come_before_the_first_window_and_its_bar_runs_forward_once(comfy, browser, long_sampler, world):
    take = long_sampler(shot=node("GTLFocus", shot=world["shot"]), depth_model=node("ProbeStandInDepth"), seed=99)
    with browser.new_page() as page:
        page.goto(f"{comfy.url}/system_stats")
        page.evaluate(LISTEN)
        prompt = comfy.prompt(node("ProbeDiscard", value=take))
        comfy.wait(comfy.request("/prompt", {"prompt": prompt, "client_id": "long"})["prompt_id"])
        page.wait_for_function("() => heard.some(({ type }) => type === 'execution_success')")
        heard = [each for each in page.evaluate("heard") if each["data"].get("node") == take.id]
    first, *bar, _ = (each["data"] for each in heard if each["type"] in ("executed", "progress"))
    assert "depth of field" in " ".join(first["output"]["gtl_warnings"])
    values = [step["value"] for step in bar]
    assert {step["max"] for step in bar} == {values[-1]} == {2 * SETTINGS["steps"]} and values == sorted(set(values))
