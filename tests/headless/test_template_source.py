"""The templates and their table, against the source that they are written from."""

import itertools
import json

import pytest

from template_source import catalogue
from template_source.files import WORKFLOWS, generated
from template_source.template import Group

FILES = generated(catalogue.recorded())
TEMPLATES = {path.stem: json.loads(text) for path, text in FILES.items() if path.parent == WORKFLOWS}
TITLE_BAR = 30  # px


def test_nothing_is_stale():
    stale = [path.name for path, text in FILES.items() if not path.exists() or path.read_text("utf-8") != text]
    left_over = [path.name for path in WORKFLOWS.glob("*.json") if path not in FILES]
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


@pytest.mark.parametrize("name", TEMPLATES)
def test_it_reads_left_to_right_with_each_node_clear_of_the_others_and_in_one_group(name):
    nodes = {node["id"]: node for node in TEMPLATES[name]["nodes"]}
    assert all(nodes[link[1]]["pos"] < nodes[link[3]]["pos"] for link in TEMPLATES[name]["links"])
    boxes = [corners(node) for node in nodes.values()]
    for one, other in itertools.combinations(boxes, 2):
        assert any(min(one[axis + 2], other[axis + 2]) < max(one[axis], other[axis]) for axis in (0, 1))
    groups = [group["bounding"] for group in TEMPLATES[name]["groups"]]
    for left, top, right, bottom in boxes[1:]:  # the note stands by itself
        assert sum(x < left and y < top and right < x + w and bottom < y + h for x, y, w, h in groups) == 1


@pytest.mark.parametrize("name", TEMPLATES)
def test_its_models_are_offered_for_download_and_linked_in_its_note(name):
    note, *nodes = TEMPLATES[name]["nodes"]
    for node in nodes:
        files = [value for value in node["widgets_values"] if str(value).endswith(".safetensors")]
        models = node["properties"].get("models", [])
        assert [model["name"] for model in models] == files or node["type"] == "GTLLoadAdapter"
        assert all(f"[{model['name']}]({model['url']})" in note["widgets_values"][0] for model in models)
