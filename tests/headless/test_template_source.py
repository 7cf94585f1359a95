"""The templates, the blueprints and their tables, against the source that they are written from."""

import itertools
import json

import pytest

from template_source import catalogue
from template_source.files import SUBGRAPHS, WORKFLOWS, generated, written
from template_source.graph import Group

FILES = generated(catalogue.recorded())
TEMPLATES, BLUEPRINTS = (
    {path.stem: json.loads(text) for path, text in FILES.items() if path.parent == folder}
    for folder in (WORKFLOWS, SUBGRAPHS)
)
SUBGRAPH_OF = {name: blueprint["definitions"]["subgraphs"][0] for name, blueprint in BLUEPRINTS.items()}
TITLE_BAR = 30  # px


def test_nothing_is_stale():
    stale = [path.name for path, text in FILES.items() if not path.exists() or path.read_text("utf-8") != text]
    left_over = [path.name for path in written() - FILES.keys()]
    assert stale + left_over == [], "Edit template_source/, and run `make templates`."


def test_each_has_a_thumbnail():
    assert {path.stem for path in WORKFLOWS.glob("*.jpg")} == set(TEMPLATES)


def test_a_misspelt_input_or_output_is_named():
    group = Group(catalogue.recorded())
    with pytest.raises(KeyError, match="GTLOrbit has no input degree"):
        group.add("GTLOrbit", degree=20)
    with pytest.raises(KeyError, match="GTLOrbit has no output scene"):
        group.add("GTLOrbit")["scene"]


def corners(node):
    (x, y), (width, height) = node["pos"], node["size"]
    return x, y - TITLE_BAR, x + width, y if node["flags"].get("collapsed") else y + height


def test_there_are_few_templates_of_few_nodes_that_pass_a_video_whole():
    kinds = {name: [node["type"] for node in template["nodes"][1:]] for name, template in TEMPLATES.items()}
    assert len(kinds) <= 16
    assert [name for name in kinds if len(kinds[name]) > 6 or "GetVideoComponents" in kinds[name]] == []


@pytest.mark.parametrize("graph", [*TEMPLATES.values(), *SUBGRAPH_OF.values()], ids=[*TEMPLATES, *SUBGRAPH_OF])
def test_no_node_covers_another(graph):
    for one, other in itertools.combinations(map(corners, graph["nodes"]), 2):
        assert any(min(one[axis + 2], other[axis + 2]) < max(one[axis], other[axis]) for axis in (0, 1))


@pytest.mark.parametrize("name", TEMPLATES)
def test_it_reads_left_to_right_and_its_models_are_offered_for_download_and_linked_in_its_note(name):
    note, *nodes = TEMPLATES[name]["nodes"]
    places = {node["id"]: node["pos"] for node in nodes}
    assert all(places[link[1]] < places[link[3]] for link in TEMPLATES[name]["links"])
    inner = TEMPLATES[name].get("definitions", {}).get("subgraphs", ())
    for node in (*nodes, *(node for subgraph in inner for node in subgraph["nodes"])):
        files = [value for value in node["widgets_values"] if str(value).endswith(".safetensors")]
        models = node["properties"].get("models", [])
        assert [model["name"] for model in models] == files or node["type"] == "GTLLoadAdapter"
        assert all(f"[{model['name']}]({model['url']})" in note["widgets_values"][0] for model in models)


def test_h3_steering_asks_for_the_comfyui_that_decodes_its_vae():
    assert "needs ComfyUI 0.31 or later" in TEMPLATES["h3_steering"]["nodes"][0]["widgets_values"][0]
