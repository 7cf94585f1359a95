"""The manual's links, examples and commands, and the names and messages that it quotes."""

import ast
import json
import re
import shlex
from pathlib import Path
from typing import get_args

import pytest

import gtl_core
from gtl_core.formats.cameras.options import CONVENTIONS, CameraOptions
from gtl_core.formats.cameras.table import FORMATS
from gtl_core.shot.file import parse_shot
from gtl_training import cli
from gtl_training.trainer.config import load_config

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
HELP_PAGES = sorted((ROOT / "web" / "docs").glob("*.md"))
TEMPLATES = {path.stem for path in (ROOT / "workflows").glob("*.json")}


def text_of(page):
    return page.read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", text_of(page), re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", text_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def gtl_commands(page):
    """The arguments of each `gtl` command in the page's shell blocks, also of those that a launcher starts."""
    for block in blocks(page, "sh"):
        for line in block.replace("\\\n", " ").splitlines():
            if command := re.search(r"(?:^\s*gtl|-m gtl_training) (.*)", line):
                yield shlex.split(command[1], comments=True)


def templates_named(page):
    """Names in code type that stand beside the word "template", head a row of templates, or begin as a model's do."""
    text = text_of(page)
    names = re.findall(r"[Tt]emplates?\s+`(\w+)`", text) + re.findall(r"`(\w+)`\s+template", text)
    for table in re.findall(r"^\| Template \|.*?\n\n", text, re.MULTILINE | re.DOTALL):
        names += re.findall(r"^\| `(\w+)`", table, re.MULTILINE)
    return {*names, *re.findall(r"`((?:wan\d\d|ltx\d\d|h3|vace|reshoot)_\w+)`", text)}


def strings_in_source():
    """Every string constant, with those that are written over several lines joined, as Python joins them."""
    packages = (path for folder in ("gtl_core", "nodes", "training") for path in (ROOT / folder).rglob("*.py"))
    for path in (*ROOT.glob("*.py"), *packages):
        for node in ast.walk(ast.parse(text_of(path))):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                yield node.value


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / name if name else page
        assert target.exists() and (not anchor or anchor in anchors(target)), (name, anchor)


def test_the_readme_links_every_page():
    readme = text_of(ROOT / "README.md")
    assert [page.name for page in DOCS.glob("*.md") if f"(docs/{page.name}" not in readme] == []


def test_the_examples_work(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert parse_shot(blocks(DOCS / "shots.md", "json")[0]).bake().has_bokeh
    exec(blocks(DOCS / "python.md", "python")[0], names := {})
    assert names["take"].shape == (25, 500, 742, 3)
    assert names["holes"][-1].any() and not names["holes"][0].any()
    Path("mine.yaml").write_text(blocks(DOCS / "training.md", "yaml")[0], encoding="utf-8")
    assert load_config("mine.yaml").stages[0].steps == 2000


@pytest.mark.parametrize("page", [page for page in PAGES if any(gtl_commands(page))], ids=lambda page: page.name)
def test_every_command_shown_parses(page, monkeypatch):
    for module in map(cli.module_of, cli.COMMANDS):
        monkeypatch.setattr(module, "run", lambda arguments: 0)
    for arguments in gtl_commands(page):
        assert cli.main(arguments) == 0, arguments


def test_every_node_is_listed_under_its_name():
    """The tests in ComfyUI hold each node to having a help page."""
    listed = set(re.findall(r"\[([^]]+)\]\(\.\./web/docs/(\w+)\.md\)", text_of(DOCS / "nodes.md")))
    titled = {(text_of(page).splitlines()[0].removeprefix("# ").removeprefix("GTL "), page.stem) for page in HELP_PAGES}
    assert listed == titled
    recorded = json.loads(text_of(ROOT / "tests" / "samples" / "sockets.json"))
    assert set(recorded) <= {node for _, node in listed}


def test_every_help_page_says_what_to_connect_and_has_an_example():
    lacking = [
        (page.stem, word) for page in HELP_PAGES for word in ("connect", "example") if word not in text_of(page).lower()
    ]
    assert lacking == []


def test_the_templates_that_are_named_are_those_that_ship():
    named = {(page.name, name) for page in PAGES + HELP_PAGES for name in templates_named(page)}
    assert {(page, name) for page, name in named if name not in TEMPLATES} == set()
    assert {name for _, name in named} == TEMPLATES


def test_every_public_name_is_documented():
    documented = re.findall(r"`(\w+)[(`]", text_of(DOCS / "python.md"))
    assert set(gtl_core.__all__) - set(documented) == set()


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("camera-files.md", {*FORMATS, *CONVENTIONS, *CameraOptions.model_fields}),
        ("shots.md", {move.model_fields["kind"].default for move in get_args(get_args(gtl_core.moves.AnyMove)[0])}),
    ],
)
def test_every_choice_is_documented(page, names):
    assert names - set(re.findall(r"`([\w-]+)`", text_of(DOCS / page))) == set()


def test_troubleshooting_quotes_real_messages():
    symptoms = text_of(DOCS / "troubleshooting.md").partition("\n## ")[2]
    quoted, source = re.findall(r"“(.*?)”", symptoms), "\n".join(strings_in_source())
    assert quoted
    assert [words for words in quoted if words not in source] == []
