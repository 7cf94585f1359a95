"""Wirings that would ignore the shot, made by mistake from the templates."""

import uuid

import pytest
from comfy_server import ROOT, NodeError
from templates import workflows_in

from gtl_training.trial.graph import Graph, live_nodes

WORKFLOWS = workflows_in(ROOT / "workflows")
NOT_STEERED, MOVE_LEFT_OUT, EARLY_SCENE = "come through GTL Steer", "not have this move", "from before GTL Subject"


@pytest.fixture(scope="module")
def graph_of(comfy):
    catalogue = comfy.request("/object_info")

    def graph(name):
        if lacking := {node["type"] for node in live_nodes(WORKFLOWS[name])} - catalogue.keys():
            pytest.skip(f"this ComfyUI has no {min(lacking)}")
        return Graph.of(WORKFLOWS[name], catalogue)

    return graph


def warned(comfy, graph):
    """As a program that uses the API finds them: by kind of node, the warning in the run's history.

    The templates' files are absent, so only one idle node runs.
    """
    graph.add("idle", "ProbeDiscard", value=graph.add("word", "PrimitiveString", value=uuid.uuid4().hex))
    prompt_id = comfy.request("/prompt", {"prompt": graph.nodes, "partial_execution_targets": ["idle"]})["prompt_id"]
    comfy.wait(prompt_id)
    found = comfy.request(f"/history/{prompt_id}")[prompt_id]["prompt"][3].get("gtl_warnings", {})
    return {graph.nodes[key]["class_type"]: " ".join(texts) for key, texts in found.items()}


def one(graph, kind):
    (key,) = graph.find(kind)
    return key


def test_no_template_is_found_at_fault(comfy, graph_of):
    kinds = comfy.request("/object_info").keys()
    names = [name for name, workflow in WORKFLOWS.items() if {node["type"] for node in live_nodes(workflow)} <= kinds]
    assert len(names) > 20
    assert {name: found for name in names if (found := warned(comfy, graph_of(name)))} == {}


@pytest.mark.parametrize(
    ("name", "taker"),
    [("wan22_steering", "KSamplerAdvanced"), ("ltx23_steering", "CFGGuider"), ("h3_steering", "BasicGuider")],
)
def test_a_sampler_that_takes_its_model_from_before_steer(comfy, graph_of, name, taker):
    graph = graph_of(name)
    graph.inputs(graph.find(taker)[0])["model"] = graph.inputs(one(graph, "GTLSteer"))["model"]
    ((kind, warning),) = warned(comfy, graph).items()
    assert kind == "GTLSteer" and NOT_STEERED in warning

    graph.bypass(one(graph, "GTLSteer"))  # as the API's form has it, where a bypassed node is simply absent
    ((kind, warning),) = warned(comfy, graph).items()
    assert kind == "GTLCheckModel" and NOT_STEERED in warning


@pytest.mark.parametrize("name", ["start_here", "wan21_vace", "wan22_steering", "loop", "wan_with_adapter"])
def test_a_move_after_the_last_counts_only_once_the_take_gets_it(comfy, graph_of, name):
    graph = graph_of(name)
    last = [graph.find("GTLOrbit", "GTLRackFocus", "GTLCloseLoop")[-1], 0]
    takers = graph.consumers(last)
    dolly = graph.add("dolly", "GTLDolly", shot=last)
    for key, socket in takers:  # Shot Info and the previz come before the node that films the take
        ((kind, warning),) = warned(comfy, graph).items()
        assert kind == "GTLDolly" and MOVE_LEFT_OUT in warning
        graph.inputs(key)[socket] = dolly
    assert warned(comfy, graph) == {}


def test_moves_that_are_meant_for_something_else_are_let_be(comfy, graph_of):
    graph = graph_of("wan21_vace")
    bokeh, guide = graph.inputs(one(graph, "GTLApplyBokeh")), graph.inputs(one(graph, "GTLGuide"))
    bokeh["shot"] = graph.add("focus", "GTLFocus", shot=bokeh["shot"])
    graph.add("saved", "GTLSaveShot", shot=graph.add("pan", "GTLPan", shot=guide["shot"]))
    graph.add("stray", "GTLTilt", shot=graph.add("another shot", "GTLShot"))
    other = graph.add("truck", "GTLTruck", shot=guide["shot"])
    guide["shot"] = graph.add("switch", "ComfySwitchNode", switch=False, on_false=guide["shot"], on_true=other)
    assert warned(comfy, graph) == {}


def test_the_scene_from_before_the_mask_matters_only_if_the_subject_moves(comfy, graph_of):
    graph = graph_of("wan21_wanmove")
    whole = graph.inputs(cut := one(graph, "GTLSubjectFromMask"))["scene"]
    (director, _), (bokeh, _) = graph.consumers([cut, 0])[0], graph.consumers([cut, 0])[-1]
    graph.inputs(director)["scene"] = whole
    assert list(warned(comfy, graph)) == [graph.nodes[director]["class_type"]]
    graph.inputs(bokeh)["scene"] = whole
    assert EARLY_SCENE in warned(comfy, graph)["GTLApplyBokeh"]
    graph.bypass(one(graph, "GTLMoveSubject"))
    assert warned(comfy, graph) == {}


def test_a_circle_or_a_wire_to_nowhere_is_left_for_comfyui_to_refuse(comfy, graph_of):
    for source in (["move", 0], ["absent", 0], ["move", 7]):
        graph = Graph({}, graph_of("loop").catalogue)
        graph.add("end", "GTLSaveShot", shot=graph.add("move", "GTLPan", shot=source))
        with pytest.raises(NodeError, match="prompt_outputs_failed_validation"):
            comfy.queue(graph.nodes)
    assert "on_prompt_handler" not in (comfy.base / "comfyui.log").read_text(errors="replace")
