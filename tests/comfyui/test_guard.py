"""What holds for every node, and for the nodes that make a shot."""

import numpy as np
import pytest
from comfy_server import NodeError, node

SMALL = {"width": 64, "height": 48, "frames": 5}


def failure(comfy, graph):
    """The error as the page receives it."""
    prompt_id = comfy.queue(comfy.prompt(node("ProbeDiscard", value=graph)))
    with pytest.raises(NodeError):
        comfy.wait(prompt_id)
    return dict(comfy.request(f"/history/{prompt_id}")[prompt_id]["status"]["messages"])["execution_error"]


def test_a_linked_combo_cannot_name_a_file_outside_the_output_folder(comfy):
    text = node("PrimitiveString", value="/../../../outside/escaped")
    switched = node("ComfySwitchNode", switch=True, on_true=text, on_false=text)
    with pytest.raises(NodeError, match=r"rotation_order is '/\.\./.*not in its list"):
        comfy.run(node("GTLExportCamera", shot=node("GTLShot", **SMALL), rotation_order=switched))
    assert not list(comfy.base.rglob("escaped*"))


@pytest.mark.parametrize(
    ("widget", "value", "message"),
    [
        ("sensor", "imax", "sensor is 'imax', which is not in its list: 'full frame'"),
        ("format", ["custom"], "format is a list"),
        ("frames", 0, "frames is 0, but must be a whole number from 1 to 100,000"),
        ("frames", 8.5, "must be a whole number"),
        ("fps", float("nan"), "fps is nan"),
        ("fps", "24", "fps is '24'"),
    ],
)
def test_a_linked_value_is_held_to_its_widgets_rules(comfy, widget, value, message):
    error = failure(comfy, node("GTLShot", **{widget: comfy.given(value)}))
    assert message in error["exception_message"]
    assert error["exception_type"] == "InputError"


def test_a_valid_linked_value_is_taken(comfy):
    assert comfy.value(node("GTLShot", sensor=comfy.given("Super 35")))["sensor_width"] == 24.89


def test_every_node_keeps_its_notes_in_the_cache_and_common_words_find_a_move(comfy):
    ours = {name: info for name, info in comfy.request("/object_info").items() if name.startswith("GTL")}
    assert all(info["output_node"] or info["has_intermediate_output"] for info in ours.values())
    for words, name in {"push in": "GTLDirector", "focus pull": "GTLRackFocus", "vertigo": "GTLDollyZoom"}.items():
        assert words in ours[name]["search_aliases"]


def test_a_chain_gives_what_was_meant_and_warns_only_of_what_stays_unsettled(comfy):
    following = node("GTLFollow", shot=node("GTLSubject", shot=node("GTLShot", **SMALL)))
    comfy.value(node("GTLCameraGrid", shot=following))
    assert ["Follow has nothing to follow" in warning for warning in comfy.warnings] == [True]

    walking = node("GTLMoveSubject", shot=node("GTLSubject", shot=following, name="other"), right=2)
    shot, _ = comfy.values(walking, node("GTLCameraGrid", shot=walking))
    assert shot["camera_to_world"][-1, :3, 3].tolist() == pytest.approx([2, 0, 0])
    assert comfy.warnings == []


def test_a_move_after_a_node_that_bakes_the_shot_is_told_where_to_go(comfy):
    fitted = node("GTLFitToModel", shot=node("GTLOrbit", shot=node("GTLShot", **SMALL)), model="wan2.2-5b")
    comfy.value(node("GTLCameraGrid", shot=node("GTLDolly", shot=fitted)))
    assert any(warning.endswith("Put Dolly before GTL Fit To Model.") for warning in comfy.warnings)


def test_a_widget_is_honoured_or_what_overrides_it_is_named(comfy):
    child = node("GTLSubject", shot=node("GTLShot", **SMALL), height=1.2)
    assert comfy.value(child)["objects"][0]["size"][1] == 1.2
    comfy.value(node("GTLShot", frames=9, format="Wan 2.1: 480x832, 81 frames, 16 fps"))
    assert "The format gives the size, length and rate" in comfy.notes[0]
    comfy.value(node("GTLShot", scene=node("GTLScene", image=node("EmptyImage"), focal_length=24), focal_length=50))
    assert comfy.warnings[0].startswith("focal_length is not used, because the first frame is the photo")


def test_a_shot_gives_its_format_fits_a_model_and_is_put_in_words(comfy):
    shot = node("GTLTruck", shot=node("GTLShot", format="MiniMax H3: 1344x768, 124 frames, 24 fps"), metres=2)
    info, fitted = node("GTLShotInfo", shot=shot), node("GTLFitToModel", shot=shot, model="wan2.2", size="native")
    text = node("GTLDescribeShot", shot=shot, prompt="A pier.")
    *numbers, words = comfy.values(*(info[n] for n in range(4)), *(fitted[n] for n in range(1, 5)), text)
    assert numbers == [24, 1344, 768, 124, 16, 832, 480, 85]  # 5.125 s are 83 frames, and Wan takes 4n + 1
    assert words == "A pier. The camera trucks right. Shot on a 35mm lens."


def test_focus_is_open_throughout_unless_it_is_timed(comfy):
    shot = node("GTLShot", **SMALL)
    released, timed = comfy.values(node("GTLFocus", shot=shot), node("GTLFocus", shot=shot, end=1.0, easing="linear"))
    assert (timed["bokeh_strength"] / released["bokeh_strength"]).numpy() == pytest.approx(np.linspace(0, 1, 5))


def test_a_retime_says_how_much_of_the_video_it_shows(comfy):
    shot = comfy.value(node("GTLRetime", shot=node("GTLShot", **SMALL), offset=0.25))
    assert shot["source_time"].numpy() == pytest.approx(np.linspace(0.25, 0.75, 5))
    assert comfy.notes == ["The shot shows the video from 25% to 75% of its length."]
