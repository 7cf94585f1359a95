"""Wirings that would ignore the shot, made by mistake around the blueprints."""

import uuid

import pytest
from comfy_server import NodeError
from templates import BLUEPRINTS, bypass, wiring_warnings

from gtl_training.trial.graph import Graph, subgraph_of
from gtl_training.trial.routes import SCENE, still_take

VACE, WAN, LTX, H3 = (
    f"GTL {name}" for name in ("Wan 2.1 VACE", "Wan 2.2, steered", "LTX-2.3, steered", "MiniMax H3, steered")
)
NOT_STEERED, MOVE_LEFT_OUT = "come through GTL Steer", "not have this move"


@pytest.fixture(scope="module")
def graph_of(comfy):
    catalogue = comfy.request("/object_info")

    def graph(name):
        """A photo that is filmed along an orbit, by this blueprint or by none."""
        if name and (lacking := {node["type"] for node in subgraph_of(BLUEPRINTS[name])["nodes"]} - catalogue.keys()):
            pytest.skip(f"this ComfyUI has no {min(lacking)}")
        graph = still_take(BLUEPRINTS[SCENE], BLUEPRINTS.get(name), catalogue)
        insert(graph, ["still", 0], "orbit", "GTLOrbit", "shot")
        return graph

    return graph


def insert(graph, link, key, kind, socket, **inputs):
    takers = graph.consumers(link)
    graph.add(key, kind, **{socket: link}, **inputs)
    for taker, name in takers:
        graph.inputs(taker)[name] = [key, 0]


def warned(comfy, graph):
    """By kind of node. The models' files are absent, so only one idle node runs."""
    graph.add("idle", "ProbeDiscard", value=graph.add("word", "PrimitiveString", value=uuid.uuid4().hex))
    prompt_id = comfy.request("/prompt", {"prompt": graph.nodes, "partial_execution_targets": ["idle"]})["prompt_id"]
    comfy.wait(prompt_id)
    found = wiring_warnings(comfy, prompt_id)
    return {graph.nodes[key]["class_type"]: " ".join(texts) for key, texts in found.items()}


def one(graph, kind):
    (key,) = graph.find(kind)
    return key


@pytest.mark.parametrize(
    ("name", "taker"),
    [(WAN, "KSamplerAdvanced"), (LTX, "CFGGuider"), (H3, "BasicGuider")],
)
def test_a_sampler_that_takes_its_model_from_before_steer(comfy, graph_of, name, taker):
    graph = graph_of(name)
    graph.inputs(graph.find(taker)[0])["model"] = graph.inputs(one(graph, "GTLSteer"))["model"]
    ((kind, warning),) = warned(comfy, graph).items()
    assert kind == "GTLSteer" and NOT_STEERED in warning

    bypass(graph.nodes, one(graph, "GTLSteer"))  # as the API's form has it, where a bypassed node is simply absent
    ((kind, warning),) = warned(comfy, graph).items()
    assert kind == "GTLCheckModel" and NOT_STEERED in warning


@pytest.mark.parametrize("name", [None, VACE, WAN, f"{VACE}, any length", "GTL Wan 2.1 with an adapter"])
def test_a_move_after_the_last_counts_only_once_the_take_gets_it(comfy, graph_of, name):
    graph = graph_of(name)
    last = ["orbit", 0]
    takers = graph.consumers(last)
    dolly = graph.add("dolly", "GTLDolly", shot=last)
    for key, socket in takers:
        ((kind, warning),) = warned(comfy, graph).items()
        assert kind == "GTLDolly" and MOVE_LEFT_OUT in warning
        graph.inputs(key)[socket] = dolly
    assert warned(comfy, graph) == {}


def test_moves_that_are_meant_for_something_else_are_let_be(comfy, graph_of):
    graph = graph_of(VACE)
    bokeh, guide = graph.inputs(one(graph, "GTLApplyBokeh")), graph.inputs(one(graph, "GTLGuide"))
    bokeh["shot"] = graph.add("focus", "GTLFocus", shot=bokeh["shot"])
    graph.add("saved", "GTLSaveShot", shot=graph.add("pan", "GTLPan", shot=guide["shot"]))
    graph.add("stray", "GTLTilt", shot=graph.add("another shot", "GTLShot"))
    other = graph.add("truck", "GTLTruck", shot=guide["shot"])
    guide["shot"] = graph.add("switch", "ComfySwitchNode", switch=False, on_false=guide["shot"], on_true=other)
    assert warned(comfy, graph) == {}


def test_a_circle_or_a_wire_to_nowhere_is_left_for_comfyui_to_refuse(comfy, graph_of):
    for source in (["move", 0], ["absent", 0], ["move", 7]):
        graph = Graph({}, graph_of(None).catalogue)
        graph.add("end", "GTLSaveShot", shot=graph.add("move", "GTLPan", shot=source))
        with pytest.raises(NodeError, match="prompt_outputs_failed_validation"):
            comfy.queue(graph.nodes)
    assert "on_prompt_handler" not in (comfy.base / "comfyui.log").read_text(errors="replace")
