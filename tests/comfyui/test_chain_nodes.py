"""Move nodes in any order."""

import pytest
from comfy_server import NodeError, node

SMALL = {"width": 64, "height": 48, "frames": 5}


def test_rack_focus_may_come_before_focus(comfy):
    racked = node("GTLSubject", shot=node("GTLRackFocus", shot=node("GTLShot", **SMALL), distance=9))
    focused = node("GTLFocus", shot=racked, distance=2)
    shot, _ = comfy.values(focused, node("GTLDepthOfField", shot=focused))
    assert shot["focus_distance"][[0, -1]].tolist() == pytest.approx([2, 9]) and comfy.warnings == []


@pytest.mark.parametrize("end", ["GTLCameraGrid", "GTLDescribeShot", "GTLFitToModel"])
def test_rack_focus_with_no_focus_stops_where_the_shot_is_used(comfy, end):
    with pytest.raises(NodeError, match="needs a focus to start from"):
        comfy.value(node(end, shot=node("GTLRackFocus", shot=node("GTLShot", **SMALL))))


def test_a_move_says_which_of_its_targets_it_took(comfy):
    shot = node("GTLOrbit", shot=node("GTLSubject", shot=node("GTLShot", **SMALL)), subject="subject", distance=9)
    comfy.value(node("GTLLookAt", shot=shot, subject="subject", point=comfy.given((0, 0, 1))))
    assert {f"The target is 'subject', in place of the {other}." for other in ("point", "distance")} <= set(comfy.notes)
