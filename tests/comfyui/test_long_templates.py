"""The templates for a long shot and a loop, opened in the real front end and run on tiny models."""

import pytest
from comfy_server import ROOT, NodeError
from templates import ENABLED, StandIns, frame_rate, of_kind, opened, saved_files, with_mode, workflows_in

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
    assert steps == sorted(steps) and {STEPS, 2 * STEPS, 3 * STEPS} <= set(steps)


def test_the_end_image_is_off_until_its_node_is_turned_on(comfy, small):
    off, on = (
        small(workflow, frames=9)
        for workflow in (WORKFLOWS["long_shot"], with_mode(WORKFLOWS["long_shot"], "GTLPinStill", ENABLED))
    )
    takes = [read_video(saved_files(comfy, comfy.wait(comfy.queue(prompt)))["long_shot"]) for prompt in (off, on)]
    assert (takes[0] != takes[1]).any()
