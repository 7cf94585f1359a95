"""The template for a long shot or a loop, opened in the real front end and run on tiny models."""

import pytest
from comfy_server import NodeError, node
from directing import PHOTO
from templates import TEMPLATES, all_on, error_on, frame_rate, of_kind, only, opened, saved_files

from gtl_core.formats.video import read_video

STEPS = 4  # with Fast on
HEAR_PROGRESS = """() => {
    if (!window.progress) app.api.addEventListener("progress", ({ detail }) => window.progress.push(detail));
    window.progress = [];
}"""


@pytest.fixture
def small(stand_ins, page):
    """The template's graph, in windows of 9 frames that overlap by 5."""

    def graph(frames, loop=False, workflow=TEMPLATES["long_shot"], **direction):
        prompt = stand_ins.swapped(opened(page, workflow))
        only(prompt, "GTLDirector").update(seconds=(frames - 1) / 16, **direction)
        only(prompt, "GTLLongSampler").update(window=9, loop=loop)
        return prompt

    return graph


def take_of(comfy, prompt):
    return read_video(saved_files(comfy, comfy.wait(comfy.queue(prompt)))["long_shot"])


def queued(page, prompt):
    """From the page, which then hears of its progress."""
    page.evaluate(HEAR_PROGRESS)
    return page.evaluate("async (output) => (await app.api.queuePrompt(0, { output, workflow: {} })).prompt_id", prompt)


@pytest.mark.parametrize(("loop", "frames"), [(False, 17), (True, 16)])
def test_it_is_cancelled_half_way_and_then_runs_under_one_bar(comfy, page, small, loop, frames):
    endless = small(401, loop)
    (sampler,) = of_kind(endless, "GTLLongSampler")
    prompt_id = queued(page, endless)
    page.wait_for_function(f"() => progress.some(({{ value, max }}) => max === {99 * STEPS} && value > {STEPS})")
    comfy.request("/interrupt", {})
    with pytest.raises(NodeError, match="interrupted in GTLLongSampler"):
        comfy.wait(prompt_id)

    files = saved_files(comfy, comfy.wait(queued(page, small(17, loop))))
    video = read_video(files["long_shot"])
    assert video.shape == (frames, 32, 48, 3) and video.std() > 1 and frame_rate(files["long_shot"]) == 16
    page.wait_for_function(f"() => progress.some(({{ value, max }}) => value === max && max === {3 * STEPS})")
    bar = [event for event in page.evaluate("() => progress") if event["node"] == sampler]
    steps = [event["value"] for event in bar if event["max"] == 3 * STEPS]
    assert steps == sorted(steps) and steps[-1] == 3 * STEPS
    assert {(step - 1) // STEPS for step in steps} >= {0, 1, 2}  # ComfyUI leaves out steps that come close together


def test_the_end_image_is_off_until_its_nodes_are_turned_on(comfy, small):
    off, on = small(9), small(9, workflow=all_on(TEMPLATES["long_shot"]))
    assert len(of_kind(off, "LoadImage")) == 1  # so that a missing end image is no error
    assert (take_of(comfy, off) != take_of(comfy, on)).any()


def test_a_move_that_comes_back_loops_unbent_and_any_other_goes_out_and_back(comfy, small):
    assert len(take_of(comfy, small(13, True))) == 12
    assert not any("go out in its first half" in note for note in comfy.notes + comfy.warnings)
    left, right = (take_of(comfy, small(9, True, move=move)) for move in ("arc left", "arc right"))
    assert len(left) == 8 and (left != right).any()
    assert any("go out in its first half" in note for note in comfy.notes)


def test_the_long_shot_says_what_a_wrong_model_or_a_cut_depth_wire_costs(comfy, models, small):
    prompt = small(13, move="arc left")
    del only(prompt, "GTLLongSampler")["depth_model"]
    take_of(comfy, prompt)
    assert any("Connect Load MoGe Model to depth_model" in note for note in comfy.notes)
    only(prompt, "UNETLoader").update(models.model("i2v").inputs)
    only(prompt, "PrimitiveBoolean")["value"] = False
    with pytest.raises(NodeError, match=r"The model is Wan 2\.1 image-to-video"):
        take_of(comfy, prompt)


def test_an_unfinished_takes_images_say_on_the_page_what_is_missing(comfy, page):
    scene = node("GTLScene", image=comfy.image(PHOTO))
    shot = node("GTLShot", width=48, height=32, frames=13)
    window = node("GTLWindowGuide", long_shot=node("GTLLongShot", scene=scene, shot=shot, window=9))
    early = node("PreviewImage", images=node("GTLWindowResult", window=window, images=window[1])[1])
    message = error_on(page, comfy.prompt(early))
    assert "1 of 2 windows are sampled. Pass long_shot to another GTL Window Guide" in message
