"""The templates for a long shot and a loop, opened in the real front end and run on tiny models."""

import pytest
from comfy_server import ROOT, NodeError, node
from directing import PHOTO
from shots import psnr
from templates import BYPASSED, ENABLED, StandIns, frame_rate, of_kind, opened, saved_files, with_mode, workflows_in

from gtl_core.formats.video import read_video

WORKFLOWS = workflows_in(ROOT / "workflows")
STEPS = 4  # with Fast on


@pytest.fixture(scope="module")
def page(open_front_end):
    page = open_front_end()
    page.evaluate("() => app.api.addEventListener('progress', ({ detail }) => window.progress?.push(detail))")
    yield page
    page.close()


@pytest.fixture(scope="module")
def small(comfy, models, trained_adapter, page):
    """A workflow's graph, in windows of 9 frames that overlap by 5."""
    stand_ins = StandIns(comfy, models, trained_adapter)

    def graph(workflow, frames):
        prompt = stand_ins.swapped(opened(page, workflow))
        for kind, changes in {"GTLShot": {"frames": frames}, "GTLLongSampler": {"window": 9}}.items():
            (entry,) = of_kind(prompt, kind).values()
            entry["inputs"] |= changes
        depth_model = {"class_type": "ProbeStandInDepth", "inputs": {}}
        return prompt | dict.fromkeys(of_kind(prompt, "LoadMoGeModel"), depth_model)

    return graph


def only(prompt, kind):
    (entry,) = of_kind(prompt, kind).values()
    return entry["inputs"]


def take_of(comfy, prompt, name):
    return read_video(saved_files(comfy, comfy.wait(comfy.queue(prompt)))[name])


def queued(page, prompt):
    """From the page, which then hears of its progress."""
    page.evaluate("() => { window.progress = []; }")
    return page.evaluate("async (output) => (await app.api.queuePrompt(0, { output, workflow: {} })).prompt_id", prompt)


@pytest.mark.parametrize(("name", "frames"), [("long_shot", 17), ("loop", 16)])
def test_it_is_cancelled_half_way_and_then_runs_under_one_bar(comfy, page, small, name, frames):
    endless = small(WORKFLOWS[name], frames=401)
    (sampler,) = of_kind(endless, "GTLLongSampler")
    (previz,) = (key for key, entry in endless.items() if entry["inputs"].get("filename_prefix") == "gtl/previz")
    del endless[previz]
    prompt_id = queued(page, endless)
    page.wait_for_function(f"() => progress.some(({{ value, max }}) => max === {99 * STEPS} && value > {STEPS})")
    comfy.request("/interrupt", {})
    with pytest.raises(NodeError, match="interrupted in GTLLongSampler"):
        comfy.wait(prompt_id)

    files = saved_files(comfy, comfy.wait(queued(page, small(WORKFLOWS[name], frames=17))))
    video = read_video(files[name])
    assert video.shape == (frames, 32, 48, 3) and video.std() > 1 and frame_rate(files[name]) == 16
    assert len(read_video(files["previz"])) == 17
    page.wait_for_function(f"() => progress.some(({{ value, max }}) => value === max && max === {3 * STEPS})")
    bar = [event for event in page.evaluate("() => progress") if event["node"] == sampler]
    steps = [event["value"] for event in bar if event["max"] == 3 * STEPS]
    assert steps == sorted(steps) and steps[-1] == 3 * STEPS
    assert {(step - 1) // STEPS for step in steps} >= {0, 1, 2}  # ComfyUI leaves out steps that come close together


def test_the_end_image_is_off_until_its_nodes_are_turned_on(comfy, small):
    turned_on = with_mode(with_mode(WORKFLOWS["long_shot"], "GTLPinStill", ENABLED), "LoadImage", ENABLED)
    off, on = (small(workflow, frames=9) for workflow in (WORKFLOWS["long_shot"], turned_on))
    assert len(of_kind(off, "LoadImage")) == 1  # so that a missing end image is no error
    assert (take_of(comfy, off, "long_shot") != take_of(comfy, on, "long_shot")).any()


def test_the_loops_note_on_a_whole_turn_gives_a_loop_that_is_not_bent(comfy, small):
    prompt = small(WORKFLOWS["loop"], frames=33)
    only(prompt, "GTLOrbit").update(degrees=360, easing="linear")
    assert len(take_of(comfy, prompt, "loop")) == 32
    assert not any("was bent" in note or "go out in its first half" in note for note in comfy.notes + comfy.warnings)


def test_the_loop_follows_its_move_and_still_closes_without_close_loop(comfy, small):
    as_shipped, opposite = (small(WORKFLOWS["loop"], frames=9) for _ in range(2))
    only(opposite, "GTLOrbit")["degrees"] *= -1
    unclosed = small(with_mode(WORKFLOWS["loop"], "GTLCloseLoop", BYPASSED), frames=9)
    first, second, third = (take_of(comfy, prompt, "loop") for prompt in (as_shipped, opposite, unclosed))
    assert len(third) == 8 and psnr(first, third) > psnr(first, second)
    assert any("go out in its first half" in note for note in comfy.notes)


def test_the_long_shot_says_what_a_wrong_model_or_a_cut_depth_wire_costs(comfy, models, small):
    prompt = small(WORKFLOWS["long_shot"], frames=13)
    del only(prompt, "GTLLongSampler")["depth_model"]
    take_of(comfy, prompt, "long_shot")
    assert any("Connect Load MoGe Model to depth_model" in note for note in comfy.notes)
    only(prompt, "UNETLoader").update(models.model("i2v").inputs)
    only(prompt, "PrimitiveBoolean")["value"] = False
    with pytest.raises(NodeError, match=r"The model is Wan 2\.1 image-to-video"):
        take_of(comfy, prompt, "long_shot")


def test_an_unfinished_takes_images_say_on_the_page_what_is_missing(comfy, page):
    scene = node("GTLScene", image=comfy.image(PHOTO))
    shot = node("GTLShot", width=48, height=32, frames=13)
    window = node("GTLWindowGuide", long_shot=node("GTLLongShot", scene=scene, shot=shot, window=9))
    early = node("PreviewImage", images=node("GTLWindowResult", window=window, images=window[1])[1])
    message = page.evaluate(
        """(output) => new Promise((resolve) => {
            app.api.addEventListener("execution_error", ({ detail }) => resolve(detail.exception_message));
            app.api.addEventListener("execution_success", () => resolve("no error"));
            app.api.queuePrompt(0, { output, workflow: {} });
        })""",
        comfy.prompt(early),
    )
    assert "1 of 2 windows are sampled. Pass long_shot to another GTL Window Guide" in message
