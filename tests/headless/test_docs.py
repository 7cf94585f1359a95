"""The manual's links and examples."""

import re
from pathlib import Path

import pytest

from gtl_core.shot.file import parse_shot
from gtl_training.trainer.config import load_config

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def example(page, language):
    return re.search(f"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL)[1]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / name if name else page
        assert target.exists() and (not anchor or anchor in anchors(target)), (name, anchor)


def test_the_examples_work(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert parse_shot(example("shots.md", "json")).bake().has_bokeh
    exec(example("shots.md", "python"), names := {})
    assert names["grid"].shape == (81, 480, 832, 3)
    Path("mine.yaml").write_text(example("training.md", "yaml"), encoding="utf-8")
    assert load_config("mine.yaml").stages[0].steps == 2000
