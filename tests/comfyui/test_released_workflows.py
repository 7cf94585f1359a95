"""The templates of each release, as people have saved them, opened in the real front end and run on tiny models."""

import pytest
from templates import (
    BYPASSED,
    ENABLED,
    FIRST_RELEASE,
    SECOND_RELEASE,
    of_kind,
    only,
    opened,
    run,
    saved_videos,
    with_mode,
)


def test_a_take_that_pans_a_fifth_as_far_as_asked_is_scored_so(comfy, page, stand_ins):
    run(comfy, stand_ins.swapped(opened(page, FIRST_RELEASE["score_a_take"])))
    (error,) = (float(note.split()[2].rstrip("°.")) for note in comfy.notes if note.startswith("Rotation error"))
    assert error == pytest.approx((20 - 4) / 2, abs=1)


@pytest.mark.parametrize("name", [name for name in FIRST_RELEASE if name != "score_a_take"])
def test_a_released_workflow_still_opens_and_runs(comfy, page, stand_ins, name):
    workflow = FIRST_RELEASE[name]
    if not comfy.request("/object_info/WanUni3CControlnetApply"):
        workflow = with_mode(with_mode(workflow, "WanUni3CControlnetApply", BYPASSED), "ModelPatchLoader", BYPASSED)
    prompt = opened(page, workflow)
    if name == "miniature":
        only(prompt, "LoadImage")["image"] = "masked.png"
    else:
        prompt = stand_ins.swapped(prompt)
    videos = saved_videos(comfy, run(comfy, prompt)[0])
    assert len(videos) == len(of_kind(prompt, "SaveVideo")) > 0
    videos.pop("overlay", None)  # of the reference clip's size
    shape = (9, 256, 256, 3) if name == "miniature" else (5, 32, 48, 3)
    assert all(video.shape == shape and video.std() > 1 for video in videos.values())


@pytest.mark.parametrize("name", SECOND_RELEASE)
def test_a_workflow_of_the_second_release_opens_whole_and_one_of_each_kind_runs(comfy, page, stand_ins, name):
    workflow = SECOND_RELEASE[name]
    prompt = opened(page, workflow)
    assert len(prompt) == sum(node["mode"] == ENABLED for node in workflow["nodes"]) - 1  # the note does not run
    if name in ("start_here", "wan21_ati", "wan21_wanmove", "wan22_steering", "ltx23_depth", "reshoot_vace"):
        videos = saved_videos(comfy, run(comfy, stand_ins.swapped(prompt))[0])
        assert len(videos) == len(of_kind(prompt, "SaveVideo")) and all(video.std() > 1 for video in videos.values())
